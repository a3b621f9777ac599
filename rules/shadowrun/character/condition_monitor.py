"""The condition monitor: marking damage, and what it does to a character."""

from rules.common.state.events import Event, event
from rules.shadowrun.character import sustaining
from rules.shadowrun.character.events import SrEvent
from rules.shadowrun.character.sheet import MAX_COUNT, Runner, SrTable
from rules.shadowrun.character.stats import Stats, stats_of
from rules.shadowrun.damage import TRACK, Level

MINUTES_A_BOX_BLED = 10


def wounded(runner: Runner, boxes: int, stun: bool) -> Runner:
    """Stun past the end of its track becomes Physical, box for box."""
    if stun:
        marked = min(boxes, TRACK - runner.stun)
        runner, boxes = runner.but(stun=runner.stun + marked), boxes - marked
    if not boxes:
        return runner
    return runner.but(physical=min(runner.physical + boxes, MAX_COUNT), treated=None, stabilized=False)


def state_after(stats: Stats, level: Level, stun: bool) -> str:
    """The state that this wound would leave them in: `dead`, `unconscious`, or nothing if standing."""
    return stats.with_sheet(wounded(stats.runner, level.boxes, stun)).down


def condition(stats: Stats, what: SrEvent = SrEvent.CONDITION) -> Event:
    runner, modifier = stats.runner, stats.wound_modifier
    return event(
        runner.key, what, down=stats.down, physical=runner.physical, stun=runner.stun, modifier=modifier
    )


def take_damage(table: SrTable, key: str, boxes: int, stun: bool) -> list[Event]:
    before = table.character(key)
    runner = table.put(wounded(before, boxes, stun))
    stats = Stats.of(table, runner)
    events = [condition(stats), *sustaining.release_if_down(table, stats)]
    if stats.down == "dying" and not runner.npc:
        events.append(event(key, SrEvent.BLEEDS, spare=TRACK + runner.body - runner.physical))
    if before.physical < TRACK <= runner.physical and not (stats.dead or runner.npc):
        events.append(event(key, SrEvent.RISKS_LASTING_HARM))
    return events


def bleed(table: SrTable, runner: Runner, minutes: int) -> list[Event]:
    """What time does to someone in overflow whom nobody has stabilized."""
    boxes = minutes // MINUTES_A_BOX_BLED if Stats.of(table, runner).down == "dying" else 0
    return take_damage(table, runner.key, boxes, stun=False) if boxes else []


def mend(table: SrTable, key: str, boxes: int, stun: bool = False) -> Event:
    runner = table.character(key)
    if stun:
        table.put(runner.but(stun=max(0, runner.stun - boxes)))
    else:
        physical = max(0, runner.physical - boxes)
        stabilized = runner.stabilized and physical >= TRACK
        table.put(
            runner.but(physical=physical, stabilized=stabilized, treated=runner.treated if physical else None)
        )
    return condition(stats_of(table, key))
