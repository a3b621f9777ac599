"""The two forms of a message, menus of several picks, and a card's working."""

import pytest

from cogs.common.cards import Card, Menu, Pick, Veiled
from cogs.common.framework import buttons
from rules import user
from tests.access.stage import Stage

SR, WH = "Shadowrun", "Warhammer"


@pytest.fixture
async def draw(club, monkeypatch):
    """Has the GM roll and press a button that answers with the card given, as does each `Again` after it."""
    await club.play(WH)
    cards = []

    def drawn(scene, *picks):
        scene.dice.roll(6)
        card = cards.pop()
        card.lines += picks
        card.controls.append(route.button("Again"))
        return card

    monkeypatch.setattr(buttons, "ROUTES", dict(buttons.ROUTES))
    route = buttons.route("drawn")(drawn)

    async def press(card, on=None):
        cards.append(card)
        if on:
            return await club.gm.click(on, "Again")
        with monkeypatch.context() as patch:
            patch.setitem(buttons.ROUTES, "log.open", route)
            await club.gm("roll", dice="d6")
            log = await club.gm("log show")
            return await club.gm.pick(log, log.picks[0])

    press.cards = cards
    return press


def calling(member, *lines, **more):
    return Card("Your go", [user(member.id), *lines], pings=[member.id], **more)


def menus(count):
    return [Menu("Pick", f"drawn:{n}", [Pick("a", "A")]) for n in range(count)]


@pytest.mark.parametrize("system", [SR, WH])
async def test_a_turns_ping_is_plain_text_that_opens_with_whose_turn_it_is(club, system):
    await club.play(system)
    await club.ann("char new", name="Vex", template="Mercenary")
    start = await club.gm("init start", party=True)
    turn = await club.gm.click(start, "Begin")
    assert not start.plain and club.pinged() == [club.ann.id]
    assert turn.message.content.startswith("**Vex's turn**\n") and f"<@{club.ann.id}>" in turn.message.content
    assert (await club.ann.click(turn, "Next")).plain


async def test_a_plain_card_is_edited_in_place_and_pings_nobody_again(club):
    await Stage().set(club, WH)
    await club.ann("char add", item="Sword")
    club.script(1, 4)
    blow = await club.gm("wh attack", who="Thug", target="Vex")
    assert blow.plain and "Waiting for Vex" in blow
    await club.restart()
    parried = await club.ann.click(blow, "Parry")
    assert blow.plain and "Waiting for Vex" not in blow and not parried.calls and not club.pinged()


async def test_a_card_that_pings_is_plain_up_to_discords_limits(club, draw):
    short = await draw(calling(club.ann, "https://example.com"))
    assert short.plain and club.env.http_requests[-1].json["data"]["flags"] == 4  # no previews
    room = 2000 - len(short.message.content) + len("https://example.com")
    assert (await draw(calling(club.ann, "x" * room))).plain
    assert not (await draw(calling(club.ann, "x" * (room + 1)))).plain and club.pinged() == [club.ann.id]
    assert (await draw(calling(club.ann, controls=menus(4)))).plain
    assert not (await draw(calling(club.ann, controls=menus(5)))).plain
    assert not (await draw(calling(club.ann, private=True))).plain


async def test_an_edit_that_outgrows_plain_text_converts_the_message_for_good(club, draw):
    card = await draw(calling(club.ann))
    both = calling(club.ann, user(club.bob.id), "x" * 2000)
    both.pings.append(club.bob.id)
    grown = await draw(both, on=card)
    assert not card.plain and "x" * 2000 in card
    assert grown.calls == [f"Waiting for <@{club.bob.id}>: Your go"]
    await draw(calling(club.ann, "Short again"), on=card)
    assert not card.plain and "Short again" in card


async def test_a_menu_hands_over_each_pick_and_asks_for_no_more_than_it_has(club, draw):
    picks = [Pick(name.lower(), name) for name in ("Ant", "Bee", "Cat")]
    card = await draw(calling(club.ann, controls=[buttons.ROUTES["drawn"].menu("Pick", picks, "x", most=9)]))
    assert [part["max_values"] for part in card.parts if part["type"] == 3] == [3]
    draw.cards.append(Card("Picked"))
    assert (await club.gm.pick(card, "Ant", "Cat")).text == "Picked\nx\nant\ncat"


async def test_the_working_is_private_and_veiled(club, draw):
    card = await draw(Card("Two blows", ["Hit"], details=["Rolled 12", Veiled("An Orc", "WS 33")]))
    assert card.buttons == ["Again", "Working"] and "Rolled" not in card
    player, gm = await club.ann.click(card, "Working"), await club.gm.click(card, "Working")
    assert player.private and player.text.endswith("Rolled 12\nAn Orc") and "Hit" in player
    assert gm.private and gm.text.endswith("Rolled 12\nWS 33")


async def test_the_working_leaves_a_private_card_as_it_is(club, draw):
    card = await draw(Card("Two blows", details=["Rolled 12"], private=True))
    assert "Rolled 12" in await club.gm.click(card, "Working") and "Rolled 12" not in card
