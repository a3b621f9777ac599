"""`closecall demo`, as its own process, in a real browser."""

import asyncio
import signal
import sys

import pytest
from playwright.async_api import expect

import cogs
from bot import demo
from tests.club import Member, parse
from tests.demo.browser import browse, needs_browser
from tests.loopback.process import ROOT


@pytest.mark.parametrize("game", cogs.GAMES.values(), ids=list(cogs.GAMES))
async def test_what_the_welcome_suggests_works(game):
    async with demo.opened() as opened:
        (welcome,) = opened.channel.history(viewer=opened.players[0])
        await opened.gm.slash(opened.channel, "game bind", game=game.sample.name)
        for line in game.sample.things_to_try:
            assert line in welcome.content
            command, options = parse(line)
            assert not (await Member(opened.players[0], opened.channel)(command[1:], **options)).refused


async def begin_fight(page):
    await page.become("GM")
    await page.press(await page.type("/init start encounter:Ambush party:True"), "Begin")
    turn = await page.newest()
    await expect(turn).to_contain_text("'s turn")
    return turn


@needs_browser
async def test_a_fight_in_each_game_with_a_karma_reroll_and_a_fate_spend():
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser"),
        cwd=ROOT,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        address = (await asyncio.wait_for(process.stdout.readline(), 120)).decode().split()[-1]
        async with browse(address) as page:
            await expect(page.messages.first).to_contain_text("Welcome to Close Call")
            turn = await begin_fight(page)
            # A GM types the dice, so that there are failures to reroll.
            roll = await page.type("/sr test pool:Firearms who:Marrow faces:5 2 2 2 2")
            await page.become("Player 1")
            await page.press(roll, "Reroll 4 failures")
            await expect(roll).to_contain_text("Karma Pool 0/1")
            await expect(await page.type("/sr attack target:Ganger 1")).to_contain_text("Ganger 1")
            await page.become("GM")
            await page.press(turn, "Next")
            await expect(await page.type("/init end")).to_contain_text("The fight is over")

            await page.type("/game bind game:The Old World")
            await begin_fight(page)
            await page.become("Player 1")
            await expect(await page.type("/wh attack target:Beastman 1")).to_contain_text("Beastman 1")
            await page.become("GM")
            blow = await page.type("/wh damage amount:30 who:Gerta faces:50 99")
            await page.become("Player 1")
            await page.press(blow, "Spend")
            await expect(page.page.locator("#channel-message-list")).to_contain_text("cheats death")
    finally:
        process.send_signal(signal.SIGINT)
        printed, _ = await asyncio.wait_for(process.communicate(), 60)
    assert process.returncode == 0 and b"Traceback" not in printed, printed
