"""Shadowrun as shared code sees it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from rules.common.state.dossier import Dossier
from rules.common.state.ledger import ledger_of
from rules.common.system import Health, Offer, Reading, System
from rules.dice.source import Dice
from rules.shadowrun.building import advancement, archetypes, editing
from rules.shadowrun.building.priorities import Draft
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.character.sheet import Runner, SrTable
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.combat.attack import Attack
from rules.shadowrun.combat.initiative import Phases
from rules.shadowrun.gear import inventory
from rules.shadowrun.harm import condition_monitor
from rules.shadowrun.harm.healing import Treatment
from rules.shadowrun.harm.resistance import DamageResistance
from rules.shadowrun.house_rules import HOUSE_RULES
from rules.shadowrun.importing import typed_sheet
from rules.shadowrun.magic.conjuring import Summoning
from rules.shadowrun.magic.sorcery import Casting
from rules.shadowrun.rolls.karma import Team
from rules.shadowrun.rolls.success_test import LastRoll
from rules.shadowrun.rolls.team_karma import Vote


class Shadowrun(System[Runner, Catalogue, SrTable]):
    name = "Shadowrun"
    currency = "Good Karma"
    character = Runner
    content = Catalogue
    rows = (LastRoll, Attack, DamageResistance, Casting, Summoning, Treatment, Team, Vote, Draft)
    house_rules = HOUSE_RULES
    order = Phases()

    def templates(self, table: SrTable, npc: bool) -> Collection[str]:
        known = table.content.templates
        opponents = [name for name, template in known.items() if template.threat and npc]
        return opponents + [name for name, template in known.items() if not template.threat]

    def from_template(self, table: SrTable, template: str, dice: Dice) -> Dossier[Runner]:
        return Dossier(archetypes.from_template(table, template, dice))

    def read(self, table: SrTable, text: str) -> Sequence[Reading[Runner]]:
        return typed_sheet.read(table, text)

    def health(self, table: SrTable, character: Runner) -> Health:
        return condition_monitor.health(Stats(table.content, character))

    def out_of_action(self, table: SrTable, character: Runner) -> str | None:
        return Stats(table.content, character).down or None

    def wealth(self, table: SrTable, character: Runner) -> Mapping[str, int]:
        return {
            "Good Karma": ledger_of(table, character).balance,
            "Total Karma": character.total_karma,
            "Karma Pool": character.karma_pool,
            "Karma left": character.karma_left,
            "Money": character.nuyen,
        }

    def money(self, amount: int) -> str:
        return f"{amount:,}¥"

    def fields(self, table: SrTable, character: Runner) -> Collection[str]:
        return editing.field_names(Stats(table.content, character))

    def set_field(self, table: SrTable, character: Runner, field: str, value: str) -> str:
        return editing.set_field(table, character, field, value)

    def catalogue(self, table: SrTable) -> Collection[str]:
        return [*inventory.for_sale(table.content), *table.content.skills]

    def carried(self, table: SrTable, character: Runner) -> Collection[str]:
        return inventory.carried(character)

    def add_item(self, table: SrTable, character: Runner, item: str, dice: Dice) -> str:
        return _with_effects(table, character, *inventory.add(table.content, character, item))

    def remove_item(self, table: SrTable, character: Runner, item: str) -> str:
        return _with_effects(table, character, *inventory.remove(table.content, character, item))

    def offers(self, table: SrTable, character: Runner) -> Sequence[Offer]:
        return advancement.offers(table, character)

    def offer(self, table: SrTable, character: Runner, wanted: str) -> Offer:
        return advancement.offer(table, character, wanted)

    def advance(self, table: SrTable, character: Runner, offer: Offer, dice: Dice) -> str:
        advancement.advance(table, character, offer)
        return _effects(table, character)

    def needs(self, character: Runner) -> Iterable[tuple[str, str]]:
        yield "races", character.race
        for section in ("cyberware", "powers"):
            yield from ((section, name) for name in getattr(character, section))
        yield from (("armour", name) for name, own in character.armour.items() if own is None)
        for name, held in character.weapons.items():
            if held.described is None:
                yield "weapons", name
            elif held.described.ranges:
                yield "ranges", held.described.ranges
            yield "ammunition", held.ammunition
            yield from (("fittings", fitting) for fitting in held.fittings)

    def draws_on(self, content: Catalogue, character: Runner) -> Iterable[tuple[str, str]]:
        for section in ("gear", "spells", "skills"):
            known = getattr(content, section)
            yield from ((section, name) for name in getattr(character, section) if name in known)


def _figures(stats: Stats) -> dict[str, object]:
    return {
        "Essence": inventory.plain(stats.essence),
        "Magic": stats.magic,
        "Initiative": f"{stats.reaction}+{stats.initiative_dice}D6",
        "Combat Pool": stats.pool("Combat Pool"),
        "Magic Pool": stats.pool("Magic Pool"),
        "Armour": "{}/{}".format(*stats.armour),
    }


def _effects(table: SrTable, before: Runner) -> str:
    """The derived figures that a change to the sheet has moved."""
    old, new = (_figures(Stats(table.content, sheet)) for sheet in (before, table.character(before.key)))
    return "\n".join(f"{name} {old[name]} → {now}" for name, now in new.items() if now != old[name])


def _with_effects(table: SrTable, before: Runner, after: Runner, change: str) -> str:
    table.put(after)
    return f"{change}\n{_effects(table, before)}".strip()


SHADOWRUN = Shadowrun()
