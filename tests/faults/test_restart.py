"""A fight in each game, with the process killed at each point where the table is waiting on a button."""

from tests.faults.tables import failed_test, seat


async def start_fight(server, foe_initiative):
    await server.gm("init start")
    await server.ann("init join")
    await server.gm("init add", name="Thug", initiative=foe_initiative)
    return await server.gm("init next")


async def test_a_shadowrun_fight_with_a_karma_reroll(bot, server):
    await seat(server, "Shadowrun")
    turn = await start_fight(server, "1")
    assert turn.title == "Marrow's turn"
    roll = await failed_test(server, server.channel)

    await bot.restart()
    await server.bob.click(roll, "Reroll", refused="Only Marrow's player")
    rerolled = await server.ann.click(roll, "Reroll")
    assert rerolled.message is roll.message and rerolled.result.calls == 1

    await bot.restart()
    assert "Karma Pool 1/2" in await server.ann("char sheet")
    following = await server.ann.click(turn, "Next")
    await server.ann.click(turn, "Next", refused="already passed")
    assert following.text.split("\n")[1] != turn.text.split("\n")[1]  # a later phase
    await server.gm("init end")
    assert "Karma Pool 2/2" in await server.ann("char sheet")


async def test_a_warhammer_fight_with_a_fate_point(bot, server):
    await seat(server, "Warhammer")
    await server.gm("char set", who="Marrow", field="Fate", value="2")
    turn = await start_fight(server, "1")
    assert turn.title == "Marrow's turn"

    await bot.restart()
    turn = await server.ann.click(turn, "Next")
    assert turn.title == "Thug's turn"
    # Far past Marrow's Wounds, a roll of 100 on the Sudden Death chart kills.
    blow = await server.gm("wh damage", who="Marrow", amount=30, sudden_death=True, faces="100")

    await bot.restart()
    assert (await server.ann.click(blow, "Spend a Fate Point")).title == "Marrow cheats death"

    await bot.restart()
    assert "Fate 1" in await server.ann("char sheet")
    turn = await server.gm.click(turn, "Next")
    assert "Round 2" in turn
    await server.gm("init end")


async def test_an_open_form_and_a_file_outlive_a_kill(bot, server):
    await seat(server, "Warhammer")
    saved = await (await server.ann("char export")).file()
    form = await server.ann("char import")
    await bot.restart()
    assert (await server.ann.submit(form, {"Sheet": saved.decode(), "Name": "Twin"})).title == "Imported Twin"
    assert (await server.ann("char import", file=("m.json", saved), name="Third")).title == "Imported Third"
