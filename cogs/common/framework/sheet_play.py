"""What a game supplies so that its sheets can be played from."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from bot.engine import Scene
from cogs.common.cards import Box, Card
from rules.common.state import C, K
from rules.common.table import Table


@dataclass(frozen=True, slots=True)
class Picked:
    """A test as a sheet's menu asks for it."""

    name: str
    difficulty: int
    answers: Sequence[str] = ()


@dataclass(frozen=True)
class SheetPlay(Generic[C, K]):
    parts: Callable[[Table[C, K], C], Mapping[str, Sequence[str]]]
    """The lines that a sheet does not open on, by the label of their button."""
    fortune: Callable[[C], str]
    """What can save the character: `Fate 2`."""
    tests: Callable[[Table[C, K], C], Collection[str]]
    """All that a menu can roll, the likeliest first."""
    roll: Callable[[Scene[C, K], C, Picked], Card | Sequence[Box]]
    """The typed test's card, or the questions that need answers first."""
    difficulties: Mapping[int, str]
    usual_difficulty: int
    figure_names: Collection[str]
    """The words that `/roll` reads from a sheet."""
    figure: Callable[[Table[C, K], C, str], int]
