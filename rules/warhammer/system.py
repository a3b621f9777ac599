"""Warhammer, as the shared commands see it."""

from collections.abc import Sequence

from rules.common.state.clock import DAY
from rules.common.state.events import Event, event
from rules.common.system import System
from rules.dice.source import Dice
from rules.warhammer import upgrade
from rules.warhammer.building import advancement, creation, editing, inventory
from rules.warhammer.building.draft import Draft
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.conditions import ActiveCondition
from rules.warhammer.catalogue.names import effect_named
from rules.warhammer.character import money, stats
from rules.warhammer.character.events import WhEvent
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.combat import rest
from rules.warhammer.combat.attack import Attack
from rules.warhammer.combat.healing import Operation
from rules.warhammer.combat.initiative import WarhammerOrder
from rules.warhammer.harm.fate import Death, kill
from rules.warhammer.harm.standard_tests import CostlyTest, OpenTest
from rules.warhammer.house_rules import HOUSE_RULES
from rules.warhammer.importing import typed_sheet


def named_effect(table: WhTable, name: str) -> ActiveCondition:
    known = effect_named(table.content, name)
    return table.content.effects[known].as_effect(known) if known else ActiveCondition(name=name)


def time_passes(table: WhTable, characters: Sequence[Adventurer], minutes: int, dice: Dice) -> list[Event]:
    return [each for sheet in characters for each in rest.days_pass(table, sheet, minutes // DAY)]


def imported(table: WhTable, character: Adventurer) -> None:
    if character.life == "awaiting Fate":
        kill(table, event(character.key, WhEvent.DIED_BEFORE_IMPORT))


class Warhammer(System[Adventurer, Catalogue, WhTable]):
    name = "Warhammer"
    currency = "EP"
    character = Adventurer
    effect = ActiveCondition
    content = Catalogue
    rows = (OpenTest, CostlyTest, Attack, Death, Operation, Draft)
    house_rules = HOUSE_RULES
    order = WarhammerOrder()

    templates = staticmethod(creation.templates)
    from_template = staticmethod(creation.from_template)
    hero_from = staticmethod(creation.hero_from)
    npc_from_template = staticmethod(creation.npc_from_template)
    health = staticmethod(stats.health)
    out_of_action = staticmethod(stats.out_of_action)
    wealth = staticmethod(inventory.wealth)
    needs = staticmethod(inventory.needs)
    draws_on = staticmethod(inventory.draws_on)
    named_effect = staticmethod(named_effect)
    time_passes = staticmethod(time_passes)
    imported = staticmethod(imported)
    read = staticmethod(typed_sheet.read)
    money = staticmethod(money.written)
    fields = staticmethod(editing.fields_of)
    set_field = staticmethod(editing.set_field)
    catalogue = staticmethod(inventory.catalogue)
    carried = staticmethod(inventory.carried)
    add_item = staticmethod(inventory.add_item)
    remove_item = staticmethod(inventory.remove_item)
    offers = staticmethod(advancement.offers)
    offer = staticmethod(advancement.offer)
    advance = staticmethod(advancement.advance)
    upgrade = staticmethod(upgrade.upgrade)


WARHAMMER = Warhammer()
