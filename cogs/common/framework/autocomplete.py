"""Autocomplete. It reads through the same scene as commands, so it knows only what the member may know."""

from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from typing import Any

from discord import app_commands

from bot.client import Interaction
from bot.engine import AnyScene, actions
from bot.engine.scene import PARTY
from cogs.common.cards import length
from cogs.common.framework.access import result_of
from cogs.common.framework.interactions.caller import call_of
from cogs.common.framework.interactions.errors import explain
from cogs.common.framework.registry import for_its_game
from rules.common import names
from rules.common.play import naming, roster

Source = Callable[[AnyScene], Collection[str] | Awaitable[Collection[str]]]
"""Gives the candidates. A `RuleError` suggests nothing."""


@dataclass(frozen=True)
class Several:
    """The source for a list: the names that `source` gives, after the party and the groups among them."""

    source: Callable[[AnyScene], list[str]]

    def __call__(self, scene: AnyScene) -> list[str]:
        singly = self.source(scene)
        seated = {character.name for character in roster.seated(scene.table)}
        party = [PARTY] if len(seated) > 1 and seated <= set(singly) else []
        groups = [name for name, members in Counter(map(naming.stem, singly)).items() if members > 1]
        return list(dict.fromkeys([*party, *groups, *singly]))


def _continued(typed: str, candidates: Collection[str]) -> list[str]:
    """The list so far, with each name that could come next."""
    *earlier, last = (part.strip() for part in typed.split(","))
    named = set(map(names.fold, earlier))
    left = [name for name in candidates if not named & {names.fold(name), names.fold(naming.stem(name))}]
    return [", ".join([*earlier, name]) for name in names.complete(last, left)]


def completer(source: Source) -> Callable[[Interaction, str], Any]:
    suggest = _continued if isinstance(source, Several) else names.complete
    source = for_its_game(source)

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            scene = await actions.view(interaction.client.engine, call_of(interaction))
            scene.call.options = vars(interaction.namespace)
            best = suggest(typed[:100], await result_of(source(scene)))
        except Exception as error:
            explain(interaction, error)
            return []
        return [app_commands.Choice(name=name, value=name) for name in best if length(name) <= 100]

    return complete


def anyone(scene: AnyScene) -> list[str]:
    return [character.name for character in scene.known()]


def mine(scene: AnyScene) -> list[str]:
    return [character.name for character in scene.known() if scene.controls(character)]


several_of_anyone = Several(anyone)
several_of_mine = Several(mine)
