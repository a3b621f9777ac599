"""What a character fights with and wears, worked out from its trappings."""

from rules.common import names
from rules.common.state.content import remembered
from rules.common.state.model import Frozen
from rules.errors import RuleError
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.entries import Weapon
from rules.warhammer.catalogue.names import counts_as
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.hit_location import LOCATIONS, Location
from rules.warhammer.house_rules import ARMOUR_SLOWS
from rules.warhammer.profile import Stat

UNARMED = "Unarmed"
FISTS = Weapon(natural=True)
UNTRAINED = 10
"""WS or BS with a specialist weapon, for anyone without its skill."""

_BARE_HANDS = ("fists", "punch", "kick", "bare hands")
_PARTS = dict(zip(LOCATIONS, ("head", "arms", "arms", "body", "legs", "legs"), strict=True))


class Cover(Frozen):
    """The armour on one location."""

    points: int = 0
    leather: bool = False
    """Leather with no metal over it."""

    def __str__(self) -> str:
        return f"{self.points}/{self.points + 1}" if self.leather else str(self.points)


@remembered
def _carried(book: Catalogue, trappings: tuple[str, ...]) -> dict[str, Weapon]:
    kinds = ((trapping, counts_as(book, trapping)) for trapping in trappings)
    return {trapping: book.weapons[kind] for trapping, kind in kinds if kind in book.weapons}


def weapons(book: Catalogue, sheet: Adventurer) -> dict[str, Weapon]:
    """By their names on the sheet."""
    return _carried(book, sheet.trappings)


def usable(book: Catalogue, sheet: Adventurer) -> dict[str, Weapon]:
    """All that a character can attack with: what it carries, bare hands and whatever lies about."""
    carried = weapons(book, sheet)
    kinds = {counts_as(book, name) for name in carried}
    found = {n: w for n, w in book.weapons.items() if w.at_hand or (w.thrown and w.thrown in kinds)}
    return carried | {UNARMED: FISTS} | found


def weapon_named(book: Catalogue, sheet: Adventurer, text: str) -> tuple[str, Weapon]:
    choices = usable(book, sheet)
    kind = counts_as(book, text)
    name = names.exact(text, choices) or next(
        (n for n in choices if kind and counts_as(book, n) == kind), None
    )
    if not name and names.fold(text) in _BARE_HANDS:
        name = UNARMED
    # `axe` is a weapon of its own, but also short for the Two-Handed Axe on the sheet.
    if (
        not name
        and kind in book.weapons
        and not any(names.fold(text) in names.fold(n).split() for n in choices)
    ):
        raise RuleError(f"{sheet.name} carries no {kind}. /char add puts one on the sheet.")
    name = name or names.find(text, choices, f"weapon of {sheet.name}'s", "/char sheet lists them.")
    return name, choices[name]


def is_trained(sheet: Adventurer, weapon: Weapon) -> bool:
    return weapon.skill is None or sheet.has(weapon.skill)


def has_hands_for(sheet: Adventurer, weapon: Weapon) -> bool:
    hands = sheet.can_use("right arm") + sheet.can_use("left arm") if sheet.injuries else 2
    return weapon.natural or hands > weapon.two_handed


def preferred(book: Catalogue, sheet: Adventurer, missile: bool = False) -> tuple[str, Weapon] | None:
    """The weapon last used, or else the first proper one that the character is trained with."""
    fit = [
        (name, weapon)
        for name, weapon in weapons(book, sheet).items()
        if bool(weapon.ranges) == missile and has_hands_for(sheet, weapon)
    ]
    return min(
        fit, key=lambda f: (f[0] != sheet.wielding, not is_trained(sheet, f[1]), f[1].sidearm), default=None
    )


def in_hand(book: Catalogue, sheet: Adventurer) -> tuple[str, Weapon]:
    held = preferred(book, sheet)
    return held if held and (held[1].natural or not sheet.bout.dropped_weapon) else (UNARMED, FISTS)


@remembered
def _layers(book: Catalogue, trappings: tuple[str, ...]) -> dict[str, dict[str, int]]:
    """The best piece of each layer, by part of the body."""
    parts: dict[str, dict[str, int]] = {part: {} for part in _PARTS.values()}
    for trapping in trappings:
        if piece := book.armour.get(counts_as(book, trapping) or ""):
            for part in piece.covers:
                parts[part][piece.layer] = max(piece.points, parts[part].get(piece.layer, 0))
    return parts


def shield_of(book: Catalogue, sheet: Adventurer) -> str | None:
    pieces = ((name, book.armour.get(counts_as(book, name) or "")) for name in sheet.trappings)
    return next((name for name, piece in pieces if piece and piece.layer == "shield"), None)


def shield_ready(book: Catalogue, sheet: Adventurer) -> bool:
    """A shield needs an arm of its own."""
    return (
        "shield" in _layers(book, sheet.trappings)["body"]
        and not sheet.bout.dropped_shield
        and sheet.can_use("left arm")
        and sheet.can_use("right arm")
        and not in_hand(book, sheet)[1].two_handed
    )


def cover(book: Catalogue, sheet: Adventurer, location: Location, shield: bool = True) -> Cover:
    layers = _layers(book, sheet.trappings)[_PARTS[location]]
    metal = layers.get("under", 0) + layers.get("over", 0)
    shielded = layers.get("shield", 0) if shield and shield_ready(book, sheet) else 0
    return Cover(points=metal + shielded + layers.get("hide", 0), leather="leather" in layers and not metal)


def rating(table: WhTable, sheet: Adventurer, stat: Stat) -> int:
    """A characteristic as play uses it: after injuries and the weight of armour."""
    value = sheet.rating(stat)
    if stat == "I" and table.uses(ARMOUR_SLOWS):
        layers = _layers(table.content, sheet.trappings)
        value -= 10 * sum({"under", "over"} <= layers[part].keys() for part in ("arms", "legs"))
    return max(0, value)
