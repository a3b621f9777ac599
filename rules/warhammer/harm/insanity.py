"""Insanity Points, and the disorders that they bring."""

from rules.common import limits
from rules.common.state.events import Event, event
from rules.dice.source import Dice
from rules.warhammer.character.events import WhEvent
from rules.warhammer.character.sheet import MOST, WhTable
from rules.warhammer.character.stats import Stats
from rules.warhammer.rolls.d100 import check_of

BREAKING_POINT = 6


def gain_points(table: WhTable, key: str, points: int, dice: Dice) -> list[Event]:
    """Gain Insanity Points. From 6 on, each gain is a Cl test; failure trades 6 for a disorder."""
    sheet = table.character(key)
    sheet = table.put(sheet.but(insanity=min(MOST, sheet.insanity + points)))
    notes = [event(key, WhEvent.INSANITY_POINTS, points=points, in_all=sheet.insanity)]
    if sheet.insanity < BREAKING_POINT:
        return notes
    check = check_of(Stats(table, sheet), "Cl").rolled(dice)
    if check.passed:
        return [*notes, event(key, WhEvent.MIND_HOLDS, **check.figures)]
    chart = table.content.tables["Disorders"]
    disorder = chart.read(dice.roll(100))
    disorders = (*sheet.disorders, disorder)[-limits.ITEMS :]
    table.put(sheet.but(insanity=sheet.insanity - BREAKING_POINT, disorders=disorders))
    gained = event(key, WhEvent.DISORDER, disorder=disorder, mark=chart.mark or "")
    return [*notes, event(key, WhEvent.MIND_GIVES_WAY, **check.figures), gained]
