"""Several attacks made at once. Each is an ordinary attack, made and answered by the rules for one."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from rules import RuleError
from rules.common import limits
from rules.common.play import combatants
from rules.common.play.choice import Choice, Step, waiting
from rules.common.state import Character, Frozen, Key, Row
from rules.common.table import AnyTable

Strike = Callable[[Character, Character], Step[Any]]


@dataclass(slots=True)
class Blows:
    steps: list[Step[Any]] = field(default_factory=list)
    refusals: list[RuleError] = field(default_factory=list)
    """Why some attackers made none."""


def strike(table: AnyTable, attackers: Iterable[str], targets: Sequence[str], attack: Strike) -> Blows:
    """Each makes all its attacks, on the targets in turn. A target who goes down is not struck again."""
    blows, in_turn = Blows(), cycle(targets)
    was_out = {key: combatants.why_out(table, table.character(key)) for key in targets}

    def stands(key: str) -> bool:
        return combatants.why_out(table, table.character(key)) == was_out[key]

    for key in attackers:
        made = len(blows.steps)
        while len(blows.steps) < limits.BLOWS_A_CARD and combatants.can_attack(table, table.character(key)):
            if not any(map(stands, targets)):
                return blows
            before = dict(table.changes)
            target = table.character(next(filter(stands, in_turn)))
            try:
                blows.steps.append(attack(table.character(key), target))
            except RuleError as refusal:
                table.discard(keeping=before)
                if len(blows.steps) == made:
                    blows.refusals.append(refusal)
                break
    return blows


class BlowText(Frozen):
    """What a card said of one blow, to players and to GMs."""

    parties: tuple[Key, ...]
    lines: tuple[str, str]
    working: tuple[str, str]
    if_settled_apart: str = ""
    """Of a blow that is still open: its line once it has been settled on another card."""


class Volley(Row):
    """The blows of one card, kept while any of them is open so that the card can be drawn again."""

    kind: ClassVar[str] = "volley"

    title: str
    targets: tuple[Key, ...]
    blows: Annotated[dict[Key, BlowText], Field(max_length=limits.BLOWS_A_CARD)] = Field(default_factory=dict)
    """By the key of its choice."""

    def characters(self) -> Iterable[str]:
        return (*self.targets, *(key for text in self.blows.values() for key in text.parties))

    def without_characters(self, gone: Collection[str]) -> Self:
        blows = {key: text for key, text in self.blows.items() if not any(k in gone for k in text.parties)}
        return self.but(targets=tuple(key for key in self.targets if key not in gone), blows=blows)

    def still_open(self, table: AnyTable) -> list[Choice]:
        return [choice for choice in waiting(table) if choice.key in self.blows]


def forget_finished(table: AnyTable) -> None:
    for volley in table.all(Volley):
        if not volley.still_open(table):
            table.delete(volley)
