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
