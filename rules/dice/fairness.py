"""Whether counted faces look like a fair die's."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

_ENOUGH_A_BAND = 5


@dataclass(frozen=True, slots=True)
class Band:
    low: int
    high: int
    rolled: int
    expected: float


def bands(sides: int, counts: Mapping[int, int]) -> list[Band]:
    """A band a face for small dice; ten bands for larger ones."""
    number, total = sides if sides <= 12 else 10, sum(counts.values())
    found = []
    for band in range(number):
        low, high = sides * band // number + 1, sides * (band + 1) // number
        rolled = sum(times for face, times in counts.items() if low <= face <= high)
        found.append(Band(low, high, rolled, total * (high - low + 1) / sides))
    return found


def how_usual(found: list[Band]) -> float | None:
    """How often fair dice stray this far or further; None with too few rolls to say.

    Pearson's chi-squared test, with the Wilson-Hilferty approximation of its tail.
    """
    if len(found) < 2 or min(band.expected for band in found) < _ENOUGH_A_BAND:
        return None
    freedom = len(found) - 1
    stray = sum((band.rolled - band.expected) ** 2 / band.expected for band in found)
    variance = 2 / (9 * freedom)
    return 1 - NormalDist(1 - variance, variance**0.5).cdf((stray / freedom) ** (1 / 3))
