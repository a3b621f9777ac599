"""Throwing the dice and doing the sums."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

from rules.dice import limits
from rules.dice.source import Dice
from rules.dice.terms import Count, Operation, Pool, Selection, Term
from rules.errors import RuleError

Exact = int | Fraction

MEETS: dict[str, Callable[[int, int], bool]] = {">": operator.ge, "<": operator.le, "=": operator.eq}
"""As in Roll20, a die that equals the target meets it."""

_TOO_BIG = 10**limits.TOTAL_DIGITS


def divide(top: Exact, bottom: Exact) -> Fraction:
    if not bottom:
        raise RuleError("That roll divides by zero. Divide by something that cannot come to 0.")
    return Fraction(top, bottom)


_OPERATIONS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
}
_FUNCTIONS: dict[str, Callable[[Exact], Exact]] = {
    "": lambda value: value,
    "-": lambda value: -value,
    "abs": lambda value: max(value, -value),
    "ceil": math.ceil,
    "floor": math.floor,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}


@dataclass(slots=True)
class Throw:
    """A pool as it fell. Dice are known by their place in `values`."""

    pool: Pool
    values: list[int] = field(default_factory=list)
    discarded: set[int] = field(default_factory=set)
    chains: dict[int, list[int]] = field(default_factory=dict)
    """The faces that make up each compounded die."""

    def kept(self) -> list[int]:
        return [value for place, value in enumerate(self.values) if place not in self.discarded]

    def select(self, selection: Selection) -> None:
        keeps, highest, number = selection
        places = [place for place in range(len(self.values)) if place not in self.discarded]
        places.sort(key=self.values.__getitem__, reverse=highest)
        self.discarded.update(places[number:] if keeps else places[:number])


class Tray:
    """Works out the terms of one roll, and holds their dice in `throws`."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._extra = 0
        self.throws: list[Throw] = []

    def total(self, term: Term) -> int:
        """Fractions are carried to the end, then rounded down."""
        value = math.floor(self.exact(term))
        if abs(value) >= _TOO_BIG:
            raise RuleError(f"A total can have at most {limits.TOTAL_DIGITS} digits. Use smaller numbers.")
        return value

    def exact(self, term: Term) -> Exact:
        if isinstance(term, int):
            return term
        if isinstance(term, Pool):
            return sum(self._throw(term).kept())
        if isinstance(term, Operation):
            return _OPERATIONS[term.sign](self.exact(term.left), self.exact(term.right))
        return _FUNCTIONS[term.name](self.exact(term.inner))

    def successes(self, count: Count) -> tuple[int, int]:
        """The dice that meet the target, and the dice that take a success away."""
        pool, sign, target = count
        kept, meets = self._throw(pool).kept(), MEETS[sign]
        botches = 0 if pool.botch is None else sum(value <= pool.botch for value in kept)
        return sum([meets(value, target) for value in kept]), botches

    def _throw(self, pool: Pool) -> Throw:
        throw = Throw(pool)
        if pool.reroll or pool.explosion:
            for _ in range(pool.size):
                self._throw_die(throw)
        else:
            faces = self._dice.rolls(pool.size, pool.sides)
            throw.values = [face - 2 for face in faces] if pool.fudge else faces
        if pool.selection:
            throw.select(pool.selection)
        self.throws.append(throw)
        return throw

    def _throw_die(self, throw: Throw) -> None:
        """Each die is finished before the next starts, which is the order typed faces come in."""
        explosion, values = throw.pool.explosion, throw.values
        face = self._face(throw)
        chain = [face]
        while explosion and face in explosion.faces and not (explosion.once and len(chain) > 1):
            if not explosion.compounds:
                values.append(face)
            self._count_extra()
            face = self._face(throw)
            chain.append(face)
        if explosion and explosion.compounds and len(chain) > 1:
            throw.chains[len(values)] = chain
            face = sum(chain)
        values.append(face)

    def _face(self, throw: Throw) -> int:
        sides, reroll = throw.pool.sides, throw.pool.reroll
        face = self._dice.roll(sides)
        while reroll and face in reroll.faces:
            throw.discarded.add(len(throw.values))
            throw.values.append(face)
            self._count_extra()
            face = self._dice.roll(sides)
            if reroll.once:
                break
        return face

    def _count_extra(self) -> None:
        self._extra += 1
        if self._extra > limits.EXTRA_DICE:
            raise RuleError(
                f"Explosions and rerolls can add at most {limits.EXTRA_DICE:,} dice to a roll. "
                "Explode or reroll on fewer faces."
            )


def diceless() -> Tray:
    """A tray for terms that have no dice in them, which can be worked out before the roll."""
    return Tray(Dice(lambda sides: 0))
