"""Parrying and dodging."""

from typing import Literal, NamedTuple

from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.combat.declaration import Strike, skill_with, wrong_hand
from rules.warhammer.gear import equipment
from rules.warhammer.house_rules import WEAPON_MODIFIERS
from rules.warhammer.rolls.d100 import Check, check_of

Way = Literal["dodge", "parry", "shield"]
PARRYING = "Specialist Weapon (Parrying)"


class Defence(NamedTuple):
    way: Way
    check: Check


def _weapon_parry(table: WhTable, sheet: Adventurer) -> Check | None:
    """With the weapon in hand, or a parrying weapon in the other if that does better."""
    book = table.content
    held = equipment.in_hand(book, sheet)[1]
    free_hand = not held.two_handed and sheet.can_use("left arm")
    weapons = [
        held,
        *(w for w in equipment.weapons(book, sheet).values() if free_hand and w.skill == PARRYING),
    ]
    modifiers = table.uses(WEAPON_MODIFIERS)
    checks = [
        skill_with(table, sheet, weapon).plus(("weapon", weapon.parry * modifiers), wrong_hand(sheet, weapon))
        for weapon in weapons
        if not weapon.natural
    ]
    return max(checks, key=lambda check: check.value, default=None)


def defences(table: WhTable, sheet: Adventurer, strike: Strike) -> list[Defence]:
    """Only against a melee blow that is seen coming: one dodge a round, and at most A parries."""
    if strike.missile or strike.helpless or strike.unseen or sheet.bout.surprised or sheet.out_of_action:
        return []
    found = []
    if sheet.has("Dodge Blow") and not sheet.bout.dodged:
        found.append(Defence("dodge", check_of(table, sheet, "I")))
    if sheet.parries == "never":
        return found
    # A parry only lessens damage, so it is no answer to a grapple or a disarm.
    if strike.fleeing or strike.intent in ("grapple", "disarm") or sheet.bout.parries >= sheet.rating("A"):
        return found
    if not any(injury.shield_only for injury in sheet.injuries) and (check := _weapon_parry(table, sheet)):
        found.append(Defence("parry", check))
    if equipment.shield_ready(table.content, sheet):
        found.append(Defence("shield", check_of(table, sheet, "WS").plus(("shield", 20))))
    return found


def _would_parry(sheet: Adventurer) -> bool:
    """A dodge is free, but a parry is worth its attack only to the desperate."""
    if sheet.parries == "when desperate":
        return sheet.wounds < 2 or bool(sheet.hindrance("parry only"))
    return sheet.parries == "always"


def unasked(table: WhTable, sheet: Adventurer, strike: Strike) -> Defence | None:
    """What someone who is not asked does."""
    willing = _would_parry(sheet) or sheet.has("Dodge Blow")
    return usual(sheet, defences(table, sheet, strike)) if willing else None


def usual(sheet: Adventurer, open_to: list[Defence]) -> Defence | None:
    if open_to and open_to[0].way == "dodge":
        return open_to[0]
    return (
        max(open_to, key=lambda defence: defence.check.value, default=None) if _would_parry(sheet) else None
    )


def pay(table: WhTable, sheet: Adventurer, way: Way) -> None:
    """A parry loses the next attack, and a shield all that follow, even if they fall in the next round."""
    if not table.fight_of(sheet):
        return
    bout, attacks = sheet.bout, sheet.rating("A")
    if way == "dodge":
        table.put(sheet.in_bout(dodged=True))
        return
    rest_of_round = attacks if bout.spent < attacks else 2 * attacks
    spent = rest_of_round if way == "shield" else min(bout.spent + 1, 2 * attacks)
    table.put(sheet.in_bout(spent=spent, parries=bout.parries + 1))
