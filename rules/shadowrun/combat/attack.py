"""An attack from its first roll to the wound: a shot, or a melee that either side can win."""

from collections.abc import Sequence
from typing import ClassVar, Self

from rules.common.state.events import Event, Note
from rules.common.state.model import Frozen
from rules.dice.source import Dice
from rules.shadowrun.catalogue.entries import Weapon
from rules.shadowrun.character.sheet import SrTable
from rules.shadowrun.character.stats import Stats, Term, stats_of
from rules.shadowrun.damage import Level, clean_miss, melee_level, ranged_level
from rules.shadowrun.harm.resistance import Exchange, Hit, IncomingDamage, OwedRoll, resistance
from rules.shadowrun.house_rules import KNOCKDOWN
from rules.shadowrun.rolls import skills
from rules.shadowrun.rolls.roll import Roll, aggressor_wins, plan


class Counter(Frozen):
    """The defender's side of a melee."""

    name: str
    weapon: Weapon
    tn: tuple[Term, ...]
    blow: IncomingDamage

    def stand(self, stats: Stats) -> OwedRoll:
        tn = [*self.tn, *stats.penalties]
        ability = skills.weapon_ability(stats, self.name, self.weapon, tn)
        dice = [(ability.dice, ability.source)]
        return OwedRoll(stats, "defence", self.name, dice, [*tn, ability.defaulting], most=ability.dice)


class Attack(Exchange):
    """`parties` is the attacker and the target, and the first roll is the attack."""

    kind: ClassVar[str] = "sr.attack"

    weapon: str
    manner: str = ""
    """`burst of 3 · by surprise`."""
    blow: IncomingDamage
    melee: bool = False
    counter: Counter | None = None
    """None for a shot, and for a target who is in no state to fight back."""
    full_defence: bool = False

    @property
    def margin(self) -> int:
        """The attacker's successes less those of a melee's defender."""
        return self.rolls[0].successes - self.successes("defence", self.parties[1])

    @property
    def struck(self) -> tuple[str, IncomingDamage] | None:
        """Who has to resist what. None is a miss."""
        attacker, target = self.parties
        defence = self.successes("defence", target)
        if aggressor_wins(self.rolls[0].successes, defence):
            return target, self.blow
        return (attacker, self.counter.blow) if defence and self.counter else None

    @property
    def awaits_defence(self) -> bool:
        return self.counter is not None and self.roll_of("defence", self.parties[1]) is None

    def stand(self, table: SrTable) -> OwedRoll | None:
        if self.counter and self.awaits_defence:
            return self.counter.stand(stats_of(table, self.parties[1]))
        struck = self.struck
        if struck and not self.roll_of("resistance", struck[0]):
            return resistance(stats_of(table, struck[0]), struck[1])
        return None

    def dodging(self, roll: Roll) -> int | None:
        may_dodge = roll.role == "resistance" and roll.who == self.parties[1]
        return self.rolls[0].successes if may_dodge and (self.full_defence or not self.melee) else None

    @property
    def dodged(self) -> bool:
        roll = self.roll_of("resistance", self.parties[1])
        attack = roll and roll.pool_dice and self.dodging(roll)
        return bool(roll and attack and clean_miss(attack, roll.pool_successes))

    def hits(self) -> list[Hit]:
        struck = self.struck
        if not struck or (self.dodged and struck[0] == self.parties[1]):
            return []
        who, blow = struck
        stage = melee_level if self.melee else ranged_level
        return [Hit(who, stage(blow.level, abs(self.margin), self.successes("resistance", who)), blow.stun)]

    def worth(self, table: SrTable, roll: Roll) -> int:
        """Until the target has rolled, every success counts. After that, only the wound does."""
        if self.awaits_defence or not (self.melee or self.roll_of("resistance", self.parties[1])):
            return roll.successes
        return super().worth(table, roll)

    def decide(self, table: SrTable, verb: str, who: str, numbers: Sequence[int], dice: Dice) -> Self:
        if verb == "full":  # every pool die is kept for the resistance test
            return self.but(full_defence=True, hurried=(*self.hurried, who)).decide(
                table, "none", who, (), dice
            )
        return super().decide(table, verb, who, numbers, dice)

    def land(self, table: SrTable, dice: Dice) -> Self:
        landed, struck = super().land(table, dice), self.struck
        for hit in self.hits():
            stats = stats_of(table, hit.who)
            if struck and hit.level and not stats.down and table.uses(KNOCKDOWN):
                landed = landed.noting(knockdown(stats, hit.level, struck[1], dice))
        return landed

    def summary(self, table: SrTable) -> str:
        attacker, target = (table.character(key).name for key in self.parties)
        return f"{attacker} {'attacks' if self.melee else 'shoots at'} {target}"


def knockdown(stats: Stats, level: Level, blow: IncomingDamage, dice: Dice) -> Event:
    """More Body successes than the wound's level stays put; fewer staggers; none falls."""
    runner = stats.runner
    roll = plan(stats, "test", "Body", [(stats.attribute("Body"), "Body")], [(blow.knockdown_tn, "force")])
    roll = roll.thrown(dice.held_by(runner.owner))
    result = (
        "stays standing"
        if roll.successes > level
        else "staggers back 1 m"
        if roll.successes
        else "falls prone"
    )
    working = "" if blow.veiled else f"(Body {' '.join(map(str, roll.totals))} at TN {roll.tn})"
    return Note(runner.key, f"{runner.name} {result}.", working)
