from collections import Counter
from fractions import Fraction

import icepool
import pytest

from rules.dice.odds import outcomes
from rules.dice.source import Dice
from rules.shadowrun.combat import planning
from rules.shadowrun.combat.declaration import AttackDeclaration
from rules.shadowrun.combat.odds import attack_chances, shot_chances
from rules.shadowrun.damage import Hit, Level
from rules.shadowrun.rolls import odds
from rules.shadowrun.rolls.roll import plain
from rules.shadowrun.rolls.success_test import LastRoll, success_test
from tests.rules.shadowrun.bench import Bench, faces


def test_known_values():
    assert odds.at_least(1, 8, 9) == Fraction(26269505, 43046721)
    wins, _, neither = odds.opposed_chances(8, 4, 6, 5)
    assert wins + neither == Fraction(170597, 186624)


def _successes(count, tn):
    return count @ icepool.d6.explode(depth=tn // 6 + 1).map(lambda total: int(total >= tn))


@pytest.mark.parametrize(("count", "tn"), [(1, 1), (3, 2), (6, 6), (6, 7), (9, 12), (4, 20), (100, 5)])
def test_a_pool_agrees_with_icepool(count, tn):
    die = _successes(count, tn)
    assert [odds.at_least(n, count, tn) for n in range(count + 1)] == [
        die.probability(">=", n) for n in range(count + 1)
    ]


def icepool_shot(*rolls):
    """The wound levels of a Moderate weapon, from the successes of the attack, Body and the pool."""

    def wound(attack, body, pool):
        net = attack - body - pool
        steps = net // 2 if net > 0 else -(-net // 2)
        return -1 if attack == 0 or pool > attack else min(4, max(0, 2 + steps))

    die = icepool.map(wound, *rolls)
    return {n: die.probability(n) for n in range(5)}


def test_a_shot_agrees_with_icepool():
    expected = icepool_shot(_successes(11, 5), _successes(6, 4), _successes(5, 4))
    assert shot_chances(Level.MODERATE, (11, 5), (6, 4), 5) == expected


def test_an_opposed_test_agrees_with_playing_every_outcome():
    def play(dice):
        test = LastRoll(
            parties=("",), rolls=(plain(2, [(8, "")]).thrown(dice), plain(2, [(5, "")]).thrown(dice))
        )
        return [test.winner is roll for roll in (*test.rolls, None)].index(True)

    played = outcomes(play)
    assert odds.opposed_chances(2, 8, 2, 5) == (played[0], played[1], played[2])


def _over_halves(rule):
    """Every outcome of a rule whose target numbers are all 4, where a die is as good as a coin."""
    return outcomes(lambda coins: rule(Dice(lambda sides: 3 * coins.roll(2) - 2)))


def _pair(weapon, karma=0, **target):
    bench = Bench()
    small = {"body": 2, "strength": 2, "quickness": 1, "intelligence": 1, "willpower": 2}
    me = bench.add(weapon, karma_pool=karma, skills={"Firearms": 3, "Armed Combat": 2}, **small)
    them = bench.add("Sword", "Plate 5/0", **{"npc": True, "skills": {"Armed Combat": 1}, **small, **target})
    return bench, bench.stats(me), bench.stats(them)


@pytest.mark.parametrize(
    ("weapon", "target"),
    [
        ("Ares Predator", {}),
        ("Ares Predator", {"threat": 3}),
        ("Sword", {}),
        ("Sword", {"npc": False}),
        ("Sword", {"stun": 10}),
    ],
)
def test_an_attack_agrees_with_playing_every_outcome(weapon, target):
    orders = AttackDeclaration(pool_dice=1)

    def play(dice):
        bench, me, them = _pair(weapon, **target)
        done = bench.play_out(planning.attack(bench.table, me, them, orders, dice), dice)
        assert {roll.tn for roll in done.rolls} == {4}
        return next(iter(done.hits()), None)

    played = _over_halves(play)
    _, me, them = _pair(weapon, **target)
    chances = attack_chances(planning.declare(me, them, orders), me, them)
    assert {**chances, None: 1 - sum(chances.values())} == played


def test_a_reroll_button_shows_the_chance_of_winning_a_lost_opposed_test():
    bench = Bench()
    key = bench.add(karma_pool=1)
    rolls = [plain(3, [(4, "")]).but(who=key), plain(2, [(4, "")])]
    assert success_test(bench.table, rolls, faces("1 2 3  4 4")).options[0].chance == Fraction(1, 2)


@pytest.mark.parametrize("resisted", ["1 2  1 4", "4 2  1 2", "1 2  1 2"])
def test_a_defenders_reroll_shows_the_real_chance_of_a_lesser_wound(resisted):
    def paused():
        bench, me, them = _pair("Ares Predator", npc=False, karma_pool=1)
        step = planning.attack(bench.table, me, them, AttackDeclaration(), faces("4 1 1"))
        return bench, bench.press(step, "Resist, then Karma", faces(resisted))

    def play(dice):
        bench, step = paused()
        return sum(hit.level for hit in bench.press(step, "Reroll", dice).choice.hits()) < Level.MODERATE

    assert paused()[1].options[1].chance == _over_halves(play)[True]


def test_a_hundred_dice_a_side_add_up():
    bench = Bench()
    huge = {"body": 100, "quickness": 70, "intelligence": 70, "willpower": 60, "skills": {"Firearms": 100}}
    me, them = (bench.stats(bench.add("Ares Predator", **huge)) for _ in range(2))
    chances = Counter(attack_chances(planning.declare(me, them, AttackDeclaration()), me, them))
    assert 0 < 1 - chances.total() < Fraction(1, 1000)
    assert chances.most_common(1)[0][0] == Hit(them.runner.key, Level.DEADLY, False)


@pytest.mark.parametrize(
    ("mine", "theirs"), [((7, 9), (5, 3)), ((3, 1), (4, 4)), ((4, 4), (3, 1)), ((2, 1), (2, 1))]
)
def test_margins_agree_with_icepool(mine, theirs):
    die = icepool.map(lambda a, b: a - b if a or b else 99, _successes(*mine), _successes(*theirs))
    leads, total = odds.margins(mine, theirs)
    found = {lead: Fraction(ways, total) for lead, ways in leads.items() if ways}
    assert found == {lead: die.probability(lead) for lead in die.outcomes() if lead != 99}
