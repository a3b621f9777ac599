"""Using up arrows, clips and rounds, where a sheet counts them."""

from typing import Annotated, ClassVar

from pydantic import Field

from rules.common import limits, names
from rules.common.play.campaign import belongings
from rules.common.play.campaign.belongings import Stack
from rules.common.play.campaign.price_list import find_ware
from rules.common.state import Character, HouseRule, Name
from rules.common.state.model import SheetRecord
from rules.common.table import AnyTable
from rules.errors import RuleError

COUNT_AMMUNITION = HouseRule(
    "count-ammunition",
    "Count ammunition",
    "Shots and reloads use up the arrows, bolts, clips and rounds that a sheet counts.",
    default=True,
)


class Counted(SheetRecord):
    """The ammunition that a character has used. Without it, running out would look like not counting."""

    kind: ClassVar[str] = "counted"

    kinds: Annotated[tuple[Name, ...], Field(max_length=limits.ITEMS)] = ()


def _counted(table: AnyTable, sheet: Character) -> Counted:
    return table.get(Counted, sheet.key) or Counted(key=sheet.key)


def _stacks(table: AnyTable, sheet: Character, kind: str) -> list[Stack]:
    def is_of_kind(name: str) -> bool:
        ware = find_ware(table.content, name)
        return names.fold(ware.name if ware else name.removesuffix("s")) == names.fold(kind)

    return [stack for stack in belongings.stacks(table, sheet) if is_of_kind(stack.name)]


def left(table: AnyTable, sheet: Character, kind: str | None, bulk: bool = False) -> int | None:
    """None if it is not counted. `Arrow` is one, but a bare `arrows`, or a thing in `bulk`, is no count."""
    if not (kind and table.uses(COUNT_AMMUNITION)):
        return None
    stacks = _stacks(table, table.character(sheet.key), kind)
    held = sum(stack.item.count for stack in stacks)
    is_just_one = not bulk and any(stack.name == kind for stack in stacks)
    return held if held > 1 or is_just_one or kind in _counted(table, sheet).kinds else None


def use(table: AnyTable, sheet: Character, kind: str | None, wanted: int = 1) -> int:
    """Returns how many there were to use, and refuses if there are none."""
    held = left(table, sheet, kind)
    if kind is None or held is None:
        return wanted
    if not held:
        raise RuleError(f"{sheet.name} has no {kind} left. Get more with /gear buy, or from a friend.")
    owed = used = min(wanted, held)
    for stack in _stacks(table, table.character(sheet.key), kind):
        if owed:
            owed -= belongings.take(table, sheet, stack, min(owed, stack.item.count)).item.count
    if kind not in (counted := _counted(table, sheet)).kinds:
        table.put(counted.checked(kinds=(*counted.kinds, kind)))
    return used
