"""The ways that a handler reaches the engine. Each gives it a first argument, and shows what it returns."""

from collections.abc import Awaitable, Callable
from inspect import isawaitable
from typing import Any

from bot.engine import directory
from bot.engine.call import Call
from bot.engine.core import Engine
from bot.engine.scene import AnyScene
from cogs.common.cards import renamed
from cogs.common.cards.card import Card, Reply
from cogs.common.cards.visibility import Shown, show

Handler = Callable[[Any], Any]
Path = Callable[[Engine, Call, Handler], Awaitable[Shown]]


async def _reply(scene: AnyScene, handler: Handler) -> Reply:
    reply: Reply | Awaitable[Reply] = handler(scene)
    return await reply if isawaitable(reply) else reply


async def _shown(scene: AnyScene, handler: Handler) -> Shown:
    return show(scene, await _reply(scene, handler))


async def _played(scene: AnyScene, handler: Handler) -> Shown:
    reply = await _reply(scene, handler)
    if isinstance(reply, Card):
        renamed.tell_gm(scene, reply)
    return show(scene, reply)


def play(engine: Engine, call: Call, handler: Handler) -> Awaitable[Shown]:
    """A `Scene` under the game's lock. What the handler rolls or changes is committed."""
    return engine.run(call, lambda scene: _played(scene, handler))


def own(engine: Engine, call: Call, handler: Handler) -> Awaitable[Shown]:
    """As `play`, on the member's own rows wherever they are."""
    return engine.run(call, lambda scene: _shown(scene, handler), own=True)


async def view(engine: Engine, call: Call, handler: Handler) -> Shown:
    """A `Scene` to read from, with no lock."""
    return await _shown(await engine.view(call), handler)


def server_scene(engine: Engine, call: Call, handler: Handler) -> Awaitable[Shown]:
    """An `ServerScene`: the server's directory and the channel's game, both locked."""
    return directory.manage(
        engine, call, lambda server_scene: show(server_scene.scene, handler(server_scene))
    )


async def direct(engine: Engine, call: Call, handler: Handler) -> Shown:
    """A `Scene` to read from, for an async handler that calls the engine itself and returns a `Shown`."""
    shown: Shown = await handler(await engine.view(call))
    return shown
