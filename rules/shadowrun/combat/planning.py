"""Declaring an attack: from a declaration to a planned roll, and then to dice."""

from typing import NamedTuple

from rules.common.play.choice import Step
from rules.common.state.working import Term
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.shadowrun.catalogue.entries import Mode
from rules.shadowrun.character.actions import COMPLEX, SIMPLE, pool_left, require_pool, use_action
from rules.shadowrun.character.sheet import MAX_COUNT, Habit, Phase, SrTable
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.combat.attack import Attack
from rules.shadowrun.combat.declaration import CALLED_SHOT, AttackDeclaration, Attempt, further_targets
from rules.shadowrun.combat.melee import close_in
from rules.shadowrun.combat.ranged import aim_shot
from rules.shadowrun.combat.surprise import is_off_guard, require_beaten
from rules.shadowrun.house_rules import ACTION_LIMITS
from rules.shadowrun.rolls import skills
from rules.shadowrun.rolls.open_roll import start
from rules.shadowrun.rolls.roll import Roll, plan

MOST_TARGETS = 20


class PlannedAttack(NamedTuple):
    """An attack that is ready to roll. Declaring one changes nothing, so the odds use it too."""

    attack: Attack
    roll: Roll
    rounds_spent: int
    habit: Habit


def _roll(attempt: Attempt, tn: list[Term]) -> Roll:
    stats, declared, pool_dice = attempt.stats, attempt.declared, attempt.declared.pool_dice
    tn = [*tn, further_targets(stats, attempt.target.runner.key)]
    tn += [(CALLED_SHOT if declared.called_shot else 0, "called shot"), (-declared.aim, "aim")]
    tn += [(declared.modifier, "modifier"), *stats.penalties]
    skill = skills.weapon_ability(stats, attempt.name, attempt.weapon, tn, attempt.using)
    if declared.aim > skill.dice // 2:
        raise RuleError(f"Aiming helps by at most half the skill's rating, which is {skill.dice // 2}.")
    if pool_dice is None:
        pool_dice = min(attempt.last.pool_dice, skill.dice, pool_left(stats, "Combat Pool"))
    else:
        require_pool(stats, "Combat Pool", pool_dice, skill.dice, "the skill's rating")
    dice, tn = [skill.rating], [*tn, skill.defaulting]
    return plan(stats, "attack", attempt.name, dice, tn, declared.karma_dice, "Combat Pool", pool_dice)


def declare(stats: Stats, target: Stats, declared: AttackDeclaration) -> PlannedAttack:
    runner, other = stats.runner, target.runner
    stats.require_standing()
    if runner.key == other.key:
        raise RuleError(f"{runner.name} cannot attack themselves. Name another target, or use /sr damage.")
    if target.dead:
        raise RuleError(f"{other.name} is already dead. Name another target.")
    require_beaten(runner, other)
    attempt = Attempt(stats, target, declared)
    strike = aim_shot(attempt) if attempt.weapon.ranges else close_in(attempt)
    roll = _roll(attempt, strike.tn)
    attack = Attack(
        parties=(runner.key, other.key),
        rolls=(roll,),
        weapon=attempt.name,
        mode=strike.mode,
        rounds=strike.rounds,
        damage=strike.damage.but(unseen=True) if is_off_guard(other, runner) else strike.damage,
        melee=not attempt.weapon.ranges,
        counter=strike.counter,
    )
    habit = Habit(
        weapon=attempt.name,
        range=None if attack.melee else attempt.range,
        mode=strike.mode,
        rounds=declared.rounds or attempt.last.rounds,
        pool_dice=attempt.last.pool_dice if declared.pool_dice is None else declared.pool_dice,
    )
    return PlannedAttack(attack, roll, strike.spent, habit)


def _action(table: SrTable, phase: Phase, mode: Mode | None, target: str) -> tuple[int, str]:
    """Full auto and melee can each spread one Complex Action over several targets."""
    if mode in (None, "FA"):
        spreading = phase.targets and target not in phase.targets and phase.mode == mode
        return (0 if spreading else COMPLEX), "Full auto" if mode else "A melee attack"
    if mode == phase.mode == "SS" and table.uses(ACTION_LIMITS):
        raise RuleError("A single-shot (SS) weapon fires once a phase. Press Next first.")
    return SIMPLE, "Firing"


def attack(table: SrTable, stats: Stats, target: Stats, asked: AttackDeclaration, dice: Dice) -> Step[Attack]:
    made, _, spent, habit = declare(stats, target, asked)
    runner, aimed_at, name, weapons = stats.runner, target.runner.key, made.weapon, stats.runner.weapons
    if spent and name in weapons:
        weapons = {**weapons, name: weapons[name].but(fired=weapons[name].fired + spent)}
    if spent or habit != runner.habit:
        table.put(runner.but(habit=habit, weapons=weapons))
    cost, what = _action(table, runner.phase, made.mode, aimed_at)
    rounds = min(runner.phase.rounds + spent, MAX_COUNT)
    targets = tuple(dict.fromkeys((*runner.phase.targets, aimed_at)))[-MOST_TARGETS:]
    use_action(table, runner.key, cost, what, mode=made.mode, rounds=rounds, targets=targets)
    return start(table, made, dice)
