"""Names with commas, groups and the party, wherever a command acts on characters."""

import pytest


@pytest.fixture
async def cellar(club):
    """Gerta and Brokk have 7 Wounds and 2 Fate Points. Rats 1 to 3 have 5 Wounds."""
    await club.play("Warhammer")
    await club.ann("char new", name="Gerta", template="Soldier")
    await club.bob("char new", name="Brokk", template="Soldier")
    await club.gm("npc add", template="Orc", name="Rat", count=3)
    for who, field, value in (("party", "W", "7"), ("party", "Fate", "2"), ("Rat", "W", "5")):
        await club.gm("char set", who=who, field=field, value=value)
    return club


@pytest.fixture
async def run(club):
    await club.play("Shadowrun")
    await club.ann("char new", name="Marrow", template="Street Samurai")
    await club.bob("char new", name="Wisp", template="Street Mage")
    await club.gm("npc add", template="Ganger", count=2)
    return club


async def test_dice_are_rolled_for_each_victim(cellar):
    cellar.script(1, 1, 2, 3)
    card = await cellar.gm("wh damage", who="party", amount="2d6")
    assert card.text.split("\n")[2:4] == [
        "Gerta: 2 Wounds lost · Wounds 5/7",
        "Brokk: 5 Wounds lost · Wounds 2/7",
    ]
    assert card.text.startswith("Damage 2d6\nThe party") and not card.apart
    assert "2d6 rolled 5" in await cellar.ann.click(card, "Working")


@pytest.mark.parametrize("amount", ["0", "1000", "lots", "2d6>3", "d0"])
async def test_an_amount_is_a_number_or_dice(cellar, amount):
    await cellar.gm("wh damage", who="party", amount=amount, refused="")


async def test_dice_that_come_to_nothing_do_no_damage(cellar):
    card = await cellar.gm("wh damage", who="Gerta", amount="d6-3", faces="1")
    assert card.title == "No damage" and "Wounds 7/7" in card


async def test_a_refusal_for_one_changes_nothing_for_any(cellar):
    await cellar.ann("wh damage", who="party", amount=1, refused="Only Brokk's player")
    await cellar.gm("fate give", who="Brokk", amount=-2)
    await cellar.gm("fate give", who="party", amount=-1, refused="Brokk has Fate 0")
    assert "Fate 3" in await cellar.gm("fate give", who="Gerta", amount=1)


async def test_a_group_passes_over_its_dead_and_its_unhurt(cellar):
    await cellar.gm("wh damage", who="Rat 2", amount=30, sudden_death=True, faces="99")
    card = await cellar.gm("wh damage", who="Rat, Gerta", amount=1)
    assert "Rat 1" in card and "Rat 3" in card and "Rat 2" not in card
    await cellar.gm("wh damage", who="Rat 2, Gerta", amount=1, refused="dead")
    assert (await cellar.gm("wh heal", who="party", amount=3)).title == "1 Wound healed"


async def test_each_death_awaits_its_own_player(cellar):
    card = await cellar.gm("wh damage", who="party", amount=30, sudden_death=True, faces="99 99")
    await cellar.ann.click(card, "Spend a Fate Point · Brokk", refused="Only Brokk's player")
    assert (await cellar.bob.click(card, "Spend a Fate Point · Brokk")).title == "Brokk cheats death"
    assert (await cellar.ann.click(card, "Accept death · Gerta")).title == "Gerta is dead"


async def test_sixty_deaths_fit_one_card(cellar):
    await cellar.gm("npc add", template="Orc", name="Hero", count=60)
    await cellar.gm("char set", who="Hero", field="Fate", value="1")
    card = await cellar.gm("wh damage", who="Hero", amount=99, sudden_death=True, faces="99 " * 60)
    assert "Hero 20 faces death" in await cellar.gm.pick(card, "Hero 20")


async def test_the_hidden_are_told_of_apart(cellar):
    await cellar.gm("npc add", template="Orc", name="Lurker", hidden=True)
    card = await cellar.gm("wh damage", who="party, Lurker", amount=1)
    assert card.apart and not card.private and "Lurker" not in card
    assert [notice.private for notice in card.notices if "Lurker" in notice] == [True]
    assert "Lurker" not in await cellar.ann.click(card, "Working")
    assert "Lurker" in await cellar.gm.click(card, "Working")
    assert "Lurker" not in await cellar.ann("log show")
    assert "Lurker" not in await cellar.gm("undo")


async def test_a_list_of_the_hidden_is_private(cellar):
    await cellar.gm("npc add", template="Orc", name="Lurker", count=2, hidden=True)
    card = await cellar.gm("wh fall", who="Lurker", yards=2)
    assert card.private and "Reveal" not in card.buttons
    assert "fall" not in await cellar.ann("log show")


async def test_an_npcs_figures_stay_off_a_public_list(cellar):
    card = await cellar.gm("char set", who="party, Rat 1", field="WS", value="77")
    assert not card.private and card.text.count("77") == 2 and "Rat" not in card


async def test_each_gain_in_a_players_list_waits_for_a_gm(cellar):
    await cellar.ann("char new", name="Twin", template="Soldier")
    await cellar.gm("char set", who="Twin", field="Fate", value="2")
    card = await cellar.ann("char set", who="Gerta, Twin", field="Fate", value="+1")
    answers = [await cellar.gm.click(request, "Approve") for request in card.notices]
    assert [answer.title for answer in answers] == ["Fate 2 → 3"] * 2


async def test_insanity_for_the_party(cellar):
    assert (await cellar.gm("wh insanity", who="party", amount=2)).text.count("Shaken") == 2


async def test_a_list_is_completed_name_by_name(cellar):
    assert (await cellar.gm.suggestions("wh damage", "who"))[:2] == ["party", "Rat"]
    assert await cellar.gm.suggestions("wh damage", "who", "Rat, Gerta,") == [
        "Rat, Gerta, party",
        "Rat, Gerta, Brokk",
    ]
    assert await cellar.ann.suggestions("wh damage", "who") == ["Gerta"]


async def test_a_blast_is_resisted_by_each(run):
    card = await run.gm("sr damage", who="party, Ganger", amount="9M")
    assert "Waiting for Marrow" in card and "Waiting for Wisp" in card and "Waiting for Ganger" not in card
    marrows = next(label for label in card.buttons if label.endswith("Marrow"))
    await run.bob.click(card, marrows, refused="Only Marrow's player")
    assert "Waiting for Wisp" not in await run.ann.click(card, marrows)
    assert "Waiting for Wisp" in await run.bob.pick(card, "Wisp")


async def test_boxes_by_dice_and_healing_for_all(run):
    card = await run.gm("sr damage", who="party", amount="1d6 stun", faces="2 5")
    assert "Marrow takes 2 boxes of Stun" in card and "Wisp takes 5 boxes of Stun" in card
    card = await run.gm("sr heal", who="party", amount="3 stun")
    assert "Marrow heals 2 boxes of Stun" in card and "Wisp heals 3 boxes of Stun" in card
