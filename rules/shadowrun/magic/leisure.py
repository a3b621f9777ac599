"""What a span between scenes does: wounds mend, spirits leave and Karma Pools refill."""

from rules.common.play import roster
from rules.common.play.campaign import clock
from rules.common.state import DAY, Event, event
from rules.dice.source import Dice
from rules.shadowrun.character.events import SrEvent
from rules.shadowrun.character.sheet import SrTable
from rules.shadowrun.combat.initiative import Phases
from rules.shadowrun.harm import downtime


def _release_spirits(table: SrTable, minutes: int) -> list[Event]:
    """Nature spirits leave at dawn or dusk. A bound elemental waits until it is called."""
    if not clock.ticks(table, minutes, DAY // 2):
        return []
    leaving = [c for c in table.characters if c.master and c.force and c.archetype == "Nature Spirit"]
    roster.dismiss(table, *leaving)
    return [event(spirit.master, SrEvent.SPIRIT_LEAVES, spirit=spirit.name) for spirit in leaving]


def leisure(table: SrTable, minutes: int, dice: Dice) -> list[Event]:
    """The scene ends as it does with a fight."""
    departures = _release_spirits(table, minutes)
    return [*downtime.recuperate(table, minutes, dice), *departures, *Phases().end_fight(table)]
