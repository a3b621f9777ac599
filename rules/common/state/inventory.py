"""Counted items, each under its owner's own name for it."""

import re
from collections.abc import Mapping
from typing import Annotated, TypeVar

from pydantic import Field

from rules.common import limits, names
from rules.common.state.model import Frozen, Name


class Item(Frozen):
    entry: Name | None = None
    """The catalogue's name for it. None for a thing that changes no figure."""
    count: Annotated[int, Field(ge=1, le=limits.ITEM_COUNT)] = 1


ItemKind = TypeVar("ItemKind", bound=Item)
Inventory = Annotated[dict[Name, ItemKind], Field(max_length=limits.ITEMS, default_factory=dict)]


def with_item(inventory: Mapping[str, ItemKind], name: str, item: ItemKind) -> dict[str, ItemKind]:
    """More of something already held add to its count."""
    if held := names.exact(name, inventory):
        return {**inventory, held: inventory[held].checked(count=inventory[held].count + item.count)}
    return {**inventory, name: item}


def without_item(inventory: Mapping[str, ItemKind], name: str, count: int = 1) -> dict[str, ItemKind]:
    left = {**inventory, name: inventory[name].but(count=inventory[name].count - count)}
    return {held: item for held, item in left.items() if item.count > 0}


def quantity(text: str) -> tuple[str, int | None]:
    """`3 x Contact` or `Contact x3`, as a name and a count."""
    if match := re.fullmatch(r"([1-9][0-9]{0,3})\s*[x×]\s+(.+)", text):
        return match[2], int(match[1])
    match = re.fullmatch(r"(.*\S)\s+[x×]\s*([1-9][0-9]{0,3})", text)
    return (match[1], int(match[2])) if match else (text, None)
