"""Moved."""

from rules.common.state.inventory import Entry

__all__ = ["Entry"]
