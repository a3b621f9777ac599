"""The one writer. It commits every waiting action in one trip to its thread and one flush to disk."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from typing import TypeVar

from bot.store.errors import Repeated, StoreError
from bot.store.writes import Write

T = TypeVar("T")


class Writer:
    """Callers hold their scope's lock, so the actions in a batch never touch the same rows."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._waiting: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Use the connection on its thread, between commits."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._db)

    def write(self, writes: Sequence[Write]) -> asyncio.Future[None]:
        """Done when all of `writes` are on disk, in their order; if it fails, none are."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, done))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return done

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        self._thread.shutdown()
        self._db.close()

    async def _flush(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                errors = await self.run(partial(_commit, [writes for writes, _ in batch]))
                for (_, done), error in zip(batch, errors, strict=True):
                    if done.cancelled():
                        continue
                    if error:
                        done.set_exception(error)
                    else:
                        done.set_result(None)
        finally:
            self._flushing = None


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
