"""An open database: one connection that writes, and one that reads without waiting for it."""

import asyncio
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite
from filelock import BaseFileLock

from bot.store import file
from bot.store.errors import StoreError
from bot.store.writer import Writer
from bot.store.writes import Write

BUSY_SECONDS = 1.0
"""How long to wait for another program's lock. Two such waits still fit in Discord's three seconds."""


def _connect(path: Path) -> sqlite3.Connection:
    # Few statements are kept, since each holds on to the rows that it last wrote.
    db = sqlite3.connect(path, isolation_level=None, timeout=BUSY_SECONDS, cached_statements=32)
    # FULL flushes each commit to disk; macOS needs fullfsync for that. Deleted data is overwritten.
    db.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON")
    db.execute("PRAGMA cache_size = -512")  # in KiB: the engine keeps the rows, and the system the file
    return db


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
    async def open(cls, path: Path) -> Self:
        lock = file.claim(path)
        writer = Writer(partial(_connect, path))
        await writer
        return cls(lock, writer, await aiosqlite.Connection(partial(_connect, path), 64))

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
        self._lock.release()

    def commit(self, writes: Sequence[Write]) -> asyncio.Future[None]:
        return self._writer.write(writes)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which would otherwise hold on to what was just deleted."""
        with _as_store_error():
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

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
