"""What every entry of a catalogue has."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common import limits
from rules.common.state.character import NoteText
from rules.common.state.model import Frozen, Name


class Entry(Frozen):
    aliases: Annotated[tuple[Name, ...], Field(max_length=limits.ITEMS)] = ()
    price: Annotated[int, Field(ge=0, le=limits.MONEY)] = 0
    """In the game's smallest coin."""
    mark: Literal["unsourced", "adjusted", "stand-in", "incomplete"] | None = None
    """Set where the entry is not known to match the printed game."""
    note: NoteText | None = None
