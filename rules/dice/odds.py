"""Exact chances, worked out by running the rule functions themselves."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from math import comb, prod
from typing import TypeVar

from rules.dice.source import Dice

T = TypeVar("T", bound=Hashable)


def outcomes(rule: Callable[[Dice], T]) -> dict[T, Fraction]:
    """The chance of each result of `rule`, by playing it on every sequence of faces. It must end."""
    played: dict[tuple[T, int], int] = defaultdict(int)  # by result, and by one in how many
    unplayed: list[list[int]] = [[]]  # the first draws of each sequence that is still to be tried

    def draw(sides: int) -> int:
        if len(dice_sides) == len(draws):
            unplayed.extend([*draws, other] for other in range(sides - 1, 0, -1))
            draws.append(0)
        dice_sides.append(sides)
        return draws[len(dice_sides) - 1]

    while unplayed:
        draws = unplayed.pop()
        dice_sides: list[int] = []
        result = rule(Dice(draw))
        played[result, prod(dice_sides)] += 1
    chances: dict[T, Fraction] = {}
    for (result, among), times in played.items():
        chances[result] = chances.get(result, 0) + Fraction(times, among)
    return chances


def binomial(count: int, chance: Fraction) -> tuple[list[int], int]:
    """The ways to get 0, 1, 2... hits in `count` tries, and all ways. Integers keep big pools quick."""
    hit, miss = chance.numerator, chance.denominator - chance.numerator
    ways = [comb(count, hits) * hit**hits * miss ** (count - hits) for hits in range(count + 1)]
    return ways, chance.denominator**count


def percent(chance: Fraction) -> str:
    """A chance for people. Only the certain reads 100%, and only the impossible 0%."""
    top, bottom = chance.numerator, chance.denominator
    if top in (0, bottom) or bottom <= 100 * top <= 99 * bottom:
        return f"{(200 * top + bottom) // (2 * bottom)}%"
    tenths = (2000 * top + bottom) // (2 * bottom)
    return {0: "<0.1%", 1000: ">99.9%"}.get(tenths, f"{tenths / 10}%")
