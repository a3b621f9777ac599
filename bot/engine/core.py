"""The one path of every action: lock, load, move, commit."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from inspect import isawaitable
from typing import TypeVar, cast

from pydantic_core import to_json

from bot.engine import quota
from bot.engine.cache import Cache, Models, Scope
from bot.engine.call import Call, Outcome
from bot.engine.records import Macros, PendingImport, Server
from bot.engine.scene import AnyScene, Scene
from bot.store import writes
from bot.store.database import Database
from bot.store.writes import Entry, Write
from rules.common.play.kinds import SHARED_ROWS
from rules.common.state.content import Content
from rules.common.state.game import Game
from rules.common.state.model import Row
from rules.common.state.rows import Rows, State
from rules.common.system import AnySystem
from rules.common.table import Table
from rules.errors import RuleError

T = TypeVar("T", bound=Outcome)
Move = Callable[[AnyScene], T | Awaitable[T]]
"""It may await the store, but never Discord: the scope is locked while it runs."""

OWN_MODELS: Models = {Server.kind: Server, Macros.kind: Macros}
NO_SERVER = Server()
_GAME_ROWS: tuple[type[Row], ...] = (*SHARED_ROWS, PendingImport)
_STEPS_BETWEEN_TRIMS = 32
_LARGE_CHANGE = 100_000
"""In bytes of prior rows. Such a change does not wait for the next trim."""


class Engine:
    def __init__(self, db: Database, systems: Iterable[AnySystem]) -> None:
        self.db = db
        self.systems = {system.name: system for system in systems}
        self.models: dict[str, Models] = {
            name: {row.kind: row for row in (*_GAME_ROWS, system.character, system.effect, *system.rows)}
            for name, system in self.systems.items()
        }
        self.cache = Cache(db, self._models_of, content=self._content_of)

    def _content_of(self, system: str) -> type[Content]:
        return self.systems[system].content

    def _models_of(self, game: bytes | None) -> Models:
        return self.models[Game.model_validate_json(game).system] if game else OWN_MODELS

    async def server(self, id: int | None) -> Server:
        state = await self.cache.read(id) if id else {}
        return cast(Server, state.get(Server.kind, {}).get("", NO_SERVER))

    def locate(self, call: Call, server: Server) -> int:
        """The scope of a call: its channel's game, or else the member's own."""
        for place in call.places:
            if game := server.channels.get(place):
                return game
        return call.user

    def scene(self, call: Call, server: Server, scope: int, state: State) -> AnyScene:
        # A game has no row if it was deleted while this call waited for its lock.
        if game := cast("Game | None", state.get(Game.kind, {}).get("")):
            table = Table(self.systems[game.system], state, call.interaction, call.places)
            return Scene(self, call, server, scope, table)
        return Scene(self, call, server, scope, Rows(state, call.interaction))

    async def view(self, call: Call, own: bool = False) -> AnyScene:
        """A scene to read from. Nothing done in it is kept. `own` asks for the member's own rows."""
        server = NO_SERVER if own else await self.server(call.server)
        scope = self.locate(call, server)
        return self.scene(call, server, scope, await self.cache.read(scope))

    async def run(self, call: Call, move: Move[T], own: bool = False) -> T:
        """Play a move and, if it rolled or changed anything, put it on disk before returning."""
        server = NO_SERVER if own else await self.server(call.server)
        scope = await self.cache.acquire(self.locate(call, server))
        try:
            scene = self.scene(call, server, scope.id, scope.state)
            if not scene.in_game and scope.id != call.user:
                raise RuleError("This game has just been deleted.")
            result = move(scene)
            outcome = await result if isawaitable(result) else result
            if call.faces and scene.involved:
                scene.require_typing()
            if scene.acted:
                await self.commit([(scope, scene.rows)], self.journal(scope, scene, outcome), scene.undoable)
            return outcome
        finally:
            self.cache.release(scope)

    def journal(self, scope: Scope, scene: AnyScene, outcome: Outcome) -> list[Write]:
        """The writes that record an action: its entry, and the prior state of what it changed."""
        scope.step += 1
        dice = scene.dice
        entry = Entry(
            scene.call.interaction,
            scope.id,
            scope.step,
            scene.call.at,
            scene.user,
            outcome.audience.value,
            " ".join(scene.involved),
            to_json({**dice.drawn, 0: dice.typed} if dice.typed else dice.drawn),
            outcome.summary,
            outcome.text,
            outcome.gm_text,
            channel=scene.call.places[0],
            access_channel=scene.call.read_through,
            by_gm=scene.is_gm,
        )
        batch = [(writes.ADD_ENTRY, entry), *scene.writes]
        self.list_members(scope, (scene.user,), batch)
        weight = 0
        if scene.undoable:
            for name in scene.rows.changes:
                prior = scope.data.get(name)
                weight += len(prior or b"")
                batch.append((writes.ADD_PRIOR, (scope.id, scope.step, *name, prior)))
        if weight > _LARGE_CHANGE or (scene.in_game and scope.step % _STEPS_BETWEEN_TRIMS == 0):
            batch += [writes.drop_stale_redos(scope.id), writes.trim_priors(scope.id)]
        return batch

    def list_members(self, scope: Scope, members: Iterable[int], batch: list[Write]) -> None:
        for member in members:
            if member not in scope.members:
                scope.members.add(member)
                batch.append((writes.ADD_MEMBER, (scope.id, member)))

    async def commit(
        self, drafts: Sequence[tuple[Scope, Rows]], batch: list[Write], bounded: bool = False
    ) -> None:
        """Store the drafts of locked scopes together with `batch`. The cache hears of it only afterwards.

        `bounded` refuses a game's draft that would take it past its limit in bytes.
        """
        changed = []
        try:
            for scope, rows in drafts:
                for (kind, key), row in rows.changes.items():
                    data = None if row is None else row.__pydantic_serializer__.to_json(row)
                    changed.append((scope, kind, key, row, data))
                    if row is None:
                        batch.append((writes.DELETE_ROW, (scope.id, kind, key)))
                    else:
                        batch.append((writes.PUT_ROW, (scope.id, kind, key, data)))
                        self.list_members(scope, row.members(), batch)
            if bounded:
                quota.require_room(drafts[0][0], changed)
            await self.db.commit(batch)
        except BaseException:
            for scope, _ in drafts:
                self.cache.discard(scope)
            raise
        for change in changed:
            self.cache.store(*change)
