"""An open database: one connection that writes, and one that reads without waiting for it.

The writer commits every waiting action in one trip to its thread and one flush to disk. Callers hold
their scope's lock, so the actions in a batch never touch the same rows.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite
from filelock import BaseFileLock

from bot.store import file
from bot.store.errors import Repeated, StoreError
from bot.store.upgrade import Upgrade
from bot.store.writes import Write

T = TypeVar("T")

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


class Database:
    def __init__(self, lock: BaseFileLock, writer: sqlite3.Connection, reader: aiosqlite.Connection) -> None:
        self._lock, self._writer, self._reader = lock, writer, reader
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._waiting: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path, upgrade: Upgrade | None = None) -> Self:
        lock = file.claim(path, upgrade)
        writer = sqlite3.connect(path, check_same_thread=False, **_CONNECTING)
        writer.executescript(f"{_DURABLE}; {_SMALL_CACHE}")
        reader = await aiosqlite.connect(path, **_CONNECTING)
        await reader.execute_fetchall(_SMALL_CACHE)
        return cls(lock, writer, reader)

    async def close(self) -> None:
        await self._reader.close()
        if self._flushing:
            await self._flushing
        self._thread.shutdown()
        self._writer.close()
        self._lock.release()

    def commit(self, writes: Sequence[Write]) -> asyncio.Future[None]:
        """Done when all of `writes` are on disk, in their order; if it fails, none are."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, done))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return done

    async def _flush(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                errors = await self._on_writer(partial(_commit, [writes for writes, _ in batch]))
                for (_, done), error in zip(batch, errors, strict=True):
                    if done.cancelled():
                        continue
                    if error:
                        done.set_exception(error)
                    else:
                        done.set_result(None)
        finally:
            self._flushing = None

    async def _on_writer(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._writer)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which would otherwise hold on to what was just deleted."""
        try:
            await self._on_writer(lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())
        except sqlite3.OperationalError as error:
            raise StoreError(str(error)) from error

    async def fetch(self, sql: str, *values: object) -> list[Any]:
        """For this package's own queries."""
        try:
            return list(await self._reader.execute_fetchall(sql, values))
        except sqlite3.OperationalError as error:
            raise StoreError(str(error)) from error

    async def load(self, scope: int) -> tuple[int, list[tuple[str, str, bytes]]]:
        """A scope's last step, and its rows as (kind, key, data)."""
        (_, _, step), *rows = await self.fetch(
            "SELECT '', '', coalesce(max(step), 0) FROM journal WHERE scope = ?1 "
            "UNION ALL SELECT kind, key, data FROM rows WHERE scope = ?1 ORDER BY 1, 2",
            scope,
        )
        return step, rows

    async def deadlines(self) -> list[tuple[int, int]]:
        """Each game that has a deadline ahead of it or overdue, and when that is."""
        return await self.fetch(
            "SELECT scope, json_extract(CAST(data AS TEXT), '$.due') AS due FROM rows "
            "WHERE kind = 'deadlines' AND due NOTNULL"
        )

    async def setting(self, name: str) -> str | None:
        rows = await self.fetch("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else None


def _commit(actions: list[Sequence[Write]], db: sqlite3.Connection) -> list[Exception | None]:
    """Each action's error, if it has one. When one spoils the batch, each is tried alone."""
    try:
        with db:
            db.execute("BEGIN IMMEDIATE")
            for sql, values in chain.from_iterable(actions):
                db.execute(sql, values)
    except sqlite3.OperationalError as error:
        # Full, locked or read-only: it would be the same for each action alone.
        return [StoreError(str(error)) for _ in actions]
    except Exception as error:
        if len(actions) > 1:
            return [_commit([action], db)[0] for action in actions]
        repeated = getattr(error, "sqlite_errorname", "") == "SQLITE_CONSTRAINT_PRIMARYKEY"
        return [Repeated() if repeated else error]
    return [None] * len(actions)
