"""Losing Wounds, and the critical hits that come when there are none left to lose."""

from typing import NamedTuple

from rules.common.state.events import Event, Note
from rules.common.state.model import Frozen
from rules.dice.source import Dice
from rules.text import counted
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.entries import Chart, Critical
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.harm import afflictions, fate, insanity
from rules.warhammer.hit_location import LOCATIONS, Location, location_of
from rules.warhammer.house_rules import QUICK_DEATHS
from rules.warhammer.profile import d100
from rules.warhammer.rolls import luck
from rules.warhammer.rolls.d100 import signed

WORST = 6
"""The chart's last column."""

_PARTS = {location: location.split()[-1].title() for location in LOCATIONS}
_KILLED, _SPARED = Critical(text="Killed outright", fatal=True), Critical(text="No further harm")


class Reading(NamedTuple):
    effect: Critical
    cell: str
    """Where to look it up: `Arm 9`."""
    flees: bool = False


class Harm(Frozen):
    lost: int = 0
    """All of the damage, including what went beyond the Wounds left."""
    critical: str = ""
    fatal: bool = False
    notes: tuple[Event, ...] = ()


def critical_value(damage: int, wounds: int) -> int:
    """Only what goes beyond the Wounds left counts, so landing on exactly 0 is no critical."""
    return max(0, min(WORST, damage - wounds))


def column(book: Catalogue, value: int, location: Location | None) -> Chart:
    """With no location it is Sudden Death."""
    return book.tables[f"{'Critical' if location else 'Sudden Death'} +{value}"]


def effect_of(book: Catalogue, location: Location | None, result: str) -> tuple[Critical, str]:
    """What a result of the chart does there, and where to look it up."""
    if location is None:
        return _KILLED if result == "killed" else _SPARED, "Sudden Death"
    cell = f"{_PARTS[location]} {result.rstrip('*')}"
    return book.criticals[cell], cell


def read_chart(book: Catalogue, value: int, location: Location | None, roll: int) -> Reading:
    result = column(book, value, location).read(roll)
    return Reading(*effect_of(book, location, result), flees=result.endswith("*"))


def roll_critical(
    table: WhTable, key: str, value: int, location: Location | None, dice: Dice
) -> tuple[Reading, str]:
    """The result, and the roll in words. Luck is tried unasked where it would turn a death."""
    sheet, roll = table.character(key), dice.roll(100)
    reading = read_chart(table.content, value, location, roll)
    if reading.effect.fatal and luck.may_try(sheet):
        lower = luck.shifted(roll, -10)
        kinder = read_chart(table.content, value, location, lower)
        if not kinder.effect.fatal:
            if luck.spend(table, sheet, dice):
                return kinder, f"{d100(roll)}, by Luck {d100(lower)}"
            return reading, f"{d100(roll)}, with Luck run out"
    return reading, d100(roll)


def faces_sudden_death(table: WhTable, sheet: Adventurer) -> bool:
    minor = sheet.npc and not sheet.fate and table.uses(QUICK_DEATHS)
    return minor or any(injury.sudden_death for injury in sheet.injuries)


def hurt(
    table: WhTable, key: str, damage: int, dice: Dice, location: Location | None = None, sudden: bool = False
) -> Harm:
    """Take Wounds off, after Toughness and armour. A critical with no location rolls for one."""
    sheet = table.character(key)
    value = lose_wounds(table, sheet, damage)
    if not value:
        return Harm(lost=damage)
    working = f"Critical +{value} from {damage} damage − {counted(sheet.wounds, 'Wound')} left"
    notes = [Note(key, "", working)]
    if sudden or faces_sudden_death(table, sheet):
        location = None
    elif location is None:
        place = dice.roll(100)
        location = location_of(place)
        notes.append(Note(key, f"Location {d100(place)}: {location}"))
    (effect, cell, flees), rolled = roll_critical(table, key, value, location, dice)
    dice = dice.held_by(sheet.owner)
    effects = afflictions.afflict(table, key, effect.conditions, dice, location)
    named = (
        ""
        if any(str(note.values["text"]).startswith(effect.text) for note in effects)
        else f": {effect.text}"
    )
    notes += [Note(key, f"Critical roll {rolled}{named}", f"({cell})"), *effects]
    if flees and not (effect.fatal or table.character(key).out_of_action):
        notes.append(Note(key, f"{sheet.name} must flee if able."))
    if not sheet.npc and (sheet.fate or not effect.fatal):
        notes += insanity.gain_points(table, key, 1, dice)
    if effect.fatal:
        notes.append(fate.kill(table, table.character(key), effect.text))
    return Harm(lost=damage, critical=effect.text, fatal=effect.fatal, notes=tuple(notes))


def lose_wounds(table: WhTable, sheet: Adventurer, damage: int) -> int:
    """Wounds stop at 0. Returns the critical value."""
    if damage:
        table.put(sheet.but(wounds_lost=sheet.full("W") - max(0, sheet.wounds - damage), care="untreated"))
    return critical_value(damage, sheet.wounds)


def fall_damage(sheet: Adventurer, yards: int, jump: bool, dice: Dice) -> tuple[int, str]:
    """Toughness and armour are no help. Returns the Wounds and the working."""
    height = yards if jump else 2 * yards
    eased = [("rolled", -dice.held_by(sheet.owner).roll(6)), *[("Acrobatics", -2)] * sheet.has("Acrobatics")]
    return max(0, height + sum(by for _, by in eased)), f"{height}{signed(eased)}"
