"""What a character fights with and wears, worked out from its trappings."""

from rules.common import names
from rules.common.state.content import remembered
from rules.common.state.model import Frozen
from rules.errors import RuleError
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.entries import Weapon
from rules.warhammer.catalogue.names import counts_as
from rules.warhammer.character.stats import Gear, Stats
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


@remembered
def _carried(content: Catalogue, gear: Gear) -> dict[str, Weapon]:
    return {name: content.weapons[kind] for name, kind in gear if kind in content.weapons}


def weapons(stats: Stats) -> dict[str, Weapon]:
    """By their names on the sheet."""
    return _carried(stats.content, stats.gear)


def usable(stats: Stats) -> dict[str, Weapon]:
    """All that a character can attack with: what it carries, bare hands and whatever lies about."""
    kinds = {kind for _, kind in stats.gear}
    found = {n: w for n, w in stats.content.weapons.items() if w.at_hand or (w.thrown and w.thrown in kinds)}
    return weapons(stats) | {UNARMED: FISTS} | found


def weapon_named(stats: Stats, text: str) -> tuple[str, Weapon]:
    content, choices, kinds = stats.content, usable(stats), dict(stats.gear)
    kind = counts_as(content, text)
    name = names.exact(text, choices) or next((n for n in choices if kinds.get(n, n) == kind), None)
    if not name and names.fold(text) in _BARE_HANDS:
        name = UNARMED
    # `axe` is a weapon of its own, but also short for the Two-Handed Axe on the sheet.
    is_short = any(names.fold(text) in names.fold(choice).split() for choice in choices)
    if not name and kind in content.weapons and not is_short:
        raise RuleError(f"{stats.name} carries no {kind}. /char add puts one on the sheet.")
    name = name or names.find(text, choices, f"weapon of {stats.name}'s", "/char sheet lists them.")
    return name, choices[name]


def is_trained(stats: Stats, weapon: Weapon) -> bool:
    return weapon.skill is None or stats.has(weapon.skill)


def has_hands_for(stats: Stats, weapon: Weapon) -> bool:
    right, left = stats.can_use("right arm"), stats.can_use("left arm")
    return weapon.natural or (right and left if weapon.two_handed else right or left)


def preferred(stats: Stats, missile: bool = False) -> tuple[str, Weapon] | None:
    """The weapon last used, or else the first proper one that the character is trained with."""
    fit = [(n, w) for n, w in weapons(stats).items() if bool(w.ranges) == missile and has_hands_for(stats, w)]
    fit.sort(key=lambda f: (f[0] != stats.sheet.wielding, not is_trained(stats, f[1]), f[1].sidearm))
    return fit[0] if fit else None


def in_hand(stats: Stats) -> tuple[str, Weapon]:
    held = preferred(stats)
    return held if held and (held[1].natural or not stats.sheet.tally.dropped_weapon) else (UNARMED, FISTS)


@remembered
def _layers(content: Catalogue, gear: Gear) -> dict[str, dict[str, int]]:
    """The best piece of each layer, by part of the body."""
    parts: dict[str, dict[str, int]] = {part: {} for part in _PARTS.values()}
    for _, kind in gear:
        if piece := content.armour.get(kind):
            for part in piece.covers:
                parts[part][piece.layer] = max(piece.points, parts[part].get(piece.layer, 0))
    return parts


def shield_of(stats: Stats) -> str | None:
    pieces = ((name, stats.content.armour.get(kind)) for name, kind in stats.gear)
    return next((name for name, piece in pieces if piece and piece.layer == "shield"), None)


def shield_ready(stats: Stats) -> bool:
    """A shield needs an arm of its own."""
    return (
        "shield" in _layers(stats.content, stats.gear)["body"]
        and not stats.sheet.tally.dropped_shield
        and stats.can_use("left arm")
        and stats.can_use("right arm")
        and not in_hand(stats)[1].two_handed
    )


def cover(stats: Stats, location: Location, shield: bool = True) -> Cover:
    layers = _layers(stats.content, stats.gear)[_PARTS[location]]
    metal = layers.get("under", 0) + layers.get("over", 0)
    shielded = layers.get("shield", 0) if shield and shield_ready(stats) else 0
    return Cover(points=metal + shielded + layers.get("hide", 0), leather="leather" in layers and not metal)


def rating(stats: Stats, stat: Stat) -> int:
    """A characteristic as play uses it: after injuries and the weight of armour."""
    value = stats.rating(stat)
    if stat == "I" and stats.table.uses(ARMOUR_SLOWS):
        layers = _layers(stats.content, stats.gear)
        value -= sum(10 for part in ("arms", "legs") if {"under", "over"} <= layers[part].keys())
    return max(0, value)
