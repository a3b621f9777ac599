"""How near a character is to death, in terms that every game shares."""

from typing import NamedTuple


class Vitals(NamedTuple):
    harm: int
    """Wounds lost, or boxes marked."""
    dying: bool
    dead: bool
    lives: int = 0
    """Points that each cheat one death."""
