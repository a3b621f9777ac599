"""The condition monitor: marking damage, and what it does to a character."""

from rules.common.state.events import Event, Note
from rules.common.system import Health
from rules.shadowrun.character.effects import drop_all
from rules.shadowrun.character.sheet import MAX_COUNT, Runner, SrTable
from rules.shadowrun.character.stats import Stats, stats_of
from rules.shadowrun.damage import TRACK, Level, level_of

_WORDS = ("unhurt", "lightly hurt", "hurt", "badly hurt")


def wounded(runner: Runner, boxes: int, stun: bool) -> Runner:
    """Stun past the end of its track becomes Physical, box for box."""
    if stun:
        marked = min(boxes, TRACK - runner.stun)
        runner, boxes = runner.but(stun=runner.stun + marked), boxes - marked
    if not boxes:
        return runner
    return runner.but(physical=min(runner.physical + boxes, MAX_COUNT), treated=None, stabilized=False)


def fate(stats: Stats, level: Level, stun: bool) -> str:
    """The state that this wound would leave them in: `dead`, `unconscious`, or nothing if standing."""
    return Stats(stats.content, wounded(stats.runner, level.boxes, stun)).down


def tracks(runner: Runner) -> str:
    overflow = f" + {runner.physical - TRACK} overflow" if runner.physical > TRACK else ""
    return f"Physical {min(runner.physical, TRACK)}/{TRACK}{overflow} · Stun {runner.stun}/{TRACK}"


def health(stats: Stats) -> Health:
    runner, down = stats.runner, stats.down
    word = down or _WORDS[level_of(max(runner.physical, runner.stun))]
    shown = [f"Physical {runner.physical}/{TRACK}"] + [f"Stun {runner.stun}/{TRACK}"] * bool(runner.stun)
    return Health(word, " · ".join(shown + [down] * bool(down)))


def condition(table: SrTable, key: str) -> Event:
    stats = stats_of(table, key)
    modifier = "" if stats.down else f" · +{stats.wound_modifier} TN" * bool(stats.wound_modifier)
    return Note(key, f"{stats.runner.name} is {health(stats).word}.", f"\n{tracks(stats.runner)}{modifier}")


def take_damage(table: SrTable, key: str, boxes: int, stun: bool) -> list[Event]:
    before = table.character(key)
    runner = table.put(wounded(before, boxes, stun))
    stats, notes = stats_of(table, key), [condition(table, key)]
    if stats.down:
        notes += drop_all(table, key)
    if stats.down == "dying" and not runner.npc:
        spare = TRACK + runner.body - runner.physical
        notes.append(Note(key, f"Bleeds a box every 10 minutes until stabilized, with {spare} to spare."))
    if before.physical < TRACK <= runner.physical and not (stats.dead or runner.npc):
        notes.append(Note(key, "If they live, roll /sr heal method:lasting harm."))
    return notes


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
    return condition(table, key)
