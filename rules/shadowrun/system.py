"""Shadowrun as shared code sees it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from rules.common.state.dossier import Dossier
from rules.common.state.events import Event
from rules.common.state.rows import JsonRows
from rules.common.system import Offer, Reading, System
from rules.dice.source import Dice
from rules.shadowrun.building import advancement, archetypes, editing
from rules.shadowrun.building.priorities import Draft
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.character import condition_monitor, sustaining
from rules.shadowrun.character.sheet import Runner, SrEffect, SrTable
from rules.shadowrun.combat.attack import Attack
from rules.shadowrun.combat.initiative import Phases
from rules.shadowrun.gear import inventory
from rules.shadowrun.gear.money import nuyen
from rules.shadowrun.harm.healing import Treatment
from rules.shadowrun.harm.resistance import DamageResistance
from rules.shadowrun.house_rules import HOUSE_RULES
from rules.shadowrun.importing import typed_sheet
from rules.shadowrun.magic.conjuring import Summoning
from rules.shadowrun.magic.sorcery import Casting
from rules.shadowrun.rolls.karma import Team
from rules.shadowrun.rolls.success_test import LastRoll
from rules.shadowrun.rolls.team_karma import Vote
from rules.shadowrun.upgrade import upgrade


class Shadowrun(System[Runner, Catalogue, SrTable]):
    name = "Shadowrun"
    currency = "Good Karma"
    character = Runner
    effect = SrEffect
    content = Catalogue
    rows = (LastRoll, Attack, DamageResistance, Casting, Summoning, Treatment, Team, Vote, Draft)
    house_rules = HOUSE_RULES
    order = Phases()

    def templates(self, table: SrTable, npc: bool) -> Collection[str]:
        return archetypes.templates(table, npc)

    def from_template(self, table: SrTable, template: str, dice: Dice) -> Dossier[Runner]:
        return archetypes.from_template(table, template, dice)

    def read(self, table: SrTable, text: str) -> Sequence[Reading[Runner]]:
        return typed_sheet.read(table, text)

    def upgrade(self, rows: JsonRows, content: Catalogue) -> None:
        upgrade(rows, content)

    def health(self, table: SrTable, character: Runner) -> Event:
        return condition_monitor.health(table, character)

    def out_of_action(self, table: SrTable, character: Runner) -> str | None:
        return condition_monitor.out_of_action(table, character)

    def wealth(self, table: SrTable, character: Runner) -> Mapping[str, int]:
        return advancement.wealth(table, character)

    def money(self, amount: int) -> str:
        return nuyen(amount)

    def named_effect(self, table: SrTable, name: str) -> SrEffect:
        return sustaining.named_effect(table, name)

    def time_passes(self, table: SrTable, runners: Sequence[Runner], minutes: int, dice: Dice) -> list[Event]:
        return condition_monitor.time_passes(table, runners, minutes, dice)

    def imported(self, table: SrTable, character: Runner) -> None:
        editing.after_edit(table, character)

    def fields(self, table: SrTable, character: Runner) -> Collection[str]:
        return editing.field_names(table, character)

    def set_field(self, table: SrTable, character: Runner, field: str, value: str) -> Sequence[Event]:
        return editing.set_field(table, character, field, value)

    def catalogue(self, table: SrTable) -> Collection[str]:
        return editing.catalogue(table)

    def carried(self, table: SrTable, character: Runner) -> Collection[str]:
        return editing.carried(table, character)

    def add_item(self, table: SrTable, character: Runner, item: str, dice: Dice) -> Sequence[Event]:
        return editing.add_item(table, character, item, dice)

    def remove_item(self, table: SrTable, character: Runner, item: str) -> Sequence[Event]:
        return editing.remove_item(table, character, item)

    def offers(self, table: SrTable, character: Runner) -> Sequence[Offer]:
        return advancement.offers(table, character)

    def offer(self, table: SrTable, character: Runner, wanted: str) -> Offer:
        return advancement.offer(table, character, wanted)

    def advance(self, table: SrTable, character: Runner, offer: Offer, dice: Dice) -> Sequence[Event]:
        return advancement.advance(table, character, offer, dice)

    def needs(self, character: Runner) -> Iterable[tuple[str, str]]:
        return inventory.needs(character)

    def draws_on(self, content: Catalogue, character: Runner) -> Iterable[tuple[str, str]]:
        return inventory.draws_on(content, character)


SHADOWRUN = Shadowrun()
