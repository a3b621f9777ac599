"""The values on a sheet that can be set by hand."""

from typing import get_args

from rules.common import names
from rules.common.play import fields
from rules.common.play.fields import Field, Place, at, coins, number, word
from rules.common.state.events import Event
from rules.text import clean
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.names import race_named
from rules.warhammer.character.money import CROWN, SHILLING
from rules.warhammer.character.sheet import LUCK_GONE, MOST, MOST_FATE, Adventurer, Care, Parries, WhTable
from rules.warhammer.character.stats import Stats
from rules.warhammer.gear import equipment
from rules.warhammer.harm.fate import Death
from rules.warhammer.profile import ALIGNMENTS, HIGHEST, STATS, Stat, stat_named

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


def _current(sheet: Adventurer, stat: Stat) -> Field:
    """The starter profile takes up the change, so the advances still count against the scheme."""
    starter = at(sheet, "starter", stat)
    bought = sheet.full(stat) - starter.value
    return number(Place(sheet.full(stat), lambda new: starter.write(new - bought)), bought, bought + HIGHEST)


def _with_magic(sheet: Adventurer, points: int) -> Adventurer:
    """More than the maximum raises it."""
    most = max(points, sheet.magic_points)
    return sheet.but(magic_points=most, magic_spent=most - points)


def _careers(content: Catalogue, sheet: Adventurer, kept: tuple[str, ...]) -> Field:
    """What is typed follows the careers that are `kept`."""

    def parse(name: str, typed: str) -> tuple[str, ...]:
        return (
            *kept,
            *(names.find(part.strip(), content.careers, "career") for part in typed.split(",")[:50]),
        )

    def write(path: tuple[str, ...]) -> Adventurer:
        return sheet.checked(
            careers=path, career_class=content.careers[path[-1]].career_class or sheet.career_class
        )

    return Field(Place(sheet.careers, write), parse, lambda path: ", ".join(path) or "none")


def fields_of(table: WhTable, sheet: Adventurer) -> dict[str, Field]:
    content, most_wounds = table.content, sheet.full("W")
    wounds = Place(sheet.wounds, lambda new: sheet.but(wounds_lost=most_wounds - new))
    melee = [name for name, weapon in equipment.weapons(Stats(table, sheet)).items() if not weapon.ranges]
    return {
        "Wounds": number(wounds, 0, most_wounds, "Wounds, whose maximum is set as W,"),
        "Fate": number(at(sheet, "fate"), 0, MOST_FATE),
        "EP": fields.experience(table, sheet),
        **{stat: _current(sheet, stat) for stat in STATS},
        "GC": coins(table, sheet, CROWN),
        "Shillings": coins(table, sheet, SHILLING, CROWN),
        "Pennies": coins(table, sheet, 1, SHILLING),
        "Insanity": number(at(sheet, "insanity"), 0, MOST),
        "Magic Points": number(Place(sheet.magic, lambda new: _with_magic(sheet, new)), 0, MOST),
        "Maximum Magic Points": number(at(sheet, "magic_points"), 0, MOST),
        "Magic level": number(at(sheet, "magic_level"), -1, 10),
        "Luck used": number(at(sheet, "luck_used"), 0, LUCK_GONE),
        "Race": Field(at(sheet, "race"), lambda name, typed: race_named(content, typed) or clean(typed)),
        "Alignment": word(at(sheet, "alignment"), ALIGNMENTS, {"chaos": "Chaotic"}),
        "Age": number(at(sheet, "age"), 0, MOST),
        "Class": word(at(sheet, "career_class"), content.classes),
        "Career": _careers(content, sheet, sheet.careers[:-1]),
        "Career path": _careers(content, sheet, ()),
        "Weapon": word(at(sheet, "wielding"), melee),
        "Parries": word(at(sheet, "parries"), get_args(Parries), {"ask": "when desperate"}),
        "Attacks used": number(at(sheet, "tally", "spent"), 0, HIGHEST),
        "Parries used": number(at(sheet, "tally", "parries"), 0, HIGHEST),
        "Dodges used": number(at(sheet, "tally", "dodged"), 0, 1),
        "Rounds surprised": number(at(sheet, "tally", "surprised"), 0, 10),
        "Weapon dropped": number(at(sheet, "tally", "dropped_weapon"), 0, 1),
        "Shield dropped": number(at(sheet, "tally", "dropped_shield"), 0, 1),
        "Care": word(at(sheet, "care"), get_args(Care)),
        "Status": word(at(sheet, "life"), ("alive", "dead")),
        **{f"Starter {stat}": number(at(sheet, "starter", stat), 0, HIGHEST) for stat in STATS},
        **{f"{stat} advances": number(at(sheet, "advances", stat), 0, 20) for stat in STATS},
    }


def set_field(table: WhTable, sheet: Adventurer, field: str, value: str) -> list[Event]:
    known = fields_of(table, sheet)
    name = (
        names.exact(field, known)
        or stat_named(field)
        or _ALIASES.get(names.fold(field))
        or names.find(field, known, "value on a sheet", "Skills and trappings go on with /char add.")
    )
    if name == "Status" and (death := table.get(Death, sheet.key)):
        table.delete(death)
    return fields.change(table, sheet, name, known[name], value)
