"""Chances as a small bar chart."""

from collections.abc import Sequence
from fractions import Fraction

from cogs.common.cards.card import bar
from rules import code
from rules.dice.odds import percent

_WIDTH = 10


def chart(rows: Sequence[tuple[str, Fraction]], width: int = 0) -> list[str]:
    """One line for each (outcome, chance), in our own short words. `width` lines it up with another chart."""
    width = max(width, *(len(name) for name, _ in rows))
    return [
        code(f"{name:<{width}} {bar(round(chance * _WIDTH), _WIDTH, '█░')} {percent(chance):>6}")
        for name, chance in rows
    ]
