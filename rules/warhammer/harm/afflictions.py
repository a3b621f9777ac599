"""Putting conditions and Insanity Points on a sheet."""

from collections.abc import Iterable, Sequence

from rules.common import limits
from rules.common.state.events import Event, Note
from rules.dice import notation
from rules.dice.source import Dice
from rules.warhammer.catalogue.conditions import ActiveCondition, Condition
from rules.warhammer.character.sheet import MOST, Adventurer, WhTable
from rules.warhammer.gear import equipment
from rules.warhammer.hit_location import Location
from rules.warhammer.rolls.d100 import flat, term_of


def afflict(
    table: WhTable, key: str, conditions: Iterable[Condition], dice: Dice, location: Location | None = None
) -> list[Event]:
    notes: list[Event] = []
    rounds, avoided = 0, False
    for condition in conditions:
        if condition.with_last and avoided:
            continue
        sheet, figures, avoided = table.character(key), "", False
        if condition.unless:
            label, value = term_of(table, sheet, condition.unless)
            check = flat(
                table, *((f"half {label}", value // 2) if condition.at_half else (label, value))
            ).rolled(dice)
            figures, avoided = check.brief(), check.passed
        if avoided:
            notes.append(Note(key, f"Avoided: {condition.name.lower()}", figures))
            continue
        length = max(1, notation.total(condition.length, dice)) if condition.length else 0
        rounds = length * (7 if condition.until == "weeks" else 1) + (rounds if condition.follows else 0)
        injury = ActiveCondition(**{**dict(condition), "left": min(rounds, MOST), "location": location})
        if injury.drop:
            notes.append(Note(key, drop(table, sheet, location, injury.destroys), figures))
            figures = ""
        if injury.until != "now":
            add(table, key, injury)
            notes.append(Note(key, injury.describe(), figures))
    return notes


def in_fight(table: WhTable, key: str) -> bool:
    """The character is in a fight, or one that it has yet to join has started in this channel."""
    return bool(table.fight or table.fight_of(table.character(key)))


def lift(table: WhTable, key: str, over: Sequence[ActiveCondition]) -> Adventurer:
    """Take conditions off a sheet. A grapple ends for both parties."""
    if any(injury.partner for injury in over):
        release(table, key)
    return table.put(table.character(key).without(*over))


def add(table: WhTable, key: str, injury: ActiveCondition) -> None:
    """What lasts only rounds is kept only in a fight, since nothing else would count them."""
    sheet = table.character(key)
    if injury.until == "rounds" and not table.fight_of(sheet):
        return
    if injury.until == "fight":
        injury = injury.but(in_fight=in_fight(table, key))
        sheet = sheet.without(injury)  # nobody is afraid twice over
    table.put(sheet.but(injuries=(*sheet.injuries, injury)[-limits.ITEMS :]))


def drop(table: WhTable, sheet: Adventurer, location: Location | None = None, destroys: bool = False) -> str:
    """The left hand holds the shield, and the right the weapon. An empty hand gives no words."""
    held, weapon = equipment.in_hand(table.content, sheet)
    name, flag = (None if weapon.natural else held), "dropped_weapon"
    if location == "left arm" and not weapon.two_handed and sheet.can_use("right arm"):
        name, flag = equipment.shield_of(table.content, sheet), "dropped_shield"
    if name is None or getattr(sheet.bout, flag):
        return ""
    if destroys:
        index = sheet.trappings.index(name)
        sheet = sheet.but(trappings=sheet.trappings[:index] + sheet.trappings[index + 1 :])
    table.put(sheet.in_bout(**{flag: True}) if table.fight_of(sheet) else sheet)
    return f"{name} {'destroyed' if destroys else 'dropped'}."


def release(table: WhTable, key: str) -> None:
    """End this character's grapples, for both parties."""
    sheet = table.character(key)
    for hold in [injury for injury in sheet.injuries if injury.partner]:
        table.put(table.character(key).without(hold))
        if other := table.get(Adventurer, hold.partner):
            table.put(other.without(*(injury for injury in other.injuries if injury.partner == key)))
