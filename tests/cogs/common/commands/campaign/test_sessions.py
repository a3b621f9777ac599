import pytest


@pytest.fixture
async def game(club):
    await club.play("Warhammer")
    await club.ann("char new", name="Gerta", template="Soldier")
    await club.bob("char new", name="Otto", template="Soldier")


async def a_day_passes(club):
    await club.db.commit([("UPDATE journal SET at = at - 86400", ())])


async def test_an_evening_is_summed_up(club, game):
    gm = club.gm
    await gm("wh award", amount=7, who="Gerta")
    await gm("session start", title="The Eel")
    await gm("init start", party=True)
    await gm("init add", name="Orc", count=2)
    await gm("npc add", template="Orc", name="Lurker", hidden=True)
    await gm("init add", name="Lurker")
    await gm("init next")
    await gm("char set", who="Otto", field="Wounds", value="-2")
    await gm("char set", who="Gerta", field="Fate", value="3")
    club.script(99)
    await gm("wh damage", who="Gerta", amount=30, location="head")
    await club.ann("fate spend")
    await gm("init end")
    await gm("wh award", amount=100)
    await gm("char set", who="Otto", field="GC", value="+5")
    await club.ann("note add", text="Knows the way", about="Old Hob")
    card = await gm("session end")
    assert card.title == "Session 1: The Eel" and not card.private and "Lurker" not in card
    for line in (
        "Fights 1, over 1 round",
        "Foes Orc ×2",
        "Otto 2",
        "Cheated death Gerta\n",
        "Gained 5 GC",
        "Old Hob: Knows the way",
    ):
        assert line in card
    assert "EP 100 each to Gerta, Otto" in card and len(card.text.split("\n")) <= 15
    await gm("session end", refused="already ended")
    assert (await club.bob("session recap")).text.split("\n")[2:] == card.text.split("\n")[2:]


async def test_a_runner_who_is_brought_back_has_cheated_death(club):
    await club.play("Shadowrun")
    await club.ann("char new", name="Vex", template="Detective")
    await club.gm("char set", who="Vex", field="Physical", value="11")
    await club.gm("sr heal", who="Vex", amount="all")
    await club.gm("karma award", amount=3)
    card = await club.ann("session recap")
    assert "Damage taken Vex 11\nCheated death Vex\nGood Karma 3 to Vex" in card


async def test_what_is_undone_or_removed_does_not_count(club, game):
    await club.gm("wh award", amount=100)
    await club.gm("session end")
    await club.gm("undo")
    await club.gm("wh award", amount=50)
    await club.gm("undo")
    await club.ann("note add", text="A slander")
    await club.ann("note remove", note="slander")
    card = await club.gm("session end")
    assert card.title == "Session 1" and "EP 100 each" in card and "slander" not in card


async def test_a_pause_stands_in_for_a_start_that_nobody_marked(club, game):
    await club.gm("wh award", amount=100)
    await a_day_passes(club)
    await club.gm("wh award", amount=30)
    await a_day_passes(club)
    assert "EP 30 each" in await club.gm("session end")
    assert "EP 100 each" in await club.ann.click(await club.ann("session recap"), "Earlier")


async def test_a_started_session_may_take_days(club, game):
    await club.gm("session start")
    await club.gm("wh award", amount=100)
    await a_day_passes(club)
    await club.gm("wh award", amount=30)
    second = await club.gm("session start")
    last_time = await club.ann.click(second, "Last time")
    assert last_time.title == "Session 1" and "EP 130 each" in last_time


async def test_a_public_recap_leaves_out_other_channels_and_npcs(club, game):
    aside = club.guild.create_text_channel("aside")
    await club.gm.at(aside)("game bind", game="Warhammer night")
    await club.gm.at(aside)("wh award", amount=100)
    await club.gm("npc add", template="Orc", name="Thug")
    await club.gm("wh award", amount=40, who="Thug")
    assert "EP" not in await club.gm("session recap", share=True)
    mine = await club.gm("session recap")
    assert "EP 100 each" in mine and "Thug" not in mine


async def test_a_long_ledger_is_counted_once(club, game):
    for _ in range(30):
        await club.gm("wh award", amount=1, who="Otto")
    assert "EP 30 to Otto" in await club.ann("session recap")


async def test_recaps_notes_and_tables_come_with_an_export(club, game):
    await club.gm("session start", title="The Eel")
    await club.gm("wh award", amount=100)
    await club.ann("note add", text="Snores", about="Otto")
    await club.gm("table add", name="Sky", rows="Rain; Fog")
    file = await (await club.gm("game export")).file()
    gm = club.gm.at(club.guild.create_text_channel("new"))
    await gm("game import", file=("game.json", file), name="Copy")
    card = await gm("session recap")
    assert card.title == "Session 1: The Eel" and "EP 100 each" in card and "Otto: Snores" in card
    assert "2 Fog" in await gm("table list", name="Sky")


async def test_the_log_leaves_out_mere_turn_changes_unless_asked(club, game):
    await club.gm("init start", party=True)
    for _ in range(12):
        await club.gm("init next")
    assert "'s turn" not in await club.ann("log show")
    with_turns = await club.ann("log show", turns=True)
    assert with_turns.text.count("'s turn") == 10
    assert "'s turn" in await club.ann.click(with_turns, "Older")


async def test_money_and_loot_are_the_whole_partys(club, game):
    gm = club.gm
    await gm("money give", amount="10 GC", reason="The job")
    await club.ann("money pay", amount="3 GC", to="Otto")
    await club.ann("money pay", amount="2 GC", to="purse")
    await gm("money pay", amount="1 GC", who="purse", reason="A bribe")
    await gm("init start", party=True)
    await gm("init add", name="Orc")
    await gm("char add", who="Orc", item="Ruby")
    await gm("char set", who="Orc", field="Status", value="dead")
    await club.ann.pick(await club.ann("gear loot", who="Orc"), "Ruby")
    assert "Gained 20 GC: The job\nSpent 1 GC: A bribe\nLoot Ruby" in await gm("session end")


async def test_fate_that_a_gm_takes_away_cheats_no_death(club, game):
    await club.gm("char set", who="Gerta", field="Fate", value="4")
    await club.gm("char set", who="Gerta", field="Fate", value="3")
    await club.gm("fate give", who="Gerta", amount=-1)
    await club.gm("wh award", amount=10)
    assert "Cheated death" not in await club.gm("session recap")
    await club.ann.click(await club.ann("fate spend"), "Spend")
    assert "Cheated death Gerta\n" in await club.gm("session recap")
