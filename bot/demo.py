"""The real bot in simcord's simulated Discord, on a database that is thrown away."""

import asyncio
import importlib
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import discord
import simcord

from bot.client import CloseCall
from bot.config import Config
from bot.serve import stop_signal
from bot.store import Database


@dataclass(frozen=True, slots=True)
class Demo:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: tuple[simcord.MemberActor, ...]


@asynccontextmanager
async def opened() -> AsyncIterator[Demo]:
    """A server with a GM, two players and a game of each kind, all set up by ordinary commands."""
    with TemporaryDirectory(prefix="closecall-demo-") as folder:
        db = await Database.open(Path(folder) / "demo.sqlite")
        try:
            async with simcord.run(CloseCall(Config(), db, shard_count=1), check_errors=False) as env:
                env.backend.bot_user.name = "Close Call"
                guild = env.create_guild("Close Call demo")
                admins = guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
                gm = guild.add_member(env.create_user("GM"), roles=[admins])
                players = tuple(guild.add_member(env.create_user(f"Player {n}")) for n in (1, 2))
                demo = Demo(env, guild.create_text_channel("table"), gm, players)
                await _set_up(demo, guild.create_text_channel("back-room"))
                yield demo
        finally:
            await db.close()  # simcord never closes the bot


async def _set_up(demo: Demo, back_room: simcord.ChannelHandle) -> None:
    """The preview shows one channel, so the games are made out of sight and take turns in it."""
    games = list(importlib.import_module("cogs").GAMES.values())
    welcome = [
        "## Welcome to Close Call",
        "Type `/` below, then pick a command. The menu at the top switches between the GM and two players.",
    ]
    for game in reversed(games):
        sample = game.sample
        await demo.gm.slash(back_room, "game create", name=sample.name, system=game.system.name)
        for player, (name, template) in zip(demo.players, sample.heroes, strict=True):
            await player.slash(back_room, "char new", name=name, template=template)
        await demo.gm.slash(back_room, "npc add", template=sample.opponent, count=2, encounter="Ambush")
        await demo.gm.slash(back_room, "init reveal", who="Ambush")  # so that players can name them at once
        if game is games[0]:
            bound = await demo.gm.slash(demo.channel, "game bind", game=sample.name)
            if bound.response:
                await demo.gm.delete(bound.response)  # the welcome comes first
        await demo.gm.slash(back_room, "game unbind")
    for game in games:
        sample = game.sample
        how = "in this channel now" if game is games[0] else f"after the GM's `/game bind game:{sample.name}`"
        welcome.append(f"\n**{game.system.name}**, {how}. As a player, try:")
        welcome += [f"- `{command}`" for command in sample.things_to_try]
    welcome.append("\n**A fight**, as the GM: `/init start encounter:Ambush party:True`, then press Begin.")
    welcome.append("From there it is all taps: become whoever is up, and pick a target on their card.")
    await demo.gm.send(demo.channel, "\n".join(welcome))


async def show(open_browser: bool) -> None:
    stop = stop_signal()
    async with opened() as demo:
        viewers = [*demo.players, demo.gm]
        async with demo.env.preview(demo.channel, viewers=viewers, layout="channel") as preview:
            print(f"The demo is at {preview.url}\nCtrl-C ends it.", flush=True)
            if open_browser:
                # In a thread, because a browser that runs in the terminal would hold up the page.
                Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
            waits = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
            _, unfinished = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            for task in unfinished:
                task.cancel()
