"""Which roll Karma goes on."""

import pytest

BLIND = {"secret": "the GM alone", "who": "Marrow"}


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("sr test", {"pool": "Perception", **BLIND}),
        ("sr test", {"pool": "Perception", "who": "Marrow", "secret": "me and the GM"}),
        ("sr opposed", {"pool": "Perception", "against": "Firearms", "target": "Shade", "who": "Marrow"}),
        ("sr attack", {"target": "Shade", "who": "Marrow"}),
    ],
)
async def test_a_secret_roll_leaves_the_players_own_roll_open(run, command, options):
    await run.gm("npc add", template="Ganger", name="Shade", hidden=True)
    await run.gm("char set", field="Karma Pool", value="3", who="Marrow")
    run.script(4, 2)
    card = await run.ann("sr test", pool="Bike")
    assert (await run.gm(command, **options)).private
    run.script(2, 4)
    assert "1 reroll" in await run.ann.click(card, "Reroll")
    await run.gm(command, **options)
    run.script(4)
    assert (await run.ann("karma reroll")).title == "2 successes"


async def test_a_blind_roll_takes_karma_until_the_next_roll(run):
    run.script(4, 2, 4, 2, 4, 2)
    first = await run.gm("sr test", pool="Bike", **BLIND)
    second = await run.gm("sr test", pool="Bike", **BLIND)
    assert "Reroll" in second.buttons[0]
    await run.ann("karma reroll", refused="no roll that Karma can still change")
    await run.gm.click(first, "Reroll", refused="already settled")
    await run.ann("sr test", pool="Bike")
    await run.gm.click(second, "Reroll", refused="already settled")


async def test_an_npcs_karma_has_buttons_only_by_the_house_rule(run):
    await run.gm("char set", field="Karma Pool", value="5", who="Ganger")
    run.script(4, 1, 1, 1, 4, 1, 1, 4, 1)
    assert (await run.gm("sr test", pool="Firearms", who="Ganger")).buttons == ["GM view"]
    for title in ("2 successes", "3 successes"):
        card = await run.gm("karma reroll", who="Ganger")
        assert (card.title, card.buttons) == (title, ["GM view"])
    run.script(4, 2, 4, 1, 1, 1)
    card = await run.ann("sr opposed", pool="Bike", against="Firearms", target="Ganger")
    assert card.buttons[0] == "Reroll 1 failure · 1 Karma · 50%" and "Ganger" not in str(card.buttons)
    await run.gm("game rules", rule="NPCs spend Karma", value="on")
    run.script(4, 1, 1, 1)
    assert "Reroll" in (await run.gm("sr test", pool="Firearms", who="Ganger")).buttons[0]


async def leave_an_attack_open(run):
    run.script(2, 2, 1, 1, 1, *[1] * 5)
    return await run.ann("sr attack", target="Ganger")


@pytest.mark.parametrize("use", ["reroll", "buy", "avoid"])
async def test_karma_asks_before_going_on_an_older_exchange(run, use):
    await leave_an_attack_open(run)
    run.script(*[1] * 5)
    await run.ann.click(await run.ann("sr attack", target="Wisp"), "Accept")
    before = await run.rows()
    card = await run.ann(f"karma {use}")
    assert card.private and "Marrow shoots at Ganger" in card and await run.rows() == before
    assert "Serious wound to Ganger" in await run.ann.click(card, "Show")


async def test_one_click_spends_on_the_older_exchange(run):
    await leave_an_attack_open(run)
    await run.ann.click(await leave_an_attack_open(run), "Accept")
    question = await run.ann("karma reroll")
    run.script(2, 2, 1)
    card = await run.ann.click(question, "Reroll 3 failures · 1 Karma")
    assert not card.private and "1 reroll" in card and "Karma Pool 0/1" in card


async def test_karma_goes_on_the_latest_roll_though_an_older_exchange_moved_since(run):
    run.script(2, 2, 1, 1, 1)
    shot = await run.ann("sr attack", target="Wisp")
    run.script(4, 2)
    await run.ann("sr test", pool="Bike")
    run.script(*[2] * 3)
    await run.bob.click(shot, "Use no pool dice")
    run.script(4)
    assert "Marrow · Bike" in await run.ann("karma reroll")


async def test_the_player_of_a_lent_npc_defends_it_and_spends_its_karma(run):
    await run.gm("char set", field="Karma Pool", value="2", who="Ganger")
    await run.gm("char set", field="Threat Rating", value="0", who="Ganger")
    await run.gm("char give", who="Ganger", to=run.bob.actor)
    run.script(2, 2, 2, 2, 2)
    card = await run.ann("sr attack", target="Ganger")
    run.script(6, 5, *[1] * 12)
    card = await run.bob.click(card, "Resist, then Karma")
    assert card.buttons[0] == "Accept" and "Reroll failures" in card.buttons[1] and "Body" not in card
