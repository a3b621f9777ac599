"""Play by post, with the process killed while a defence is awaited."""

import asyncio
import json
import sqlite3
from contextlib import closing

from tests.faults.tables import seat

HOUR = 3600


async def down_for(bot, hours):
    """Kill it, move every stored time back, and start it again."""
    await bot.kill()
    with closing(sqlite3.connect(bot.database)) as db, db:
        for scope, data in db.execute("SELECT scope, data FROM rows WHERE kind = 'deadlines'").fetchall():
            row = json.loads(data)
            row["due"] -= hours * HOUR
            for wait in row["waits"].values():
                wait["since"] -= hours * HOUR
            sql = "UPDATE rows SET data = ? WHERE scope = ? AND kind = 'deadlines'"
            db.execute(sql, (json.dumps(row).encode(), scope))
    await bot.start()


async def posts_reach(channel, count):
    for _ in range(600):
        if channel.posts_tried >= count:
            return
        await asyncio.sleep(0.05)
    raise AssertionError("nothing was posted")


async def test_deadlines_outlive_kills_and_each_fires_once(bot, server):
    await seat(server, "Shadowrun")
    await server.gm("npc add", template="Ganger")
    await server.gm("game pace", nudge=2, default=5)
    blow = await server.gm("sr attack", who="Ganger", target="Marrow", faces="4 1 1 1")
    assert "Waiting for Marrow" in blow
    channel, before = server.channel, server.channel.posts_tried

    # Both are overdue, but a late reminder still leaves its three hours.
    await down_for(bot, 9)
    await posts_reach(channel, before + 1)
    member, text = channel.notifications[-1]
    assert member == server.ann.id and "is waiting for Marrow" in text
    assert len((await server.gm("init show")).picks) == 1  # the exchange is still open

    await down_for(bot, 3)
    await posts_reach(channel, before + 2)
    await server.ann.click(blow, "Resist", refused="already settled")
    assert not bot.query("SELECT * FROM rows WHERE kind = 'deadlines'")
    assert bot.query("SELECT count(*) FROM journal WHERE text LIKE '%defended as usual%'") == [(1,)]
    assert channel.posts_tried == before + 2
