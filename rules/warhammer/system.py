"""Warhammer, as the shared commands see it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from rules.common import names
from rules.common.state.clock import DAY
from rules.common.state.dossier import Dossier
from rules.common.state.events import Event, event
from rules.common.state.ledger import ledger_of
from rules.common.state.rows import JsonRows
from rules.common.system import Offer, Reading, System
from rules.dice.source import Dice
from rules.warhammer import upgrade
from rules.warhammer.building import advancement, creation, editing, inventory
from rules.warhammer.building.draft import Draft
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.conditions import ActiveCondition
from rules.warhammer.catalogue.names import counts_as, effect_named, race_before
from rules.warhammer.character import money
from rules.warhammer.character.events import WhEvent
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.character.stats import Stats
from rules.warhammer.combat import rest
from rules.warhammer.combat.attack import Attack
from rules.warhammer.combat.healing import Operation
from rules.warhammer.combat.initiative import WarhammerOrder
from rules.warhammer.harm.fate import Death, kill
from rules.warhammer.harm.standard_tests import CostlyTest, OpenTest
from rules.warhammer.house_rules import HOUSE_RULES
from rules.warhammer.importing import typed_sheet


class Warhammer(System[Adventurer, Catalogue, WhTable]):
    name = "Warhammer"
    currency = "EP"
    character = Adventurer
    effect = ActiveCondition
    content = Catalogue
    rows = (OpenTest, CostlyTest, Attack, Death, Operation, Draft)
    house_rules = HOUSE_RULES
    order = WarhammerOrder()

    def templates(self, table: WhTable, npc: bool) -> Collection[str]:
        content = table.content
        by_rank = sorted(
            content.careers,
            key=lambda n: (bool(content.careers[n].variant_of), not content.careers[n].career_class),
        )
        return [*content.creatures, *by_rank] if npc else by_rank

    def from_template(self, table: WhTable, template: str, dice: Dice) -> Dossier[Adventurer]:
        if template in table.content.careers:
            return creation.from_career(table.content, template, dice)
        return Dossier(creation.from_creature(table.content, template))

    def hero_from(self, table: WhTable, typed: str, dice: Dice) -> Dossier[Adventurer]:
        """A race may come before the career, or stand alone."""
        content = table.content
        race, rest = (None, typed) if names.exact(typed, content.careers) else race_before(content, typed)
        career = names.find(rest, self.templates(table, npc=False), "template") if rest else None
        return creation.from_career(content, career, dice, race)

    def npc_from_template(self, table: WhTable, template: str, dice: Dice) -> Dossier[Adventurer]:
        """Fate Points are for heroes. A GM can give an NPC some with /fate give."""
        return self.from_template(table, template, dice).with_sheet(fate=0)

    def read(self, table: WhTable, text: str) -> Sequence[Reading[Adventurer]]:
        return typed_sheet.read(table, text)

    def health(self, table: WhTable, character: Adventurer) -> Event:
        return event(character.key, WhEvent.HEALTH)

    def out_of_action(self, table: WhTable, character: Adventurer) -> str | None:
        return Stats(table, character).out_of_action

    def wealth(self, table: WhTable, character: Adventurer) -> Mapping[str, int]:
        ledger = ledger_of(table, character)
        return {"Fate": character.fate, "EP": ledger.balance, "Money": ledger.money}

    def money(self, amount: int) -> str:
        return money.written(amount)

    def named_effect(self, table: WhTable, name: str) -> ActiveCondition:
        known = effect_named(table.content, name)
        return table.content.effects[known].as_effect(known) if known else ActiveCondition(name=name)

    def time_passes(
        self, table: WhTable, characters: Sequence[Adventurer], minutes: int, dice: Dice
    ) -> list[Event]:
        return [each for sheet in characters for each in rest.days_pass(table, sheet, minutes // DAY)]

    def fields(self, table: WhTable, character: Adventurer) -> Collection[str]:
        return editing.fields_of(table, character)

    def set_field(self, table: WhTable, character: Adventurer, field: str, value: str) -> list[Event]:
        return editing.set_field(table, character, field, value)

    def catalogue(self, table: WhTable) -> Collection[str]:
        return inventory.catalogue(table.content)

    def carried(self, table: WhTable, character: Adventurer) -> Collection[str]:
        return inventory.carried(Stats(table, character))

    def add_item(self, table: WhTable, character: Adventurer, item: str, dice: Dice) -> list[Event]:
        return inventory.add_item(table, character, item)

    def remove_item(self, table: WhTable, character: Adventurer, item: str) -> list[Event]:
        return inventory.remove_item(table, character, item)

    def offers(self, table: WhTable, character: Adventurer) -> Sequence[Offer]:
        return advancement.offers(table, character)

    def offer(self, table: WhTable, character: Adventurer, wanted: str) -> Offer:
        return advancement.offer(table, character, wanted)

    def advance(self, table: WhTable, character: Adventurer, offer: Offer, dice: Dice) -> list[Event]:
        return advancement.advance(table, character, offer.label, dice)

    def needs(self, character: Adventurer) -> Iterable[tuple[str, str]]:
        return [("careers", character.career)] if character.career else []

    def imported(self, table: WhTable, character: Adventurer) -> None:
        if character.life == "awaiting Fate":
            kill(table, event(character.key, WhEvent.DIED_BEFORE_IMPORT))

    def draws_on(self, content: Catalogue, character: Adventurer) -> Iterable[tuple[str, str]]:
        gear = [item.entry or counts_as(content, name) for name, item in character.trappings.items()]
        held = {"weapons": gear, "armour": gear, "skills": character.skills, "spells": character.spells}
        for section, named in (held | {"races": [character.race]}).items():
            yield from ((section, name) for name in named if name and name in getattr(content, section))

    def upgrade(self, rows: JsonRows, content: Catalogue) -> None:
        upgrade.upgrade(rows, content)


WARHAMMER = Warhammer()
