"""From a hit to Wounds: D6 + Strength - Toughness - armour. Blows and their odds both use these."""

from math import inf

from rules.common.state.model import Frozen
from rules.dice.source import Dice
from rules.warhammer.character.stats import Stats
from rules.warhammer.combat.declaration import Strike
from rules.warhammer.gear import equipment
from rules.warhammer.gear.equipment import Cover
from rules.warhammer.hit_location import Location, location_of, reverse

OPEN = 6
"""This face on the damage die earns a second test, and on each extra die another die."""


class Guard(Frozen):
    """What stands between a strike and the Wounds behind one location."""

    toughness: int
    cover: Cover


def guard_of(stats: Stats, strike: Strike, location: Location) -> Guard:
    shield = not (strike.fleeing or strike.helpless or stats.helpless)
    return Guard(toughness=stats.rating("T"), cover=equipment.cover(stats, location, shield))


def location_hit(strike: Strike, roll: int) -> Location:
    return strike.aim or location_of(reverse(roll))


def open_ended(dice: Dice, enough: float = inf) -> list[int]:
    """The additional damage. Odds stop it at a total past which nothing changes."""
    faces = [dice.roll(6)]
    while faces[-1] == OPEN and sum(faces) < enough:
        faces.append(dice.roll(6))
    return faces


def stopped(strike: Strike, guard: Guard, total: int) -> int:
    """By armour, of a blow of this total. Leather stops a point only of a light one."""
    cover = guard.cover
    leather = 1 if cover.leather else 0
    against_fists = cover.points + leather if strike.unarmed else 0
    return cover.points + (leather if 1 <= total - guard.toughness <= 3 else 0) + against_fists


def wounds_from(strike: Strike, guard: Guard, total: int, parried: int = 0) -> int:
    """`total` is the dice plus the strike's force."""
    through = max(0, total - guard.toughness - stopped(strike, guard, total))
    return max(0, through * (2 if strike.helpless else 1) - parried)
