"""Autocomplete. It reads through the same scene as commands, so it knows only what the member may know."""

from collections.abc import Awaitable, Callable, Collection
from typing import Any

from discord import app_commands

from bot.client import Interaction
from bot.engine import AnyScene, actions
from cogs.common.cards import length
from cogs.common.framework.access import result_of
from cogs.common.framework.caller import call_of
from cogs.common.framework.errors import explain
from cogs.common.framework.registry import for_its_game
from rules.common import names

Source = Callable[[AnyScene], Collection[str] | Awaitable[Collection[str]]]
"""Gives the candidates. A `RuleError` suggests nothing."""


def completer(source: Source) -> Callable[[Interaction, str], Any]:
    source = for_its_game(source)

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            scene = await actions.view(interaction.client.engine, call_of(interaction))
            scene.call.options = vars(interaction.namespace)
            best = names.complete(typed[:100], await result_of(source(scene)))
        except Exception as error:
            explain(interaction, error)
            return []
        return [app_commands.Choice(name=name, value=name) for name in best if length(name) <= 100]

    return complete


def anyone(scene: AnyScene) -> list[str]:
    return [character.name for character in scene.known()]


def mine(scene: AnyScene) -> list[str]:
    return [character.name for character in scene.known() if scene.controls(character)]
