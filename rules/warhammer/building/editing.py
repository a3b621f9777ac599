"""Changing a sheet by hand: its values, and what is in its lists."""

from collections.abc import Callable, Collection
from functools import partial
from typing import get_args

from rules.common import names
from rules.common.play.accounts import set_balance
from rules.errors import RuleError
from rules.text import whole_number
from rules.warhammer.building import advancement
from rules.warhammer.building.creation import CROWN, SHILLING
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.conditions import ActiveCondition
from rules.warhammer.catalogue.names import race_named, skill_named, trapping_named
from rules.warhammer.character.sheet import (
    LUCK_GONE,
    MOST,
    MOST_FATE,
    MOST_PENNIES,
    Adventurer,
    Care,
    Parries,
    WhTable,
)
from rules.warhammer.gear import equipment
from rules.warhammer.harm import afflictions
from rules.warhammer.harm.fate import Death
from rules.warhammer.profile import ALIGNMENTS, HIGHEST, STATS, Stat, stat_named

Setter = Callable[[WhTable, Adventurer, str, str], tuple[object, object]]
"""Given the field's name and the typed value, it changes the sheet and returns the old value and the new."""


def money(pennies: int) -> str:
    """`12 GC 5/6` is 12 crowns, 5 shillings and 6 pennies."""
    crowns, change = divmod(pennies, CROWN)
    shillings, pence = divmod(change, SHILLING)
    return f"{crowns} GC" + (f" {shillings}/{pence or '-'}" if change else "")


def _number(
    attribute: str, low: int, high: int, table: WhTable, sheet: Adventurer, field: str, value: str
) -> tuple[int, int]:
    old = getattr(sheet, attribute)
    new = whole_number(value, field, low, high, old)
    table.put(sheet.checked(**{attribute: new}))
    return old, new


def _word(
    attribute: str, words: Collection[str], table: WhTable, sheet: Adventurer, field: str, value: str
) -> tuple[str, str]:
    value = {"chaos": "Chaotic", "ask": "when desperate"}.get(names.fold(value), value)
    new = names.find(value, words, field.lower(), f"Choose from: {', '.join(words)}.")
    table.put(sheet.checked(**{attribute: new}))
    return getattr(sheet, attribute) or "none", new


def _current(stat: Stat, table: WhTable, sheet: Adventurer, field: str, value: str) -> tuple[int, int]:
    """The starter profile takes up the change, so the advances still count against the scheme."""
    old = sheet.full(stat)
    bought = old - sheet.starter.get(stat, 0)
    new = whole_number(value, field, bought, bought + HIGHEST, old)
    table.put(sheet.checked(starter={**sheet.starter, stat: new - bought}))
    return old, new


def _part(
    attribute: str, stat: Stat, high: int, table: WhTable, sheet: Adventurer, field: str, value: str
) -> tuple[int, int]:
    values = getattr(sheet, attribute)
    new = whole_number(value, field, 0, high, values.get(stat, 0))
    table.put(sheet.checked(**{attribute: {**values, stat: new}}))
    return values.get(stat, 0), new


def _wounds(table: WhTable, sheet: Adventurer, field: str, value: str) -> tuple[int, int]:
    new = whole_number(value, "Wounds, whose maximum is set as W,", 0, sheet.full("W"), sheet.wounds)
    table.put(sheet.but(wounds_lost=sheet.full("W") - new))
    return sheet.wounds, new


def _magic(table: WhTable, sheet: Adventurer, field: str, value: str) -> tuple[int, int]:
    """More than the maximum raises it."""
    new = whole_number(value, field, 0, MOST, sheet.magic)
    most = max(new, sheet.magic_points)
    table.put(sheet.but(magic_points=most, magic_spent=most - new))
    return sheet.magic, new


def _coins(
    worth: int, in_next: int, table: WhTable, sheet: Adventurer, field: str, value: str
) -> tuple[str, str]:
    """Paying in small coins breaks bigger ones."""
    held = sheet.pennies % in_next // worth
    most = MOST_PENNIES // worth
    pennies = sheet.pennies + (whole_number(value, field, -most, most, held) - held) * worth
    if pennies < 0:
        raise RuleError(f"{sheet.name} has only {money(sheet.pennies)}.")
    if pennies > MOST_PENNIES:
        raise RuleError(f"A purse holds {money(MOST_PENNIES)} at most.")
    table.put(sheet.but(pennies=pennies))
    return money(sheet.pennies), money(pennies)


def _experience(table: WhTable, sheet: Adventurer, field: str, value: str) -> tuple[int, int]:
    return set_balance(table, sheet, value)


def _race(table: WhTable, sheet: Adventurer, field: str, value: str) -> tuple[str, str | None]:
    return sheet.race or "none", table.put(sheet.checked(race=race_named(table.content, value) or value)).race


def _class(table: WhTable, sheet: Adventurer, field: str, value: str) -> tuple[str, str]:
    return _word("career_class", table.content.classes, table, sheet, field, value)


def _career(table: WhTable, sheet: Adventurer, field: str, value: str) -> tuple[str, str]:
    """`Career` replaces the current one, and `Career path` all of them."""
    book = table.content
    typed = [names.find(part.strip(), book.careers, "career") for part in value.split(",")[:50]]
    path = (*sheet.careers[:-1], *typed) if field == "Career" else tuple(typed)
    table.put(
        sheet.checked(careers=path, career_class=book.careers[path[-1]].career_class or sheet.career_class)
    )
    return ", ".join(sheet.careers) or "none", ", ".join(path)


def _weapon(table: WhTable, sheet: Adventurer, field: str, value: str) -> tuple[str, str]:
    melee = [name for name, weapon in equipment.weapons(table.content, sheet).items() if not weapon.ranges]
    return _word("wielding", melee, table, sheet, field, value)


def _life(table: WhTable, sheet: Adventurer, field: str, value: str) -> tuple[str, str]:
    table.delete(Death(key=sheet.key, cause=""))
    return _word("life", ("alive", "dead"), table, sheet, field, value)


def _tally(
    attribute: str, high: int, table: WhTable, sheet: Adventurer, field: str, value: str
) -> tuple[int, int]:
    """One of a fight's counts. A yes or no is 1 or 0."""
    old = int(getattr(sheet.bout, attribute))
    new = whole_number(value, field, 0, high, old)
    table.put(sheet.but(bout=sheet.bout.checked(**{attribute: new})))
    return old, new


FIELDS: dict[str, Setter] = {
    "Wounds": _wounds,
    "Fate": partial(_number, "fate", 0, MOST_FATE),
    "EP": _experience,
    **{stat: partial(_current, stat) for stat in STATS},
    "GC": partial(_coins, CROWN, MOST_PENNIES + 1),
    "Shillings": partial(_coins, SHILLING, CROWN),
    "Pennies": partial(_coins, 1, SHILLING),
    "Insanity": partial(_number, "insanity", 0, MOST),
    "Magic Points": _magic,
    "Maximum Magic Points": partial(_number, "magic_points", 0, MOST),
    "Magic level": partial(_number, "magic_level", -1, 10),
    "Luck used": partial(_number, "luck_used", 0, LUCK_GONE),
    "Race": _race,
    "Alignment": partial(_word, "alignment", ALIGNMENTS),
    "Age": partial(_number, "age", 0, MOST),
    "Class": _class,
    "Career": _career,
    "Career path": _career,
    "Weapon": _weapon,
    "Parries": partial(_word, "parries", get_args(Parries)),
    "Attacks used": partial(_tally, "spent", HIGHEST),
    "Parries used": partial(_tally, "parries", HIGHEST),
    "Dodges used": partial(_tally, "dodged", 1),
    "Rounds surprised": partial(_tally, "surprised", 10),
    "Weapon dropped": partial(_tally, "dropped_weapon", 1),
    "Shield dropped": partial(_tally, "dropped_shield", 1),
    "Care": partial(_word, "care", get_args(Care)),
    "Status": _life,
    **{f"Starter {stat}": partial(_part, "starter", stat, HIGHEST) for stat in STATS},
    **{f"{stat} advances": partial(_part, "advances", stat, 20) for stat in STATS},
}
_ALIASES = {
    "fate points": "Fate",
    "fp": "Fate",
    "mp": "Magic Points",
    "insanity points": "Insanity",
    "experience": "EP",
    "xp": "EP",
    "gold": "GC",
    "gold crowns": "GC",
    "money": "GC",
}


def set_field(table: WhTable, sheet: Adventurer, field: str, value: str) -> str:
    name = (
        names.exact(field, FIELDS)
        or stat_named(field)
        or _ALIASES.get(names.fold(field))
        or names.find(field, FIELDS, "value on a sheet", "Skills and trappings go on with /char add.")
    )
    old, new = FIELDS[name](table, sheet, name, value)
    return f"{'Money' if name in ('GC', 'Shillings', 'Pennies') else name} {old} → {new}"


def catalogue(book: Catalogue) -> list[str]:
    return [*book.weapons, *book.armour, *book.skills, *book.spells]


def carried(sheet: Adventurer) -> list[str]:
    hurts = [injury.title for injury in sheet.injuries]
    return list(dict.fromkeys([*sheet.trappings, *sheet.skills, *sheet.spells, *sheet.disorders, *hurts]))


def _sorted(book: Catalogue, item: str) -> tuple[str, str]:
    """Which list an item belongs in, and its name there. `skill:`, `spell:` and the like say so outright."""
    kind, _, rest = item.partition(":")
    kind, rest = names.fold(kind), rest.strip()
    if rest and kind in ("skill", "spell", "disorder", "injury", "trapping"):
        known = (
            skill_named(book, rest)
            if kind == "skill"
            else names.exact(rest, book.spells)
            if kind == "spell"
            else None
        )
        return kind, known or rest
    if name := trapping_named(book, item):
        return "trapping", name
    if name := skill_named(book, item):
        return "skill", name
    name = names.exact(item, book.spells)
    return ("spell", name) if name else ("trapping", item)


def add_item(table: WhTable, sheet: Adventurer, item: str) -> str:
    book = table.content
    kind, name = _sorted(book, item)
    if kind in ("skill", "spell") and names.exact(name, getattr(sheet, kind + "s")):
        raise RuleError(f"{sheet.name} already has {name}, and {kind}s have no ranks.")
    remark = ""
    if kind == "skill":
        table.put(advancement.learned(book, sheet, name))
        bonus = book.skills[name].profile if name in book.skills else {}
        remark = ", ".join(f"{stat} +{by}" for stat, by in bonus.items())
    elif kind == "injury":
        table.put(sheet.checked(injuries=(*sheet.injuries, ActiveCondition(name=name))))
    else:
        table.put(sheet.checked(**{kind + "s": (*getattr(sheet, kind + "s"), name)}))
    if kind == "trapping" and not trapping_named(book, name):
        near = names.close(name, catalogue(book), 1)
        remark = "It has no effect on rolls." + (f" The catalogue has {near[0]}." if near else "")
    return f"Added {kind}: {name}\n{remark}".strip()


def remove_item(table: WhTable, sheet: Adventurer, item: str) -> str:
    name = names.find(item, carried(sheet), f"entry on {sheet.name}'s sheet", "/char sheet lists them.")
    for attribute in ("trappings", "skills", "spells", "disorders"):
        if name in (entries := list(getattr(sheet, attribute))):
            entries.remove(name)
            sheet = sheet.but(**{attribute: tuple(entries)})
            table.put(
                advancement.with_profile_of(table.content, sheet, name, -1)
                if attribute == "skills"
                else sheet
            )
            return f"Removed {name}"
    hurts = list(sheet.injuries)
    lifted = next(injury for injury in hurts if injury.title == name)
    if lifted.partner:
        afflictions.release(table, sheet.key)
    else:
        hurts.remove(lifted)
        table.put(sheet.but(injuries=tuple(hurts)))
    return f"Removed {name}"
