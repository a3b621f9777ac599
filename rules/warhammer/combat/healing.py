"""Treatment, surgery and rest. Every treatment is the healer's Int test."""

from collections.abc import Sequence
from typing import ClassVar, Self

from rules.common.play.choice import Choice, Option
from rules.common.state.events import Event, Note
from rules.common.state.model import Frozen
from rules.common.table import AnyTable
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.text import counted
from rules.warhammer.catalogue.conditions import ActiveCondition
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.combat import actions, initiative
from rules.warhammer.harm import afflictions, fate
from rules.warhammer.rolls.d100 import Check, check_of

NEEDS_SURGERY = ActiveCondition(name="Needs Surgery", until="surgery")
FIND_A_SURGEON = (
    "Someone with the skill Surgery must use /wh heal. "
    "A GM can bring one in with /npc add template:Physician, or use /wh heal cure:True."
)


class Treatment(Frozen):
    verdict: str
    check: Check
    notes: tuple[Event, ...] = ()


def _lasting(sheet: Adventurer, *spans: str) -> list[ActiveCondition]:
    return [injury for injury in sheet.injuries if injury.until in spans]


def _in_danger(sheet: Adventurer) -> list[ActiveCondition]:
    return [injury for injury in sheet.injuries if injury.bleed or injury.state == "dying"]


def is_heavily_wounded(sheet: Adventurer) -> bool:
    """Under 2 Wounds, and not yet treated. Such a patient does not mend unaided."""
    return sheet.wounds < min(2, sheet.full("W")) and sheet.care == "untreated"


def needs_operation(healer: Adventurer, patient: Adventurer) -> bool:
    return healer.has("Surgery") and not _in_danger(patient) and bool(_lasting(patient, "surgery"))


def attend(table: WhTable, healer: Adventurer, patient: Adventurer) -> None:
    """In a fight, a try takes the healer's round."""
    patient.require_alive()
    if not (healer.has("Heal Wounds") or healer.has("Surgery")):
        raise RuleError(
            f"Treatment needs the skill Heal Wounds or Surgery, and {healer.name} has neither. "
            "Give the healer as who and the patient as target, or use amount or cure to heal with no test."
        )
    healer.require_able("treat anyone")
    if table.fight_of(healer):
        actions.require_fit(healer, "treat anyone")
    table.put(actions.use_attack(table, healer, whole_round=True))


def treat(table: WhTable, healer: Adventurer, key: str, dice: Dice) -> Treatment:
    """The most pressing thing that this healer can do: bleeding, then other injuries, bones and Wounds."""
    patient, check, dice = table.character(key), check_of(table, healer, "Int"), dice.held_by(healer.owner)
    surgeon, broken = healer.has("Surgery"), _lasting(patient, "set")
    if _in_danger(patient):
        return _stanch(table, patient, check.rolled(dice), dice)
    if ailing := _lasting(patient, "treated", "hours"):
        check = check.rolled(dice)
        if not check.passed:
            return Treatment(
                verdict="No better", check=check, notes=(Note(key, "The healer may try again."),)
            )
        table.put(patient.without(*ailing))
        return Treatment(
            verdict="Injuries treated",
            check=check,
            notes=tuple(Note(key, f"Lifted: {i.title}") for i in ailing),
        )
    if surgeon and broken:
        return _set_bone(table, patient, broken[0], check, dice)
    if why := _past_treating(patient):
        bones = f" A bone is still to be set. {FIND_A_SURGEON}" if broken else ""
        raise RuleError(f"{patient.name} {why}{bones}")
    return _bind(table, patient, check.rolled(dice), surgeon, dice)


def _past_treating(patient: Adventurer) -> str | None:
    """Why no treatment can give back Wounds now, as it would follow the patient's name."""
    if not patient.wounds_lost:
        why = "has no Wounds to heal."
    elif patient.care == "stable":
        why = "has been treated for heavy wounds, and needs a day of /wh rest before another treatment."
    elif patient.care == "treated":
        why = "has had their one treatment since being wounded. The Wounds come back with /wh rest."
    elif patient.bout.treated and not is_heavily_wounded(patient):
        why = "has had their one treatment in this fight. Another can come after /init end."
    else:
        return None
    return f"needs surgery before anything else. {FIND_A_SURGEON}" if _lasting(patient, "surgery") else why


def _stanch(table: WhTable, patient: Adventurer, check: Check, dice: Dice) -> Treatment:
    if not check.passed:
        # A try takes a round, which outside a fight nothing else would count.
        notes = (
            []
            if table.fight_of(patient)
            else initiative.bleed(table, patient.key, dice.held_by(patient.owner))
        )
        return Treatment(verdict="Still in danger", check=check, notes=tuple(notes))
    dangers = _in_danger(patient)
    table.put(patient.without(*dangers, NEEDS_SURGERY))
    afflictions.add(table, patient.key, NEEDS_SURGERY)
    verdict = "Bleeding stopped" if any(injury.bleed for injury in dangers) else "Out of danger"
    return Treatment(
        verdict=verdict, check=check, notes=(Note(patient.key, "Surgery must follow within a day."),)
    )


def _set_bone(
    table: WhTable, patient: Adventurer, bone: ActiveCondition, check: Check, dice: Dice
) -> Treatment:
    check = check.plus(("setting a bone", 10), ("earlier failures", bone.modifier)).rolled(dice)
    if check.passed:
        mended = bone.but(
            until="weeks", left=7 * (dice.roll(4) + 1), each_round=None, on_failure=(), modifier=0
        )
        patient = patient.healed(int(not patient.wounds)).but(
            care="stable" if patient.care == "untreated" else patient.care
        )
    else:
        mended = bone.but(modifier=max(-200, bone.modifier - 10))
    table.put(patient.but(injuries=(*patient.without(bone).injuries, mended)))
    note = Note(patient.key, mended.describe() if check.passed else "The next try is 10 harder.")
    return Treatment(verdict="Bone set" if check.passed else "Bone not set", check=check, notes=(note,))


def _bind(table: WhTable, patient: Adventurer, check: Check, surgeon: bool, dice: Dice) -> Treatment:
    """The heavily wounded may be treated until it works; the lightly wounded get one try."""
    heavy, gain = is_heavily_wounded(patient), 0
    if check.passed:
        gain = 1 if heavy and not surgeon else dice.roll(3)
    if not heavy and table.fight_of(patient):
        patient = patient.in_bout(treated=True)
    table.put(patient.healed(gain).but(care="treated" if not heavy else "stable" if gain else "untreated"))
    if not gain:
        note = Note(
            patient.key,
            "The healer may try again." if heavy else "That was the one treatment for these wounds.",
        )
        return Treatment(verdict="No better", check=check, notes=(note,))
    return Treatment(verdict=f"Treated for {counted(gain, 'Wound')}", check=check)


class Operation(Choice):
    """Surgery kills if it fails, so the patient is asked. `parties` are the surgeon and the patient."""

    kind: ClassVar[str] = "wh.operation"

    over: bool = False
    result: Treatment | None = None

    def options(self, table: AnyTable) -> Sequence[Option]:
        surgeon, patient = map(table.character, self.parties)
        if (
            self.over
            or patient.life != "alive"
            or surgeon.out_of_action
            or not needs_operation(surgeon, patient)
        ):
            return ()
        chance = None if surgeon.npc else check_of(table, surgeon, "Int").chance
        return [
            Option("go", "Operate", patient.key, chance=chance),
            Option("wait", "Not now", patient.key, declines=True),
        ]

    def answer(self, table: AnyTable, option: Option, dice: Dice) -> Self:
        if option.id == "wait":
            return self.but(over=True)
        surgeon, patient = map(table.character, self.parties)
        check = check_of(table, surgeon, "Int").rolled(dice.held_by(surgeon.owner))
        if not check.passed:
            note = fate.kill(table, patient, "Died under the knife")
            return self.but(
                over=True, result=Treatment(verdict="The operation fails", check=check, notes=(note,))
            )
        table.put(patient.without(*_lasting(patient, "surgery")).healed(1).but(care="stable"))
        return self.but(over=True, result=Treatment(verdict="The operation succeeds", check=check))

    def summary(self, table: AnyTable) -> str:
        surgeon, patient = map(table.character, self.parties)
        return f"{surgeon.name} would operate on {patient.name}"


def restore(table: WhTable, sheet: Adventurer, wounds: int, cure: bool) -> Adventurer:
    """Healing that needs no test, such as a spell's. `cure` lifts every injury that is not for good."""
    sheet.require_alive()
    heals, lifts = wounds and sheet.wounds_lost, cure and list(sheet.injuries) != _lasting(sheet, "ever")
    if not (heals or lifts):
        lack = "no Wounds to heal" if wounds else "no injury that can be cured"
        raise RuleError(f"{sheet.name} has {lack}. /char sheet shows how they stand.")
    if cure:
        afflictions.release(table, sheet.key)
        sheet = sheet.but(injuries=tuple(_lasting(sheet, "ever")))
    return table.put(sheet.healed(wounds))


def cannot_rest(table: WhTable, sheet: Adventurer) -> str | None:
    """Why the character cannot rest, and what would let them."""
    if sheet.life == "dead":
        why = "they are dead."
    elif sheet.life == "awaiting Fate":
        why = "their life hangs on a Fate Point. Settle that with /fate spend."
    elif table.fight_of(sheet):
        why = "they are in a fight. Rest comes after /init end."
    elif dangers := _in_danger(sheet):
        why = (
            f"they would not last the night ({dangers[0].name.lower()}). Someone with Heal Wounds "
            "or Surgery must use /wh heal. /fate spend or a GM's /wh heal cure:True also saves them."
        )
    elif _lasting(sheet, "surgery"):
        why = f"the wound needs surgery. {FIND_A_SURGEON}"
    else:
        return None
    return f"{sheet.name} cannot rest: {why}"


def rest(table: WhTable, sheet: Adventurer, days: int, nurse: Adventurer | None, dice: Dice) -> list[Event]:
    """A Wound a day. Nursed at +20, it is T a day on a pass and half T on a failure."""
    if why := cannot_rest(table, sheet):
        raise RuleError(why)
    key, notes = sheet.key, []
    if is_heavily_wounded(sheet):
        notes.append(
            Note(
                key,
                f"{sheet.name} regains no Wounds until someone with Heal Wounds or Surgery uses /wh heal.",
            )
        )
    elif nurse is None:
        sheet = sheet.healed(days)
    else:
        nursing = check_of(table, nurse, "Int").plus(("nursing", 20))
        for day in range(1, days + 1):
            if sheet.wounds_lost:
                check, toughness = nursing.rolled(dice.held_by(nurse.owner)), sheet.rating("T")
                sheet = sheet.healed(max(1, toughness if check.passed else toughness // 2))
                notes.append(
                    Note(nurse.key, f"Day {day}: {'good' if check.passed else 'poor'} nursing", check.brief())
                )
    over = [
        i for i in sheet.injuries if i.until in ("fight", "hours") or (i.until == "weeks" and i.left <= days)
    ]
    notes += [Note(key, f"{sheet.name} has mended: {injury.title.lower()}.") for injury in over]
    left = tuple(
        i.but(left=i.left - days) if i.until == "weeks" else i for i in sheet.without(*over).injuries
    )
    if sheet.care == "stable" and not is_heavily_wounded(sheet.but(care="untreated")):
        sheet = sheet.but(care="untreated")  # now lightly wounded, and due that one treatment
    table.put(sheet.but(injuries=left, magic_spent=0, luck_used=0))
    return notes
