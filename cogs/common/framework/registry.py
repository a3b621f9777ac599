"""What the shared commands need from each game's cogs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import signature
from typing import Any, Generic, TypeVar, get_args

from bot.engine import AnyScene, Scene
from cogs.common.cards import Reply
from cogs.common.cards.entries import Kind
from cogs.common.framework.sheet_play import SheetPlay
from cogs.common.framework.tactics import Tactics
from rules.common.market import Approach
from rules.common.state import C, Content, K
from rules.common.system import System
from rules.common.table import Table

R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class Sample:
    """The game that the demo sets up."""

    name: str
    heroes: tuple[tuple[str, str], tuple[str, str]]
    """A name and a template for each of the two players."""
    opponent: str
    things_to_try: Sequence[str]
    """Commands as typed: `/sr test pool:Firearms`."""


@dataclass(frozen=True, slots=True)
class GameCogs(Generic[C, K]):
    system: System[C, K, Any]
    describe: Callable[[Table[C, K], C], str]
    """A few words that players may see: `Ork Street Samurai`."""
    sheet: Callable[[Table[C, K], C], Sequence[str]]
    """What a sheet opens on. Shared code adds the name, notes and pages, and checks who may look."""
    sheet_play: SheetPlay[C, K]
    build: Callable[[Scene[C, K], str], Reply]
    """Begin or resume the guided builder for a name that is free."""
    kinds: tuple[Kind, ...]
    """What /lookup shows of its catalogue."""
    approach_words: Callable[[Any, Approach], tuple[str, str]]
    """From a catalogue entry, the label and the help of a roll that its buyer may make."""
    tactics: Tactics[C, K]
    help: Sequence[str]
    sample: Sample


GAMES: dict[str, GameCogs[Any, Any]] = {}
"""By system name. The `cogs` package fills it."""


def game_of(scene: AnyScene) -> GameCogs[Any, Any]:
    return GAMES[scene.table.system.name]


def for_its_game(handler: Callable[..., R]) -> Callable[..., R]:
    """A handler whose first parameter is typed as one game's `Scene` refuses to run in any other."""
    first = next(iter(signature(handler).parameters.values()))
    contents = [kind for kind in get_args(first.annotation) if kind in Content.__subclasses__()]
    if not contents:
        return handler

    def checked(scene: AnyScene, /, *args: Any, **options: Any) -> R:
        system = next(game.system for game in GAMES.values() if game.system.content in contents)
        return handler(scene.of(system), *args, **options)

    return checked
