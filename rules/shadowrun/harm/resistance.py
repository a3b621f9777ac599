"""Damage on its way to someone, and the Body test against it."""

from typing import Any, ClassVar, Literal, Self

from rules.common.state import Frozen
from rules.shadowrun.character.sheet import SrTable
from rules.shadowrun.character.stats import Stats, stats_of
from rules.shadowrun.damage import Code, Hit, Level, stage_damage
from rules.shadowrun.rolls.open_roll import OpenRoll
from rules.shadowrun.rolls.roll import OwedRoll, Roll

Against = Literal["Ballistic", "Impact", "flechette", "none"]


class IncomingDamage(Frozen):
    power: int
    level: Level
    stun: bool = False
    against: Against = "Ballistic"
    knockdown_tn: int = 0
    veiled: bool = False
    """Its Power is one of an NPC's figures."""
    unseen: bool = False
    """Its target is taken by surprise, and gets no pool dice."""

    @classmethod
    def of(cls, code: Code, **details: Any) -> Self:
        return cls(power=code.power, level=code.level, stun=code.stun, **details)

    @property
    def code(self) -> Code:
        return Code(self.power, self.level, self.stun)


def resistance(stats: Stats, damage: IncomingDamage) -> OwedRoll:
    """Body against Power less armour. Wounds do not count."""
    ballistic, impact = stats.armour
    armour = {"Ballistic": ballistic, "Impact": impact, "flechette": max(ballistic, 2 * impact), "none": 0}
    dice = [(stats.attribute("Body"), "Body"), (max(0, stats.bonus("Damage resistance")), "dermal")]
    tn = [(damage.power, "Power"), (-armour[damage.against], "armour")]
    most = 0 if damage.unseen else None
    return OwedRoll(stats, "resistance", "Body", dice, tn, most=most, veiled=damage.veiled)


class DamageResistance(OpenRoll):
    """A damage code from a fall, a blast or anything else that makes no attack roll."""

    kind: ClassVar[str] = "sr.injury"

    rolls: tuple[Roll, ...] = ()
    damage: IncomingDamage

    def owed_roll(self, table: SrTable) -> OwedRoll | None:
        return None if self.rolls else resistance(stats_of(table, self.parties[0]), self.damage)

    def hits(self) -> list[Hit]:
        who, damage = self.parties[0], self.damage
        return [Hit(who, stage_damage(damage.level, -self.successes("resistance", who)), damage.stun)]

    def worth(self, table: SrTable, roll: Roll) -> int:
        return -self.hits()[0].level
