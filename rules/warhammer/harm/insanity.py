"""Insanity Points, and the disorders that they bring."""

from rules.common import limits
from rules.common.state.events import Event, Note
from rules.dice.source import Dice
from rules.text import counted
from rules.warhammer.character.sheet import MOST, WhTable
from rules.warhammer.rolls.d100 import check_of

BREAKING_POINT = 6


def gain_points(table: WhTable, key: str, points: int, dice: Dice) -> list[Event]:
    """Gain Insanity Points. From 6 on, each gain is a Cl test; failure trades 6 for a disorder."""
    sheet = table.character(key)
    sheet = table.put(sheet.but(insanity=min(MOST, sheet.insanity + points)))
    notes = [Note(key, f"+{counted(points, 'Insanity Point')}", f"({sheet.insanity} in all)")]
    if sheet.insanity < BREAKING_POINT:
        return notes
    check = check_of(table, sheet, "Cl").rolled(dice)
    if check.passed:
        return [*notes, Note(key, f"{sheet.name}'s mind holds", check.brief())]
    chart = table.content.tables["Disorders"]
    disorder = chart.read(dice.roll(100))
    disorders = (*sheet.disorders, disorder)[-limits.ITEMS :]
    table.put(sheet.but(insanity=sheet.insanity - BREAKING_POINT, disorders=disorders))
    source = f" ({chart.mark} table)" if chart.mark else ""
    return [
        *notes,
        Note(key, f"{sheet.name}'s mind gives way", check.brief()),
        Note(key, f"6 points become a disorder: {disorder}{source}"),
    ]
