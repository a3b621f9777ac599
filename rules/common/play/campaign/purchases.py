"""A character's latest purchase, which stays open to the game's availability and haggling rolls."""

from typing import Annotated, ClassVar

from pydantic import Field

from rules.common import limits
from rules.common.state import Name
from rules.common.state.model import SheetRecord


class Purchase(SheetRecord):
    """Keyed by its buyer's key. Haggling closes it."""

    kind: ClassVar[str] = "purchase"

    serial: int
    ware: Name
    item: Annotated[str, Field(max_length=200)]
    """As it went on the sheet. Empty for a service."""
    replaced: Annotated[tuple[str, ...], Field(max_length=limits.ITEMS)] = ()
    """What it took the place of, such as an implant's lower grade."""
    count: Annotated[int, Field(ge=1, le=limits.ITEM_COUNT)]
    paid: Annotated[int, Field(ge=0, le=limits.MONEY)] = 0
    found: bool = False
    """Its availability has been rolled."""
