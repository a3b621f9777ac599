"""A random table, as the game's data, a pack or a GM gives it."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.common import limits
from rules.common.state.character import NoteText
from rules.common.state.inventory import Entry

D66 = "d66"
"""Two dice read as tens and units."""


def count_and_sides(dice: str) -> tuple[int, int]:
    count, _, sides = dice.partition("d")
    return int(count or 1), int(sides)


def rolls_of(dice: str) -> Sequence[int]:
    """All that these dice can give, lowest first."""
    if dice == D66:
        return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    count, sides = count_and_sides(dice)
    return range(count, count * sides + 1)


class Chart(Entry):
    rows: Annotated[
        tuple[tuple[Annotated[int, Field(ge=1, le=9999)], NoteText], ...],
        Field(min_length=1, max_length=limits.TABLE_ROWS),
    ]
    """The top of each range, and what it gives."""
    dice: Annotated[str, Field(pattern=r"^[2-9]?d[1-9][0-9]{0,3}$")] = "d100"

    @model_validator(mode="after")
    def _covers_its_dice(self) -> Self:
        tops, rolls = [top for top, _ in self.rows], rolls_of(self.dice)
        if tops != sorted(set(tops)) or tops[-1] != rolls[-1]:
            raise ValueError(f"the rows must rise, and end at {rolls[-1]} for {self.dice}")
        if tops[0] < rolls[0]:
            raise ValueError(f"{self.dice} cannot roll {tops[0]}")
        return self

    def read(self, roll: int) -> str:
        return next(result for top, result in self.rows if roll <= top)
