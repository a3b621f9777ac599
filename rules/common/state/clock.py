"""Game time."""

from typing import Annotated, ClassVar

from pydantic import Field

from rules.common.state.model import Row

HOUR = 60
DAY = 24 * HOUR
"""Spans are in minutes."""


class Clock(Row):
    """The one row of its kind at a table, under the empty key."""

    kind: ClassVar[str] = "clock"

    minutes: Annotated[int, Field(ge=0)] = 0
    """How long the party as a whole has let pass."""
