"""Discord: declares commands, draws cards and routes buttons. No rules and no SQL."""

from importlib import import_module

from bot.client import CloseCall
from cogs.common.framework.registry import GAMES

# Folders of this package whose `cog` module has a `GAME`.
_REGISTRY: list[str] = ["shadowrun", "warhammer"]

for _package in _REGISTRY:
    _game = import_module(f"cogs.{_package}.cog").GAME
    GAMES[_game.system.name] = _game

SYSTEMS = [game.system for game in GAMES.values()]


async def setup(bot: CloseCall) -> None:
    # Imported late, because /game create offers the registered games.
    from cogs.common.cog import Common, on_command_error
    from cogs.common.departures import Departures

    bot.tree.error(on_command_error)
    await bot.add_cog(Common())
    await bot.add_cog(Departures(bot))
    for game in GAMES.values():
        await bot.add_cog(game.cog())
