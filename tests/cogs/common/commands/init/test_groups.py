"""A group takes one turn, and its attacks come on one card."""

import json
import random

import pytest

from tests.cogs.common.commands.init.conftest import turn_of

HEAD_HIT, MISS = 10, 90


async def sheets(club):
    rows = await club.db.fetch("SELECT data FROM rows WHERE kind IN ('character', 'effect') ORDER BY key")
    return [{**(row := json.loads(data)), "key": row["name"]} for (data,) in rows]


async def test_blows_are_spread_over_the_targets_a_line_each(ambush):
    await ambush.gm("char orders", who="party", defence="take")
    turn = await turn_of(ambush, "Goblin")
    ambush.script(MISS, HEAD_HIT, 2, MISS, HEAD_HIT, 3)  # D6 + S 3 − T 3
    card = await ambush.gm.pick(turn, "Gerta", "Brokk")
    assert card.text.split("\n") == [
        "Goblin 1–4: 4 attacks",
        "Goblin 1 → Gerta: Miss",
        "Goblin 2 → Brokk: Hit on the head: 2 Wounds",
        "Goblin 3 → Gerta: Miss",
        "Goblin 4 → Brokk: Hit on the head: 3 Wounds",
        "Gerta · Wounds 7/7",
        "Brokk · Wounds 2/7",
    ]
    assert "WS 25" in await ambush.gm.click(card, "Working")
    working = await ambush.ann.click(card, "Working")
    assert "10 reversed is 01: head" in working and "WS 25" not in working
    assert (await ambush.gm.click(card, "Next")).title == "Gerta's turn"


async def test_one_tap_answers_all_of_a_players_blows_and_nobody_elses(ambush):
    turn = await turn_of(ambush, "Goblin")
    ambush.script(*[HEAD_HIT] * 4)
    card = await ambush.gm.pick(turn, "Gerta", "Brokk")
    assert sorted(ambush.pinged()) == sorted([ambush.ann.id, ambush.bob.id])
    await ambush.admin.click(card, "Take", refused="No blow on that card")
    await ambush.restart()
    ambush.script(1, 2)
    card = await ambush.ann.click(card, "Take")
    assert "Gerta · Wounds 4/7" in card and "Waiting for Brokk" in card
    await ambush.ann.click(card, "Take", refused="No blow on that card")
    ambush.script(20, 3, 6, 4)  # A 1 allows one parry, whose 6 stops a 3. The other blow lands.
    card = await ambush.bob.click(card, "Parry")
    assert "Goblin 2 → Brokk: Parried" in card and "Brokk · Wounds 3/7" in card
    assert "Waiting" not in card and "Goblin 1 → Gerta: Hit on the head: 1 Wound" in card
    assert not await ambush.db.fetch("SELECT * FROM rows WHERE kind = 'volley'")


async def test_a_blow_that_kills_asks_about_fate_and_the_rest_go_elsewhere(ambush):
    await ambush.gm("char orders", who="party", defence="take")
    await ambush.gm("wh damage", who="Gerta", amount=7)
    turn = await turn_of(ambush, "Goblin")
    ambush.script(HEAD_HIT, 5, 99, MISS, MISS, MISS)
    card = await ambush.gm.pick(turn, "Gerta", "Brokk")
    assert card.text.count("→ Brokk") == 3 and "Gerta faces death" in card
    assert (await ambush.ann.click(card, "Spend a Fate Point")).title == "Gerta cheats death"


async def test_a_creature_makes_its_several_attacks_on_one_card(ambush):
    await ambush.gm("init add", name="Orc", initiative="99")
    await ambush.gm("char set", who="Orc", field="A", value="3")
    ambush.script(MISS, MISS, MISS)
    assert (await ambush.gm.pick(await turn_of(ambush, "Orc"), "Brokk")).title == "Orc: 3 attacks"


async def test_a_large_group_strikes_in_cards_of_twenty_four(ambush):
    await ambush.gm("init add", name="Snotling", count=30)
    ambush.script(*[MISS] * 30)
    card = await ambush.gm.pick(await turn_of(ambush, "Snotling"), "Brokk")
    assert card.title == "Snotling 1–24: 24 attacks"
    assert (await ambush.gm.pick(card, "Gerta")).title == "Snotling 25–30: 6 attacks"


async def test_typed_attacks_go_through_the_group_in_order(ambush):
    await turn_of(ambush, "Goblin")
    for number in (1, 2):
        ambush.script(MISS)
        assert f"Goblin {number} attacks" in await ambush.gm("wh attack", target="Gerta")


async def test_the_turn_outlives_the_first_of_its_group_and_is_held_as_one(ambush):
    turn = await turn_of(ambush, "Goblin")
    await ambush.gm("init remove", who="Goblin 1")
    later = await ambush.gm.click(turn, "Delay")
    assert later.title == "Gerta's turn"
    await ambush.gm("init add", name="Orc", initiative="1")
    held = await ambush.gm.click(await turn_of(ambush, "Goblin"), "Delay")
    assert (await ambush.gm.click(held, "Goblin 2–4 act now")).title == "Goblin 2–4's turn"


async def test_a_hidden_member_shares_no_public_turn(ambush):
    await ambush.gm("init reveal", who="Goblin 4", hide=True)
    turn = await turn_of(ambush, "Goblin")
    assert turn.title == "Goblin 1–3's turn" and "4" not in turn.text.split("\n", 2)[2]
    aside = await ambush.gm.click(turn, "Next")
    assert aside.private and aside.title == "Goblin 4's turn"
    assert (await ambush.gm.pick(aside, "Gerta")).private


async def test_a_group_shares_its_roll_each_turn_and_wounds_move_a_member(alley):
    await alley.gm("init remove", who="Ganger")
    alley.script(5)
    joined = await alley.gm("init add", name="Street Cop", count=3)
    assert not alley.faces and "Street Cop 1–3: initiative" in joined
    await turn_of(alley, "Street Cop 1–3")
    await alley.gm("sr damage", who="Street Cop 2", amount="M")
    alley.script(1)
    await turn_of(alley, "Marrow")
    cards = [await alley.gm("init next") for _ in range(2)]
    assert [card.title for card in cards] == ["Street Cop 1, 3's turn", "Street Cop 2's turn"]
    first, second = (int(card.text.split("\n")[1].split()[-1]) for card in cards)
    assert first - second == 2  # a Moderate wound


async def test_a_group_added_apart_rolls_and_acts_one_by_one(alley):
    alley.script(2, 2)
    await alley.gm("init add", name="Street Cop", count=2, apart=True)
    assert not alley.faces
    assert (await turn_of(alley, "Street Cop")).title == "Street Cop 1's turn"


async def both_ways(club, seed, group, targets, typed):
    """The sheets after one pick, and after the same attacks typed one by one with the same dice."""
    turn = await turn_of(club, group)
    club._random = random.Random(seed)
    card = await club.gm.pick(turn, *targets)
    together = await sheets(club)
    blows = [line.split(":")[0].split(" → ") for line in card.text.split("\n") if " → " in line]
    assert len(blows) > 1
    await club.gm("undo")
    club._random = random.Random(seed)
    for attacker, target in blows:
        await club.gm(typed, who=attacker, target=target)
    return together, await sheets(club)


@pytest.mark.parametrize("seed", range(6))
async def test_a_volley_of_blows_leaves_what_single_attacks_leave(ambush, seed):
    await ambush.gm("char orders", who="party", defence="parry")
    await ambush.gm("char set", who="Goblin", field="A", value="2")
    await ambush.gm("char set", who="Goblin", field="WS", value="70")
    before = await sheets(ambush)
    together, singly = await both_ways(ambush, seed, "Goblin", ["Gerta", "Brokk"], "wh attack")
    assert together == singly != before


@pytest.mark.parametrize("seed", range(6))
async def test_a_volley_of_shots_leaves_what_single_attacks_leave(alley, seed):
    await alley.gm("game rules", rule="Knockdown", value="on")
    await alley.ann("char orders", defence="usual")
    before = await sheets(alley)
    together, singly = await both_ways(alley, seed, "Ganger", ["Marrow"], "sr attack")
    assert together == singly != before


async def volley_on_both(club):
    turn = await turn_of(club, "Goblin")
    club.script(*[HEAD_HIT] * 4)
    return await club.gm.pick(turn, "Gerta", "Brokk")


async def test_an_overdue_volley_is_one_card_and_the_bots_own_doing(ambush):
    await ambush.gm("game pace", nudge=0, default=1)
    await volley_on_both(ambush)
    ambush.script(*[1] * 12)
    before = len(ambush.channel.history())
    await ambush.env.advance_time(3700)
    assert len(ambush.channel.history()) == before + 1
    card = ambush.latest()
    assert card.title == "Goblin 1–4: 4 attacks" and "Waiting" not in card
    assert "Gerta and Brokk defended as usual" in card
    log = await ambush.gm("log show")
    assert "someone" not in log and f"<@{ambush.bot.user.id}>" in log


async def test_orders_answer_ones_own_blows_of_a_volley(ambush):
    volley = await volley_on_both(ambush)
    ambush.script(1, 2)
    card = await ambush.ann("char orders", defence="take")
    assert "Gerta · Wounds 4/7" in card and "Waiting for Brokk" in card and "Gerta: Take it" in card
    ambush.script(1, 1)
    card = await ambush.bob.click(volley, "Take")
    assert "Goblin 1 → Gerta: Hit on the head: 1 Wound" in card and "Waiting" not in card


async def test_orders_answer_blows_from_several_cards_on_one(ambush):
    await turn_of(ambush, "Goblin")
    for goblin in ("Goblin 1", "Goblin 2"):
        ambush.script(HEAD_HIT)
        await ambush.gm("wh attack", who=goblin, target="Gerta")
    ambush.script(1, 2)
    card = await ambush.ann("char orders", defence="take")
    assert card.title == "2 attacks" and "Gerta · Wounds 4/7" in card


async def test_a_bare_act_takes_the_whole_groups_held_action(ambush):
    await ambush.gm("init add", name="Orc", initiative="1")
    await ambush.gm.click(await turn_of(ambush, "Goblin"), "Delay")
    assert (await ambush.gm("init act")).title == "Goblin 1–4's turn"
