"""Shadowrun as shared code sees it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from rules.common import names
from rules.common.play import roster
from rules.common.state.dossier import Dossier
from rules.common.state.events import Event, Happened, event
from rules.common.state.ledger import ledger_of
from rules.common.state.rows import JsonRows
from rules.common.system import Offer, Reading, System
from rules.dice.source import Dice
from rules.shadowrun.building import advancement, archetypes, editing
from rules.shadowrun.building.priorities import Draft
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.catalogue.entries import Boost
from rules.shadowrun.character import condition_monitor, spirits, sustaining
from rules.shadowrun.character.events import SrEvent
from rules.shadowrun.character.sheet import Runner, SrEffect, SrTable
from rules.shadowrun.character.stats import Stats, stats_of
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
        known = table.content.templates
        opponents = [name for name, template in known.items() if template.threat and npc]
        return opponents + [name for name, template in known.items() if not template.threat]

    def from_template(self, table: SrTable, template: str, dice: Dice) -> Dossier[Runner]:
        return archetypes.from_template(table, template, dice)

    def read(self, table: SrTable, text: str) -> Sequence[Reading[Runner]]:
        return typed_sheet.read(table, text)

    def upgrade(self, rows: JsonRows, content: Catalogue) -> None:
        upgrade(rows, content)

    def health(self, table: SrTable, character: Runner) -> Event:
        return condition_monitor.condition(Stats.of(table, character), SrEvent.HEALTH)

    def out_of_action(self, table: SrTable, character: Runner) -> str | None:
        return Stats.of(table, character).down or None

    def wealth(self, table: SrTable, character: Runner) -> Mapping[str, int]:
        return {
            "Good Karma": ledger_of(table, character).balance,
            "Total Karma": character.total_karma,
            "Karma Pool": character.karma_pool,
            "Karma left": character.karma_left,
            "Money": ledger_of(table, character).money,
        }

    def money(self, amount: int) -> str:
        return nuyen(amount)

    def named_effect(self, table: SrTable, name: str) -> SrEffect:
        if not (known := names.exact(name, table.content.effects)):
            return SrEffect(name=name)
        entry = table.content.effects[known]
        return SrEffect(name=known, tn=entry.tn, boost=Boost(adds=entry.adds))

    def time_passes(
        self, table: SrTable, characters: Sequence[Runner], minutes: int, dice: Dice
    ) -> Sequence[Event]:
        return [event for runner in characters for event in condition_monitor.bleed(table, runner, minutes)]

    def imported(self, table: SrTable, character: Runner) -> None:
        _after_edit(table, character)

    def fields(self, table: SrTable, character: Runner) -> Collection[str]:
        return editing.field_names(table, character)

    def set_field(self, table: SrTable, character: Runner, field: str, value: str) -> Sequence[Event]:
        return [*editing.set_field(table, character, field, value), *_after_edit(table, character)]

    def catalogue(self, table: SrTable) -> Collection[str]:
        return [*inventory.for_sale(table.content), *table.content.skills]

    def carried(self, table: SrTable, character: Runner) -> Collection[str]:
        return [*inventory.carried(character), *spirits.serving(table, character)]

    def add_item(self, table: SrTable, character: Runner, item: str, dice: Dice) -> Sequence[Event]:
        return _put_changed(table, character, *inventory.add(table.content, character, item))

    def remove_item(self, table: SrTable, character: Runner, item: str) -> Sequence[Event]:
        bound = spirits.serving(table, character)
        if spirit := names.exact(item, bound):
            roster.dismiss(table, bound[spirit])
            return [event(character.key, SrEvent.REMOVED, item=spirit)]
        return _put_changed(table, character, *inventory.remove(table.content, character, item))

    def offers(self, table: SrTable, character: Runner) -> Sequence[Offer]:
        return advancement.offers(table, character)

    def offer(self, table: SrTable, character: Runner, wanted: str) -> Offer:
        return advancement.offer(table, character, wanted)

    def advance(self, table: SrTable, character: Runner, offer: Offer, dice: Dice) -> Sequence[Event]:
        advancement.advance(table, character, offer)
        return _moved_figures(table, character)

    def needs(self, character: Runner) -> Iterable[tuple[str, str]]:
        yield "races", character.race
        for section in ("cyberware", "powers"):
            yield from ((section, name) for name in getattr(character, section))
        yield from (("armour", worn.entry or n) for n, worn in character.armour.items() if not worn.described)
        for name, held in character.weapons.items():
            if held.described is None:
                yield "weapons", held.entry or name
            elif held.described.ranges:
                yield "ranges", held.described.ranges
            yield "ammunition", held.ammunition
            yield from (("fittings", fitting) for fitting in held.fittings)

    def draws_on(self, content: Catalogue, character: Runner) -> Iterable[tuple[str, str]]:
        gear = [item.entry or name for name, item in character.gear.items()]
        for section, held in (("gear", gear), ("spells", character.spells), ("skills", character.skills)):
            yield from ((section, name) for name in held if name in getattr(content, section))


def _figures(stats: Stats) -> dict[str, int | str]:
    return {
        "Essence": inventory.plain(stats.essence),
        "Magic": stats.magic,
        "Initiative": f"{stats.initiative}+{stats.initiative_dice}D6",
        "Combat Pool": stats.pool("Combat Pool"),
        "Magic Pool": stats.pool("Magic Pool"),
        "Armour": "{}/{}".format(*stats.armour),
    }


def _moved_figures(table: SrTable, before: Runner) -> list[Event]:
    old, new = (_figures(Stats.of(table, sheet)) for sheet in (before, table.character(before.key)))
    moved = [name for name in new if new[name] != old[name]]
    return [
        event(before.key, Happened.CHANGED, field=name, before=old[name], after=new[name]) for name in moved
    ]


def _after_edit(table: SrTable, runner: Runner) -> list[Event]:
    return sustaining.release_if_down(table, stats_of(table, runner.key))


def _put_changed(table: SrTable, before: Runner, after: Runner, events: list[Event]) -> list[Event]:
    table.put(after)
    return [*events, *_moved_figures(table, before), *_after_edit(table, after)]


SHADOWRUN = Shadowrun()
