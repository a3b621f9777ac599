"""Each in-play action at 32 tables, in turns with a bot that does no work."""

import asyncio
import gc
import os
import re
import statistics
from contextlib import asynccontextmanager

from tests.benchmarks.plays import PLAYS
from tests.benchmarks.rig import BARE, TABLES, heading, require_work, rig, show, take_turn
from tests.benchmarks.tables import SYSTEMS, USUAL, Table, half_typed, pressed, typed
from tests.loopback.server import Server

TURNS = int(os.environ.get("TURNS", 15))


class Real:
    def __init__(self, discord, bot, tables):
        self.discord, self.bot, self.tables = discord, bot, tables
        self.logged = 0

    async def turn(self, play):
        readied = [play.turn(table) for table in self.tables if table.system == play.system]
        scripts = await asyncio.gather(*(ready.__aenter__() for ready in readied))
        turn = await take_turn(self.discord, self.bot, scripts)
        self.logged += require_work(self.bot, turn.interactions, play.writes)
        await asyncio.gather(*(ready.__aexit__(None, None, None) for ready in readied))
        return turn


class Bare:
    def __init__(self, discord, bot, actions):
        self.discord, self.bot, self.actions = discord, bot, actions

    async def turn(self, kind, count):
        """Of `count` actions in all."""
        scripts = [[table[kind]] * (count // len(self.actions)) for table in self.actions]
        turn = await take_turn(self.discord, self.bot, scripts)
        require_work(self.bot, turn.interactions, writes=False)
        return turn


@asynccontextmanager
async def both_bots(count, size=USUAL):
    """The real bot has `count` tables of each game, and plays those of one game at a time."""
    async with rig() as (discord, bot), rig(BARE) as (bare_discord, bare_bot):
        tables = [Table(discord, system, size) for system in SYSTEMS for _ in range(count)]
        servers = [Server(bare_discord) for _ in range(count)]
        await asyncio.gather(bot.start(), bare_bot.start())
        await asyncio.gather(*(table.seat() for table in tables))
        actions = [await _bare_actions(server.ann) for server in servers]
        gc.freeze()  # the stand-in's own pauses would count against the bots
        yield Real(discord, bot, tables), Bare(bare_discord, bare_bot, actions)


async def _bare_actions(member):
    card = await member("roll", dice="1d20+5")
    click = pressed(member, lambda: card.message, "Reroll")
    return {
        "command": typed(member, "roll", dice="1d20+5"),
        "button": click,
        "menu": click,
        "autocomplete": half_typed(member, "roll", "dice", "fi"),
    }


async def compare(real, bare, play, turns):
    await real.turn(play)
    real.logged, ours, theirs = 0, [], []
    for _ in range(turns):
        ours.append(await real.turn(play))
        theirs.append(await bare.turn(play.kind, len(ours[-1].interactions)))
    count = sum(len(turn.interactions) for turn in ours)
    shares = [b.seconds / a.seconds for a, b in zip(ours, theirs, strict=True)]
    low, middle, high = statistics.quantiles(shares)
    us, them = (max(sum(turn.bot_seconds for turn in side), 1e-6) / count for side in (ours, theirs))
    show(
        play.title,
        f"{middle:.2f} ({low:.2f}–{high:.2f})",
        f"{them / us:.2f}",
        " / ".join(f"{count / sum(turn.seconds for turn in side):.0f}" for side in (ours, theirs)),
        f"{us * 1e6:.0f} / {them * 1e6:.0f} / {sum(t.stand_in_seconds for t in theirs) / count * 1e6:.0f}",
        max(done.calls for turn in ours for done in turn.interactions),
        real.logged // count,
    )


async def compare_all(plays, tables, turns, size=USUAL):
    """ONLY, in the environment, is a pattern that picks plays by name."""
    async with both_bots(tables, size) as (real, bare):
        heading(
            "Action",
            "Share of the bare rate (quartiles)",
            "Share by CPU time",
            "A second: ours / bare",
            "CPU µs: ours / bare / stand-in",
            "Calls",
            "Log bytes",
        )
        for play in plays:
            if re.search(os.environ.get("ONLY", ""), play.title):
                await compare(real, bare, play, turns)


async def main(quick):
    await compare_all(PLAYS, 1 if quick else TABLES, 2 if quick else TURNS)
