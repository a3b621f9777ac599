"""10,000 servers, 100,000 characters and a million log entries: start-up, and 200 actions a second."""

import asyncio
import gc
import os
import random
import sqlite3
import statistics
import time
from contextlib import closing

from tests.benchmarks.rig import heading, megabytes, processor_seconds, require_work, rig, show
from tests.benchmarks.tables import SYSTEMS, USUAL, Table, typed
from tests.loopback import shapes

SERVERS = 10_000
SIZE = USUAL._replace(characters=10, heroes=3, log=100)
RATE, STARTS = 200, 3
SECONDS = int(os.environ.get("DURATION", 60))

# Each copies the rows of the scope :old to the scope :new, with the ids in {data} and {actor} changed.
_COPIES = (
    "INSERT INTO rows SELECT :new, kind, {key}, CAST({data} AS BLOB) FROM rows WHERE scope = :old",
    "INSERT INTO priors SELECT NULL, :new, step, kind, {key}, CAST({data} AS BLOB), redoes "
    "FROM priors WHERE scope = :old",
    "INSERT INTO members SELECT :new, {member} FROM members WHERE scope = :old",
    "INSERT INTO journal SELECT :first + step, :new, step, at, {actor}, audience, characters, faces, "
    "summary, text, gm_text, undone, channel, access_channel, by_gm, facts, mere_turn "
    "FROM journal WHERE scope = :old",
)


def _actions(table):
    """The mix, in equal parts. None of it needs set-up, so any table can play any of it at any time."""
    test = {"pool": "Firearms"} if table.group == "sr" else {"stat": "Bluff"}
    return [
        typed(table.ann, "roll", dice="2d6+3"),
        typed(table.ann, f"{table.group} test", **test),
        typed(table.gm, "init next"),
    ]


async def _play_in(bot, model):
    """Fill the model's log by real play. Returns its game's id."""
    await model.seat()
    ((game, steps),) = bot.query("SELECT scope, step FROM journal ORDER BY interaction DESC LIMIT 1")
    actions = _actions(model)
    for step in range(steps, SIZE.log):
        await model.gm.actor.play(actions[step % len(actions)]())
    return game


def _ids(table, game):
    return [game, table.channel.id, table.gm.id, *(player.id for player in table.players)]


def _copy(db, model, game, table, number):
    """Give `table` the model's game, under its own ids."""
    copied = shapes.snowflake()
    pairs = list(zip(_ids(model, game), _ids(table, copied), strict=True))
    values = {
        f"{side}{n}": str(id) for n, two in enumerate(pairs) for side, id in zip("ab", two, strict=True)
    }
    columns = {column: f"CAST({column} AS TEXT)" for column in ("key", "data", "member", "actor")}
    for n in range(len(pairs)):
        columns = {column: f"replace({sql}, :a{n}, :b{n})" for column, sql in columns.items()}
    for old, new in ((model.id, table.id), (game, copied)):
        for sql in _COPIES:
            db.execute(sql.format(**columns), values | {"old": old, "new": new, "first": number * 1000})


async def _fill(discord, bot, count):
    models = [Table(discord, system, SIZE) for system in SYSTEMS]
    await bot.start()
    games = [await _play_in(bot, model) for model in models]
    await bot.stop()
    tables = [Table(discord, SYSTEMS[n % 2], SIZE) for n in range(count - len(models))]
    with closing(sqlite3.connect(bot.database)) as db, db:
        for n, table in enumerate(tables):
            _copy(db, models[n % 2], games[n % 2], table, n)
    return models + tables


async def _start_up(bot, database, table):
    """From launch to the answer to a first roll, with Discord announcing every server either way."""
    bot.config["database"], start = str(database), time.perf_counter()
    await bot.start()
    await table.ann("roll", dice="d6")
    seconds = time.perf_counter() - start
    await bot.stop()
    return seconds


async def _steady(discord, tables, count):
    """Actions come on time, answered or not, and waits count from when they were due."""
    chance, start, sent = random.Random(0), time.perf_counter(), []
    for n in range(count):
        due = start + n / RATE
        await asyncio.sleep(due - time.perf_counter())
        late = max(0, time.perf_counter() - due)
        sent.append((late, await discord.send(chance.choice(_actions(chance.choice(tables)))())))
    return [done for _, done in sent], [late + (await done.settled()).seconds for late, done in sent]


async def main(quick):
    async with rig() as (discord, bot):
        tables = await _fill(discord, bot, 6 if quick else SERVERS)
        gc.freeze()
        heading("Measure", "Figure")
        for name, rows in (
            ("Servers", "rows WHERE kind = 'server'"),
            ("Characters", "rows WHERE kind = 'character'"),
            ("Log entries", "journal"),
        ):
            show(name, bot.query(f"SELECT count(*) FROM {rows}")[0][0])
        show("File", f"{bot.database.stat().st_size / 1e6:.0f} MB")
        if not quick:
            files = (bot.folder / "empty.sqlite", bot.database)
            starts = [[await _start_up(bot, file, tables[0]) for file in files] for _ in range(STARTS)]
            empty, full = map(statistics.median, zip(*starts, strict=True))
            show("Start-up, full / empty", f"{full:.2f} s / {empty:.2f} s = {full / empty:.2f}")
        await bot.start()
        await tables[0].ann("roll", dice="d6")
        await asyncio.sleep(0 if quick else 5)  # discord.py is ready two seconds after the last server
        before = processor_seconds(bot)
        played, waits = await _steady(discord, tables, 20 if quick else RATE * SECONDS)
        require_work(bot, played, writes=True)
        cuts = statistics.quantiles(waits, n=100, method="inclusive")
        figures = " / ".join(f"{wait * 1e3:.1f}" for wait in (cuts[49], cuts[98], max(waits)))
        show(f"Wait for {len(played)} actions: median / p99 / longest", f"{figures} ms")
        show("CPU an action", f"{(processor_seconds(bot) - before) / len(played) * 1e3:.1f} ms")
        show("Memory", f"{megabytes(bot):.0f} MB")
