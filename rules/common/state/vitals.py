"""How near a character is to death, in terms that every game shares."""

from typing import NamedTuple


class Vitals(NamedTuple):
    harm: int
    """Wounds lost, or boxes marked."""
    dying: bool
    dead: bool
    escapes: int = 0
    """Points spent so far that each cheated one death."""
