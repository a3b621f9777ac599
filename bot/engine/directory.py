"""Actions on a server's games as a whole: creating, binding, configuring and deleting them.

They hold the server's lock and then a game's. Play holds only a game's, so the two cannot deadlock.
Undo does not reach them.
"""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from inspect import isawaitable
from itertools import chain, count

from bot.engine import departures
from bot.engine.cache import Scope
from bot.engine.call import Call
from bot.engine.core import NO_SERVER, Engine, T
from bot.engine.records import Listing, Server
from bot.engine.scene import AnyScene
from bot.store import retention
from bot.store.errors import StoreError
from rules.common import limits, names
from rules.common.state.game import Game
from rules.common.state.rows import Rows
from rules.common.system import AnySystem
from rules.errors import RuleError


@dataclass(slots=True)
class ServerScene:
    """One server's directory, with the scene of the game in question."""

    call: Call
    rows: Rows
    scene: AnyScene
    on_record: bool = False
    """It goes in the game's log even if it changes nothing."""

    @property
    def server(self) -> Server:
        return self.rows.get(Server) or NO_SERVER

    def amend(self, **changes: object) -> Server:
        return self.rows.put(self.server.but(**changes))

    def require_admin(self) -> None:
        if not self.call.is_admin():
            raise RuleError("Only members with the Manage Server permission may do that.")

    def bind(self, replace: bool = False) -> Listing | None:
        """Give this channel to the game. With `replace` a keeper of the game there may displace it."""
        server, places = self.server, self.call.places
        held = next((server.channels[place] for place in places if place in server.channels), None)
        if held == self.scene.scope:
            raise RuleError("This channel already plays that game.")
        if held and not (replace and held in kept_by(self.call, server)):
            raise RuleError("This channel already has a game. Use another, or have its GM run /game unbind.")
        allowed = server.allowed_channels
        if allowed and not set(allowed) & {*places, self.call.category} and not self.call.is_admin():
            raise RuleError("This server keeps games to certain channels. Ask an admin which.")
        self.amend(channels={**server.channels, places[0]: self.scene.scope})
        return server.games[held] if held else None

    def unbind(self) -> None:
        channels = dict(self.server.channels)
        if channels.pop(self.call.places[0], None) is None:
            raise RuleError("This thread follows its parent channel. /game unbind parent:True frees that.")
        self.amend(channels=channels)

    def delete(self) -> None:
        """Take the game out of play. All of it is kept until it is erased."""
        server, id = self.server, self.scene.scope
        if id in server.deleted:
            raise RuleError("That game is already deleted. /game restore brings it back.")
        if len(server.deleted) >= limits.GAMES:
            raise RuleError(f"A server keeps {limits.GAMES} deleted games. Erase one with /game delete.")
        places = tuple(place for place, game in server.channels.items() if game == id)
        listing = server.games[id].but(deleted_at=self.call.at, channels=places)
        self.rows.put(server.without_games([id]).but(deleted={**server.deleted, id: listing}))

    def erase(self) -> None:
        self.rows.put(self.server.without_games([self.scene.scope]))

    def restore(self) -> None:
        """Bring a deleted game into this channel, and into those of its old ones that are free."""
        server, id, table = self.server, self.scene.scope, self.scene.table
        if id not in server.deleted:
            raise RuleError("That game has been restored already. /game bind brings it here.")
        listing = server.deleted[id]
        _require_room(server)
        self.rows.put(server.without_games([id]))
        self.amend(games={**server.games, id: listing.but(deleted_at=0, channels=())})
        self.bind()
        self.amend(channels=dict.fromkeys(listing.channels, id) | self.server.channels)
        table.put(table.game.but(name=free_name(listing.name, [g.name for g in server.games.values()])))


Move = Callable[[ServerScene], T | Awaitable[T]]


def kept_by(call: Call, server: Server, deleted: bool = False) -> dict[int, Listing]:
    """The games in play, or else the deleted ones, that the caller is a GM of; for an admin, all."""
    games, roles = server.deleted if deleted else server.games, set(call.roles())
    if call.is_admin() or roles.intersection(server.gm_roles):
        return games
    return {id: g for id, g in games.items() if call.user in g.gms or roles.intersection(g.gm_roles)}


def free_name(name: str, taken: Collection[str]) -> str:
    """`name`, with a number if that is needed to tell it from the others."""
    numbered = (f"{name[: limits.ENTRY_NAME - 4].strip()} {number}" for number in count(2))
    return next(choice for choice in chain([name], numbered) if not names.exact(choice, taken))


def _require_room(server: Server) -> None:
    if len(server.games) >= limits.GAMES:
        raise RuleError(
            f"A server holds {limits.GAMES} games at most. An admin clears out old ones with /server games."
        )


def _check_creator(call: Call, server: Server, game: Game) -> None:
    if names.exact(game.name, [listing.name for listing in server.games.values()]):
        raise RuleError(f"This server already has a game called {game.name}. Choose another name.")
    _require_room(server)
    if server.allowed_systems and game.system not in server.allowed_systems:
        raise RuleError(f"This server plays only {' and '.join(server.allowed_systems)}.")
    if call.is_admin():
        return
    if server.admins_only and not set(call.roles()).intersection(server.creator_roles + server.gm_roles):
        raise RuleError("On this server only admins and chosen roles create games. Ask an admin.")
    if sum(listing.counts_for(call.user) for listing in server.every_game.values()) >= limits.GAMES_A_MEMBER:
        raise RuleError(
            f"A member creates {limits.GAMES_A_MEMBER} games at most, and deleted ones count until they are "
            "erased. Delete one for good with /game delete, or ask an admin to."
        )


def _found(engine: Engine, call: Call, rows: Rows, name: str, system: AnySystem) -> ServerScene:
    game = Game(name=name, system=system.name, gms=(call.user,))
    server = rows.get(Server) or NO_SERVER
    _check_creator(call, server, game)
    listing = Listing(name=game.name, system=system.name, creator=call.user, gms=game.gms, gm_roles=())
    server = rows.put(server.but(games={**server.games, call.interaction: listing}))
    server_scene = ServerScene(
        call, rows, engine.scene(call, server, call.interaction, {Game.kind: {"": game}})
    )
    server_scene.scene.table.put(game)
    server_scene.bind()
    return server_scene


def _server_of(call: Call) -> int:
    if call.server is None:
        raise RuleError("Games live in server channels. Plain numbers roll anywhere.")
    return call.server


async def draft(engine: Engine, call: Call, name: str, system: AnySystem) -> AnyScene:
    """The game that `create` would make now, to fill while no lock is held. Nothing of it is kept."""
    rows = Rows(await engine.cache.read(_server_of(call)), call.interaction)
    return _found(engine, call, rows, name, system).scene


async def create(engine: Engine, call: Call, name: str, system: AnySystem, move: Move[T]) -> T:
    """Start a game in the call's channel with the caller as its GM, then play `move` in it."""

    def founding(server_scene: ServerScene) -> T | Awaitable[T]:
        server_scene.scene = _found(engine, call, server_scene.rows, name, system).scene
        return move(server_scene)

    return await manage(engine, call, founding, game=call.interaction)


async def manage(engine: Engine, call: Call, move: Move[T], game: int | None = None) -> T:
    """Play `move` on the directory and on one game: `game` by its id, or else the channel's."""
    async with engine.cache.held(_server_of(call)) as home:
        rows = Rows(home.state, call.interaction)
        server = rows.get(Server) or NO_SERVER
        if game and game not in server.every_game and game != call.interaction:
            raise RuleError("That game is no longer on this server.")
        async with engine.cache.held(game or engine.locate(call, server)) as scope:
            server_scene = ServerScene(call, rows, engine.scene(call, server, scope.id, scope.state))
            result = move(server_scene)
            outcome = await result if isawaitable(result) else result
            erased = server_scene.scene.in_game and scope.id not in server_scene.server.every_game
            await _commit(engine, server_scene, home, scope, outcome, erased)
    if erased:
        with suppress(StoreError):  # the game is gone, and the next review sweeps up its log
            await departures.sweep(engine, scope.id)
            await engine.db.scrub()
    return outcome


async def _commit(
    engine: Engine, server_scene: ServerScene, home: Scope, scope: Scope, outcome: T, erased: bool
) -> None:
    scene = server_scene.scene
    if not (server_scene.rows.changes or scene.rows.changes or server_scene.on_record):
        return
    scene.undoable = False
    if (Game.kind, "") in scene.rows.changes:
        games, game = server_scene.server.games, scene.table.game
        listing = games[scope.id].but(name=game.name, gms=game.gms, gm_roles=game.gm_roles)
        server_scene.amend(games={**games, scope.id: listing})
    batch = engine.journal(scope if scene.in_game and not erased else home, scene, outcome)
    if erased:
        batch += retention.drop_rows(scope.id, server_scene.call.at)
    await engine.commit([(home, server_scene.rows), (scope, scene.rows)], batch)
    if erased:
        engine.cache.discard(scope)
