import pytest

HIT = (4, 1, 1, 1)


@pytest.mark.parametrize(("way", "dice"), [("usual", 9), ("half", 6), ("none", 3), ("full", 9)])
async def test_a_standing_defence_resists_with_its_share_of_the_pool(run, way, dice):
    await run.bob("char orders", defence=way)
    run.script(*HIT, 2, *[1] * (dice - 1))
    card = await run.gm("sr attack", target="Wisp", who="Ganger")
    assert f"{dice} dice" in card and "Waiting" not in card and not run.pinged()
    assert "Physical 0/10" not in await run.bob("char sheet")


async def test_it_holds_against_a_spell(run):
    await run.gm("npc add", template="Street Mage", name="Hex")
    await run.bob("char orders", defence="usual")
    run.script(5, *[2, 1] * 20)
    card = await run.gm("sr cast", spell="Manabolt", target="Wisp", who="Hex")
    assert "Magic Pool" in card and "Waiting" not in card and not run.pinged()


@pytest.mark.parametrize("orders", [{"defence": "usual"}, {"away": True}])
async def test_a_wound_that_karma_could_stop_from_felling_still_asks(run, orders):
    await run.bob("char set", field="Physical", value="9")
    await run.bob("char orders", **orders)
    run.script(*HIT, 2, *[1] * 8)
    card = await run.gm("sr attack", target="Wisp", who="Ganger")
    assert card.buttons[0] == "Accept" and card.buttons[1].startswith("Reroll")
    assert run.pinged() == ([] if "away" in orders else [run.bob.id])


async def test_karma_is_still_offered_on_ones_own_attack_unless_away(run):
    await run.ann("char orders", defence="usual")
    run.script(2, 2, *[1] * 8)
    assert (await run.ann("sr attack", target="Ganger")).buttons[0] == "Accept"
    await run.gm("undo")
    await run.ann("char orders", away=True)
    run.script(2, 2, *[1] * 8)
    card = await run.gm("sr attack", target="Ganger", who="Marrow")
    assert "Ganger is badly hurt." in card and "Karma Pool 1/1" in card


async def test_orders_answer_all_the_damage_that_waits_to_be_resisted(run):
    await run.bob("char set", field="Karma left", value="0")
    for _ in range(2):
        assert "Waiting for Wisp" in await run.gm("sr damage", who="Wisp", amount="2L")
    run.script(*[6] * 30)
    card = await run.bob("char orders", defence="none")
    assert card.title == "2 attacks" and "Physical 0/10" in card
    await run.gm("time pass", span="1 min")
