"""Working out an attack before it is rolled."""

from dataclasses import dataclass
from typing import Literal

from rules.common import names
from rules.common.state.model import Frozen
from rules.errors import RuleError
from rules.text import whole_number
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.entries import Weapon
from rules.warhammer.catalogue.names import counts_as
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.gear import equipment
from rules.warhammer.hit_location import Location
from rules.warhammer.house_rules import WEAPON_MODIFIERS
from rules.warhammer.rolls.d100 import Check, Term, check_of, flat

Intent = Literal["wound", "stun", "disarm", "grapple"]
Shelter = Literal["obstacle or soft cover", "hard cover"]
BANDS = ("short", "long", "extreme")


@dataclass(frozen=True, slots=True)
class AttackDeclaration:
    """What the attacker says of an attack, which no sheet can know."""

    weapon: str | None = None
    modifier: int = 0
    charge: bool = False
    range: str | None = None
    aim: Location | None = None
    intent: Intent = "wound"
    cover: Shelter | None = None
    high_ground: bool = False
    wrong_hand: bool = False
    mounted: bool = False
    winning: bool | None = None
    helpless: bool = False
    fleeing: bool = False
    unseen: bool = False


class Strike(Frozen):
    weapon: str
    check: Check
    confirm: Check
    """The unmodified test that a 6 on the damage die earns."""
    force: tuple[Term, ...]
    """Added to the damage dice."""
    intent: Intent = "wound"
    aim: Location | None = None
    missile: bool = False
    unarmed: bool = False
    helpless: bool = False
    fleeing: bool = False
    unseen: bool = False


def _choose(book: Catalogue, sheet: Adventurer, said: AttackDeclaration) -> tuple[str, Weapon]:
    if said.intent == "grapple" and not said.weapon:
        return equipment.UNARMED, equipment.FISTS
    if said.weapon:
        name, weapon = equipment.weapon_named(book, sheet, said.weapon)
        if said.range and not weapon.ranges:
            throws = [
                (n, w) for n, w in book.weapons.items() if w.thrown and w.thrown == counts_as(book, name)
            ]
            if not throws:
                raise RuleError(f"{name} is not a missile weapon, so it has no range. Leave range out.")
            return throws[0]
        return name, weapon
    melee = None if said.range else equipment.preferred(book, sheet)
    chosen = melee or equipment.preferred(book, sheet, missile=True)
    if said.range and not chosen:
        raise RuleError(f"{sheet.name} has no missile weapon to use. /char add puts one on the sheet.")
    return chosen or (equipment.UNARMED, equipment.FISTS)


def range_band(name: str, ranges: tuple[int, int, int], text: str | None) -> int:
    """0 for short, 1 for long and 2 for extreme."""
    if not text:
        return 0
    if not any(map(str.isdigit, text)):
        return BANDS.index(names.find(text, BANDS, "range", "Give short, long, extreme or the yards."))
    yards = whole_number(text.lower().rstrip("yards "), "The range in yards", 0, 100_000)
    if yards > ranges[-1]:
        raise RuleError(f"{name} reaches {ranges[-1]} yards at most. Get closer.")
    return next(band for band, limit in enumerate(ranges) if yards <= limit)


def skill_with(table: WhTable, sheet: Adventurer, weapon: Weapon) -> Check:
    stat: Literal["WS", "BS"] = "BS" if weapon.ranges else "WS"
    if equipment.is_trained(sheet, weapon):
        return check_of(table, sheet, stat)
    return flat(table, f"untrained {stat}", min(equipment.UNTRAINED, sheet.rating(stat)))


def wrong_hand(sheet: Adventurer, weapon: Weapon, declared: bool = False) -> Term:
    awkward = declared or not (weapon.natural or sheet.can_use("right arm"))
    return "wrong hand", -10 * (awkward and not sheet.has("Ambidextrous"))


def _shot(
    sheet: Adventurer, weapon: Weapon, band: int, said: AttackDeclaration
) -> tuple[list[Term], list[Term]]:
    hit = [
        (f"{BANDS[band]} range", -10 * band),
        (
            "Marksmanship",
            sheet.has("Marksmanship") * (20 if weapon.skill and sheet.has(weapon.skill) else 10),
        ),
        ("cover", {None: 0, "hard cover": -20}.get(said.cover, -10)),
        ("moving mount", -10 * said.mounted),
    ]
    strength = ("S", sheet.rating("S")) if weapon.strength is None else ("weapon S", weapon.strength)
    return hit, [strength, (f"{BANDS[band]} range", -band)]


def _blow(
    table: WhTable, sheet: Adventurer, foe: Adventurer, weapon: Weapon, said: AttackDeclaration
) -> tuple[list[Term], list[Term]]:
    brawling = weapon is equipment.FISTS and not sheet.has("Street Fighter")
    awkward = said.intent == "grapple" or brawling
    hit = [
        ("charging", 10 * said.charge),
        ("winning", 10 * (foe.key in sheet.bout.winning if said.winning is None else said.winning)),
        ("higher ground", 10 * said.high_ground),
        ("fleeing foe", 10 * said.fleeing),
        ("obstacle", -10 * bool(said.cover)),
        (
            "grappling" if said.intent == "grapple" else "unarmed",
            -20 * (awkward and not sheet.has("Wrestling")),
        ),
        ("to stun", -20 * (said.intent == "stun" and not sheet.has("Strike to Stun"))),
    ]
    force = [
        ("S", sheet.rating("S")),
        ("Mighty Blow", int(sheet.has("Strike Mighty Blow"))),
        ("unarmed", -2 * brawling),
        ("fury", max(-20, min(20, max((i.damage for i in sheet.injuries), key=abs, default=0)))),
    ]
    if table.uses(WEAPON_MODIFIERS):
        riding = weapon.mounted if said.mounted else None
        hit.append(("weapon", weapon.hit + (riding.hit if riding else 0)))
        force.append(("weapon", weapon.damage + (riding.damage if riding else 0)))
    return hit, force


def _vet(sheet: Adventurer, foe: Adventurer, name: str, weapon: Weapon, said: AttackDeclaration) -> None:
    if foe.key == sheet.key:
        raise RuleError(f"{sheet.name} cannot be their own target. Name another, or use /wh damage.")
    foe.require_alive()
    if not equipment.has_hands_for(sheet, weapon):
        raise RuleError(f"{sheet.name} has too few good arms to use {name}. Name another weapon, or Unarmed.")
    if weapon.ranges and (said.charge or said.fleeing or said.intent != "wound"):
        raise RuleError(
            f"{name} is a missile weapon. Charges, free blows, stuns, disarms and grapples are melee."
        )
    if said.intent == "disarm":
        sheet.require_skill("Disarm", "Disarming")
    if said.intent == "grapple" and not weapon.natural:
        raise RuleError("A grapple takes bare hands. Leave weapon out.")


def plan(table: WhTable, sheet: Adventurer, foe: Adventurer, said: AttackDeclaration) -> Strike:
    name, weapon = _choose(table.content, sheet, said)
    _vet(sheet, foe, name, weapon, said)
    if weapon.ranges:
        hit, force = _shot(sheet, weapon, range_band(name, weapon.ranges, said.range), said)
    else:
        hit, force = _blow(table, sheet, foe, weapon, said)
    helpless = not weapon.ranges and (said.helpless or foe.let_go_by(sheet.key).helpless)
    if said.aim and said.intent == "wound":
        hit.append((f"aiming for the {said.aim}", -20 if said.aim.endswith(("head", "arm")) else -10))
    hit += [(injury.name.lower(), injury.hit) for injury in sheet.injuries]
    skill = skill_with(table, sheet, weapon)
    return Strike(
        weapon=name,
        check=skill.plus(*hit, wrong_hand(sheet, weapon, said.wrong_hand), ("modifier", said.modifier)),
        confirm=skill,
        force=(force[0], *(term for term in force[1:] if term[1])),
        intent="grapple" if weapon.entangles else said.intent,
        aim="head" if said.intent == "stun" else said.aim or ("body" if helpless else None),
        missile=bool(weapon.ranges),
        unarmed=weapon is equipment.FISTS,
        helpless=helpless,
        fleeing=said.fleeing,
        unseen=said.unseen,
    )
