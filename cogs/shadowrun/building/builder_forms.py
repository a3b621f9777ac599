"""The builder's four forms, and reading what they send back."""

from collections.abc import Iterable, Sequence
from typing import Any

from cogs.common.cards.card import Box, Pick
from rules.errors import RuleError
from rules.shadowrun.building.priorities import (
    COLUMNS,
    LETTERS,
    ORIGIN,
    PRIORITIES,
    PURSES,
    RATINGS,
    Build,
    Column,
    Draft,
    Letter,
    allergy_bar,
    magic_needs,
    race_needs,
    row,
)
from rules.shadowrun.catalogue.entries import ATTRIBUTES, TALENTS, Payout, Race, Talent
from rules.shadowrun.character.sheet import Allergy, SrTable
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.gear.money import nuyen

TITLES = ("Priorities", "Race and magic", "Attributes and skills", "Spells and gear")
_NO_ALLERGY = "none"
_MOST_PICKS = 25
_TALENT_HELP: dict[Talent, str] = {
    "mundane": "No magic",
    "mage": "Casts spells and binds elementals",
    "shaman": "Casts spells and calls nature spirits",
    "adept": "Has powers of the body in place of spells",
}


def grid_cell(table: SrTable, column: Column, letter: Letter) -> str:
    """What a letter buys in a column."""
    buys = row(table, letter)
    if column == "Race":
        return "any race" if letter <= race_needs(table, True) else "human"
    if column == "Magic":
        kinds: tuple[tuple[Talent, str], ...] = (("mage", "magician"), ("adept", "adept"))
        human, meta = (
            [name for talent, name in kinds if letter <= magic_needs(table, talent, m)] for m in (False, True)
        )
        if human[:1] == meta[:1]:
            return meta[0] if meta else "none"
        return ", or ".join([*(f"human {name}" for name in human[:1]), f"metahuman {meta[0]}"])
    if column == "Resources":
        return f"{nuyen(buys.nuyen)}, {buys.force} Force Points"
    return f"{buys.attributes if column == 'Attributes' else buys.skills} points"


def _select(label: str, picks: Iterable[tuple[str, str, str]], chosen: str | None, help: str = "") -> Box:
    shown = [Pick(value, name, more, value == chosen) for value, name, more in picks][:_MOST_PICKS]
    return Box(label, help=help, required=True, picks=shown)


def _modifiers(race: Race) -> str:
    return ", ".join(f"{name[0]} {amount:+}" for name, amount in race.modifiers.items())


def _pays(payout: Payout) -> str:
    return f"{payout.attributes} attribute, {payout.skills} skill, {payout.force} Force or {payout.nuyen}¥"


def _origin_boxes(table: SrTable, draft: Draft) -> list[Box]:
    content = table.content
    races = {n: r for n, r in content.races.items() if draft.letter("Race") <= race_needs(table, r.metahuman)}
    metahuman = any(race.metahuman for race in races.values())
    talents = [talent for talent in TALENTS if draft.letter("Magic") <= magic_needs(table, talent, metahuman)]
    boxes = [
        _select("Race", ((n, n, _modifiers(r)) for n, r in (races or content.races).items()), draft.race),
        _select("Magic", ((t, t.title(), _TALENT_HELP[t]) for t in talents), draft.talent),
    ]
    if allergy_bar(table, metahuman):
        return boxes
    allergies = [
        (f"{i}.{j}", f"{substance}, {severity}", f"{_pays(first)}; and {_pays(second)}")
        for i, (substance, first) in enumerate(content.allergens.items())
        for j, (severity, second) in enumerate(content.severities.items())
    ]
    chosen = next((value for value, name, _ in allergies if name == str(draft.allergy)), _NO_ALLERGY)
    purses = [(purse, name, "") for purse, name in PURSES.items()]
    return [
        *boxes,
        _select(
            "Allergy",
            [(_NO_ALLERGY, "None", ""), *allergies],
            chosen,
            "Its substance and its severity both pay",
        ),
        _select("The substance pays in", purses, draft.substance_pays),
        _select("The severity pays in", purses, draft.severity_pays),
    ]


def _rating_boxes(table: SrTable, draft: Draft, build: Build) -> list[Box]:
    modifiers = _modifiers(Stats(table.content, build.runner).race)
    order = f"{', '.join(ATTRIBUTES)}: 1 to 6 each"
    before = f", before {modifiers}" if modifiers else ""
    narrow = "1 to 6 each. Narrow one for free: Firearms (Pistols) 6 or Firearms (Ares Predator) 6"
    example = "Firearms 6, Stealth (Urban) 4, Etiquette (Street) 3"
    return [
        Box(
            f"Attributes: {build.budget['attributes']} points",
            draft.attributes,
            order,
            f"4 4 3 3 3 3{before}",
            True,
        ),
        Box(f"Skills: {build.budget['skills']} points", draft.skills, narrow, example, long=True),
        Box("Native language", draft.language, "Free, at Intelligence + 2"),
    ]


def _kit_boxes(draft: Draft, build: Build) -> list[Box]:
    other = "With commas. Anything unlisted needs a price: Rope 50 nuyen"
    boxes = [
        Box(
            "Cyberware",
            draft.cyberware,
            "It costs nuyen and Essence",
            "Wired Reflexes 1, Smartlink",
            long=True,
        ),
        Box(
            f"Gear: {nuyen(build.budget['nuyen'])} with cyberware",
            draft.gear,
            other,
            "Ares Predator, Armor Jacket",
            long=True,
        ),
    ]
    if build.runner.is_magician:
        label = f"Spells: {build.budget['force']} Force Points"
        boxes.append(Box(label, draft.spells, "Force 1 to 6 each", "Mana Bolt 5, Heal 3", long=True))
    elif draft.talent == "adept":
        boxes.append(
            Box("Powers", draft.spells, "Up to your Magic in points", "Increased Reflexes 2", long=True)
        )
    return boxes


def boxes(table: SrTable, draft: Draft, build: Build, step: int) -> list[Box]:
    if step == PRIORITIES:
        return [
            _select(c, ((x, f"{x}: {grid_cell(table, c, x)}", "") for x in LETTERS), draft.priorities.get(c))
            for c in COLUMNS
        ]
    if step == ORIGIN:
        return _origin_boxes(table, draft)
    return _rating_boxes(table, draft, build) if step == RATINGS else _kit_boxes(draft, build)


def _allergy(table: SrTable, pick: str) -> Allergy | None:
    if pick == _NO_ALLERGY:
        return None
    substances, severities = list(table.content.allergens), list(table.content.severities)
    substance, severity = map(int, pick.split("."))
    if substance >= len(substances) or severity >= len(severities):
        raise RuleError("The list of allergies has changed. Open the form again.")
    return Allergy(substance=substances[substance], severity=severities[severity])


def answers(table: SrTable, step: int, values: Sequence[str]) -> dict[str, Any]:
    """The draft's fields, from a form's boxes in order. Boxes that it did not show are cleared."""
    if step == PRIORITIES:
        return {"priorities": dict(zip(COLUMNS, values, strict=True))}
    if step == ORIGIN:
        race, talent, *allergy = values
        pays = dict(zip(("substance_pays", "severity_pays"), allergy[1:], strict=False))
        return {
            "race": race,
            "talent": talent,
            "allergy": _allergy(table, allergy[0]) if allergy else None,
            **pays,
        }
    fields = ("attributes", "skills", "language") if step == RATINGS else ("cyberware", "gear", "spells")
    return dict(zip(fields, (*values, ""), strict=False))
