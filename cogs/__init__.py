"""Discord: declares commands, draws cards and routes buttons. No rules and no SQL."""

from importlib import import_module
from pkgutil import walk_packages

from discord.app_commands import Command, Group

from bot.client import CloseCall
from cogs.common.alarms import Alarms
from cogs.common.departures import Departures
from cogs.common.framework import GAMES, buttons
from cogs.common.framework.interactions import errors

# Folders of this package whose `cog` module has a `GAME`.
_REGISTRY: list[str] = ["shadowrun", "warhammer"]

for _package in _REGISTRY:
    _game = import_module(f"cogs.{_package}.cog").GAME
    GAMES[_game.system.name] = _game

SYSTEMS = [game.system for game in GAMES.values()]

# Importing a module declares its commands and buttons. The games come first, as /game create offers them.
_MODULES = [
    import_module(module.name)
    for package in ["common", *_REGISTRY]
    for module in walk_packages(import_module(f"cogs.{package}").__path__, f"cogs.{package}.")
]


async def setup(bot: CloseCall) -> None:
    for module in _MODULES:
        for value in vars(module).values():
            if isinstance(value, Command | Group) and value.parent is None:
                bot.tree.add_command(value, override=True)  # several modules import each group
    bot.tree.error(errors.on_command_error)
    bot.add_listener(buttons.on_interaction)
    await bot.add_cog(Departures(bot))
    await bot.add_cog(Alarms(bot))
