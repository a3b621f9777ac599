"""Actors exported from Foundry's SR2E system. Its stored totals are stale, so they are worked out again."""

import re
from decimal import Decimal
from functools import partial
from html import unescape
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel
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
    Amount,
    Armour,
    Boost,
    Change,
    Count,
    Mode,
    Weapon,
)
from rules.shadowrun.catalogue.names import item_name, skill_name
from rules.shadowrun.character.sheet import Carried, Runner, SrTable
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.damage import read_code
from rules.shadowrun.gear import inventory
from rules.shadowrun.importing.assembly import Build, race_named
from rules.shadowrun.rolls import karma

Short = Annotated[str, Field(max_length=200)]
Cost = Annotated[Decimal, Field(ge=0, le=20)]
_STAT = {names.fold(stat).replace(" ", ""): stat for stat in STATS}


def _few_keys(table: object) -> object:
    """pydantic counts a table's entries only after it has validated them all."""
    if isinstance(table, dict) and len(table) > limits.ITEMS:
        raise ValueError(f"has room for {limits.ITEMS} at most")
    return table


_FEW_KEYS = BeforeValidator(_few_keys)


class _Part(BaseModel):
    """Foundry stores far more than a sheet needs, and null for what is unset."""

    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class _Attribute(_Part):
    base: Count
    mod: Change = 0


class _Figure(_Part):
    """Any of Foundry's small groups of values."""

    name: Short = ""
    type: Short = ""
    tradition: Short = ""
    totem: Short = ""
    rating: Count = 0
    mod: Change = 0
    dice: Count = 1
    value: Annotated[Decimal, Field(ge=0, le=1000)] = Decimal(0)
    current: Amount = 0
    max: Annotated[Decimal, Field(ge=0, le=1000)] = Decimal(0)
    total: Amount = 0
    pool: Amount | None = None
    burned: Amount = 0
    pool_adjust: Change = 0
    ballistic: Count = 0
    impact: Count = 0


_Group = Annotated[_Figure, Field(default_factory=_Figure)]


class _Monitor(_Part):
    physical: _Group
    stun: _Group
    overflow: Count = 0


class _Figures(_Part):
    rating: Count = 0
    level: Count = 0
    force: Count = 0
    quantity: Amount = 1
    category: Short = ""
    concentration: _Group
    specialization: _Group
    installed: bool = True
    equipped: bool = True
    grade: Short = "standard"
    essence_cost: Cost = Decimal(0)
    attribute_mods: Annotated[dict[Short, Change | None], _FEW_KEYS] = Field(default_factory=dict)
    skill: Short = "firearms"
    damage_code: Short = ""
    damage_type: Short = ""
    reach: Count = 0
    firing_modes: Annotated[dict[Short, bool | None], _FEW_KEYS] = Field(default_factory=dict)
    ammo: _Group
    ranges: Annotated[dict[Short, Amount | None], _FEW_KEYS] = Field(default_factory=dict)
    accessories: Annotated[list[Short], Field(max_length=20)] = Field(default_factory=list)
    ballistic: Count = 0
    impact: Count = 0
    is_layered: bool = False


class _Item(_Part):
    name: Short
    type: Short
    system: dict[str, Any] = Field(default_factory=dict)


class _System(_Part):
    race: Short = "human"
    biography: str = ""
    notes: str = ""
    body: _Attribute
    quickness: _Attribute
    strength: _Attribute
    charisma: _Attribute
    intelligence: _Attribute
    willpower: _Attribute
    essence: _Group
    magic: _Group
    reaction: _Group
    initiative: _Group
    armor: _Group
    karma: _Group
    condition_monitor: _Monitor = Field(default_factory=lambda: _Monitor.model_validate({}))
    nuyen: Amount = 0
    lifestyle: Short = ""
    threat_rating: Count = 0


class _Actor(_Part):
    name: Short = ""
    type: Literal["character", "npc"] = "character"
    system: _System
    items: Annotated[list[_Item], Field(max_length=5 * limits.ITEMS, fail_fast=True)] = Field(
        default_factory=list
    )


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


def _actor(data: object) -> _Actor:
    try:
        return _Actor.model_validate(data)
    except ValidationError as error:
        raise RuleError(
            f"That JSON is neither from /char export nor a Foundry SR2E character or NPC. {faults(error)}."
        ) from None


def _reading(table: SrTable, actor: _Actor) -> Reading[Runner]:
    system = actor.system
    paragraphs = re.split(r"</p>|<br ?/?>|\n", f"{system.biography}\n{system.notes}")
    notes = [Fact(0, unescape(re.sub(r"<[^<>]*>", "", text))) for text in paragraphs]
    record = Record(0, Fact(0, actor.name) if actor.name.strip() else None, notes=notes)
    with blamed(record):
        build = Build(table.content, Report(record), Runner())
        _basics(table, build, actor)
        for item in actor.items:
            _item(build, item)
        if actor.type == "npc":
            _typed_totals(build, system)
        return build.reading()


def _basics(table: SrTable, build: Build, actor: _Actor) -> None:
    """A character's `base` is before racial modifiers. An NPC's is as its GM typed it."""
    system, report, npc = actor.system, build.report, actor.type == "npc"
    known = race_named(build.content, system.race)
    if not known:
        report.keep(Fact(0, system.race, "Race"))
    build.set(race=known or "Human")
    race, magic, monitor = build.stats.race, system.magic, system.condition_monitor
    for name in ATTRIBUTES:
        given: _Attribute = getattr(system, name.lower())
        racial = race.modifiers.get(name, 0) * (not npc)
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
        nuyen=system.nuyen,
        physical=int(monitor.physical.value) + monitor.overflow,
        stun=int(monitor.stun.value),
    )
    report.credit(earned.current, "Good Karma")
    if system.lifestyle not in ("", "none"):
        build.item(Fact(0, f"{system.lifestyle} Lifestyle", "Gear"))


def _typed_totals(build: Build, system: _System) -> None:
    """Foundry adds up no implants for an NPC. Where its GM typed a total, that stands."""
    for name in ATTRIBUTES:
        if mod := getattr(system, name.lower()).mod:
            build.adjust(name, partial(Stats.attribute, attribute=name), build.runner.natural(name) + mod)
    if system.essence.max and system.essence.value != 6:
        build.adjust_essence(round(system.essence.value, 3))
    if system.magic.value:
        build.adjust("Magic", lambda stats: stats.magic, int(system.magic.value))
    if system.reaction.mod:
        natural = (build.stats.attribute("Quickness") + build.stats.attribute("Intelligence")) // 2
        build.adjust("Reaction", lambda stats: stats.reaction, natural + system.reaction.mod)
    if system.initiative.dice > 1:
        build.adjust("Initiative dice", lambda stats: stats.initiative_dice, system.initiative.dice)
    ballistic, impact = build.stats.armour
    build.adjust("Ballistic", lambda stats: stats.armour[0], ballistic + system.armor.ballistic)
    build.adjust("Impact", lambda stats: stats.armour[1], impact + system.armor.impact)


def _item(build: Build, item: _Item) -> None:
    fact = Fact(0, item.name, item.type.replace("_", " ").capitalize())
    read = _READERS.get(names.fold(item.type))
    try:
        if not (read and item.name.strip() and read(build, fact, _Figures.model_validate(item.system))):
            build.report.keep(fact)
    except ValidationError as error:
        raise RuleError(f"The item {item.name[:80]} does not fit a sheet. {faults(error)}.") from None


def _skill(build: Build, fact: Fact, figures: _Figures) -> bool:
    label = "Languages" if figures.category == "language" else "Skills"
    general = build.learn(fact._replace(label=label), fact.value, figures.rating)
    for narrower in (figures.concentration, figures.specialization):
        if narrower.name:
            build.learn(fact, f"{general} ({narrower.name})", narrower.rating)
    return True


def _implant(build: Build, fact: Fact, figures: _Figures) -> bool:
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


def _weapon(build: Build, fact: Fact, figures: _Figures) -> bool:
    content, name = build.content, fact.value
    code = figures.damage_code + " Stun" * (
        figures.damage_type == "stun" and "tun" not in figures.damage_code
    )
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
    build.put("weapons", name, Carried(described=own, fired=fired))
    for part in figures.accessories:
        if not build.attach("weapons", name, part):
            build.report.keep(fact._replace(value=f"{name} has {part}"))
    return True


def _own_weapon(build: Build, code: str, figures: _Figures) -> Weapon | None:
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


def _armour(build: Build, fact: Fact, figures: _Figures) -> bool:
    if not figures.equipped:
        return False
    name = (item_name(build.content, fact.value) or ("", fact.value))[1]
    known = build.content.armour.get(name)
    same = known and (known.ballistic, known.impact) == (figures.ballistic, figures.impact)
    own = Armour(ballistic=figures.ballistic, impact=figures.impact, adds=figures.is_layered)
    build.put("armour", name, None if same else own)
    return True


def _spell(build: Build, fact: Fact, figures: _Figures) -> bool:
    known = Fact(0, f"{fact.value} {figures.force or 1}", "Spells")
    if not build.catalogued(known):
        build.report.keep(known)
    return True


def _gear(build: Build, fact: Fact, figures: _Figures) -> bool:
    count = f" x{min(figures.quantity, 1000)}" * (figures.quantity > 1)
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
