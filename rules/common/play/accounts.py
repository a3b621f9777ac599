"""Moved."""

from rules.common.play.rewards import post

__all__ = ["post"]
