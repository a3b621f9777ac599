"""What attacks, spells and other harm have in common: someone stands against them, and wounds land."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar, Literal, NamedTuple, Self

from rules.common.play.choice import Option
from rules.common.state.game import PLAYERS_TYPE_FACES
from rules.common.state.model import Frozen
from rules.dice.source import Dice
from rules.shadowrun.catalogue.entries import Pool
from rules.shadowrun.character.actions import holds_action, require_pool, spend_pool
from rules.shadowrun.character.sheet import SrTable
from rules.shadowrun.character.stats import Stats, Term, stats_of
from rules.shadowrun.damage import Code, Level, stage_damage
from rules.shadowrun.harm import condition_monitor
from rules.shadowrun.rolls.odds import either
from rules.shadowrun.rolls.open_roll import OpenRoll
from rules.shadowrun.rolls.roll import Role, Roll, plan
from rules.text import counted

Against = Literal["Ballistic", "Impact", "flechette", "none"]
_OUT_OF_REACH = 10_000


class IncomingDamage(Frozen):
    """Damage on its way to someone."""

    power: int
    level: Level
    stun: bool = False
    against: Against = "Ballistic"
    knockdown_tn: int = 0
    veiled: bool = False
    """Its Power is one of an NPC's figures."""
    unseen: bool = False
    """Its target is taken by surprise, and gets no pool dice."""

    @property
    def code(self) -> Code:
        return Code(self.power, self.level, self.stun)


class Hit(NamedTuple):
    who: str
    level: Level
    stun: bool


class OwedRoll(NamedTuple):
    """A roll that someone must make against what is coming."""

    stats: Stats
    role: Role
    name: str
    dice: list[Term]
    tn: list[Term]
    pool: Pool | None = "Combat Pool"
    most: int | None = None
    """The most pool dice that it takes."""
    veiled: bool = False
    lent: tuple[str, int] | None = None
    """Spell defence: whose Magic Pool adds to the dice, and how many."""

    def usual_dice(self, left: int) -> int:
        return 0 if self.stats.down else left if self.most is None else min(left, self.most)

    def planned(self, pool_dice: int, karma_dice: int = 0) -> Roll:
        return plan(
            self.stats,
            self.role,
            self.name,
            self.dice,
            self.tn,
            self.pool,
            pool_dice,
            karma_dice,
            self.veiled,
        )


def resistance(stats: Stats, blow: IncomingDamage) -> OwedRoll:
    """Body against Power less armour. Wounds do not count."""
    ballistic, impact = stats.armour
    armour = {"Ballistic": ballistic, "Impact": impact, "flechette": max(ballistic, 2 * impact), "none": 0}
    dice = [(stats.attribute("Body"), "Body"), (max(0, stats.bonus("Damage resistance")), "dermal")]
    tn = [(blow.power, "Power"), (-armour[blow.against], "armour")]
    return OwedRoll(
        stats, "resistance", "Body", dice, tn, most=0 if blow.unseen else None, veiled=blow.veiled
    )


class Exchange(OpenRoll):
    """`parties` starts with whoever began it."""

    @abstractmethod
    def stand(self, table: SrTable) -> OwedRoll | None:
        """The next roll that is owed."""

    @abstractmethod
    def hits(self) -> list[Hit]:
        """The wounds as the rolls now stand. A resistance that is not yet rolled counts as no successes."""

    def dodging(self, roll: Roll) -> int | None:
        """The attack's successes, if this roll's pool dice could make it a clean miss."""
        return None

    def worth(self, table: SrTable, roll: Roll) -> int:
        return sum(-hit.level if hit.who == roll.who else hit.level for hit in self.hits())

    def _dodge_gap(self, roll: Roll) -> int | None:
        attack = self.dodging(roll)
        if (
            attack is None
            or attack >= roll.pool_dice
            or not any(h.level for h in self.hits() if h.who == roll.who)
        ):
            return None
        return attack + 1 - roll.pool_successes

    def other_hope(self, roll: Roll) -> int | None:
        return _OUT_OF_REACH if self._dodge_gap(roll) else None

    def reroll_chance(self, table: SrTable, roll: Roll, needed: int) -> Fraction:
        if gap := self._dodge_gap(roll):
            return either(needed, gap, roll.failures, roll.pool_dice - roll.pool_successes, roll.tn)
        return super().reroll_chance(table, roll, needed)

    def fells(self, table: SrTable, who: str) -> bool:
        stats = stats_of(table, who)
        return any(
            condition_monitor.fate(stats, hit.level, hit.stun) != stats.down
            for hit in self.hits()
            if hit.who == who
        )

    def _usual_dice(self, table: SrTable, stand: OwedRoll) -> int:
        return stand.usual_dice(self.pool_left(table, stand.stats, stand.pool)) if stand.pool else 0

    def risks_held_action(self, table: SrTable, stand: OwedRoll) -> bool:
        return holds_action(table, stand.stats.runner) and self._usual_dice(table, stand) > 0

    def _is_asked(self, table: SrTable, stand: OwedRoll) -> bool:
        runner = stand.stats.runner
        if runner.gm_plays or stand.role == "drain" or runner.key in (*self.hurried, *self.settled):
            return False
        return bool(self._usual_dice(table, stand)) or table.uses(PLAYERS_TYPE_FACES)

    def _make(self, table: SrTable, stand: OwedRoll, pool_dice: int, karma_dice: int, dice: Dice) -> Self:
        exchange = self
        if stand.lent:
            exchange = self.noting(*spend_pool(table, stand.lent[0], "Magic Pool", stand.lent[1]))
        return exchange.throw(table, stand.planned(pool_dice, karma_dice), dice)

    def proceed(self, table: SrTable, dice: Dice) -> Self:
        exchange = self
        while (stand := exchange.stand(table)) and not exchange._is_asked(table, stand):
            exchange = exchange._make(table, stand, exchange._usual_dice(table, stand), 0, dice)
        return exchange

    def decisions(self, table: SrTable) -> Sequence[Option]:
        if not (stand := self.stand(table)):
            return ()
        runner, usual = stand.stats.runner, self._usual_dice(table, stand)
        verb = "Fight back" if stand.role == "defence" else "Resist"
        cost = " · lose held action" if self.risks_held_action(table, stand) else ""
        labels = {"usual": f"{verb} · {_pool_dice(usual)}{cost}"}
        if runner.karma_left or not usual:
            labels["pause"] = f"{verb}, then Karma{cost}"
        if usual > 1:
            labels["half"] = f"Use {_pool_dice(usual // 2)}{cost}"
        if usual:
            labels["none"] = "Use no pool dice"
        if usual and stand.role == "defence":
            labels["full"] = f"Full defence{cost}"
        seat = self.parties.index(runner.key)
        return [
            Option(f"{id}.{seat}", label, runner.key, usual=id == "usual") for id, label in labels.items()
        ]

    def decide(self, table: SrTable, verb: str, who: str, numbers: Sequence[int], dice: Dice) -> Self:
        """`pick` carries a count of pool dice and one of Karma dice."""
        stand = self.stand(table)
        assert stand is not None
        usual = self._usual_dice(table, stand)
        pool_dice, karma_dice = {"usual": usual, "pause": usual, "half": usual // 2}.get(verb, 0), 0
        if verb == "pick":
            pool_dice, karma_dice = min(numbers[0], usual), numbers[1]
        hurried = (*self.hurried, who) if verb == "usual" else self.hurried
        return self.but(hurried=hurried)._make(table, stand, pool_dice, karma_dice, dice)

    def pick(self, table: SrTable, stand: OwedRoll, pool_dice: int | None, karma_dice: int) -> Option:
        """The answer to `stand` with dice of the player's own choosing."""
        key = stand.stats.runner.key
        if pool_dice is None:
            pool_dice = self._usual_dice(table, stand)
        elif stand.pool:
            left = self.pool_left(table, stand.stats, stand.pool)
            require_pool(stand.stats, stand.pool, pool_dice, stand.most, "its rating", left)
        return Option(f"pick.{self.parties.index(key)}.{pool_dice}.{karma_dice}", "Defend", key)

    def land(self, table: SrTable, dice: Dice) -> Self:
        hits = [hit for hit in self.hits() if hit.level]
        return self.noting(
            *(n for h in hits for n in condition_monitor.take_damage(table, h.who, h.level.boxes, h.stun))
        )


def _pool_dice(count: int) -> str:
    return counted(count, "pool die", "pool dice") if count else "no pool dice"


class DamageResistance(Exchange):
    """A damage code from a fall, a blast or anything else that makes no attack roll."""

    kind: ClassVar[str] = "sr.injury"

    blow: IncomingDamage

    def stand(self, table: SrTable) -> OwedRoll | None:
        return None if self.rolls else resistance(stats_of(table, self.parties[0]), self.blow)

    def hits(self) -> list[Hit]:
        who = self.parties[0]
        return [Hit(who, stage_damage(self.blow.level, -self.successes("resistance", who)), self.blow.stun)]

    def summary(self, table: SrTable) -> str:
        return f"{table.character(self.parties[0]).name} resists damage"
