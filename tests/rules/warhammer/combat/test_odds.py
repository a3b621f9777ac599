from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import d6, d100

from rules.dice.odds import outcomes
from rules.dice.source import Dice
from rules.warhammer.character.d100 import flat
from rules.warhammer.combat import attack, declaration, odds
from rules.warhammer.combat.declaration import AttackDeclaration
from rules.warhammer.house_rules import EQUAL_PASSES
from rules.warhammer.magic import casting
from tests.rules.warhammer.bench import Bench


def by_outcome(table, ann, orc, said):
    found, _ = odds.attack(declaration.plan(table.stats(ann), orc, said), table.stats(orc))
    named = {"miss": found.miss, "dodged": found.dodged, "critical": found.critical, "death": found.death}
    chances = {name: chance for name, chance in (named | found.wounds).items() if chance}
    assert sum(chances.values()) == 1
    return chances


def test_an_opposed_test():
    chances = odds.opposed(flat(None, "", 51), flat(None, "", 21))
    assert chances == {True: Fraction(1, 2), False: Fraction(1, 10), None: Fraction(2, 5)}


def test_casting():
    assert [casting.casting_chance(points) for points in (1, 7, 12)] == [0, Fraction(21, 36), 1]


def duel(rules, wounds):
    table = Bench(*rules)
    ann = table.add("Ann", "Sword", S=4)
    orc = table.add("Orc", "Sword", "Helmet", "Leather Jerkin", npc=True, W=wounds, defence="always parry")
    return table, ann, orc


def icepool_blow(needed, wounds):
    """A sword against a helmet and a leather jerkin, with a parry, written out from the rules alone."""
    first = d6.map(lambda face: (d100 <= needed).if_else(6 + d6.explode(depth=8), 6) if face == 6 else face)
    parry = (d100 <= needed).if_else(d6, 0)

    def part(roll):
        number = int(f"{roll % 100:02}"[::-1]) or 100
        return (
            "miss" if roll > needed else "head" if number <= 15 else "body" if 56 <= number <= 80 else "limb"
        )

    def result(where, rolled, parried):
        if where == "miss":
            return "miss"
        through = rolled + 4 - 3
        lost = max(0, max(0, through - (where == "head" or (where == "body" and through <= 3))) - parried)
        if lost <= wounds:
            return str(lost)
        tenths = ([2, 4, 5, 6, 8, 9] if where == "limb" else [2, 4, 6, 7, 8, 10])[min(6, lost - wounds) - 1]
        return icepool.Die({"death": tenths, "critical": 10 - tenths})

    die = icepool.map(result, d100.map(part), first, parry)
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


@pytest.mark.parametrize(("rules", "needed"), [((), 39), ((EQUAL_PASSES,), 40)])
@pytest.mark.parametrize("wounds", [0, 4, 19])
def test_against_icepool(rules, needed, wounds):
    found = by_outcome(*duel(rules, wounds), AttackDeclaration())
    assert {str(name): chance for name, chance in found.items()} == icepool_blow(needed, wounds)


class Classes(Dice):
    """Every face of every die, with two savings: runs of d100 faces that no rule tells apart are played
    once, and a fourth six is rolled as a five, by when the critical is at its worst anyway."""

    def __init__(self, source, runs):
        super().__init__(None)
        self.source, self.runs, self.weight, self.sixes = source, list(runs), Fraction(1), 0

    def roll(self, sides):
        if sides == 100:
            tops = self.runs.pop(0) if len(self.runs) > 1 else self.runs[0]
            index = self.source.roll(len(tops)) - 1
            self.weight *= Fraction((tops[index] - [0, *tops][index]) * len(tops), 100)
            return tops[index]
        face = self.source.roll(sides)
        self.sixes += face == 6
        return 5 if face == 6 and self.sixes > 3 else face


@pytest.mark.parametrize(
    ("said", "values", "hit_rolls"),
    [
        ({}, {"skills": ("Dodge Blow",), "I": 31}, [[*range(1, 11), 100], [30, 100]]),
        ({"weapon": "Unarmed", "helpless": True, "aim": "left arm"}, {}, []),
        ({"weapon": "Bow", "range": "long"}, {}, [[*range(1, 11), 100]]),
    ],
)
def test_against_the_engine_over_every_outcome(said, values, hit_rolls, monkeypatch):
    monkeypatch.setattr(
        "rules.warhammer.harm.afflictions.afflict", lambda *args: []
    )  # its dice change no outcome

    def setting():
        table = Bench()
        orc = table.add("Orc", "Helmet", "Leather Jack", npc=True, W=3, **values)
        return table, table.add("Ann", "Sword", "Bow", WS=11, BS=21), orc

    def play(source):
        dice = Classes(source, [*hit_rolls, [9, *range(10, 101, 10)]])
        table, ann, orc = setting()
        done = attack.make_attack(table.stats(ann), orc, AttackDeclaration(**said), dice).choice
        if done.harm is None:
            return "dodged" if done.dodged else "miss", dice.weight
        return (
            "death" if done.harm.fatal else "critical" if done.harm.critical else done.harm.lost,
            dice.weight,
        )

    played = Counter()
    for (outcome, weight), chance in outcomes(play).items():
        played[outcome] += weight * chance
    assert by_outcome(*setting(), AttackDeclaration(**said)) == played
