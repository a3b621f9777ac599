"""The cog of the commands that every game shares. Importing a module adds its commands to their groups."""

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot.client import Interaction
from cogs.common.cards.visibility import Shown
from cogs.common.commands import groups, help, log, luck, npc, privacy, roll, undo
from cogs.common.commands.char import advance, imports, ownership, sheet
from cogs.common.commands.game import deletion, house_rules, packs, server, setup, transfer
from cogs.common.commands.init import joining, passing, resume
from cogs.common.framework import buttons
from cogs.common.framework.errors import answer
from rules.errors import RuleError


class Common(Cog):
    rolling = roll.roll
    macro = roll.MACRO
    char = groups.CHAR
    games = groups.GAME
    init = groups.INIT
    npc_group = groups.NPC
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
            await buttons.clicked(interaction)
        elif interaction.type is discord.InteractionType.modal_submit:
            await buttons.submitted(interaction)


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """What goes wrong in discord.py before a command reaches its handler."""

    async def report(_: object) -> Shown:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise RuleError("That command has changed. Restart your Discord app and try again.")
        raise error

    await answer(interaction, report)
