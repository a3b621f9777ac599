"""Declaring an attack: from a declaration to a planned roll, and then to dice."""

from typing import NamedTuple

from rules.common.play.choice import Step
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.shadowrun.character.actions import COMPLEX, SIMPLE, pool_left, require_pool, use_action
from rules.shadowrun.character.sheet import MAX_COUNT, Habit, Runner, SrTable
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.combat.attack import Attack
from rules.shadowrun.combat.declaration import (
    CALLED_SHOT,
    AttackDeclaration,
    further_targets,
    resolve,
)
from rules.shadowrun.combat.melee import close_in
from rules.shadowrun.combat.ranged import Shot, aim_shot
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
    shot: Shot | None
    habit: Habit


def _pool_dice(stats: Stats, weapon: str, wanted: int | None, rating: int) -> int:
    if wanted is None:
        return min(stats.runner.habit.of(weapon).pool_dice, rating, pool_left(stats, "Combat Pool"))
    return require_pool(stats, "Combat Pool", wanted, rating, "the skill's rating")


def declare(stats: Stats, target: Stats, declared: AttackDeclaration) -> PlannedAttack:
    runner, other = stats.runner, target.runner
    stats.require_standing()
    if runner.key == other.key:
        raise RuleError(f"{runner.name} cannot attack themselves. Name another target, or use /sr damage.")
    if target.dead:
        raise RuleError(f"{other.name} is already dead. Name another target.")
    require_beaten(runner, other)
    arms = resolve(stats, declared)
    name, weapon = arms.name, arms.weapon
    shot, counter = None, None
    if weapon.ranges:
        shot = aim_shot(stats, target, arms, declared)
        tn, damage = shot.tn, shot.damage
    else:
        tn, damage, counter = close_in(stats, target, arms, declared)
    if is_off_guard(other, runner):
        damage = damage.but(unseen=True)
    tn = [*tn, further_targets(stats, other.key), (CALLED_SHOT if declared.called_shot else 0, "called shot")]
    tn += [(-declared.aim, "aim"), (declared.modifier, "modifier"), *stats.penalties]
    ability = skills.weapon_ability(stats, name, weapon, tn, arms.using)
    if declared.aim > ability.dice // 2:
        raise RuleError(f"Aiming helps by at most half the skill's rating, which is {ability.dice // 2}.")
    pool_dice = _pool_dice(stats, name, declared.pool_dice, ability.dice)
    dice = [(ability.dice, ability.source)]
    roll = plan(
        stats, "attack", name, dice, [*tn, ability.defaulting], "Combat Pool", pool_dice, declared.karma_dice
    )
    attack = Attack(
        parties=(runner.key, other.key),
        rolls=(roll,),
        weapon=name,
        mode=shot.mode if shot else None,
        rounds=shot.rounds if shot else 0,
        damage=damage,
        melee=shot is None,
        counter=counter,
    )
    last = runner.habit.of(name)
    habit = Habit(
        weapon=name,
        range=arms.range if shot else None,
        mode=attack.mode,
        rounds=declared.rounds or last.rounds,
        pool_dice=last.pool_dice if declared.pool_dice is None else declared.pool_dice,
    )
    return PlannedAttack(attack, roll, shot, habit)


def _action(table: SrTable, runner: Runner, shot: Shot | None, target: str) -> tuple[int, str]:
    """Full auto and melee can each spread one Complex Action over several targets."""
    phase = runner.phase
    spreading = bool(phase.targets) and target not in phase.targets
    if shot is None:
        return (0 if spreading and phase.mode is None else COMPLEX), "A melee attack"
    if shot.mode == "FA":
        return (0 if spreading and phase.mode == "FA" else COMPLEX), "Full auto"
    if shot.mode == phase.mode == "SS" and table.uses(ACTION_LIMITS):
        raise RuleError("A single-shot (SS) weapon fires once a phase. Press Next first.")
    return SIMPLE, "Firing"


def attack(
    table: SrTable, stats: Stats, target: Stats, declared: AttackDeclaration, dice: Dice
) -> Step[Attack]:
    planned, runner, aimed_at = declare(stats, target, declared), stats.runner, target.runner.key
    shot, name, weapons = planned.shot, planned.attack.weapon, runner.weapons
    spent = shot.spent if shot else 0
    if spent and name in weapons:
        weapons = {**weapons, name: weapons[name].but(fired=weapons[name].fired + spent)}
    if spent or planned.habit != runner.habit:
        table.put(runner.but(habit=planned.habit, weapons=weapons))
    use_action(
        table,
        runner.key,
        *_action(table, runner, shot, aimed_at),
        mode=shot.mode if shot else None,
        rounds=min(runner.phase.rounds + spent, MAX_COUNT),
        targets=tuple(dict.fromkeys((*runner.phase.targets, aimed_at)))[-MOST_TARGETS:],
    )
    return start(table, planned.attack, dice)
