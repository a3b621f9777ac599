"""Committed state in memory, with one lock a scope."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import Any

from bot.store.database import Database
from rules.common.state.content import Content, Pack, load, prepared
from rules.common.state.game import Game
from rules.common.state.model import Row
from rules.common.state.rows import Rows

Models = Mapping[str, type[Row]]
"""The class of each kind of row."""

CAPACITY = 2_000_000
"""In bytes of JSON. Parsed rows take about ten times that."""
_SPARED = 3
"""An action reads a server, a game and a member. They stay, so a game larger than the cache loads once."""
_SCOPE_WEIGHT = 300
_CONTENT_WEIGHT, _ENTRY_WEIGHT = 50_000, 120
"""For what is parsed from a game's packs and worked out from them."""
_LARGE = 1_000_000
"""The latest game past this weight is kept on top of the capacity, so that it pushes no others out."""
_BYTES_BETWEEN_PAUSES = 20_000


class Scope:
    """Its rows are only ever what the store has committed."""

    __slots__ = (
        "content",
        "data",
        "id",
        "loaded",
        "lock",
        "members",
        "size",
        "state",
        "step",
        "users",
        "weight",
    )

    def __init__(self, id: int) -> None:
        self.id = id
        self.lock = asyncio.Lock()
        self.users = 0
        self.loaded = False
        self.members: set[int] = set()
        """Some of those that the store already lists for it."""
        self.step = 0
        self.size = 0
        """Bytes in its rows."""
        self.weight = 0
        self.content: Content | None = None
        """Its packs, parsed. Holding them here is what keeps `load` from parsing them for each action."""
        self.state: dict[str, dict[str, Row]] = {}
        self.data: dict[tuple[str, str], bytes] = {}
        """Each row as stored, which is the next action's prior state."""

    @property
    def lacks_content(self) -> bool:
        return self.content is None and bool(self.state.get(Pack.kind))


Change = tuple[Scope, str, str, Row | None, bytes | None]
"""A row's scope, kind and key, and then the row and its JSON unless it is deleted."""


class Cache:
    def __init__(
        self,
        db: Database,
        models: Callable[[bytes | None], Models],
        content: Callable[[str], type[Content]],
        capacity: int = CAPACITY,
    ) -> None:
        """`models` gives a scope's classes from its game row, if it has one, and `content` a system's."""
        self._models = models
        self._content = content
        self._large: Scope | None = None
        self._db = db
        self._capacity = capacity
        self._scopes: OrderedDict[int, Scope] = OrderedDict()
        self.weight = 0

    async def acquire(self, id: int) -> Scope:
        """The scope, locked and loaded. Hand it back to `release`."""
        scope = self._scopes.get(id) or self._scopes.setdefault(id, Scope(id))
        self._scopes.move_to_end(id)
        scope.users += 1
        try:
            await scope.lock.acquire()
        except BaseException:
            scope.users -= 1
            raise
        try:
            if not scope.loaded:
                await self._load(scope)
            if scope.lacks_content:
                await self._load_content(scope)
        except BaseException:
            self.discard(scope)
            self.release(scope)
            raise
        return scope

    def release(self, scope: Scope) -> None:
        scope.lock.release()
        scope.users -= 1
        if not scope.users and not scope.loaded:
            del self._scopes[scope.id]
        if scope.weight > _LARGE and scope is not self._large:
            if self._large:
                self._scopes.move_to_end(self._large.id, last=False)
            self._large = scope
        while self._is_overfull() and len(self._scopes) > _SPARED:
            idle = next((old for old in self._scopes.values() if not old.users and old is not scope), None)
            if idle is None:
                break
            self.discard(self._scopes.pop(idle.id))

    def _is_overfull(self) -> bool:
        return self.weight - (self._large.weight if self._large else 0) > self._capacity

    @asynccontextmanager
    async def held(self, id: int) -> AsyncIterator[Scope]:
        """`acquire` and `release` as a block, for all but the hot path."""
        scope = await self.acquire(id)
        try:
            yield scope
        finally:
            self.release(scope)

    async def read(self, id: int) -> Mapping[str, Mapping[str, Row]]:
        """The rows as they stand, without waiting for an action that is being committed."""
        scope = self._scopes.get(id)
        if scope and scope.loaded and not scope.lacks_content:
            self._scopes.move_to_end(id)
        else:
            async with self.held(id) as scope:
                pass
        return scope.state

    def store(self, *change: Any) -> None:
        self.store_all([change])

    def store_all(self, changes: Iterable[Change]) -> None:
        """Note committed rows and deletions, in the order that a reload would give."""
        unsorted = set()
        for scope, kind, key, row, data in changes:
            rows = scope.state.get(kind)
            if row and rows and key not in rows and key < next(reversed(rows)):
                unsorted.add((scope, kind))
            self._store(scope, kind, key, row, data)
        for scope, kind in unsorted:
            scope.state[kind] = dict(sorted(scope.state[kind].items()))

    def _store(self, scope: Scope, kind: str, key: str, row: Row | None, data: bytes | None) -> None:
        grown = len(data or b"") - len(scope.data.pop((kind, key), b""))
        scope.size += grown
        self._weigh(scope, grown)
        if kind == Pack.kind and scope.content:
            self._weigh(scope, -_weight_of(scope.content))
            scope.content = None
        rows = scope.state.setdefault(kind, {})
        if row is None or data is None:
            rows.pop(key, None)
            return
        scope.data[kind, key] = data
        rows[key] = row

    def discard(self, scope: Scope) -> None:
        """Forget the rows, so that the next action reads them from disk."""
        self._weigh(scope, -scope.weight)
        scope.loaded, scope.size, scope.content, scope.state, scope.data = False, 0, None, {}, {}
        scope.members.clear()
        if scope is self._large:
            self._large = None

    def _weigh(self, scope: Scope, change: int) -> None:
        scope.weight += change
        self.weight += change

    async def _load(self, scope: Scope) -> None:
        scope.step, rows = await self._db.load(scope.id)
        models = self._models(next((data for kind, _, data in rows if kind == Game.kind), None))
        self._weigh(scope, _SCOPE_WEIGHT)
        paused_at = 0
        for kind, key, data in rows:
            self._store(scope, kind, key, models[kind].model_validate_json(data), data)
            if scope.size - paused_at > _BYTES_BETWEEN_PAUSES:
                paused_at = scope.size
                await asyncio.sleep(0)  # a large game must not stall other tables
        scope.loaded = True

    async def _load_content(self, scope: Scope) -> None:
        rows = Rows(scope.state, 0)
        if game := rows.get(Game):
            texts = tuple(pack.text for pack in rows.all(Pack))
            scope.content = await asyncio.to_thread(prepared, self._content(game.system), texts)
            self._weigh(scope, _weight_of(scope.content))


def _weight_of(content: Content) -> int:
    added = content.entry_count() - load(type(content)).entry_count()
    return _CONTENT_WEIGHT + _ENTRY_WEIGHT * added
