"""What magic costs whoever works it."""

from rules.common.state.model import Frozen
from rules.common.state.working import Term
from rules.shadowrun.catalogue.entries import Attribute
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.damage import Hit, Level, stage_damage
from rules.shadowrun.rolls.open_roll import OpenRoll
from rules.shadowrun.rolls.owed_roll import OwedRoll


class Drain(Frozen):
    level: Level
    stun: bool

    def left_by(self, magic: OpenRoll) -> Hit:
        """What remains after the drain test of whoever began `magic`."""
        who = magic.parties[0]
        return Hit(who, stage_damage(self.level, -magic.successes("drain", who)), self.stun)


def conjuring_drain(force: int, charisma: int) -> Drain:
    if force > charisma:
        return Drain(level=Level.DEADLY if force > 2 * charisma else Level.SERIOUS, stun=False)
    return Drain(level=Level.LIGHT if 2 * force < charisma else Level.MODERATE, stun=True)


def drain_test(stats: Stats, attribute: Attribute, tn: list[Term], most_pool_dice: int | None) -> OwedRoll:
    dice: list[Term] = [(stats.attribute(attribute), attribute)]
    return OwedRoll(stats, "drain", attribute, dice, tn, "Magic Pool", most_pool_dice, automatic=True)
