"""The card of an attack. It grows as the exchange goes on."""

from cogs.common.cards.card import Card, Line, Tone, veil
from cogs.common.cards.events import event_lines
from cogs.common.framework import open_choices
from cogs.warhammer.shared import WhScene, check_lines, tell
from rules.markup import bold, small
from rules.text import counted
from rules.warhammer.character.sheet import Adventurer
from rules.warhammer.combat import damage
from rules.warhammer.combat.attack import Attack
from rules.warhammer.harm.criticals import Harm
from rules.warhammer.hit_location import reverse
from rules.warhammer.profile import d100
from rules.warhammer.rolls.d100 import signed

_WAYS = {"dodge": "Dodge", "parry": "Parry", "shield": "Shield parry"}


def harm_verdict(sheet: Adventurer, harm: Harm) -> str:
    """The Wounds that a blow costs an NPC would give away its Toughness and armour."""
    if harm.critical:
        return f"{'Fatal critical' if harm.fatal else 'Critical'}: {harm.critical}"
    if not harm.lost:
        return "no damage"
    return "wounded" if sheet.npc else counted(harm.lost, "Wound")


def _verdict(blow: Attack, defender: Adventurer) -> str:
    if blow.location is None:
        return "Miss"
    if blow.dodged:
        return "Dodged"
    if blow.outcome:
        return blow.outcome
    if blow.harm is None:
        return "Hit" if blow.strike.intent in ("grapple", "disarm") else f"Hit on the {blow.location}"
    if blow.harm.critical:
        return harm_verdict(defender, blow.harm)
    if blow.parried and not blow.wounds:
        return "Parried"
    return f"Hit on the {blow.location}: {harm_verdict(defender, blow.harm)}"


def _hit_lines(blow: Attack, attacker: Adventurer) -> list[Line]:
    strike = blow.strike
    if strike.helpless:
        return ["A helpless target is hit without a roll."]
    lines = check_lines(strike.check, attacker.npc)
    if blow.location and strike.intent == "wound" and not strike.aim:
        roll = strike.check.roll
        lines.append(f"{d100(roll)} reversed is {d100(reverse(roll))}: {damage.location_hit(strike, roll)}")
    if strike.fleeing or strike.unseen:
        lines.append(small("A free blow at a fleeing foe" if strike.fleeing else "Not seen coming"))
    return lines


def _damage_lines(blow: Attack, attacker: Adventurer, defender: Adventurer) -> list[Line]:
    strike, guard, lines = blow.strike, blow.guard, list[Line]()
    if confirm := blow.confirm:
        # An NPC's damage dice are veiled, since with the total they would give away its Strength.
        second = f"A 6 earns a test: {bold(d100(confirm.roll))} · {confirm.needs()}"
        lines.append(veil(attacker, second))
    dice, total = " + ".join(map(str, blow.dice)), f"Damage {bold(blow.total)}"
    lines.append(veil(attacker, f"{total} = rolled {dice}{signed(strike.force)}", total))
    if guard:
        armour = damage.stopped(strike, guard, blow.total)
        working = f"{blow.total} − {guard.toughness} T − {armour} armour"
        working = f"({working}) × 2 helpless" if strike.helpless else working
        working += f" − {blow.parried} parried" if blow.parried else ""
        lost = (
            f"{blow.wounds} stunning, at 5% each"
            if strike.intent == "stun"
            else counted(blow.wounds, "Wound")
        )
        lines.append(veil(defender, f"{bold(lost)} {'=' if blow.wounds else 'from'} {working}"))
    return lines


@open_choices.draws(Attack)
def blow_card(scene: WhScene, blow: Attack) -> Card:
    table = scene.table
    attacker, defender = map(table.character, blow.parties)
    intent = "" if blow.strike.intent == "wound" else f" · to {blow.strike.intent}"
    card = Card(
        _verdict(blow, defender),
        _hit_lines(blow, attacker),
        f"{blow.summary(table)} · {blow.strike.weapon}{intent}",
    )
    if blow.way and blow.defence:
        lead = f"{_WAYS[blow.way]} {'passes' if blow.defence.passed else 'fails'}:"
        card.lines += check_lines(blow.defence, defender.npc, lead)
    if blow.dice:
        card.lines += _damage_lines(blow, attacker, defender)
    card.lines += event_lines(table, blow.notes)
    if blow.stage == "defence" and defender.life == "alive":
        dodge = " A dodge avoids it." if defender.has("Dodge Blow") else ""
        card.lines.append(small(f"Choose before damage is rolled. A parry takes D6 off it.{dodge}"))
    if blow.location is None or blow.dodged:
        return card
    if blow.harm and blow.harm.lost:
        card.tone = Tone.GOOD if defender.gm_plays else Tone.BAD
    return tell(scene, card, defender.key, blow.harm.notes if blow.harm else ())
