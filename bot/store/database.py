"""An open database: one connection that writes, and one that reads without waiting for it."""

import asyncio
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite
from filelock import BaseFileLock

from bot.store import file
from bot.store.errors import StoreError
from bot.store.upgrade import Upgrade
from bot.store.writer import Writer
from bot.store.writes import Write

BUSY_SECONDS = 1.0
"""How long to wait for another program's lock. Two such waits still fit in Discord's three seconds."""


_CONNECTING: dict[str, Any] = {
    "isolation_level": None,
    "timeout": BUSY_SECONDS,
    "cached_statements": 32,  # few, since each holds on to the row that it last wrote
}
# FULL flushes each commit to disk; macOS needs fullfsync for that. Deleted data is overwritten.
_DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON"
_SMALL_CACHE = "PRAGMA cache_size = -512"  # in KiB: the engine keeps the rows, and the system the file


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StoreError(str(error)) from error


class Database:
    def __init__(self, lock: BaseFileLock, writer: Writer, reader: aiosqlite.Connection) -> None:
        self._lock, self._writer, self._reader = lock, writer, reader

    @classmethod
    async def open(cls, path: Path, upgrade: Upgrade | None = None) -> Self:
        lock = file.claim(path, upgrade)
        writing = sqlite3.connect(path, check_same_thread=False, **_CONNECTING)
        writing.executescript(f"{_DURABLE}; {_SMALL_CACHE}")
        reader = await aiosqlite.connect(path, **_CONNECTING)
        await reader.execute_fetchall(_SMALL_CACHE)
        return cls(lock, Writer(writing), reader)

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
        self._lock.release()

    def commit(self, writes: Sequence[Write]) -> asyncio.Future[None]:
        return self._writer.write(writes)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which would otherwise hold on to what was just deleted."""
        with _as_store_error():
            await self._writer.run(lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())

    async def fetch(self, sql: str, *values: object) -> list[Any]:
        """For this package's own queries."""
        with _as_store_error():
            return list(await self._reader.execute_fetchall(sql, values))

    async def load(self, scope: int) -> tuple[int, list[tuple[str, str, bytes]]]:
        """A scope's last step, and its rows as (kind, key, data)."""
        (_, _, step), *rows = await self.fetch(
            "SELECT '', '', coalesce(max(step), 0) FROM journal WHERE scope = ?1 "
            "UNION ALL SELECT kind, key, data FROM rows WHERE scope = ?1 ORDER BY 1, 2",
            scope,
        )
        return step, rows

    async def setting(self, name: str) -> str | None:
        rows = await self.fetch("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else None
