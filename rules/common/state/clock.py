"""Moved."""

from rules.common.state.game import DAY, HOUR, Clock

__all__ = ["DAY", "HOUR", "Clock"]
