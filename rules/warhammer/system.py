"""Warhammer, as the shared commands see it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from rules.common import names
from rules.common.state.dossier import Dossier
from rules.common.state.ledger import ledger_of
from rules.common.system import Health, Offer, Reading, System
from rules.dice.source import Dice
from rules.warhammer.building import advancement, creation, editing
from rules.warhammer.building.draft import Draft
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.names import counts_as, race_before
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.combat.attack import Attack
from rules.warhammer.combat.healing import Operation
from rules.warhammer.combat.initiative import WarhammerOrder
from rules.warhammer.harm.fate import Death, kill
from rules.warhammer.harm.standard_tests import CostlyTest, OpenTest
from rules.warhammer.house_rules import HOUSE_RULES
from rules.warhammer.importing import typed_sheet


def _how_hurt(sheet: Adventurer) -> str:
    if not sheet.wounds_lost:
        return "unhurt"
    return "hurt" if sheet.wounds * 2 > sheet.full("W") else "badly hurt"


def _states(sheet: Adventurer) -> str:
    states = [i.name.lower() for i in sheet.injuries if (i.state or i.bleed) and i.until != "weeks"]
    return "".join(f", {state}" for state in list(dict.fromkeys(states))[:3])


class Warhammer(System[Adventurer, Catalogue, WhTable]):
    name = "Warhammer"
    currency = "EP"
    character = Adventurer
    content = Catalogue
    rows = (OpenTest, CostlyTest, Attack, Death, Operation, Draft)
    house_rules = HOUSE_RULES
    order = WarhammerOrder()

    def templates(self, table: WhTable, npc: bool) -> Collection[str]:
        book = table.content
        by_rank = sorted(
            book.careers, key=lambda n: (bool(book.careers[n].variant_of), not book.careers[n].career_class)
        )
        return [*book.creatures, *by_rank] if npc else by_rank

    def from_template(self, table: WhTable, template: str, dice: Dice) -> Dossier[Adventurer]:
        if template in table.content.careers:
            return Dossier(creation.from_career(table.content, template, dice))
        return Dossier(creation.from_creature(table.content, template))

    def hero_from(self, table: WhTable, typed: str, dice: Dice) -> Dossier[Adventurer]:
        """A race may come before the career, or stand alone."""
        book = table.content
        race, rest = (None, typed) if names.exact(typed, book.careers) else race_before(book, typed)
        career = names.find(rest, self.templates(table, npc=False), "template") if rest else None
        return Dossier(creation.from_career(book, career, dice, race))

    def npc_from_template(self, table: WhTable, template: str, dice: Dice) -> Dossier[Adventurer]:
        """Fate Points are for heroes. A GM can give an NPC some with /fate give."""
        return self.from_template(table, template, dice).with_sheet(fate=0)

    def read(self, table: WhTable, text: str) -> Sequence[Reading[Adventurer]]:
        return typed_sheet.read(table, text)

    def health(self, table: WhTable, character: Adventurer) -> Health:
        if character.life != "alive":
            return Health(character.life, character.life)
        tail = _states(character) if character.injuries else ""
        return Health(_how_hurt(character) + tail, f"Wounds {character.wounds}/{character.full('W')}{tail}")

    def out_of_action(self, table: WhTable, character: Adventurer) -> str | None:
        return character.out_of_action

    def wealth(self, table: WhTable, character: Adventurer) -> Mapping[str, int]:
        return {"Fate": character.fate, "EP": ledger_of(table, character).balance, "Money": character.pennies}

    def money(self, amount: int) -> str:
        return editing.money(amount)

    def fields(self, table: WhTable, character: Adventurer) -> Collection[str]:
        return editing.FIELDS

    def set_field(self, table: WhTable, character: Adventurer, field: str, value: str) -> str:
        return editing.set_field(table, character, field, value)

    def catalogue(self, table: WhTable) -> Collection[str]:
        return editing.catalogue(table.content)

    def carried(self, table: WhTable, character: Adventurer) -> Collection[str]:
        return editing.carried(character)

    def add_item(self, table: WhTable, character: Adventurer, item: str, dice: Dice) -> str:
        return editing.add_item(table, character, item)

    def remove_item(self, table: WhTable, character: Adventurer, item: str) -> str:
        return editing.remove_item(table, character, item)

    def offers(self, table: WhTable, character: Adventurer) -> Sequence[Offer]:
        return advancement.offers(table, character)

    def offer(self, table: WhTable, character: Adventurer, wanted: str) -> Offer:
        return advancement.offer(table, character, wanted)

    def advance(self, table: WhTable, character: Adventurer, offer: Offer, dice: Dice) -> str:
        return advancement.advance(table, character, offer, dice)

    def needs(self, character: Adventurer) -> Iterable[tuple[str, str]]:
        return [("careers", character.career)] if character.career else []

    def imported(self, table: WhTable, character: Adventurer) -> None:
        if character.life == "awaiting Fate":
            kill(table, character, "Wounds from before the import")

    def draws_on(self, content: Catalogue, character: Adventurer) -> Iterable[tuple[str, str]]:
        gear = [counts_as(content, trapping) for trapping in character.trappings]
        held = {"weapons": gear, "armour": gear, "skills": character.skills, "spells": character.spells}
        for section, named in (held | {"races": [character.race]}).items():
            yield from ((section, name) for name in named if name and name in getattr(content, section))


WARHAMMER = Warhammer()
