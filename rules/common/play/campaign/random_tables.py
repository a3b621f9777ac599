"""A GM's random tables beside those of the game and its packs, and rolling on any of them."""

import re
from typing import ClassVar, NamedTuple

from rules.common import limits, names
from rules.common.state import Name, Row, load
from rules.common.state.chart import D66, Chart, count_and_sides
from rules.common.table import AnyTable
from rules.dice import notation
from rules.dice.source import Dice
from rules.errors import RuleError

_DIE = r"(?:[1-9][0-9]?)?d(?:[1-9][0-9]{0,3}|%)"
_NUMBER = r"[0-9]{1,6}(?:,[0-9]{3})?"
# A dash with spaces around it is punctuation.
_DICE_IN_TEXT = re.compile(rf"\b{_DIE}(?:(?: ?[+x×*] ?|[-−])(?:{_DIE}|{_NUMBER}))*(?!\w)", re.IGNORECASE)


class RandomTable(Row):
    kind: ClassVar[str] = "table"

    name: Name
    chart: Chart
    shared: bool = False
    """Players may read it and roll on it."""


class Rollable(NamedTuple):
    chart: Chart
    shared: bool


def own(table: AnyTable) -> dict[str, RandomTable]:
    return {row.name: row for row in table.all(RandomTable)}


def rollable(table: AnyTable, for_gm: bool) -> dict[str, Rollable]:
    """The GMs' tables, then the rest. What a pack adds is for GMs, as the pack is."""
    built_in = load(table.system.content).tables
    found = [(row.name, Rollable(row.chart, row.shared)) for row in table.all(RandomTable)]
    found += [(name, Rollable(chart, name in built_in)) for name, chart in table.content.tables.items()]
    visible: dict[str, Rollable] = {}
    for name, each in found:
        if for_gm or each.shared:
            visible.setdefault(name, each)
    return visible


def keep(table: AnyTable, new: RandomTable) -> bool:
    """Returns whether it took the place of one of the same name."""
    for _, text in new.chart.rows:
        for found in _DICE_IN_TEXT.finditer(text):
            notation.check(_as_notation(found))
    kept = own(table)
    old = names.exact(new.name, kept)
    if not old and len(kept) >= limits.TABLES_A_GAME:
        raise RuleError(f"A game keeps {limits.TABLES_A_GAME} tables at most. /table remove makes room.")
    name = names.exact(new.name, table.content.tables) or new.name
    table.put(new.but(key=kept[old].key if old else table.new_key(), name=name))
    return old is not None


def roll(chart: Chart, dice: Dice) -> tuple[int, str]:
    """The roll, and its row with any dice in it rolled: `7 (2d6) wolves`."""
    if chart.dice == D66:
        rolled = 10 * dice.roll(6) + dice.roll(6)
    else:
        rolled = sum(dice.rolls(*count_and_sides(chart.dice)))

    def thrown(found: re.Match[str]) -> str:
        return f"{notation.total(_as_notation(found), dice):,} ({found[0]})"

    return rolled, _DICE_IN_TEXT.sub(thrown, chart.read(rolled))


def _as_notation(found: re.Match[str]) -> str:
    return found[0].lower().replace("x", "*").replace(",", "").replace(" ", "")
