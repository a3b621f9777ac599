"""The cog of the commands that every game shares."""

import discord
from discord import app_commands
from discord.ext.commands import Cog

from cogs.common import (  # noqa: F401 - importing a module adds its commands to their groups
    advancement,
    campaign,
    characters,
    deletion,
    fight,
    game,
    groups,
    help,
    house_rules,
    imports,
    lineup,
    log,
    luck,
    moving,
    npcs,
    ownership,
    privacy,
    resume,
    rolls,
    routes,
    server,
    undo,
)
from cogs.common.boundary import Interaction, answer
from cogs.common.shown import Shown
from rules.errors import RuleError


class Common(Cog):
    roll = rolls.roll
    macro = rolls.MACRO
    char = groups.CHAR
    games = groups.GAME
    init = groups.INIT
    npc = groups.NPC
    history = log.LOG
    take_back = undo.undo
    put_back = undo.redo
    fairness = luck.luck
    manual = help.help_command
    data = privacy.PRIVACY
    settings = server.SERVER

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await routes.clicked(interaction)
        elif interaction.type is discord.InteractionType.modal_submit:
            await routes.submitted(interaction)


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """What goes wrong in discord.py before a command reaches its handler."""

    async def report(_: object) -> Shown:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise RuleError("That command has changed. Restart your Discord app and try again.")
        raise error

    await answer(interaction, report)
