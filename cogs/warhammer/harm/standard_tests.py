"""/wh test, /wh opposed and /wh luck."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from discord.app_commands import Range

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, Tone
from cogs.common.framework import open_choices
from cogs.common.framework.command import command
from cogs.warhammer.shared import LUCK_LABEL, LUCK_RUN_OUT, WH, WhScene, check_lines, table_if_any, tell
from rules.common.play.choice import Option
from rules.errors import RuleError
from rules.markup import small
from rules.warhammer.catalogue.conditions import Modifier
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.character.stats import Stats
from rules.warhammer.harm import standard_tests
from rules.warhammer.harm.standard_tests import Attempt, CostlyTest, OpenTest, UseBonus
from rules.warhammer.profile import stat_named
from rules.warhammer.rolls import luck
from rules.warhammer.rolls.d100 import flat
from rules.warhammer.rolls.luck import RollMove
from rules.warhammer.system import WARHAMMER

STAT_HELP = "A number, a characteristic such as WS, or a standard test such as Fear"
MODIFIER_HELP = "Added to the value, such as 10 or -20"
SKILL_HELP = "Skills being used, with commas: each must be on the sheet, and adds any bonus"
AGAINST_HELP = "What the other side tests: a number, or a test of the target's"


def testable(scene: AnyScene, typed: Mapping[str, Any]) -> Collection[str]:
    return standard_tests.testable(scene.of(WARHAMMER).table.content)


def own_skills(scene: WhScene, typed: Mapping[str, Any]) -> Collection[str]:
    return scene.who(typed.get("who")).skills


def plain(scene: AnyScene, value: int, modifier: int = 0) -> Attempt:
    return Attempt(
        name=f"Test against {value}", check=flat(table_if_any(scene), "", value).plus((modifier, "modifier"))
    )


def prepare(
    scene: AnyScene,
    stat: str,
    modifier: int,
    who: str | None,
    skill: str | None = None,
    target: str | None = None,
) -> tuple[Attempt, list[Adventurer]]:
    """The test, and the characters in it, the tester first. A plain number needs none."""
    stat, extra = standard_tests.with_modifier(stat)
    value, modifier = standard_tests.number_in(stat), modifier + extra
    if value is not None and not (who or skill):
        return plain(scene, value, modifier), []
    game = scene.of(WARHAMMER)
    sheet = game.who(who)
    if value is not None:
        sheet.require_alive()
        stats = Stats(game.table, sheet)
        for used in standard_tests.skills_in(stats, skill or ""):
            stats.require_awake(f"use {used}")
        return plain(scene, value, modifier).but(name="Test", veiled=sheet.npc), [sheet]
    other: Adventurer | int | None = None
    if target and (other := standard_tests.number_in(target)) is None:
        other = game.target(target)
    ready = standard_tests.attempt(game.table, sheet, stat, modifier, skill or "", other)
    return ready, [sheet, other] if isinstance(other, Adventurer) else [sheet]


def opposition(
    scene: AnyScene, against: str, target: str | None, callers: list[Adventurer]
) -> tuple[Attempt, Adventurer | None]:
    """The other side's test, to which the caller is the other party."""
    against, modifier = standard_tests.with_modifier(against)
    other = (
        scene.of(WARHAMMER).target(target) if target and standard_tests.number_in(target) is None else None
    )
    if (value := standard_tests.number_in(against)) is not None:
        return plain(scene, value, modifier), other
    if other is None:
        raise RuleError(f"Say whose {against[:40]} with target, or give against a number.")
    if other.npc and not scene.controls(other) and not stat_named(against):
        # Whether another kind of test is refused would tell what skills the NPC has.
        raise RuleError("An NPC's side of the test is a characteristic, such as WP, or a number.")
    return standard_tests.attempt(
        scene.table, other, against, modifier, other=callers[0] if callers else None
    ), other


def _offer_lines(ready: Attempt, sheet: Adventurer) -> list[str]:
    bonuses = ", ".join(f"{skill} {by:+}" for by, skill in ready.offers)
    return [small(f"Not counted, unless the scene suits: {bonuses}")] if bonuses and not sheet.npc else []


def _result_card(ready: Attempt, about: str) -> Card:
    passed = ready.check.passed
    lines = check_lines(ready.check, ready.veiled)
    return Card("Success" if passed else "Failure", lines, about, Tone.GOOD if passed else Tone.BAD)


def _summary(table: WhTable, open_test: OpenTest) -> str:
    return f"{table.character(open_test.parties[0]).name} tests {open_test.attempt.name}"


def _label(table: WhTable, open_test: OpenTest, option: Option) -> str:
    if isinstance(option.move, UseBonus):
        by, skill = option.move.bonus
        return f"{skill} fits · {by:+}"
    return LUCK_LABEL if option.move is RollMove.USE_LUCK else "Accept the failure"


@open_choices.draws(CostlyTest, _summary, _label)
@open_choices.draws(OpenTest, _summary, _label)
def attempt_card(scene: WhScene, open_test: OpenTest) -> Card:
    sheet = scene.table.character(open_test.parties[0])
    card = _result_card(open_test.attempt, f"{sheet.name} · {open_test.attempt.name}")
    card.lines += _offer_lines(open_test.attempt, sheet)
    return tell(scene, card, sheet.key, open_test.notes, standing=False)


@command(
    WH,
    "Roll d100 against a number, a characteristic or a standard test.",
    rolls=True,
    complete={"stat": testable, "skill": own_skills},
    stat=STAT_HELP,
    modifier=MODIFIER_HELP,
    skill=SKILL_HELP,
    target="The other party to a Bribe, Hide or Listen test; or a number, such as a lock's rating",
)
def test(
    scene: AnyScene,
    stat: str,
    modifier: Modifier = 0,
    who: str | None = None,
    skill: str | None = None,
    target: str | None = None,
) -> Card:
    ready, sheets = prepare(scene, stat, modifier, who, skill, target)
    if not sheets:
        return _result_card(ready.but(check=ready.check.rolled(scene.dice)), ready.name)
    return open_choices.card_of(
        scene, standard_tests.roll(scene.table, sheets[0], ready, scene.dice, sheets[1:])
    )


@command(
    WH,
    "Both sides test. A pass beats a failure, and two passes go to the caller.",
    rolls=True,
    complete={"stat": testable, "against": testable, "skill": own_skills},
    stat=STAT_HELP,
    against=AGAINST_HELP,
    modifier=MODIFIER_HELP,
    skill=SKILL_HELP,
)
def opposed(
    scene: AnyScene,
    stat: str,
    against: str,
    target: str | None = None,
    modifier: Modifier = 0,
    who: str | None = None,
    skill: str | None = None,
) -> Card:
    mine, sheets = prepare(scene, stat, modifier, who, skill, target)
    theirs, other = opposition(scene, against, target, sheets)
    first = mine.check.rolled(scene.dice)
    second = theirs.check.rolled(scene.dice.held_by(scene.table.player_of(other)) if other else scene.dice)
    caller, foe = sheets[0].name if sheets else "The caller", other.name if other else "The opposition"
    won = standard_tests.contest(first.passed, second.passed)
    card = Card("Both fail" if won is None else f"{caller if won else foe} wins", about="Opposed test")
    card.tone = Tone.GOOD if won else Tone.BAD
    for name, check, veiled in ((caller, first, mine.veiled), (foe, second, theirs.veiled)):
        card.lines += check_lines(check, veiled, f"{name} {'passes' if check.passed else 'fails'}:")
    if sheets:
        card.lines += _offer_lines(mine, sheets[0])
    if first.passed and second.passed:
        card.lines.append(small("A tie goes to the aggressor."))
    return card


@command(
    WH,
    "Use Luck on a roll that has no Luck button.",
    called="luck",
    roll="What the die showed",
    shift="10 either way on a d100, or 1 on a D6",
)
def use_luck(
    scene: WhScene,
    roll: Range[int, 1, 100],
    shift: Literal["-10", "+10", "-1", "+1"] = "-10",
    who: str | None = None,
) -> Card:
    sheet, sides = scene.who(who), 100 if shift.endswith("10") else 6
    sheet.require_alive()
    stats = Stats(scene.table, sheet)
    stats.require_skill("Luck", "Shifting a roll")
    if roll > sides:
        raise RuleError(f"A D6 cannot show {roll}. A d100 shifts by 10.")
    if not luck.may_try(stats):
        raise RuleError(f"{LUCK_RUN_OUT} It comes back with /wh rest.")
    about = f"{sheet.name} · Luck"
    if not luck.spend(scene.table, sheet, scene.dice):
        return Card(f"{roll} stands", [LUCK_RUN_OUT], about, Tone.BAD)
    return Card(f"{roll} becomes {luck.shifted(roll, int(shift), sides)}", about=about, tone=Tone.GOOD)
