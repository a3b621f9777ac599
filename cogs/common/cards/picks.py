"""Fitting long lists and long names into Discord's menus."""

from collections.abc import Sequence
from typing import TypeVar
from zlib import crc32

T = TypeVar("T")

MOST_PICKS = 25
"""In one menu."""


def menu_sized(items: Sequence[T]) -> list[Sequence[T]]:
    """Split into runs that each fill one menu."""
    return [items[start : start + MOST_PICKS] for start in range(0, len(items), MOST_PICKS)]


def tag_of(name: str) -> str:
    """What a button or a pick carries in place of a name, which may be too long or hold a colon."""
    return f"{crc32(name.encode()):x}"
