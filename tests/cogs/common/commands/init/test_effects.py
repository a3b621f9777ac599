"""Effects put on by hand bear on later rolls, each on the right side's and once."""

import pytest


@pytest.fixture
async def street(club):
    await club.play("Shadowrun")
    await club.ann("char new", name="Marrow", template="Street Samurai")
    await club.bob("char new", name="Wisp", template="Street Mage")
    await club.gm("npc add", template="Ganger", count=2, encounter="Street")
    await club.gm("init start", encounter="Street", party=True)
    await club.gm("init next")
    return club


@pytest.fixture
async def field(club):
    """Gerta has WS 40, and the Orcs 33."""
    await club.play("Warhammer")
    await club.ann("char new", name="Gerta", template="Soldier")
    await club.gm("npc add", template="Orc", count=2, encounter="Field")
    for name, value in (("WS", "40"), ("A", "9"), ("Cl", "30")):
        await club.gm("char set", who="Gerta", field=name, value=value)
    await club.gm("init start", encounter="Field", party=True)
    await club.gm("init next")
    return club


async def blow(club, target="Orc 1", **options):
    return await club.gm("wh attack", who="Gerta", target=target, faces="99", **options)


async def test_cover_protects_its_bearer_once(street):
    await street.gm("init effect", name="cover", who="Ganger 1, Marrow")
    assert "cover" not in await street.ann("sr odds", target="Ganger 2")
    assert "+ 4 partial cover" in await street.ann("sr odds", target="Ganger 1")
    card = await street.ann("sr attack", target="Ganger 1", situation="Partial cover")
    assert card.text.count("+ 4 partial cover") == 1


async def test_darkness_hinders_all_who_look_until_it_is_ended(street):
    card = await street.gm("init effect", name="Darkness", who="scene")
    assert card.title == "The scene: Full darkness" and "whole fight" in card
    for _ in range(12):
        await street.gm("init next")
    assert "TN 12 = 4 + 8 full darkness" in await street.ann("sr test", pool="Perception")
    assert "TN 12 = 4 + 8 full darkness" in await street.ann("sr test", pool="perc")
    assert "darkness" not in await street.ann("sr test", pool="Body")
    spell = (await street.bob.suggestions("sr cast", "spell", "Mana"))[0]
    assert "+ 8 full darkness" in await street.bob("sr cast", spell=spell, target="Ganger 1")
    await street.ann("init effect", name="Darkness", who="scene", rounds=0, refused="Only a GM")
    await street.ann("init effect", name="Darkness", rounds=0, refused="who:scene")
    await street.gm("init effect", name="Darkness", who="scene", rounds=0)
    assert "darkness" not in await street.ann("sr test", pool="Perception")


async def test_both_sides_of_a_melee_are_in_the_dark_once(street):
    await street.gm("init effect", name="Darkness", who="scene")
    card = await street.ann("sr attack", target="Wisp", weapon="Unarmed", situation="Darkness")
    card = await street.bob.click(card, "Fight back")
    assert card.text.count("+ 8 full darkness") == 2


async def test_only_a_gm_outranks_the_scene(street):
    await street.gm("init effect", name="Darkness", who="scene")
    await street.ann("init effect", name="Darkness", modifier=0)
    assert "+ 8 full darkness" in await street.ann("sr test", pool="Perception")
    await street.gm("init effect", name="Darkness", who="Marrow", modifier=2)
    assert "TN 6 = 4 + 2 full darkness" in await street.ann("sr test", pool="Perception")


async def test_a_modifier_raises_target_numbers(street):
    await street.gm("init effect", name="Tear gas", who="party", modifier=2)
    assert "TN 6 = 4 + 2 tear gas" in await street.bob("sr test", pool="Willpower")


async def test_a_modifier_bears_on_blows_and_tests(field):
    await field.gm("init effect", name="Blessed", who="party", modifier=10)
    await field.gm("init effect", name="Blessed", who="party", modifier=10)
    assert "Under 50 = WS 40 + 10 blessed" in await blow(field)
    assert "Under 40 = Cl 30 + 10 blessed" in await field.ann("wh test", stat="Cl")


async def test_what_is_typed_again_counts_once(field):
    await field.gm("init effect", name="Cover", who="Orc 1")
    await field.gm("init effect", name="High ground", who="Gerta")
    assert "Under 40 = WS 40 + 10 higher ground − 10 soft cover" in await blow(field)
    assert "Under 40 =" in await blow(field, cover="obstacle or soft cover", high_ground=True)
    assert "Under 50 =" in await blow(field, "Orc 2")


async def test_a_scenes_effect_runs_out_and_says_so(field):
    await field.gm("init effect", name="Darkness", who="scene", rounds=1)
    assert "Under 20 = WS 40 − 20 darkness" in await blow(field)
    assert "Darkness on the scene" in await field.gm.click(await field.gm("init show"), "Order")
    told = [(await field.gm("init next")).text for _ in range(3)]
    assert sum("Darkness ends for the scene" in text for text in told) == 1
    assert "Under WS 40" in await blow(field)


async def test_a_scenes_effect_ends_with_its_fight(field):
    await field.gm("init effect", name="Cursed", who="scene", modifier=-10)
    await field.gm("init end")
    await field.gm("init start", party=True)
    assert "cursed" not in await field.ann("wh test", stat="Cl")


async def test_a_hidden_bearer_is_neither_named_nor_counted(field):
    await field.gm("init add", name="Orc", count=2, hidden=True)
    card = await field.gm("init effect", name="Marked", who="Orc")
    assert card.title == "Orc 1, Orc 2: Marked" and not card.private
    await field.gm("init effect", name="Doomed", who="Orc 3")
    offered = await field.ann.suggestions("init effect", "name")
    assert {"Marked", "Hard cover"} <= set(offered) and "Doomed" not in offered


async def test_a_scenes_effect_survives_an_export(field):
    await field.gm("init effect", name="Darkness", who="scene", modifier=-30)
    saved, gm = await (await field.gm("game export")).file(), field.stranger()
    await gm("game import", file=("game.json", saved))
    assert "WS 40 − 30 darkness" in await gm("wh attack", who="Gerta", target="Orc 1", faces="99")


async def test_an_effect_can_leave_its_bearer_helpless(field):
    await field.gm("init effect", name="Prone", who="Orc 1", whole_fight=True)
    assert "hit without a roll" in await field.ann("wh attack", target="Orc 1")
    await field.gm("wh attack", who="Orc 2", target="Gerta", faces="99")
    await field.gm("init effect", name="Prone", who="Gerta")
    await field.ann("wh attack", target="Orc 2", refused="/init effect with rounds:0")
