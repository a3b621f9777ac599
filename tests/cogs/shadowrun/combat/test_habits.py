"""What a runner carries through a fight: a held action, used actions, a range and pool dice."""

import pytest

from tests.cogs.shadowrun.combat.test_combat import start_fight

LOST = "Marrow used pool dice, and loses the held action."


@pytest.fixture
async def holding(run):
    await start_fight(run)
    await run.ann("init delay")
    run.script(4, 4, 4, 4)
    return run


async def test_resisting_with_pool_dice_says_that_it_costs_the_held_action(holding):
    card = await holding.gm("sr attack", target="Marrow", who="Ganger")
    assert card.buttons[0] == "Resist · 7 pool dice · lose held action"
    assert "Use no pool dice" in card.buttons and "Pool dice would cost Marrow the held action." in card
    assert LOST in await holding.ann.click(card, "Resist")
    await holding.ann("init act", refused="not holding an action")


async def test_resisting_without_pool_dice_keeps_the_held_action(holding):
    card = await holding.gm("sr attack", target="Marrow", who="Ganger")
    assert "held action" not in await holding.ann.click(card, "Use no pool dice")
    await holding.ann("init act")


async def test_every_other_use_of_the_pool_says_so_too(holding):
    card = await holding.gm("sr attack", target="Marrow", who="Ganger", weapon="Knife")
    assert "Full defence · lose held action" in card.buttons
    assert LOST in await holding.ann("sr test", pool="Body", resisting=True, pool_dice=1)


async def shoot(run, **options):
    run.script(*[1] * 20)
    return await run.ann("sr attack", target="Ganger", **options)


def repeats(card):
    return "long range" in card, "2 Combat Pool" in card


@pytest.fixture
async def aimed(run):
    await run.gm("game rules", rule="Action limits", value="off")
    await run.ann("char set", field="Karma left", value="0")
    await start_fight(run)
    await shoot(run, range="long", pool_dice=2)
    assert repeats(await shoot(run)) == (True, True)
    return run


async def test_range_and_pool_dice_do_not_pass_to_another_weapon(aimed):
    assert repeats(await shoot(aimed, weapon="Uzi III")) == (False, False)
    assert repeats(await shoot(aimed)) == (False, False)


async def test_nor_to_a_weapon_taken_in_hand(aimed):
    await aimed.ann("char set", field="Weapon", value="Uzi III")
    assert repeats(await shoot(aimed)) == (False, False)


@pytest.mark.parametrize("ending", ["init end", "karma refresh", "init join"])
async def test_range_and_pool_dice_end_with_the_fight_or_scene(aimed, ending):
    await aimed.gm("init end")
    if ending != "init end":
        await shoot(aimed, range="long", pool_dice=2)
        await (start_fight(aimed) if ending == "init join" else aimed.gm(ending))
    assert repeats(await shoot(aimed)) == (False, False)


async def test_first_aid_in_a_fight_is_a_complex_action(run):
    await run.ann("char set", field="Karma left", value="0")
    await run.gm("sr damage", amount="M", who="Wisp")
    turn = await start_fight(run)
    await shoot(run)
    await shoot(run)
    await run.ann("sr heal", target="Wisp", refused="First aid is a Complex Action")
    await run.ann.click(turn, "Next")
    await run.ann("sr heal", target="Wisp")
    await run.ann("sr attack", target="Ganger", refused="Simple Action")
