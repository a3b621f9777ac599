"""What a Warhammer fight's cards offer an archer, and say of a group."""

import pytest


@pytest.fixture
async def turn(club):
    """Gerta's first turn against three Goblins, with two arrows."""
    await club.play("Warhammer")
    await club.ann("char new", name="Gerta", template="Soldier")
    await club.gm("char set", who="Gerta", field="I", value="60")
    await club.ann("char add", item="2 arrows")
    await club.gm("npc add", template="Goblin", count=3, encounter="Cellar")
    return await club.gm.click(await club.gm("init start", encounter="Cellar", party=True), "Begin")


async def next_round(club):
    await club.gm("init next")
    return await club.gm("init next")


async def test_an_archer_keeps_the_range_and_counts_arrows_until_none_is_left(club, turn):
    ann = club.ann
    club.script(99)
    await ann.pick(await ann.pick(await ann.click(turn, "More"), "Bow at long range"), "Goblin 1")
    turn = await next_round(club)
    assert "Bow (1 shot)" in turn
    ways = (await ann.click(turn, "More")).picks
    assert len(ways) == len(set(ways)) and "Bow at short range" in ways
    club.script(99)
    assert "− 10 long range" in await ann.pick(turn, "Goblin 1")
    turn = await next_round(club)
    assert not [way for way in (await ann.click(turn, "More")).picks if "Bow" in way]
    assert "Gerta attacks Goblin 1 · Sword" in await ann.pick(turn, "Goblin 1")


async def test_the_order_tells_of_a_groups_effect_once_and_not_of_the_hidden(club, turn):
    await club.gm("init effect", name="Hard cover", who="Goblin", whole_fight=True)
    await club.gm("init reveal", who="Goblin 3", hide=True)
    card = await club.ann("init show")
    assert "Hard cover on Goblin 1–2 ends with the fight" in await club.ann.click(card, "Order")
    assert "Hard cover on Goblin 1–3 ends with the fight" in await club.gm.click(card, "Order")


async def test_undoing_a_defence_of_several_blows_offers_each_by_name(club, turn):
    goblins = await club.ann.click(turn, "Next")
    club.script(10, 10, 10, 1, 1, 1)
    await club.ann.click(await club.gm.pick(goblins, "Gerta"), "Take it")
    undone = await club.gm("undo")
    assert sorted(undone.picks) == [f"Goblin {n} attacks Gerta" for n in (1, 2, 3)]
    assert club.pinged() == [club.ann.id]
    assert "Take the blow" in (await club.ann.pick(undone, "Goblin 3")).buttons


async def test_undoing_an_attack_gives_back_the_turns_menu(club, turn):
    club.script(99, 99)
    await club.ann.pick(turn, "Goblin 1")
    miss = await club.ann.pick(await club.gm("undo"), "Goblin 2")
    assert "Gerta attacks Goblin 2" in miss
    assert (await club.ann.click(await club.gm("undo"), "Next")).title == "Goblin 1–3's turn"
