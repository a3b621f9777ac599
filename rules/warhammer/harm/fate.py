"""Death, and the Fate Points that cheat it."""

from collections.abc import Sequence
from typing import ClassVar, Literal, Self

from rules.common.play.choice import Choice, Option, Step, revise
from rules.common.state.events import Event, Note
from rules.common.table import AnyTable
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.warhammer.catalogue.conditions import ActiveCondition
from rules.warhammer.character.sheet import MOST_FATE, Adventurer, WhTable
from rules.warhammer.harm import afflictions

LEFT_FOR_DEAD = ActiveCondition(name="Left for dead", until="fight", state="unconscious")


class Death(Choice):
    """Keyed by its character, and open to everyone however secret its cause. No option is the usual one."""

    kind: ClassVar[str] = "wh.death"
    urgent: ClassVar[bool] = True

    cause: str
    outcome: Literal["waiting", "cheated", "accepted"] = "waiting"

    def options(self, table: AnyTable) -> Sequence[Option]:
        sheet: Adventurer = table.character(self.key)
        if sheet.life != "awaiting Fate":
            return ()
        accept = Option("accept", "Accept death", self.key)
        return [Option("spend", "Spend a Fate Point", self.key), accept] if sheet.fate else [accept]

    def answer(self, table: AnyTable, option: Option, dice: Dice) -> Self:
        sheet: Adventurer = table.character(self.key)
        if option.id == "accept":
            table.put(sheet.but(life="dead"))
            return self.but(outcome="accepted")
        spend(table, sheet)
        return self.but(outcome="cheated")

    def summary(self, table: AnyTable) -> str:
        return f"{table.character(self.key).name} faces death"


def kill(table: WhTable, sheet: Adventurer, cause: str) -> Event:
    """Every death comes through here, so that none gets past a Fate Point."""
    afflictions.release(table, sheet.key)
    sheet = table.character(sheet.key)
    if not sheet.fate:
        table.put(sheet.but(life="dead"))
        return Note(sheet.key, f"{sheet.name} is dead.")
    table.put(sheet.but(life="awaiting Fate"))
    revise(table, Death(key=sheet.key, parties=(sheet.key,), cause=cause, actor=table.actor))
    return Note(sheet.key, f"{sheet.name} dies unless a Fate Point is spent.")


def pending(table: WhTable, key: str) -> Step[Death] | None:
    death = table.get(Death, key)
    return Step(death, death.options(table)) if death else None


def require_point(sheet: Adventurer) -> None:
    if sheet.life == "dead":
        sheet.require_alive()
    if not sheet.fate:
        raise RuleError(f"{sheet.name} has no Fate Points left. Only a GM can grant more, with /fate give.")


def in_danger(sheet: Adventurer) -> bool:
    return sheet.life == "awaiting Fate" or any(map(is_mortal, sheet.injuries))


def spend(table: WhTable, sheet: Adventurer) -> Adventurer:
    """The point is gone for good. It heals no Wounds, but stops whatever would kill again next round."""
    require_point(sheet)
    if in_danger(sheet):
        sheet = sheet.without(LEFT_FOR_DEAD, *filter(is_mortal, sheet.injuries))
        if table.fight_of(sheet):
            sheet = sheet.checked(injuries=(*sheet.injuries, LEFT_FOR_DEAD))
    return table.put(sheet.but(fate=sheet.fate - 1, life="alive"))


def is_mortal(injury: ActiveCondition) -> bool:
    return bool(injury.bleed) or injury.state == "dying" or injury.until == "surgery"


def give(table: WhTable, sheet: Adventurer, amount: int) -> Adventurer:
    if not 0 <= sheet.fate + amount <= MOST_FATE:
        raise RuleError(f"{sheet.name} has Fate {sheet.fate}, and it must stay from 0 to {MOST_FATE}.")
    return table.put(sheet.but(fate=sheet.fate + amount))
