"""What days of rest give back."""

from collections.abc import Sequence

from rules.common.play import effects
from rules.common.state.clock import DAY
from rules.common.state.events import Event, event
from rules.dice.source import Dice
from rules.warhammer.character.events import WhEvent
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.character.stats import Stats
from rules.warhammer.combat.healing import FIND_A_SURGEON, awaiting, dangers, is_heavily_wounded
from rules.warhammer.rolls.d100 import check_of


def cannot_rest(stats: Stats) -> str | None:
    """Why the character cannot rest, and what would let them."""
    if stats.sheet.life == "dead":
        return "they are dead."
    if stats.sheet.life == "awaiting Fate":
        return "their life hangs on a Fate Point. Settle that with /fate spend."
    if stats.table.fight_of(stats.sheet):
        return "they are in a fight. Rest comes after /init end."
    if urgent := dangers(stats):
        return (
            f"they would not last the night ({urgent[0].name.lower()}). Someone with Heal Wounds "
            "or Surgery must use /wh heal. /fate spend or a GM's /wh heal cure:True also saves them."
        )
    return f"the wound needs surgery. {FIND_A_SURGEON}" if awaiting(stats, "surgery") else None


def days_pass(table: WhTable, sheet: Adventurer, days: int) -> list[Event]:
    """A Wound a day, and all Magic Points and Luck."""
    if not days or cannot_rest(Stats(table, sheet)):
        return []
    sheet = table.put(sheet.but(magic_spent=0, luck_used=0))
    if is_heavily_wounded(sheet):
        return [event(sheet.key, WhEvent.TOO_HURT_TO_MEND)]
    sheet = sheet.healed(days)
    if sheet.care == "stable" and not is_heavily_wounded(sheet.but(care="untreated")):
        sheet = sheet.but(care="untreated")  # now lightly wounded, and due that one treatment
    table.put(sheet)
    return []


def _nurse(nurse: Stats, patient: Stats, days: int, dice: Dice) -> list[Event]:
    """Int +20: T Wounds a day on a pass and half T on a failure, of which one is the day's own."""
    nursing, toughness = check_of(nurse, "Int").plus((20, "nursing")), patient.rating("T")
    sheet, events = patient.sheet, []
    for day in range(days):
        if sheet.wounds_lost > day and not is_heavily_wounded(sheet):
            check = nursing.rolled(dice.held_by(nurse.player))
            sheet = sheet.healed(max(1, toughness if check.passed else toughness // 2) - 1)
            events.append(event(nurse.key, WhEvent.NURSED, day=day + 1, **check.figures))
    nurse.table.put(sheet)
    return events


def rest(
    table: WhTable, sheets: Sequence[Adventurer], days: int, nurse: Stats | None, dice: Dice
) -> dict[str, list[Event]]:
    """What befalls each of some who are all able to rest, by key."""
    events = {s.key: _nurse(nurse, Stats(table, s), days, dice) if nurse else [] for s in sheets}
    for passing in effects.pass_time(table, [table.character(key) for key in events], days * DAY, dice):
        events[passing.about].append(passing)
    return events
