"""The ways that a handler reaches the engine. Each gives it a first argument, and shows what it returns."""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import isawaitable
from typing import Any, TypeVar

from bot.engine import AnyScene, Call, Engine, actions, directory
from cogs.common.cards import Card, Line, Notice, Shown, show
from rules import small
from rules.common.play import naming

T = TypeVar("T")
Handler = Callable[[Any], Any]
Path = Callable[[Engine, Call, Handler], Awaitable[Shown]]


async def result_of(returned: T | Awaitable[T]) -> T:
    """Handlers and autocomplete sources may be plain functions or async ones."""
    return await returned if isawaitable(returned) else returned


async def play(engine: Engine, call: Call, handler: Handler, own_rows: bool = False) -> Shown:
    """A `Scene` under the game's lock. What the handler rolls or changes is committed."""

    async def move(scene: AnyScene) -> Shown:
        reply = await result_of(handler(scene))
        if isinstance(reply, Card):
            _tell_gm_of_new_names(scene, reply)
        return show(scene, reply)

    return await actions.run(engine, call, move, own_rows)


own = partial(play, own_rows=True)
"""As `play`, on the member's own rows wherever they are."""


async def view(engine: Engine, call: Call, handler: Handler) -> Shown:
    """A `Scene` to read from, with no lock. The handler may take another path, and return what it shows."""
    scene = await actions.view(engine, call)
    reply = await result_of(handler(scene))
    return reply if isinstance(reply, Shown) else show(scene, reply)


async def manage(engine: Engine, call: Call, handler: Handler, game: int | None = None) -> Shown:
    """A `ServerScene`: the server's directory and one game, by default the channel's, both locked."""
    return await directory.manage(engine, call, lambda scene: show(scene, handler(scene)), game)


def _tell_gm_of_new_names(scene: AnyScene, card: Card) -> None:
    """An unmet NPC may give up its name. No GM can be told unasked, so it goes with their next change."""
    if not (scene.rows.changes and scene.undoable and scene.is_gm):
        return
    if renamed := naming.renamed(scene.table):
        lines: list[Line] = [f"{npc.renamed_from} is now {npc.name}" for npc in renamed]
        lines.append(small("So that no name or number hints at those whom the players have not met."))
        card.notices.append(Notice(Card("New names in your cast", lines, private=True)))
        for npc in renamed:
            scene.table.put(npc.but(renamed_from=None))
