"""Moved."""

from cogs.common.cards.events import signed, written

__all__ = ["signed", "written"]
