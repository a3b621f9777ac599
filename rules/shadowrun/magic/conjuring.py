"""Summoning spirits, and their services."""

from typing import ClassVar, Self

from rules.common import names
from rules.common.play import naming
from rules.common.play.choice import Step
from rules.common.state.events import Note
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.shadowrun.character.actions import COMPLEX, use_action
from rules.shadowrun.character.sheet import Runner, Spirit, SrTable
from rules.shadowrun.character.stats import Stats, stats_of
from rules.shadowrun.damage import Level
from rules.shadowrun.harm.resistance import Hit, OwedRoll
from rules.shadowrun.magic.sorcery import Draining, require_magician
from rules.shadowrun.rolls import skills
from rules.shadowrun.rolls.roll import Roll, plan
from rules.shadowrun.rolls.success_test import Asked, start
from rules.text import clean, counted

MATERIALS = 1000
"""Nuyen for each point of an elemental's Force."""


def conjuring_drain(force: int, charisma: int) -> tuple[Level, bool]:
    """The level, and whether it is Stun."""
    if force > charisma:
        return (Level.DEADLY if force > 2 * charisma else Level.SERIOUS), False
    return (Level.LIGHT if 2 * force < charisma else Level.MODERATE), True


def _no_room(stats: Stats) -> str:
    runner = stats.runner
    if runner.talent == "shaman" and runner.spirits:
        return "A shaman has one nature spirit at a time. Dismiss the other with /sr release."
    if len(runner.spirits) >= stats.attribute("Charisma"):
        return "A mage binds no more elementals than their Charisma. Dismiss one with /sr release."
    return ""


class Summoning(Draining):
    kind: ClassVar[str] = "sr.summon"

    spirit: str
    remark: str

    def stand(self, table: SrTable) -> OwedRoll | None:
        if self.roll_of("drain", self.parties[0]):
            return None
        stats = stats_of(table, self.parties[0])
        dice = [(stats.attribute("Charisma"), "Charisma")]
        return OwedRoll(stats, "drain", "Charisma", dice, [(self.force, "Force")], pool=None)

    def hits(self) -> list[Hit]:
        return [self.drain]

    def worth(self, table: SrTable, roll: Roll) -> int:
        return -self.drain.level if roll.role == "drain" else roll.successes

    def land(self, table: SrTable, dice: Dice) -> Self:
        landed, services = super().land(table, dice), self.rolls[0].successes
        stats = stats_of(table, self.parties[0])
        runner = stats.runner
        if not services:
            return landed
        if why := "Its summoner is down." if stats.down else _no_room(stats):
            return landed.noting(Note(runner.key, f"{self.spirit} slips away. {why}"))
        taken = {names.fold(name) for name in runner.spirits}
        name = (
            naming.numbered(self.spirit, taken, 1, 2)[0] if names.fold(self.spirit) in taken else self.spirit
        )
        table.put(
            runner.checked(spirits={**runner.spirits, name: Spirit(force=self.force, services=services)})
        )
        return landed.noting(Note(runner.key, f"{name} serves {runner.name}. Use /sr service to spend one."))

    def summary(self, table: SrTable) -> str:
        return f"{table.character(self.parties[0]).name} summons a spirit"


def summon(table: SrTable, stats: Stats, spirit: str | None, asked: Asked, dice: Dice) -> Step[Summoning]:
    """`asked.tn` is the spirit's Force. The Magic Pool never helps."""
    require_magician(stats, "summon")
    runner, force = stats.runner, asked.tn
    if rule := _no_room(stats):
        raise RuleError(rule)
    if runner.talent == "shaman":
        kind, remark = "Nature Spirit", "It leaves at dawn or dusk."
        use_action(table, runner.key, COMPLEX, "Summoning")
    else:
        kind, remark = "Elemental", _perform_rite(table, runner, force)
    tn = [(force, "Force"), (asked.modifier, "modifier"), *stats.penalties]
    ability = skills.ability(stats, f"Conjuring ({kind})", tn)
    handful = [(ability.dice, ability.source), (asked.extra_dice, "extra")]
    roll = plan(
        stats, "casting", "Conjuring", handful, [*tn, ability.defaulting], karma_dice=asked.karma_dice
    )
    level, stun = conjuring_drain(force, stats.attribute("Charisma"))
    name = clean(spirit or "")[:40].strip() or kind
    summoning = Summoning(
        parties=(runner.key,), spirit=name, remark=remark, force=force, drain_level=level, drain_stun=stun
    )
    return start(table, summoning, [roll], dice)


def _perform_rite(table: SrTable, runner: Runner, force: int) -> str:
    hours, price = counted(force, "hour"), 0 if runner.npc else MATERIALS * force
    if table.fight_of(runner):
        raise RuleError(f"An elemental's rite takes {hours}, so it cannot be done in a fight.")
    if price > runner.nuyen:
        raise RuleError(
            f"The rite costs {price:,}¥, and {runner.name} has {runner.nuyen:,}¥. Try a lower Force."
        )
    table.put(runner.but(nuyen=runner.nuyen - price))
    return f"The rite takes {hours} and {MATERIALS * force:,}¥."


def use_service(table: SrTable, runner: Runner, text: str | None) -> tuple[str, int]:
    """The spirit's name and the services that it still owes. With none left it departs."""
    if not runner.spirits:
        raise RuleError(f"No spirit serves {runner.name}. Call one with /sr summon.")
    if text is None and len(runner.spirits) > 1:
        raise RuleError(f"Say which spirit: {', '.join(runner.spirits)}.")
    name = names.find(text, runner.spirits, "spirit") if text else next(iter(runner.spirits))
    left = max(0, runner.spirits[name].services - 1)
    spirits = {**runner.spirits, name: runner.spirits[name].but(services=left)}
    table.put(runner.but(spirits={n: spirit for n, spirit in spirits.items() if spirit.services}))
    return name, left
