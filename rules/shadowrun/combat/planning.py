"""Declaring an attack: from the player's orders to a planned roll, and then to dice."""

from typing import NamedTuple

from rules.common.play.choice import Step
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.shadowrun.catalogue.entries import Weapon
from rules.shadowrun.character.actions import COMPLEX, SIMPLE, pool_left, require_pool, use_action
from rules.shadowrun.character.sheet import MAX_COUNT, Habit, Runner, SrTable
from rules.shadowrun.character.stats import Stats, Term
from rules.shadowrun.combat.attack import Attack, Counter
from rules.shadowrun.combat.declaration import (
    CALLED_SHOT,
    AttackDeclaration,
    chosen_weapon,
    damage_of,
    damage_to,
    further_targets,
    situations,
)
from rules.shadowrun.combat.ranged import Shot, aim_shot
from rules.shadowrun.combat.surprise import is_off_guard, require_beaten
from rules.shadowrun.harm.resistance import IncomingDamage
from rules.shadowrun.house_rules import ACTION_LIMITS
from rules.shadowrun.rolls import skills
from rules.shadowrun.rolls.roll import Roll, plan
from rules.shadowrun.rolls.success_test import start

MELEE_TN = 4
MOST_FRIENDS = 4
MOST_TARGETS = 20


class PlannedAttack(NamedTuple):
    """An attack that is ready to roll. Declaring one changes nothing, so the odds use it too."""

    attack: Attack
    roll: Roll
    shot: Shot | None
    habit: Habit


def _melee_blow(
    wielder: Stats, target: Stats, weapon: Weapon, called: bool = False, allergen: bool = False
) -> IncomingDamage:
    code = damage_to(target, wielder, weapon, called, allergen)
    return IncomingDamage(
        power=code.power,
        level=code.level,
        stun=code.stun,
        against="Impact",
        knockdown_tn=wielder.attribute("Strength"),
        veiled=wielder.runner.npc,
    )


def weapon_in_hand(stats: Stats) -> tuple[str, Weapon]:
    """What a defender fights back with: the melee weapon last used, or the best that needs no drawing."""
    weapons, last = stats.weapons, stats.runner.habit.weapon
    if last and last in weapons and not weapons[last].ranges:
        return last, weapons[last]

    def merit(entry: tuple[str, Weapon]) -> tuple[int, ...]:
        name, weapon = entry
        try:
            ability = skills.weapon_ability(stats, name, weapon, [(MELEE_TN, "")])
        except RuleError:
            return (-MAX_COUNT,)
        damage = damage_of(stats, weapon)
        return -ability.dots, ability.dice, weapon.reach, damage.level, damage.power

    to_hand = [(n, w) for n, w in weapons.items() if not w.ranges and (w.implant or last not in weapons)]
    return max(to_hand, key=merit)


def _close_in(
    stats: Stats, target: Stats, name: str, weapon: Weapon, orders: AttackDeclaration
) -> tuple[list[Term], IncomingDamage, Counter | None]:
    if orders.range or orders.mode or orders.rounds or orders.aim or orders.sweep:
        raise RuleError(f"{name} is a melee weapon, so it takes no range, mode, rounds or aim. Name a gun.")
    present = situations(stats.content, orders.situation, "melee")
    blow = _melee_blow(stats, target, weapon, orders.called_shot, any(s.allergen for _, s in present))
    friends = max(-MOST_FRIENDS, min(orders.friends, MOST_FRIENDS))
    tn = [(MELEE_TN, ""), (-friends, "numbers"), *(term for term, _ in present)]
    if target.down or is_off_guard(target.runner, stats.runner):
        return tn, blow, None
    other_name, other = weapon_in_hand(target)
    reach = weapon.reach + stats.bonus("Reach") - other.reach - target.bonus("Reach")
    theirs = [
        (MELEE_TN, ""),
        (friends, "numbers"),
        *((s.defender, term[1]) for term, s in present),
        (reach, "reach"),
    ]
    counter = Counter(name=other_name, weapon=other, tn=tuple(theirs), blow=_melee_blow(target, stats, other))
    return [*tn, (-reach, "reach")], blow, counter


def _pool_dice(stats: Stats, weapon: str, wanted: int | None, rating: int) -> int:
    if wanted is None:
        return min(stats.runner.habit.of(weapon).pool_dice, rating, pool_left(stats, "Combat Pool"))
    return require_pool(stats, "Combat Pool", wanted, rating, "the skill's rating")


def declare(stats: Stats, target: Stats, orders: AttackDeclaration) -> PlannedAttack:
    runner, other = stats.runner, target.runner
    stats.require_standing()
    if runner.key == other.key:
        raise RuleError(f"{runner.name} cannot attack themselves. Name another target, or use /sr damage.")
    if target.dead:
        raise RuleError(f"{other.name} is already dead. Name another target.")
    require_beaten(runner, other)
    name, weapon = chosen_weapon(stats, orders)
    shot, counter = None, None
    if weapon.ranges:
        shot = aim_shot(stats, target, name, weapon, orders)
        tn, blow = shot.tn, shot.blow
    else:
        tn, blow, counter = _close_in(stats, target, name, weapon, orders)
    manner = [shot.manner] if shot and shot.manner else []
    if is_off_guard(other, runner):
        blow, manner = blow.but(unseen=True), [*manner, "by surprise"]
    tn = [*tn, further_targets(stats, other.key), (CALLED_SHOT * orders.called_shot, "called shot")]
    tn += [(-orders.aim, "aim"), (orders.modifier, "modifier"), *stats.penalties]
    ability = skills.weapon_ability(stats, name, weapon, tn, orders.using)
    if orders.aim > ability.dice // 2:
        raise RuleError(f"Aiming helps by at most half the skill's rating, which is {ability.dice // 2}.")
    pool_dice = _pool_dice(stats, name, orders.pool_dice, ability.dice)
    dice = [(ability.dice, ability.source)]
    roll = plan(
        stats, "attack", name, dice, [*tn, ability.defaulting], "Combat Pool", pool_dice, orders.karma_dice
    )
    attack = Attack(
        parties=(runner.key, other.key),
        weapon=name,
        manner=" · ".join(manner),
        blow=blow,
        melee=shot is None,
        counter=counter,
    )
    return PlannedAttack(attack, roll, shot, _habit(runner.habit.of(name), shot, orders))


def _habit(last: Habit, shot: Shot | None, orders: AttackDeclaration) -> Habit:
    return Habit(
        weapon=last.weapon,
        range=shot.range[:20] if shot else None,
        mode=shot.mode if shot else None,
        rounds=orders.rounds or last.rounds,
        pool_dice=last.pool_dice if orders.pool_dice is None else orders.pool_dice,
    )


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
    table: SrTable, stats: Stats, target: Stats, orders: AttackDeclaration, dice: Dice
) -> Step[Attack]:
    declared, runner, aimed_at = declare(stats, target, orders), stats.runner, target.runner.key
    shot, name, weapons = declared.shot, declared.attack.weapon, runner.weapons
    spent = shot.spent if shot else 0
    if spent and name in weapons:
        weapons = {**weapons, name: weapons[name].but(fired=weapons[name].fired + spent)}
    if spent or declared.habit != runner.habit:
        table.put(runner.but(habit=declared.habit, weapons=weapons))
    use_action(
        table,
        runner.key,
        *_action(table, runner, shot, aimed_at),
        mode=shot.mode if shot else None,
        rounds=min(runner.phase.rounds + spent, MAX_COUNT),
        targets=tuple(dict.fromkeys((*runner.phase.targets, aimed_at)))[-MOST_TARGETS:],
    )
    return start(table, declared.attack, [declared.roll], dice)
