"""The stored state of a fight. `turns` and `lineup` change it."""

from typing import Annotated, ClassVar

from pydantic import Field

from rules.common import limits
from rules.common.state.model import Frozen, Key, Name, Row
from rules.common.state.notes import Note


class Combatant(Frozen):
    formula: Name | None = None
    """Initiative as typed (`23`, `9+3d6`), in place of the sheet's."""
    score: int = 0
    working: str = ""
    ties: tuple[int, ...] = ()
    count: int | None = None
    """The count at which it next acts this round; None when it has no action left."""
    waiting: bool = False
    surprised: bool = False
    """It loses its next action."""


class Effect(Frozen):
    name: Name
    on: Key
    until_round: int
    until_turn_of: Key
    """It ends as this combatant's first turn of `until_round` comes up."""
    by_player: bool = False
    """A player put it there, and so may end it."""


class Turn(Frozen):
    who: Key
    count: int


class Fight(Row):
    """Keyed by its channel's id."""

    kind: ClassVar[str] = "fight"

    round: int = 0
    """0 while combatants gather."""
    combatants: Annotated[dict[Key, Combatant], Field(max_length=limits.COMBATANTS)] = Field(
        default_factory=dict
    )
    """By character key, in the order that they joined."""
    effects: Annotated[tuple[Effect, ...], Field(max_length=limits.EFFECTS)] = ()
    turn: Turn | None = None
    """The turn that players see. Never a hidden combatant's."""
    interrupted: tuple[Turn, ...] = ()
    """Turns that a delayed action broke into; the last resumes first."""
    aside: Turn | None = None
    """A hidden combatant's turn, which the GM is playing in private."""
    owed: tuple[Turn, ...] = ()
    """Hidden turns that came up when a player pressed Next. The GM's next press plays them."""
    unsaid: tuple[Note, ...] = ()
    """What befell others on the way to a hidden turn. The next public card tells it."""
    revision: int = 0
    """Changes with each turn."""
    public_revision: int = 0
    """Changes with each turn that players see, so that their buttons betray no hidden one."""

    @property
    def acting(self) -> Turn | None:
        return self.aside or self.turn

    def with_combatant(self, key: str, **changes: object) -> "Fight":
        return self.but(combatants={**self.combatants, key: self.combatants[key].but(**changes)})
