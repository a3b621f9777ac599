"""Adding to and taking from a sheet's lists: trappings, skills, spells, disorders and injuries."""

from rules.common import names
from rules.common.play import effects
from rules.common.state.events import Event, event
from rules.common.state.inventory import without_item
from rules.errors import RuleError
from rules.warhammer.building import advancement
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.conditions import ActiveCondition
from rules.warhammer.catalogue.names import skill_named, trapping_named
from rules.warhammer.character import trappings
from rules.warhammer.character.events import WhEvent
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.character.stats import Stats


def catalogue(content: Catalogue) -> list[str]:
    return [*content.weapons, *content.armour, *content.skills, *content.spells]


def carried(stats: Stats) -> list[str]:
    sheet, injuries = stats.sheet, [injury.title for injury in stats.injuries]
    return list(dict.fromkeys([*sheet.trappings, *sheet.skills, *sheet.spells, *sheet.disorders, *injuries]))


def _sorted(content: Catalogue, item: str) -> tuple[str, str]:
    """Which list an item belongs in, and its name there. `skill:`, `spell:` and the like say so outright."""
    kind, _, rest = item.partition(":")
    kind, rest = names.fold(kind), rest.strip()
    if rest and kind in ("skill", "spell", "disorder", "injury", "trapping"):
        known = {"skill": skill_named(content, rest), "spell": names.exact(rest, content.spells)}
        return kind, known.get(kind) or rest
    if name := trapping_named(content, item):
        return "trapping", name
    if name := skill_named(content, item):
        return "skill", name
    name = names.exact(item, content.spells)
    return ("spell", name) if name else ("trapping", item)


def add_item(table: WhTable, sheet: Adventurer, item: str) -> list[Event]:
    content = table.content
    kind, name = _sorted(content, item)
    if kind in ("skill", "spell") and names.exact(name, getattr(sheet, kind + "s")):
        raise RuleError(f"{sheet.name} already has {name}, and {kind}s have no ranks.")
    events = [event(sheet.key, WhEvent.ADDED, kind=kind, item=name)]
    if kind == "skill":
        events += advancement.learn(table, sheet, name)
    elif kind == "injury":
        effects.add(table, ActiveCondition(name=name, on=sheet.key))
    elif kind == "trapping":
        table.put(sheet.checked(trappings=trappings.added(content, sheet.trappings, [name])))
        if not trapping_named(content, name):
            near = names.close(name, catalogue(content), 1)
            events.append(event(sheet.key, WhEvent.NO_RULES, near=near[0] if near else ""))
    else:
        table.put(sheet.checked(**{kind + "s": (*getattr(sheet, kind + "s"), name)}))
    return events


def remove_item(table: WhTable, sheet: Adventurer, item: str) -> list[Event]:
    """One of it goes, or as many trappings as are counted: `5 arrows`."""
    stats = Stats(table, sheet)
    bare, counted = trappings.read(table.content, item)
    name, count = names.exact(item, carried(stats)), 1
    if not name and (name := trappings.held_as(sheet.trappings, bare)):
        count = counted.count
    name = name or names.find(
        item, carried(stats), f"entry on {sheet.name}'s sheet", "/char sheet lists them."
    )
    if held := sheet.trappings.get(name):
        if count > held.count:
            raise RuleError(f"{sheet.name} has only {held.count} of those. Remove that many or fewer.")
        table.put(sheet.but(trappings=without_item(sheet.trappings, name, count)))
        return [event(sheet.key, WhEvent.REMOVED, item=name, held=held.but(count=count).model_dump())]
    for attribute in ("skills", "spells", "disorders"):
        if name in (entries := list(getattr(sheet, attribute))):
            entries.remove(name)
            sheet = sheet.but(**{attribute: tuple(entries)})
            table.put(
                advancement.with_profile_of(table.content, sheet, name, -1)
                if attribute == "skills"
                else sheet
            )
            break
    else:
        effects.end(table, [injury for injury in stats.injuries if injury.title == name][:1])
    return [event(sheet.key, WhEvent.REMOVED, item=name, held={})]
