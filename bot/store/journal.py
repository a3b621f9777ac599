"""Reading the journal."""

import asyncio
import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from itertools import accumulate

from bot.store.database import Database
from bot.store.writes import Entry
from rules.common.state import Audience

_BATCH = 100
_TEXT_BETWEEN_PAUSES = 50_000
_FACES_BYTES = 200_000
"""How much of the stored faces one count reads. The largest roll that the bot makes fits."""


@dataclass(frozen=True, slots=True)
class Reader:
    """Who is reading the journal, which decides the entries that they get."""

    scope: int
    user: int
    gm: bool
    channels: tuple[int, ...] = ()
    """Those that a player can read. Of any other, they read only as far as their own last action there."""

    @property
    def values(self) -> tuple[object, ...]:
        """What `_VISIBLE` takes."""
        return self.scope, self.user, self.gm, json.dumps([0, *self.channels])


_VISIBLE = (
    f"scope = ?1 AND (?3 OR (audience = '{Audience.EVERYONE}' "
    f"OR (audience = '{Audience.ACTOR_AND_GM}' AND actor = ?2)) "
    "AND (access_channel IN (SELECT value FROM json_each(?4)) OR step <= (SELECT max(step) "
    "FROM journal AS own WHERE scope = ?1 AND own.access_channel = journal.access_channel AND actor = ?2)))"
)


async def channels(db: Database, scope: int) -> list[int]:
    """Each access channel in a log. It hops through the index, so the log's length does not matter."""
    rows = await db.fetch(
        "WITH RECURSIVE found (id) AS (SELECT 0 UNION ALL SELECT (SELECT min(access_channel) FROM journal "
        "WHERE scope = ? AND access_channel > id) FROM found WHERE id NOTNULL) SELECT id FROM found WHERE id",
        scope,
    )
    return [id for (id,) in rows]


async def _select(db: Database, reader: Reader, where: str, *values: object) -> list[Entry]:
    sql = f"SELECT * FROM journal WHERE {_VISIBLE} AND {where}"
    entries = [Entry(*row) for row in await db.fetch(sql, *reader.values, *values)]
    return entries if reader.gm else [entry._replace(gm_text="") for entry in entries]


async def entry(db: Database, reader: Reader, interaction: int) -> Entry | None:
    return next(iter(await _select(db, reader, "interaction = ?5", interaction)), None)


async def page(
    db: Database, reader: Reader, character: str, turns: bool, skip: int, count: int
) -> list[Entry]:
    """Newest first. `character` is a key, or empty for everyone. `turns` keeps mere turn changes."""
    where = "instr(characters, ?5) AND (?6 OR NOT mere_turn) ORDER BY step DESC LIMIT ?7 OFFSET ?8"
    return await _select(db, reader, where, character, turns, count, skip)


async def facts(db: Database, reader: Reader, start: int) -> AsyncIterator[tuple[int, int, bool, str]]:
    """Of public entries that stand, newest first: the id, the time, whether it may be read, and the facts.

    It starts at the entry `start`, or at the newest for 0.
    """
    sql = "SELECT coalesce((SELECT step + 1 FROM journal WHERE scope = ? AND interaction = ?), 1 << 62)"
    ((step,),) = await db.fetch(sql, reader.scope, start)
    sql = (
        f"SELECT step, interaction, at, {_VISIBLE}, facts FROM journal INDEXED BY journal_facts "
        f"WHERE scope = ?1 AND step < ?5 AND facts != '' AND audience = '{Audience.EVERYONE}' AND NOT undone "
        f"ORDER BY step DESC LIMIT {_BATCH}"
    )
    while rows := await db.fetch(sql, *reader.values, step):
        for _, id, at, is_readable, data in rows:
            yield id, at, bool(is_readable), data
        step = rows[-1][0]


async def history(db: Database, reader: Reader, character: str = "") -> AsyncIterator[Entry]:
    """Oldest first, in batches and with pauses after long entries, so that other tables get a turn."""
    step = text = 0
    where = f"instr(characters, ?5) AND step > ?6 ORDER BY step LIMIT {_BATCH}"
    while entries := await _select(db, reader, where, character, step):
        for found in entries:
            yield found
            text += len(found.text) + len(found.gm_text)
            if text > _TEXT_BETWEEN_PAUSES:
                text = 0
                await asyncio.sleep(0)
        step = entries[-1].step


async def latest_rolls(db: Database, reader: Reader, actor: int | None, most: int) -> list[int]:
    """Their ids: fewer than `most` where the rolls are huge.

    For a player this leaves out cards with a GM's part, whose counts would show an NPC's dice.
    """
    rolls = await db.fetch(
        f"SELECT interaction, length(faces) FROM journal WHERE {_VISIBLE} AND (?3 OR gm_text = '') "
        f"AND actor = coalesce(?5, actor) AND length(faces) BETWEEN 3 AND {_FACES_BYTES} "
        "ORDER BY step DESC LIMIT ?6",
        *(*reader.values, actor, most),
    )
    totals = accumulate(size for _, size in rolls)
    return [id for (id, _), total in zip(rolls, totals, strict=True) if total <= _FACES_BYTES]


async def face_counts(db: Database, rolls: list[int]) -> dict[int, dict[int, int]]:
    """How often the bot drew each face in some rolls, by sides."""
    rows = await db.fetch(
        "SELECT die.key, face.value, count(*) FROM json_each(?) AS roll "
        "JOIN journal ON interaction = roll.value, json_each(CAST(faces AS TEXT)) AS die, "
        "json_each(die.value) AS face WHERE die.key != '0' GROUP BY 1, 2",
        json.dumps(rolls),
    )
    counts: dict[int, dict[int, int]] = {}
    for sides, face, count in rows:
        counts.setdefault(int(sides), {})[face] = count
    return counts
