"""One d100 against a value. Every test, blow, parry and dodge is one of these."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Self

from rules.common.state.model import Frozen
from rules.dice.source import Dice
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.gear import equipment
from rules.warhammer.house_rules import EQUAL_PASSES
from rules.warhammer.profile import Stat, d100

Term = tuple[str, int]


def signed(terms: Iterable[Term]) -> str:
    """` + 10 charging − 20 unarmed`, to follow a first figure."""
    return "".join(f" {'−' if amount < 0 else '+'} {abs(amount)} {why}" for why, amount in terms)


class Check(Frozen):
    terms: tuple[Term, ...]
    """What the value is the sum of: `("WS", 35), ("charging", 10)`."""
    equal_passes: bool = False
    roll: int = 0
    """0 until it is rolled."""
    thrown: int = 0
    """What the dice showed, if Luck has changed it."""

    @property
    def value(self) -> int:
        return sum(amount for _, amount in self.terms)

    @property
    def needed(self) -> int:
        """The highest roll that passes."""
        return max(0, min(100, self.value - (not self.equal_passes)))

    @property
    def passed(self) -> bool:
        return 0 < self.roll <= self.needed

    @property
    def chance(self) -> Fraction:
        return Fraction(self.needed, 100)

    def rolled(self, dice: Dice) -> Self:
        return self.but(roll=dice.roll(100))

    def plus(self, *terms: Term) -> Self:
        """With these modifiers; any of 0 is left out."""
        extra = tuple(term for term in terms if term[1])
        return self.but(terms=self.terms + extra) if extra else self

    def needs(self) -> str:
        return f"needs {self.needed} or less" if self.needed else "no roll can pass"

    def working(self) -> str:
        """`Under 45 = WS 35 + 10 charging`."""
        (name, first), *rest = self.terms
        parts = f"{name} {first}".strip() + signed(rest)
        total = f"{self.value} = " if rest else ""
        return f"{'Up to' if self.equal_passes else 'Under'} {total}{parts}"

    def brief(self) -> str:
        """For the figures of a note."""
        return f"({self.terms[0][0]} test: {d100(self.roll)}, {self.needs()})"


def flat(table: WhTable | None, name: str, value: int) -> Check:
    """A check against a plain number, which needs no game."""
    return Check(terms=((name, value),), equal_passes=table is not None and table.uses(EQUAL_PASSES))


def term_of(table: WhTable, sheet: Adventurer, stat: Stat) -> Term:
    """Strength and Toughness are tested at ten times their value."""
    value = equipment.rating(table, sheet, stat)
    label = f"{stat}×10" if stat in ("S", "T") else stat
    if sheet.injuries and sheet.rating(stat) != sheet.full(stat):
        label = f"injured {label}"
    return label, value * 10 if stat in ("S", "T") else value


def check_of(table: WhTable, sheet: Adventurer, stat: Stat) -> Check:
    return flat(table, *term_of(table, sheet, stat))
