"""Actors exported from Foundry's SR2E system. Its stored totals are stale, so they are worked out again."""

import re
from decimal import Decimal
from html import unescape
from typing import get_args

from pydantic import ValidationError
from pydantic_core import from_json

from rules.common import limits, names
from rules.common.files.sheet_parser.parse import require_few_items
from rules.common.files.sheet_parser.record import Record
from rules.common.files.sheet_parser.report import Report, blamed
from rules.common.files.sheet_parser.vocabulary import Fact
from rules.common.state.model import faults
from rules.common.system import Reading
from rules.errors import RuleError
from rules.shadowrun.catalogue.entries import (
    ATTRIBUTES,
    STATS,
    Armour,
    Boost,
    Mode,
    Weapon,
)
from rules.shadowrun.catalogue.names import item_name, skill_name
from rules.shadowrun.character.sheet import Carried, Runner, SrTable, Worn
from rules.shadowrun.damage import read_code
from rules.shadowrun.gear import inventory
from rules.shadowrun.importing.assembly import SheetAssembly, race_named
from rules.shadowrun.importing.foundry_format import (
    FoundryActor,
    FoundryAttribute,
    FoundryFigures,
    FoundryItem,
    FoundrySystem,
)
from rules.shadowrun.rolls import karma

_STAT = {names.fold(stat).replace(" ", ""): stat for stat in STATS}


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*+\[?\s*+\{", text))


def read(table: SrTable, text: str) -> list[Reading[Runner]]:
    """One actor, or a list of them."""
    if sum(map(text.count, ",[{")) > limits.FOUNDRY_VALUES:
        raise RuleError(f"A file of actors holds {limits.FOUNDRY_VALUES:,} values at most. Split it up.")
    try:
        data = from_json(text)
    except ValueError as error:
        raise RuleError(f"That JSON is damaged or cut short ({error}). Export it again.") from None
    actors = data if isinstance(data, list) else [data]
    if len(actors) > limits.CHARACTERS:
        raise RuleError(f"A game holds {limits.CHARACTERS} characters at most. Split that file up.")
    readings, listed = [], 0
    for actor in map(_actor, actors):
        listed += len(actor.items)
        require_few_items(listed)
        readings.append(_reading(table, actor))
    return readings


def _actor(data: object) -> FoundryActor:
    try:
        return FoundryActor.model_validate(data)
    except ValidationError as error:
        raise RuleError(
            f"That JSON is neither from /char export nor a Foundry SR2E character or NPC. {faults(error)}."
        ) from None


def _reading(table: SrTable, actor: FoundryActor) -> Reading[Runner]:
    system = actor.system
    paragraphs = re.split(r"</p>|<br ?/?>|\n", f"{system.biography}\n{system.notes}")
    notes = [Fact(0, unescape(re.sub(r"<[^<>]*>", "", text))) for text in paragraphs]
    record = Record(0, Fact(0, actor.name) if actor.name.strip() else None, notes=notes)
    with blamed(record):
        build = SheetAssembly(table.content, Report(record), Runner())
        _basics(table, build, actor)
        for item in actor.items:
            _item(build, item)
        if actor.type == "npc":
            _typed_totals(build, system)
        return build.reading()


def _basics(table: SrTable, build: SheetAssembly, actor: FoundryActor) -> None:
    """A character's `base` is before racial modifiers. An NPC's is as its GM typed it."""
    system, report, npc = actor.system, build.report, actor.type == "npc"
    known = race_named(build.content, system.race)
    if not known:
        report.keep(Fact(0, system.race, "Race"))
    build.set(race=known or "Human")
    race, magic, monitor = build.stats.race, system.magic, system.condition_monitor
    for name in ATTRIBUTES:
        given: FoundryAttribute = getattr(system, name.lower())
        racial = 0 if npc else race.modifiers.get(name, 0)
        build.set(**{name.lower(): max(1, given.base + racial)})
    if magic.type not in ("", "none") or (npc and any(item.type == "spell" for item in actor.items)):
        shaman = "shamanic" in magic.tradition + magic.type
        build.set(talent="adept" if magic.type == "physical_adept" else "shaman" if shaman else "mage")
    if magic.totem:
        report.keep(Fact(0, magic.totem, "Totem"))
    earned = system.karma
    # Later versions store no pool, only what moves it from a tenth of all Karma earned.
    grown = karma.starting_pool(table, race) + earned.total // 10 + earned.pool_adjust - earned.burned
    build.set(
        karma_pool=0 if npc else max(0, grown) if earned.pool is None else earned.pool,
        total_karma=earned.total,
        threat=system.threat_rating if npc else 0,
        physical=int(monitor.physical.value) + monitor.overflow,
        stun=int(monitor.stun.value),
    )
    build.nuyen = system.nuyen
    report.credit(earned.current, "Good Karma")
    if system.lifestyle not in ("", "none"):
        build.item(Fact(0, f"{system.lifestyle} Lifestyle", "Gear"))


def _typed_totals(build: SheetAssembly, system: FoundrySystem) -> None:
    """Foundry adds up no implants for an NPC. Where its GM typed a total, that stands."""
    for name in ATTRIBUTES:
        if mod := getattr(system, name.lower()).mod:
            build.adjust(name, build.runner.natural(name) + mod)
    if system.essence.max and system.essence.value != 6:
        build.adjust_essence(round(system.essence.value, 3))
    if system.magic.value:
        build.adjust("Magic", int(system.magic.value))
    if system.reaction.mod:
        natural = (build.stats.attribute("Quickness") + build.stats.attribute("Intelligence")) // 2
        build.adjust("Reaction", natural + system.reaction.mod)
    if system.initiative.dice > 1:
        build.adjust("Initiative dice", system.initiative.dice)
    ballistic, impact = build.stats.armour
    build.adjust("Ballistic", ballistic + system.armor.ballistic)
    build.adjust("Impact", impact + system.armor.impact)


def _item(build: SheetAssembly, item: FoundryItem) -> None:
    fact = Fact(0, item.name, item.type.replace("_", " ").capitalize())
    read = _READERS.get(names.fold(item.type))
    try:
        if not (read and item.name.strip() and read(build, fact, FoundryFigures.model_validate(item.system))):
            build.report.keep(fact)
    except ValidationError as error:
        raise RuleError(f"The item {item.name[:80]} does not fit a sheet. {faults(error)}.") from None


def _skill(build: SheetAssembly, fact: Fact, figures: FoundryFigures) -> bool:
    label = "Languages" if figures.category == "language" else "Skills"
    general = build.learn(fact._replace(label=label), fact.value, figures.rating)
    for narrower in (figures.concentration, figures.specialization):
        if narrower.name:
            build.learn(fact, f"{general} ({narrower.name})", narrower.rating)
    return True


def _implant(build: SheetAssembly, fact: Fact, figures: FoundryFigures) -> bool:
    """An implant or a power. One that the catalogue lacks is an adjustment with the file's figures."""
    if not figures.installed:
        return False
    stem = re.sub(r"(?i) ?\(?(level|rating)? ?[0-9]\)?$", "", fact.value)
    graded = item_name(build.content, f"{stem} {figures.rating or figures.level}")
    found = graded or item_name(build.content, fact.value)
    if found and found[0] in ("cyberware", "powers"):
        build.shelve(*found)
        if figures.grade != "standard":
            build.report.keep(fact._replace(value=f"{fact.value} is {figures.grade} grade"))
        return True
    adds = {_STAT[k.lower()]: by for k, by in figures.attribute_mods.items() if by and k.lower() in _STAT}
    if not adds and not figures.essence_cost:
        return False
    essence = Decimal(inventory.plain(round(figures.essence_cost, 3)))
    build.put("adjustments", fact.value, Boost(adds=adds, essence=essence))
    return True


def _weapon(build: SheetAssembly, fact: Fact, figures: FoundryFigures) -> bool:
    content, name = build.content, fact.value
    code = figures.damage_code
    if figures.damage_type == "stun" and "tun" not in code:
        code += " Stun"
    found = item_name(content, name)
    if found and found[0] == "weapons":
        name, weapon, own = found[1], content.weapons[found[1]], None
        if read_code(code) != weapon.code:
            build.report.keep(fact._replace(value=f"{name} does {code} in Foundry, and {weapon.damage} here"))
    elif own := _own_weapon(build, code, figures):
        weapon = own
    else:
        return False
    fired = min(weapon.ammo, max(0, int(figures.ammo.max) - figures.ammo.current))
    build.put("weapons", name, Carried(entry=None if own else name, described=own, fired=fired))
    for part in figures.accessories:
        if not build.attach("weapons", name, part):
            build.report.keep(fact._replace(value=f"{name} has {part}"))
    return True


def _own_weapon(build: SheetAssembly, code: str, figures: FoundryFigures) -> Weapon | None:
    """Its range class is the one whose longest range is nearest."""
    skill = skill_name(build.content, figures.skill)
    if not read_code(code) or skill not in build.content.skills:
        return None
    values: dict[str, object] = {"damage": code, "skill": skill, "reach": figures.reach}
    modes = tuple(mode for mode in get_args(Mode) if figures.firing_modes.get(mode.lower()))
    if longest := figures.ranges.get("extreme"):
        rows = build.content.ranges
        values["ranges"] = min(rows, key=lambda row: abs(rows[row].metres[-1] - longest))
        values |= {"modes": modes or ("SS",), "ammo": int(figures.ammo.max)} if figures.ammo.max else {}
    elif skill not in ("Armed Combat", "Unarmed Combat"):
        return None
    return Weapon.model_validate(values)


def _armour(build: SheetAssembly, fact: Fact, figures: FoundryFigures) -> bool:
    if not figures.equipped:
        return False
    name = (item_name(build.content, fact.value) or ("", fact.value))[1]
    known = build.content.armour.get(name)
    same = known and (known.ballistic, known.impact) == (figures.ballistic, figures.impact)
    own = Armour(ballistic=figures.ballistic, impact=figures.impact, adds=figures.is_layered)
    build.put("armour", name, Worn(entry=name) if same else Worn(described=own))
    return True


def _spell(build: SheetAssembly, fact: Fact, figures: FoundryFigures) -> bool:
    known = Fact(0, f"{fact.value} {figures.force or 1}", "Spells")
    if not build.catalogued(known):
        build.report.keep(known)
    return True


def _gear(build: SheetAssembly, fact: Fact, figures: FoundryFigures) -> bool:
    count = f" x{min(figures.quantity, 1000)}" if figures.quantity > 1 else ""
    build.item(Fact(0, fact.value + count, "Gear"))
    return True


_READERS = {
    "skill": _skill,
    "cyberware": _implant,
    "bioware": _implant,
    "adept power": _implant,
    "weapon": _weapon,
    "armor": _armour,
    "spell": _spell,
    "gear": _gear,
    "ammo": _gear,
    "focus": _gear,
}
