"""What is stored about one member, in every game and server: gathering it and erasing it."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic_core import to_json

from bot.engine import pace
from bot.engine.cache import Scope
from bot.engine.call import Call
from bot.engine.core import Engine
from bot.engine.records import NO_SERVER, Macros
from bot.engine.scene import AnyScene, Scene
from bot.store import journal, retention, writes
from rules import listed, markup
from rules.common.play import roster
from rules.common.play.campaign.notes import Note
from rules.common.state import Audience, Character, Game, Row, Rows, ledger


@dataclass(frozen=True, slots=True)
class Holding:
    """A member's part of one scope."""

    scope: int
    game: Game | None
    rows: list[Row]
    entries: int

    @property
    def characters(self) -> list[Character]:
        return [row for row in self.rows if isinstance(row, Character)]


def _is_their_character(row: Row, member: int) -> bool:
    """A lent NPC is the GM's, with its figures and notes."""
    return isinstance(row, Character) and row.owner == member and not row.npc


def _is_stored_for(row: Row, member: int) -> bool:
    if isinstance(row, Note):
        return row.is_own(member)
    return row.key == str(member) or isinstance(row, Macros) or _is_their_character(row, member)


async def holdings(engine: Engine, member: int) -> list[Holding]:
    found = []
    for scope in await retention.scopes_of(engine.db, member):
        rows = Rows(await engine.cache.read(scope), 0)
        game, theirs = rows.get(Game), [row for row in rows.every() if _is_stored_for(row, member)]
        found.append(Holding(scope, game, theirs, await retention.count_entries(engine.db, scope, member)))
    return found


async def export(engine: Engine, call: Call) -> AsyncIterator[bytes]:
    """A JSON document in small chunks."""
    yield b'{"discord_id":"%d","places":[' % call.user
    for index, holding in enumerate(await holdings(engine, call.user)):
        game = holding.game
        is_gm = bool(game and call.user in game.gms)
        head = {"id": str(holding.scope), "game": game and game.name, "gm": is_gm}
        yield (b",\n" if index else b"\n") + to_json(head)[:-1] + b',"stored":'
        state = await engine.cache.read(holding.scope)
        scene: AnyScene = Scene(engine, call, NO_SERVER, holding.scope, state)
        for chunk in listed([to_json(stored)] for stored in _stored(scene, holding)):
            yield chunk
        yield b',"actions":['
        async for chunk in _actions(scene):
            yield chunk
        yield b"]}"
    yield b"]}\n"


def _stored(scene: AnyScene, holding: Holding) -> Iterator[object]:
    for row in holding.rows:
        yield {row.kind: row}
        if isinstance(row, Character):
            yield from ({"posting": posting} for posting in ledger.history(scene.table, row))


async def _actions(scene: AnyScene) -> AsyncIterator[bytes]:
    """Blind rolls are listed with no result, and no entry has its GM's part."""
    separator = b"\n"
    async for entry in journal.history(scene.engine.db, journal.Reader(scene.scope, scene.user, gm=True)):
        if entry.actor == scene.user:
            text = "For the GM only" if entry.audience == Audience.GM else f"{entry.summary}\n{entry.text}"
            at = datetime.fromtimestamp(entry.at, UTC)
            yield separator + to_json({"at": at, "text": markup.strip(text)})
            separator = b",\n"


async def erase(engine: Engine, call: Call, with_characters: bool) -> None:
    """A scope lists the member until its last step, so that asking again finishes what a fault cut short."""
    for id in await retention.scopes_of(engine.db, call.user):
        async with engine.cache.held(id) as scope:
            if id == call.user:
                await retention.sweep(engine.db, id)
            else:
                await _erase_from(engine, call, scope, with_characters)
            engine.cache.discard(scope)
    await engine.db.scrub()


async def _erase_from(engine: Engine, call: Call, scope: Scope, with_characters: bool) -> None:
    await retention.remove_from_log(engine.db, scope.id, call.user, markup.user(call.user), "a former member")
    scene: AnyScene = Scene(engine, call, NO_SERVER, scope.id, scope.state)
    if scene.in_game and with_characters:
        roster.dismiss(scene.table, *(c for c in scene.table.characters if _is_their_character(c, call.user)))
    scene.rows.drop_member(call.user)
    pace.forget_finished(scene)
    batch: list[writes.Write] = [(writes.DELETE_MEMBER, (scope.id, call.user))]
    if scene.rows.changes:
        batch.append((writes.DROP_PRIORS, (scope.id,)))  # undo would restore rows that no longer fit
    await engine.commit([(scope, scene.rows)], batch)
