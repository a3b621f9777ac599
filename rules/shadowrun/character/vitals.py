"""A runner's condition monitor, for a session's recap."""

from rules.common.state.vitals import Vitals
from rules.shadowrun.character.sheet import Runner, SrTable
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.damage import TRACK


def vitals(table: SrTable, runner: Runner) -> Vitals:
    down = Stats.of(table, runner).down if runner.physical > TRACK else ""
    return Vitals(runner.physical + runner.stun, down == "dying", down == "dead")
