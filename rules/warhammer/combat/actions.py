"""Counting blows, shots and whatever takes their place against the round."""

from rules.common import names
from rules.errors import RuleError
from rules.text import counted
from rules.warhammer.catalogue.entries import Weapon
from rules.warhammer.character.sheet import HOW_LONG, Adventurer, WhTable
from rules.warhammer.combat.declaration import Strike
from rules.warhammer.gear import equipment
from rules.warhammer.harm import afflictions


def require_fit(sheet: Adventurer, what: str) -> None:
    """For anything that takes the place of an attack."""
    sheet.require_able(what)
    if why := sheet.hindrance("parry only"):
        raise RuleError(f"{sheet.name} may only defend: {why}. {HOW_LONG}")
    if sheet.bout.surprised:
        raise RuleError(f"{sheet.name} is surprised, and cannot {what} until that round is over.")


def use_attack(
    table: WhTable, sheet: Adventurer, whole_round: bool = False, strikes: bool = False
) -> Adventurer:
    """Outside a fight there are no rounds, so nothing is counted."""
    if not table.fight_of(sheet):
        return sheet
    attacks, spent = sheet.rating("A"), sheet.bout.spent
    if spent >= attacks:
        raise RuleError(
            f"{sheet.name} has no attack left this round: A is {attacks}, and each blow or parry uses one. "
            "Pass turns with /init next until the next round."
        )
    if whole_round and sheet.bout.struck:
        raise RuleError(
            f"A charge, shot, spell or treatment takes the whole round, and {sheet.name} has already struck."
        )
    return sheet.in_bout(spent=attacks if whole_round else spent + 1, struck=sheet.bout.struck or strikes)


def _shoot(table: WhTable, sheet: Adventurer, name: str, weapon: Weapon) -> Adventurer:
    bout = sheet.bout
    if name in bout.loading:
        raise RuleError(
            f"{name} takes {weapon.rounds} rounds to load and shoot. "
            f"It is ready in {counted(bout.loading[name], 'round')}."
        )
    if not (0 < bout.shots < weapon.shots and bout.shot_with == name):
        sheet = use_attack(table, sheet, whole_round=True)
    loading = {name: weapon.rounds} if weapon.rounds > 1 else {}
    return sheet.in_bout(shots=bout.shots + 1, shot_with=name, loading={**bout.loading, **loading})


def pay(table: WhTable, sheet: Adventurer, strike: Strike, charge: bool) -> None:
    """Count the attack against the round, or refuse it. A free blow at a fleeing foe costs nothing."""
    require_fit(sheet, "attack")
    afflictions.release(table, sheet.key)
    sheet = before = table.character(sheet.key)
    book = table.content
    weapon = equipment.weapons(book, sheet).get(strike.weapon) or equipment.usable(book, sheet)[strike.weapon]
    held = not (strike.missile or weapon.natural or weapon.at_hand)
    if sheet.bout.dropped_weapon and not (weapon.natural or weapon.at_hand):
        raise RuleError(
            f"{sheet.name} has no weapon in hand. Take one up with /wh ready, or attack with weapon:Unarmed."
        )
    if held and strike.weapon != equipment.in_hand(book, sheet)[0]:
        sheet = sheet.but(wielding=strike.weapon)
    if strike.missile:
        sheet = _shoot(table, sheet, strike.weapon, weapon) if table.fight_of(sheet) else sheet
    elif not strike.fleeing:
        sheet = use_attack(table, sheet, whole_round=charge, strikes=True)
    if sheet is not before:
        table.put(sheet)


def ready(table: WhTable, sheet: Adventurer, item: str | None) -> str:
    """Draw or pick up a weapon or shield, which costs one attack. Returns its name."""
    book = table.content
    require_fit(sheet, "take up a weapon")
    shield = equipment.shield_of(book, sheet)
    wants_shield = names.fold(item or "") in ("shield", names.fold(shield or "shield"))
    if wants_shield or (not item and sheet.bout.dropped_shield and not sheet.bout.dropped_weapon):
        if not (shield and sheet.bout.dropped_shield):
            raise RuleError(f"{sheet.name} has no dropped shield to pick up.")
        table.put(use_attack(table, sheet).in_bout(dropped_shield=False))
        return shield
    chosen = (
        equipment.weapon_named(book, sheet, item)
        if item
        else equipment.preferred(book, sheet) or equipment.preferred(book, sheet, True)
    )
    if not chosen or chosen[0] not in sheet.trappings or not equipment.has_hands_for(sheet, chosen[1]):
        raise RuleError(
            f"{sheet.name} carries no such weapon that they can use. /char sheet lists the trappings."
        )
    if chosen[0] == equipment.in_hand(book, sheet)[0]:
        raise RuleError(f"{sheet.name} already has {chosen[0]} in hand. Name another weapon.")
    wielding = sheet.wielding if chosen[1].ranges else chosen[0]
    table.put(use_attack(table, sheet).in_bout(dropped_weapon=False).but(wielding=wielding))
    return chosen[0]
