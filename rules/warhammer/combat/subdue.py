"""Hits that deal no Wounds: stunning, disarming and grappling. Each returns a verdict and what happened."""

from rules.common.state.events import Event, Note
from rules.dice.source import Dice
from rules.warhammer.catalogue.conditions import ActiveCondition
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.combat.declaration import Strike
from rules.warhammer.harm import afflictions
from rules.warhammer.profile import d100
from rules.warhammer.rolls.d100 import Check, check_of

KNOCKED_OUT = ActiveCondition(name="Knocked out", until="hours", left=1, state="unconscious")


def stun(
    table: WhTable, attacker: Adventurer, defender: Adventurer, damage: int, dice: Dice
) -> tuple[str, list[Event]]:
    """Five per cent for each Wound that the blow would have dealt."""
    # It is a chance and not a test, so an equal roll counts under any house rule.
    check = Check(terms=(("Stun", 5 * damage),), equal_passes=True)
    check = check.plus(("Strike to Stun", 20 * attacker.has("Strike to Stun"))).rolled(dice)
    notes = [Note(defender.key, f"Stun roll {d100(check.roll)}", f"({check.needs()})")]
    if not check.passed:
        return "Hit, but not stunned", notes
    afflictions.add(table, defender.key, KNOCKED_OUT)
    return "Knocked out", [*notes, Note(defender.key, KNOCKED_OUT.describe())]


def disarm(
    table: WhTable, attacker: Adventurer, defender: Adventurer, strike: Strike, dice: Dice
) -> tuple[str, list[Event]]:
    """It takes a second hit straight after the first."""
    check = strike.check.but(thrown=0).rolled(dice.held_by(attacker.owner))
    notes = [Note(attacker.key, f"Second hit {'lands' if check.passed else 'misses'}", check.brief())]
    if not check.passed:
        return "Not disarmed", notes
    return "Disarmed", [
        *notes,
        Note(defender.key, afflictions.drop(table, defender) or "There was nothing to drop."),
    ]


def grapple(
    table: WhTable, attacker: Adventurer, defender: Adventurer, strike: Strike, dice: Dice
) -> tuple[str, list[Event]]:
    """A Dex test slips it. The held then test S each turn, at -5 for each point that they are weaker."""
    check = check_of(table, defender, "Dex").rolled(dice.held_by(defender.owner))
    if check.passed and not strike.helpless:
        return "Slipped free", [Note(defender.key, f"{defender.name} twists away.", check.brief())]
    held = ActiveCondition(name="Held", until="fight", state="prone", each_round="S")
    if not strike.missile:
        weaker = max(0, min(40, attacker.rating("S") - defender.rating("S")))
        held = held.but(partner=attacker.key, modifier=-5 * weaker)
        afflictions.add(
            table,
            attacker.key,
            ActiveCondition(name="Grappling", until="fight", state="holding", partner=defender.key),
        )
    afflictions.add(table, defender.key, held)
    notes = [
        Note(defender.key, f"{defender.name} is caught.", check.brief()),
        Note(defender.key, held.describe()),
    ]
    if not strike.missile:
        notes.append(Note(attacker.key, f"{attacker.name} counts as prone too, and lets go by attacking."))
    return "Held", notes
