import pytest


@pytest.fixture
async def party(club, hero):
    await hero(club.ann, "Gerta")
    await hero(club.bob, "Brokk", "Heal Wounds", "Repeating Crossbow")


async def test_the_heavily_wounded_count_as_lightly_wounded_after_a_day(club, party):
    await club.gm("wh damage", who="Gerta", amount=6)
    club.script(1, 1, 3)
    assert "Wounds 2/7" in await club.bob("wh heal", target="Gerta")
    await club.bob("wh heal", target="Gerta", refused="a day of /wh rest")
    assert "Wounds 3/7" in await club.ann("wh rest")
    assert "Wounds 6/7" in await club.bob("wh heal", target="Gerta")


async def test_light_wounds_get_one_treatment_a_fight(club, party):
    await club.gm("init start", party=True)
    await club.gm("init next")
    await club.gm("wh damage", who="Gerta", amount=2)
    await club.bob("wh heal", target="Gerta")
    await club.gm("init next")
    await club.gm("init next")
    await club.gm("wh damage", who="Gerta", amount=2)
    await club.bob("wh heal", target="Gerta", refused="one treatment in this fight")
    await club.gm("init end")
    await club.bob("wh heal", target="Gerta")


async def test_two_shots_leave_no_time_for_a_treatment(club, party):
    await club.gm("wh damage", who="Gerta", amount=2)
    await club.gm("init start", party=True)
    await club.gm("init add", name="Orc")
    club.script(99, 99)
    for _ in range(2):
        await club.bob("wh attack", target="Orc", weapon="Repeating Crossbow")
    await club.bob("wh heal", target="Gerta", refused="no attack left")


async def test_the_party_rests_while_one_waits_for_a_surgeon(club, party):
    await club.gm("wh damage", who="Brokk", amount=3)
    await club.gm("wh damage", who="Gerta", amount=8, location="left arm", faces="75")
    club.script(1, 1, 1)
    for verdict in ("Bleeding stopped", "Injuries treated", "Treated for 1 Wound"):
        assert (await club.bob("wh heal", target="Gerta")).title == verdict
    card = await club.gm("wh rest")
    assert "Brokk · Wounds 5/7" in card and "Gerta cannot rest" in card and "template:Physician" in card
    await club.ann("wh rest", refused="template:Physician")
    await club.bob("wh heal", target="Gerta", refused="template:Physician")
    await club.gm("npc add", template="Physician", name="Doc")
    club.script(1)
    await club.ann.click(await club.gm("wh heal", who="Doc", target="Gerta"), "Operate")
    assert "Gerta · Wounds 3/7" in await club.ann("wh rest")


async def test_healing_nothing_is_refused(club, party):
    await club.gm("wh heal", who="Gerta", amount=2, refused="no Wounds to heal")
    await club.gm("wh heal", who="Gerta", cure=True, refused="no injury")


async def test_the_last_round_of_the_dying_is_named(club, party):
    await club.gm("wh damage", who="Gerta", amount=9, location="head", faces="55 1")
    club.script(99)
    await club.bob("wh heal", target="Gerta")
    assert "dies this round unless treated" in await club.ann("char sheet")


async def test_healing_outright_waits_for_a_gm_where_players_may_not_edit_sheets(club, party):
    await club.gm("wh damage", who="Gerta", amount=5)
    assert "Wounds 3/7" in await club.ann("wh heal", amount=1)
    await club.gm("game rules", rule="Players edit sheets", value="off")
    card = await club.ann("wh heal", amount=2)
    assert "Wounds 3/7" in await club.ann("char sheet")
    await club.ann.click(card, "Approve", refused="Only a GM")
    assert "Wounds 5/7" in await club.gm.click(card, "Approve")
