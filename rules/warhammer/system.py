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


WARHAMMER = System[Adventurer, Catalogue, WhTable](
    name="Warhammer",
    currency="EP",
    character=Adventurer,
    effect=ActiveCondition,
    content=Catalogue,
    rows=(OpenTest, CostlyTest, Attack, Death, Operation, Draft),
    house_rules=HOUSE_RULES,
    order=WarhammerOrder(),
    hero_templates=creation.hero_templates,
    npc_templates=creation.npc_templates,
    hero_from=creation.hero_from,
    npc_from=creation.npc_from,
    health=stats.health,
    out_of_action=stats.out_of_action,
    wealth=inventory.wealth,
    needs=inventory.needs,
    draws_on=inventory.draws_on,
    named_effect=named_effect,
    time_passes=time_passes,
    imported=imported,
    read=typed_sheet.read,
    money=money.written,
    fields=editing.fields_of,
    set_field=editing.set_field,
    catalogue=inventory.catalogue,
    carried=inventory.carried,
    add_item=inventory.add_item,
    remove_item=inventory.remove_item,
    offers=advancement.offers,
    offer=advancement.offer,
    advance=advancement.advance,
    upgrade=upgrade.upgrade,
)
