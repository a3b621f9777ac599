"""First aid, rest, natural healing and the lasting harm of a Deadly wound."""

from math import ceil
from typing import Any, ClassVar, Literal, Self, cast

from rules.common.play.choice import Step
from rules.common.state.events import Event, Note
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.shadowrun.catalogue.entries import Care
from rules.shadowrun.character.actions import COMPLEX, use_action
from rules.shadowrun.character.sheet import Runner, SrTable
from rules.shadowrun.character.stats import Stats, Term, stats_of
from rules.shadowrun.damage import Level, level_of, shift
from rules.shadowrun.harm import condition_monitor
from rules.shadowrun.rolls import skills
from rules.shadowrun.rolls.open_roll import OpenRoll
from rules.shadowrun.rolls.roll import Roll, plan
from rules.shadowrun.rolls.success_test import start, time_taken
from rules.text import counted

Method = Literal["first aid", "rest", "recovery", "lasting harm"]
MINUTES_A_BOX_BLED = 10
_HOUR = 60
_LASTING_HARM = ("Loses an attribute point: the GM says which", "Loses a limb or an eye: the GM says which")


def care_for(table: SrTable, level: Level) -> Care:
    return table.content.care[cast(Any, level.word)]


def _body_test(stats: Stats, name: str, tn: list[Term], karma_dice: int = 0) -> Roll:
    """Implants do not help a body to heal."""
    return plan(stats, "test", name, [(stats.runner.body, "natural Body")], tn, karma_dice=karma_dice)


def _span(hours: int) -> str:
    return counted(hours, "hour") if hours < 48 else counted(time_taken(hours, 24), "day")


class Treatment(OpenRoll):
    """The patient is the last of `parties`."""

    kind: ClassVar[str] = "sr.care"

    method: Method
    level: Level
    """The patient's Physical wound when it began."""
    minutes: int | None = None
    unaided: bool = False
    """The first roll shows whether the wound can heal with no doctor."""
    verdict: str = ""

    def proceed(self, table: SrTable, dice: Dice) -> Self:
        if self.unaided and len(self.rolls) == 1 and self.rolls[0].successes:
            tn = [(care_for(table, self.level).tn, f"{self.level.word} wound")]
            return self.throw(table, _body_test(stats_of(table, self.parties[-1]), "Healing", tn), dice)
        return self

    def _rested(self, stun: int, successes: int) -> int:
        """One box clears for each hour divided by the successes."""
        if self.minutes is None:
            return stun if successes else 0
        return min(stun, self.minutes * successes // _HOUR)

    def worth(self, table: SrTable, roll: Roll) -> int:
        if self.method == "rest":
            return self._rested(table.character(roll.who).stun, roll.successes)
        return min(roll.successes, 2 if self.method == "lasting harm" else 1)

    def land(self, table: SrTable, dice: Dice) -> Self:
        stats = stats_of(table, self.parties[-1])
        if stats.dead:
            return self.but(verdict=f"Too late: {stats.runner.name} is dead")
        finish = {"first aid": self._first_aid, "rest": self._rest, "recovery": self._recovery}
        verdict, notes = finish.get(self.method, self._lasting_harm)(
            table, stats, dice.held_by(stats.runner.owner)
        )
        return self.but(verdict=verdict).noting(*notes)

    def _one_level(self, table: SrTable, patient: Runner) -> Event:
        """Down to the lowest box of the level below. Wounds taken since it began stay."""
        healed = (
            min(patient.physical, shift(self.level, 1).boxes - 1)
            if self.level < Level.DEADLY
            else patient.physical
        )
        return condition_monitor.mend(table, patient.key, max(0, healed - shift(self.level, -1).boxes))

    def _first_aid(self, table: SrTable, stats: Stats, dice: Dice) -> tuple[str, list[Event]]:
        patient, successes = stats.runner, self.rolls[0].successes
        if self.level is Level.DEADLY:
            return _stabilize(table, stats, bool(successes), dice)
        if patient.treated:
            return f"{patient.name} has been treated meanwhile", []
        table.put(patient.but(treated="first aid"))
        if not successes:
            return "First aid fails", []
        minutes = time_taken(care_for(table, self.level).first_aid_minutes, successes)
        return f"First aid works in {counted(minutes, 'minute')}", [self._one_level(table, patient)]

    def _rest(self, table: SrTable, stats: Stats, dice: Dice) -> tuple[str, list[Event]]:
        patient, successes = stats.runner, self.rolls[0].successes
        if not (boxes := self._rested(patient.stun, successes)):
            return "No Stun clears yet", [condition_monitor.condition(table, patient.key)]
        took = f"{counted(boxes, 'box', 'boxes')} in {counted(ceil(boxes * _HOUR / successes), 'minute')}."
        return "Rest clears Stun", [
            Note(patient.key, "Rested.", took),
            condition_monitor.mend(table, patient.key, boxes, True),
        ]

    def _recovery(self, table: SrTable, stats: Stats, dice: Dice) -> tuple[str, list[Event]]:
        care, successes = care_for(table, self.level), self.rolls[-1].successes
        if self.unaided and len(self.rolls) == 1:
            return "This wound needs a doctor", []
        if not successes:
            return f"No better after {_span(care.hours)}", []
        hours = max(care.least_hours, time_taken(care.hours, successes))
        return f"One level heals in {_span(hours)}", [self._one_level(table, stats.runner)]

    def _lasting_harm(self, table: SrTable, stats: Stats, dice: Dice) -> tuple[str, list[Event]]:
        patient, successes = stats.runner, self.rolls[0].successes
        verdict = (
            _LASTING_HARM[successes] if successes < len(_LASTING_HARM) else "No lasting harm to the body"
        )
        if not (patient.is_magician and stats.magic):
            return verdict, []
        faces = dice.rolls(2, 6)
        lost = sum(faces) <= stats.magic
        table.put(patient.checked(magic_lost=patient.magic_lost + lost))
        result = f"{patient.name} {'loses a point of' if lost else 'keeps their'} Magic."
        return verdict, [Note(patient.key, result, f"({faces[0]} + {faces[1]} against Magic {stats.magic})")]

    def summary(self, table: SrTable) -> str:
        return f"{self.method.capitalize()} for {table.character(self.parties[-1]).name}"


def _stabilize(table: SrTable, stats: Stats, helped: bool, dice: Dice) -> tuple[str, list[Event]]:
    """If first aid fails, the patient's own Body has one try."""
    patient, notes = stats.runner, []
    if not helped:
        own = _body_test(stats, "Body", [(10, "")]).thrown(dice)
        helped = bool(own.successes)
        working = f"(Body {' '.join(map(str, own.totals))} at TN {own.tn})"
        notes.append(Note(patient.key, f"First aid fails, so it is up to {patient.name}.", working))
    table.put(patient.but(stabilized=helped))
    return f"{patient.name} is {'' if helped else 'not '}stabilized", notes


def _require_living(patient: Stats) -> Level:
    if patient.dead:
        raise RuleError(f"{patient.runner.name} is dead. A GM can /undo it, or /char set Physical.")
    return level_of(patient.runner.physical)


def _require_wound(patient: Stats) -> Level:
    if not (level := _require_living(patient)):
        raise RuleError(f"{patient.runner.name} has no Physical damage. Only rest clears Stun.")
    return level


def _require_peace(table: SrTable, patient: Runner) -> None:
    if table.fight_of(patient):
        raise RuleError(f"{patient.name} is in a fight, and this takes time. Use /init end first.")


def first_aid(
    table: SrTable, medic: Stats, patient: Stats, modifier: int, karma_dice: int, dice: Dice
) -> Step[Treatment]:
    medic.require_standing()
    level, hurt = _require_wound(patient), patient.runner
    if level is Level.DEADLY and hurt.stabilized:
        raise RuleError(f"{hurt.name} is stable, which is all that first aid does for a Deadly wound.")
    if level < Level.DEADLY and hurt.treated:
        raise RuleError(
            f"These wounds have had {hurt.treated}. First aid is tried once, and never after magic."
        )
    patients = [
        (care_for(table, level).first_aid_tn, f"{level.word} wound"),
        (2 * hurt.is_magician, "magician"),
        (-min(3, (hurt.body - 1) // 3), "patient's Body"),
    ]
    tn = [
        *patients,
        (4 * ("medkit" not in medic.tools | patient.tools), "no medkit"),
        (modifier, "conditions"),
        *medic.penalties,
    ]
    ability = skills.ability(medic, "Biotech (First Aid)", tn)
    handful, tn = [(ability.dice, ability.source)], [*tn, ability.defaulting]
    roll = plan(medic, "test", "Biotech", handful, tn, karma_dice=karma_dice, veiled=len(patients) * hurt.npc)
    parties = tuple(dict.fromkeys([medic.runner.key, hurt.key]))
    use_action(table, medic.runner.key, COMPLEX, "First aid")
    return start(table, Treatment(parties=parties, method="first aid", level=level), [roll], dice)


def bleed(table: SrTable, patient: Stats, minutes: int | None) -> list[Event]:
    """Time passes for someone in overflow whom nobody has stabilized."""
    if minutes is None or minutes < MINUTES_A_BOX_BLED:
        raise RuleError(
            f"{patient.runner.name} is dying, and bleeds a box every {MINUTES_A_BOX_BLED} minutes. "
            "Give first aid, or say how many minutes pass."
        )
    return condition_monitor.take_damage(table, patient.runner.key, minutes // MINUTES_A_BOX_BLED, stun=False)


def rest(
    table: SrTable, patient: Stats, minutes: int | None, modifier: int, karma_dice: int, dice: Dice
) -> Step[Treatment]:
    runner, level = patient.runner, _require_living(patient)
    _require_peace(table, runner)
    if not runner.stun:
        raise RuleError(f"{runner.name} has no Stun to rest off. Physical wounds take first aid or recovery.")
    best = max((runner.body, "natural Body"), (patient.attribute("Willpower"), "Willpower"))
    tn = [(2, ""), (patient.wound_modifier, "wounds"), (modifier, "modifier")]
    roll = plan(patient, "test", "Rest", [best], tn, karma_dice=karma_dice)
    return start(
        table, Treatment(parties=(runner.key,), method="rest", level=level, minutes=minutes), [roll], dice
    )


def recover(
    table: SrTable, patient: Stats, doctor: bool, modifier: int, karma_dice: int, dice: Dice
) -> Step[Treatment]:
    runner, level = patient.runner, _require_wound(patient)
    _require_peace(table, runner)
    care = care_for(table, level)
    name, tn = ("Healing", care.tn) if doctor else ("Without a doctor", care.unaided_tn)
    if tn is None:
        raise RuleError(f"A {level.word} wound always needs a doctor. With one, add doctor: True.")
    roll = _body_test(patient, name, [(tn, f"{level.word} wound"), (modifier, "modifier")], karma_dice)
    treatment = Treatment(parties=(runner.key,), method="recovery", level=level, unaided=not doctor)
    return start(table, treatment, [roll], dice)


def lasting_harm(
    table: SrTable, patient: Stats, modifier: int, karma_dice: int, dice: Dice
) -> Step[Treatment]:
    treatment = Treatment(
        parties=(patient.runner.key,), method="lasting harm", level=_require_living(patient)
    )
    return start(
        table, treatment, [_body_test(patient, "Body", [(4, ""), (modifier, "modifier")], karma_dice)], dice
    )
