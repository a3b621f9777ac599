import pytest


@pytest.fixture
async def spent(run):
    """Nobody has Karma left, so results land at once."""
    for player in (run.ann, run.bob):
        await player("char set", field="Karma left", value="0")
    return run


async def test_a_spell_at_an_npc_hides_its_target_number(run):
    run.script(2, 1, 1, 1, 1, 1, 1, 2, *[2] * 11)
    card = await run.bob("sr cast", spell="manabolt", target="Ganger")
    assert card.title == "Serious wound to Ganger" and "TN = the GM's figure" in card
    assert card.buttons[:2] == ["Accept", "Reroll 4 failures · 1 Karma"]
    assert "TN 2" in await run.gm.click(card, "GM view")
    assert "Ganger is badly hurt" in await run.bob.click(card, "Accept")


async def test_karma_can_go_on_the_drain(run):
    run.script(2, 2, 2, 2, 2, 1, 1, 2, 2, 1, 1, 1, 1)
    card = await run.bob("sr cast", spell="Mana Bolt", target="Ganger", drain_dice=0)
    assert "Drain Serious Stun → Serious" in card and card.buttons[1].startswith("Reroll 4 failures (drain)")
    run.script(2, 2, 2, 1)
    assert "Stun 1/10" in await run.bob("karma reroll", roll="drain")


async def test_an_area_spell_takes_a_group(spent):
    await spent.gm("init start")
    await spent.gm("init add", name="Security Guard", count=2)
    spent.script(3, 3, 3, 3, *[2] * 10, *[2] * 11)
    card = await spent.bob("sr cast", spell="Sleep", target="Security Guard")
    assert card.title == "Sleep hurts 2 targets" and "Security Guard 2 is unconscious" in card
    await spent.bob("sr cast", spell="Mana Bolt", target="Security Guard", refused="not an area spell")


async def test_who_may_cast_what(run):
    await run.ann("sr cast", spell="Sleep", target="Ganger", refused="Only a mage or shaman")
    await run.ann("sr cast", spell="Sleep", target="Ganger", who="Wisp", refused="Only Wisp's player")
    await run.bob("sr cast", spell="Fireball", target="Ganger", refused="no spell of Wisp's")
    await run.bob("sr cast", spell="Mana Bolt", refused="needs a target")
    await run.bob("sr cast", spell="Heal", refused="no Physical damage")
    assert await run.bob.suggestions("sr cast", "spell", "sl") == ["Sleep"]
    assert await run.ann.suggestions("sr cast", "spell", who="Wisp") == []


async def test_a_magician_resists_with_the_magic_pool_and_guards_a_friend(spent):
    await spent.gm("npc add", template="Security Mage")
    await spent.ann("sr guard", dice=2, refused="Only a mage or shaman")
    await spent.ann("sr guard", dice=2, who="Wisp", refused="Only Wisp's player")
    await spent.bob("sr guard", dice=7, refused="Magic Pool")
    assert "Marrow" in await spent.bob("sr guard", dice=2)
    spent.script(5, *[1] * 6, *[1] * 5, 4, 4)
    card = await spent.gm("sr cast", spell="Mana Bolt", target="Marrow", who="Security Mage")
    assert card.title == "Mana Bolt is resisted" and "2 spell defence" in card and "Force" not in card
    spent.script(5, *[1] * 6, *[1] * 10, 4)
    card = await spent.gm("sr cast", spell="Mana Bolt", target="Wisp", who="Security Mage")
    assert (await spent.bob.click(card, "Resist · 6 pool dice")).title == "Serious wound to Wisp"


async def test_sustaining_costs_two_until_released(spent):
    spent.script(4, 4, 4, *[2] * 11)
    assert "Wisp sustains Invisibility" in await spent.bob("sr cast", spell="Invisibility")
    assert "TN 6 = 4 + 2 sustaining" in await spent.bob("sr test", pool="Stealth")
    assert await spent.bob.suggestions("sr release", "name") == ["Invisibility"]
    await spent.ann("sr release", who="Wisp", refused="Only Wisp's player")
    await spent.bob("sr release")
    await spent.bob("sr release", refused="sustains no spell")


async def test_a_spirit_owes_a_service_for_each_success(spent):
    await spent.ann("sr summon", force=1, refused="Only a mage or shaman")
    await spent.bob("char set", field="Talent", value="shaman")
    spent.script(3, 3, 1, 1, 1, 1, 3, 3, 1)
    card = await spent.bob("sr summon", force=3, spirit="Hearth Spirit")
    assert card.title == "Hearth Spirit owes 2 services" and "Stun 1/10" in card
    await spent.bob("sr summon", force=1, refused="one nature spirit at a time")
    await spent.ann("sr service", who="Wisp", refused="Only Wisp's player")
    assert "1 service left" in await spent.bob("sr service")
    assert "departs" in await spent.bob("sr service", spirit="hearth")
    await spent.bob("sr service", refused="No spirit")
    spent.script(*[6] * 9)
    await spent.bob("sr summon", force=2)
    assert (await spent.bob("sr release")).title == "Wisp dismisses Nature Spirit"


async def test_anyone_may_give_first_aid_but_only_the_owner_rests(run):
    await run.bob("sr damage", amount="S")
    for item in ("Medkit", "Biotech 2"):
        await run.ann("char add", item=item)
    run.script(2, 3)
    card = await run.ann("sr heal", target="Wisp")
    assert "TN 10 = 8 Serious wound + 2 magician" in card
    run.script(6, 4, 1)
    card = await run.ann.click(card, "Reroll")
    assert card.title == "First aid works in 30 minutes" and "Physical 3/10" in card
    await run.bob("sr damage", amount="2 stun")
    await run.ann("sr heal", target="Wisp", method="rest", refused="Only Wisp's player")
    run.script(5, 5, 5, 1, 1)
    assert "2 boxes in 40 minutes" in await run.bob("sr heal")
    run.script(6, 1, 1)
    assert (await run.bob("sr heal", doctor=True)).title == "One level heals in 10 days"
    run.script(4, 4, 1, 1, 1)
    assert "loses a point of Magic" in await run.bob("sr heal", method="lasting harm")


async def test_a_force_can_follow_the_spells_name(run):
    assert "3 dice from Force" in await run.bob("sr cast", spell="manabolt 3", target="Marrow")
    await run.bob("sr cast", spell="Mana Bolt 6", target="Marrow", refused="no higher")


async def test_drain_leaves_the_dice_promised_as_spell_defence(run):
    await run.gm("init start")
    await run.bob("init join")
    await run.bob("sr guard", dice=2)
    card = await run.bob("sr cast", spell="Mana Bolt", target="Ganger", pool_dice=1)
    assert "8 dice = 5 Willpower + 3 Magic Pool" in card and "Magic Pool 2/6" in card


async def test_a_mage_is_never_his_own_spell_defence(club):
    await club.play("Shadowrun")
    await club.ann("char new", name="Wisp", template="Street Mage")
    await club.bob("char new", name="Vex", template="Street Mage")
    await club.gm("npc add", name="Foe", template="Street Mage")
    await club.ann("sr guard", target="Vex", dice=3)
    file = await (await club.ann("char export")).file()
    await club.gm.click(await club.gm("npc import", file=("a.json", file), name="Vex"), "Replace")
    await club.ann("sr guard", dice=0)
    await club.gm("init start", party=True)
    card = await club.gm("sr cast", who="Foe", spell="Mana Bolt", target="Vex", faces="6 6 6 6")
    assert "spell defence" not in await club.bob.click(card, "Resist")
