"""Casting with Magic Points. What a spell does is the GM's to apply."""

from fractions import Fraction
from typing import NamedTuple

from rules.common import names
from rules.dice.odds import outcomes
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.entries import Spell
from rules.warhammer.character import Adventurer, Check, Stats, WhTable
from rules.warhammer.combat import actions
from rules.warhammer.hit_location import LOCATIONS

SURE = 12
"""With this many Magic Points a spell cannot fail."""


class Casting(NamedTuple):
    cost: int
    armour: int
    """What armour added to the cost."""
    had: int
    faces: list[int]
    worked: bool
    resistance: Check | None


def spell_named(content: Catalogue, text: str | None, cost: int | None) -> tuple[str, Spell]:
    """With a cost, any name will do. A target resists a spell that the data does not know."""
    if cost is not None:
        if name := names.exact(text or "", content.spells):
            return name, content.spells[name].but(cost=cost)
        return text or "A spell", Spell(cost=cost, resisted=True)
    if not text:
        raise RuleError("Name a spell, or give its cost in Magic Points.")
    name = names.find(text, content.spells, "spell", "For any other spell, give its cost too.")
    return name, content.spells[name]


def casting_roll(points: int, dice: Dice) -> tuple[list[int], bool]:
    """2D6 must not exceed the Magic Points held before paying."""
    faces = [] if points >= SURE else dice.rolls(2, 6)
    return faces, sum(faces) <= points


def casting_chance(points: int) -> Fraction:
    return outcomes(lambda dice: casting_roll(points, dice)[1]).get(True, Fraction(0))


def cast(table: WhTable, caster: Adventurer, spell: Spell, target: Adventurer | None, dice: Dice) -> Casting:
    """It takes the round, and the points go even if it fails. Each point of armour adds 2."""
    stats = Stats(table, caster)
    stats.require_skill("Cast Spells", "Casting")
    stats.require_fit("cast")
    armour = 2 * max(stats.cover(place).points for place in LOCATIONS)
    cost = spell.cost + armour
    if cost > caster.magic:
        why = f", {armour} of them for armour" if armour else ""
        raise RuleError(
            f"That spell costs {cost} Magic Points{why}, and {caster.name} has {caster.magic}. "
            "/wh rest and /wh meditate bring them back."
        )
    table.put(actions.use_attack(stats, whole_round=True).but(magic_spent=caster.magic_spent + cost))
    faces, worked = casting_roll(caster.magic, dice.held_by(stats.player))
    resistance = None
    if worked and spell.resisted and target and target.key != caster.key:
        resistance = Stats(table, target).check_of("WP").rolled(dice.held_by(table.player_of(target)))
    return Casting(cost, armour, caster.magic, faces, worked, resistance)


def meditate(table: WhTable, sheet: Adventurer, points: int | None, dice: Dice) -> tuple[int, int]:
    """Each point takes D6 minutes. Returns the points regained and the minutes."""
    stats = Stats(table, sheet)
    stats.require_skill("Meditation", "Regaining Magic Points without sleep")
    stats.require_able("meditate")
    if table.fight_of(sheet):
        raise RuleError(f"Meditation takes minutes, and {sheet.name} is in a fight. Wait for /init end.")
    spent = sheet.magic_points - sheet.magic
    if not spent:
        raise RuleError(f"{sheet.name} has no spent Magic Points to regain.")
    points = min(points or spent, spent)
    table.put(sheet.but(magic_spent=spent - points))
    return points, sum(dice.held_by(stats.player).rolls(points, 6))
