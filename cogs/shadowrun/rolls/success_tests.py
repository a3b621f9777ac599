"""/sr test, for one or for a group, and /sr opposed."""

from functools import partial

from discord.app_commands import Range

from bot.engine import AnyScene
from cogs.common.cards import Card, Tone, veil
from cogs.common.commands.campaign import checks
from cogs.common.commands.campaign.check_card import TESTERS, Plan, ResultLines, Tester
from cogs.common.framework import LongText, autocomplete, card_of
from cogs.shadowrun import shared
from cogs.shadowrun.rolls.roll_card import draws_roll, finish, roll_lines, roller, verdict
from cogs.shadowrun.shared import SrScene, pool_line, sr_command
from rules import RuleError, bold, counted, small
from rules.shadowrun.catalogue.entries import Rating
from rules.shadowrun.character.actions import ready
from rules.shadowrun.character.sheet import Runner
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.rolls.roll import Roll
from rules.shadowrun.rolls.skills import testable
from rules.shadowrun.rolls.success_test import (
    Asked,
    LastRoll,
    SrCheck,
    number_of_dice,
    plan_test,
    success_test,
    time_taken,
)
from rules.shadowrun.system import SHADOWRUN


def tester(scene: AnyScene, pool: str, who: str | None) -> Stats | None:
    """Whose roll it is. A plain number is nobody's when the caller has no runner here."""
    if who is None and number_of_dice(pool):
        runner = scene.default() if scene.plays(SHADOWRUN) else None
        if runner is None or runner.sheetless:
            return None
    return shared.acting(scene.of(SHADOWRUN), who)


def opponent(scene: AnyScene, against: str, target: str | None) -> Stats | None:
    if target:
        return shared.aimed_at(scene.of(SHADOWRUN), target)
    if not number_of_dice(against):
        raise RuleError("To roll against a skill or attribute, say whose with target. Or give a number.")
    return None


def _single_card(scene: AnyScene, test: LastRoll) -> Card:
    (roll,) = test.rolls
    runner = roller(scene, roll)
    dice = "" if runner and runner.npc else counted(roll.count, "die", "dice")
    about = " · ".join(filter(None, [runner.name if runner else "", roll.name or dice]))
    card = Card(verdict(roll), roll_lines(scene, roll), about, Tone.GOOD if roll.successes else Tone.BAD)
    if test.base_time and roll.successes:
        card.lines.append(f"Time taken: {time_taken(test.base_time, roll.successes)} of {test.base_time}")
    return card


def _opposed_card(scene: AnyScene, test: LastRoll) -> Card:
    mine, theirs = test.rolls
    first, second = roller(scene, mine), roller(scene, theirs)
    sides = [first.name if first else "Aggressor", second.name if second else "Opponent"]
    margin = abs(mine.successes - theirs.successes)
    title = "Nobody wins: no successes"
    if test.winner:
        title = f"{sides[0 if test.winner is mine else 1]} wins {f'by {margin}' if margin else 'the tie'}"
    card = Card(title, about="Opposed test", tone=Tone.GOOD if test.winner is mine else Tone.BAD)
    for side, roll in zip(sides, test.rolls, strict=True):
        card.lines += roll_lines(scene, roll, f"{side}, {roll.name}" if roll.name else side)
    if test.winner and not margin:
        card.lines.append("Margin 0: a tie goes to the aggressor.")
    return card


@draws_roll(
    LastRoll, lambda it: "{first}'s {it.rolls[0].name} test" if it.rolls[0].name else "{first}'s test"
)
def last_roll_card(scene: AnyScene, test: LastRoll) -> Card:
    card = _single_card(scene, test) if len(test.rolls) == 1 else _opposed_card(scene, test)
    return finish(scene, card, test) if test.parties else card


def _play(scene: AnyScene, rolls: list[Roll], base_time: int = 0) -> Card:
    if any(roll.who for roll in rolls):
        return card_of(scene, success_test(scene.table, rolls, scene.dice, base_time))
    thrown = tuple(roll.thrown(scene.dice) for roll in rolls)
    return last_roll_card(scene, LastRoll.model_construct(parties=(), rolls=thrown, base_time=base_time))


def _plan(scene: SrScene, runner: Runner, asked: Asked, base_time: int = 0) -> Plan:
    roll = plan_test(ready(scene.table, runner), asked)
    if roll.karma_dice > runner.karma_left:
        raise RuleError(f"{runner.name} has too little Karma for those dice ({pool_line(runner)}).")
    return Plan(
        roll.name or "Test", lambda key: success_test(scene.table, [roll], scene.dice, base_time, key)
    )


def _plan_asked(scene: SrScene, check: SrCheck, runner: Runner) -> Plan:
    return _plan(scene, runner, Asked(check.test, check.tn or 4, check.modifier))


def _result_lines(scene: SrScene, check: SrCheck, runner: Runner) -> ResultLines:
    roll = check.results[runner.key]
    line = f"{runner.name} · {bold(verdict(roll))}"
    if check.base_time and roll.successes:
        line += f" · time {time_taken(check.base_time, roll.successes)}"
    figures = f"{line} · TN {roll.tn}"
    working = [*roll_lines(scene, roll, runner.name), "" if runner.npc else small(pool_line(runner))]
    return ResultLines(bool(roll.successes), veil(runner, figures, line), working)


TESTERS[SHADOWRUN.name] = Tester(SrCheck, testable, _plan_asked, _result_lines)


@sr_command(
    "Roll a success test, for one character or several.",
    complete={**shared.SOURCES, "who": autocomplete.several_of_mine},
    who="A character, a group, names with commas or party; by default yours",
    called="test",
    order="pool tn who modifier karma_dice pool_dice extra_dice using resisting base_time",
    rolls=True,
    pool="A number of dice, a skill or an attribute",
    pool_dice="Dice from the Combat, Hacking or Control Pool, whichever fits the skill",
    extra_dice="Dice added or taken away for any other reason",
    resisting="It resists or avoids damage, so wounds do not count",
    base_time="For a timed task: the time that the successes divide",
)
def single(
    scene: AnyScene, asked: Asked, who: LongText | None = None, base_time: Range[int, 0, 100_000] = 0
) -> Card:
    return run_test(scene, asked, who, base_time)


def run_test(scene: AnyScene, asked: Asked, who: str | None, base_time: int = 0) -> Card:
    runners = checks.named(scene.of(SHADOWRUN), who) if who else []
    if len(runners) > 1:
        plan = partial(_plan, scene, asked=asked, base_time=base_time)
        return checks.roll_together(scene, SrCheck(base_time=base_time), runners, plan)
    stats = tester(scene, asked.pool, runners[0].name if runners else None)
    return _play(scene, [plan_test(stats, asked)], base_time)


@sr_command(
    "Roll both sides of an opposed test. Ties go to you.",
    rolls=True,
    order="pool against tn against_tn target who karma_dice",
    pool="Your side: a number of dice, a skill or an attribute",
    against="The other side: a number of dice, or the target's skill or attribute",
    tn="Your target number; 4 if left out",
    target="Whose sheet the other side rolls from",
)
def opposed(
    scene: AnyScene,
    asked: Asked,
    against: str,
    against_tn: Rating = 4,
    target: str | None = None,
    who: str | None = None,
) -> Card:
    mine = plan_test(tester(scene, asked.pool, who), asked)
    theirs = plan_test(opponent(scene, against, target), Asked(against, against_tn))
    if mine.who and mine.who == theirs.who:
        raise RuleError("A character cannot oppose themselves. Name another target.")
    return _play(scene, [mine, theirs])
