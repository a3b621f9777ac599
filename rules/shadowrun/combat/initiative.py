"""Combat Turns and phases."""

from collections.abc import Sequence

from rules.common.initiative import InitiativeRules, Score, Start
from rules.common.state.events import Event, event
from rules.common.state.fight import Fight
from rules.dice.source import Dice
from rules.shadowrun.character.actions import forget_habit, next_phase, refresh_phase
from rules.shadowrun.character.events import SrEvent
from rules.shadowrun.character.sheet import Runner, SrTable
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.combat import surprise
from rules.shadowrun.house_rules import DELAY
from rules.shadowrun.rolls import karma
from rules.shadowrun.rolls.open_roll import last_tests


def new_scene(table: SrTable, key: str) -> Runner:
    for last in last_tests(table, key):
        table.delete(last)
    runner = table.character(key)
    if not table.fight_of(runner):
        runner = forget_habit(table, runner)
    return karma.refresh(table, runner)


class Phases(InitiativeRules[Runner, SrTable]):
    round_word = "Turn"
    count_word = "Phase"
    carries_delay = True
    delay_rule = DELAY

    def score(self, table: SrTable, character: Runner, dice: Dice) -> Score:
        stats = Stats.of(table, character)
        reaction, wounds = stats.reaction, stats.wound_modifier
        ties = (reaction, stats.natural_reaction)
        if stats.down or reaction <= wounds:
            return Score(0, ties, event(character.key, SrEvent.NO_INITIATIVE, down=stats.down), acts=False)
        base, count = stats.initiative, stats.initiative_dice
        faces = tuple(dice.rolls(count, 6))
        how = event(
            character.key, SrEvent.ROLLS_INITIATIVE, base=base, wounds=wounds, dice=count, faces=faces
        )
        return Score(base - wounds + sum(faces), ties, how)

    def after(self, count: int) -> int | None:
        return next_phase(count)

    def join(self, table: SrTable, character: Runner) -> None:
        refresh_phase(table, forget_habit(table, character))

    def begin_turn(self, table: SrTable, character: Runner, dice: Dice) -> Start:
        if down := Stats.of(table, character).down:
            return Start(False, [event(character.key, SrEvent.CANNOT_ACT, down=down)])
        surprise.begin_action(table, character)
        return Start()

    def end_round(self, table: SrTable, fighters: Sequence[Runner], dice: Dice) -> Sequence[Event]:
        return ()

    def surprise(
        self, table: SrTable, fight: Fight, unaware: Sequence[Runner], dice: Dice
    ) -> tuple[Sequence[str], Sequence[Event]]:
        return surprise.roll_off(table, fight, {runner.key for runner in unaware}, dice)

    def leave(self, table: SrTable, character: Runner) -> Sequence[Event]:
        refresh_phase(table, forget_habit(table, character))
        return ()

    def end_fight(self, table: SrTable) -> Sequence[Event]:
        """The encounter is over for everyone who is not in another fight."""
        events = []
        for runner in table.characters:
            if table.fight_of(runner):
                continue
            rested = new_scene(table, runner.key)
            if rested.karma_left != runner.karma_left and not runner.npc:
                events.append(event(runner.key, SrEvent.KARMA_REFRESHED, pool=rested.karma_pool))
        return events
