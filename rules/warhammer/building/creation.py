"""Rolling up a character, one step a function. Templates and the guided builder share them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.common import limits
from rules.common.state.dossier import Dossier, with_money
from rules.dice import notation
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.warhammer.building import advancement
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.character import money, trappings
from rules.warhammer.character.sheet import MOST_FATE, Adventurer
from rules.warhammer.profile import HIGHEST, Profile

ADULT = 16
_TRIES = 20
"""How often a roll that does not fit is made again, so that no pack can make one endless."""
_DICE = re.compile(r"\b(?:[1-9]|1[0-9]|20)?D(?:[2-9]|1[0-9]|20)\b")


class Chance(NamedTuple):
    """A first career's roll for a skill or trapping."""

    what: str
    percent: int
    roll: int


def _any_of(options: Iterable[str], dice: Dice) -> str:
    options = list(options)
    return options[dice.roll(len(options)) - 1] if len(options) > 1 else options[0]


def minimums(content: Catalogue, race: str, career_class: str) -> Profile:
    entry = content.classes[career_class]
    return entry.needs_by_race.get(race, entry.needs)


def open_classes(content: Catalogue, race: str, profile: Profile) -> list[str]:
    return [
        name
        for name in content.classes
        if all(profile.get(stat, 0) >= least for stat, least in minimums(content, race, name).items())
        and content.chart(f"{name} careers", race)
    ]


def born(content: Catalogue, race: str, dice: Dice) -> Adventurer:
    """The profile in its printed order, then Fate. A profile that fits no class is rolled again."""
    entry = content.races[race]
    for _ in range(_TRIES):
        profile = {stat: max(0, min(HIGHEST, notation.total(f, dice))) for stat, f in entry.profile.items()}
        if open_classes(content, race, profile):
            break
    fate = max(1, min(MOST_FATE, notation.total(entry.fate, dice)))
    return Adventurer(race=race, alignment=entry.alignment, starter=profile, fate=fate)


def roll_age(content: Catalogue, race: str, mature: bool, dice: Dice) -> int:
    """An age under 16 gets the same dice again, added on."""
    formula, age = content.races[race].mature if mature else content.races[race].young, 0
    while age < ADULT:
        age += max(1, notation.total(formula, dice))
    return age


def skill_count(content: Catalogue, race: str, age: int, dice: Dice) -> int:
    by_age = next((by for low, high, by in content.races[race].age_skills if low <= age <= high), 0)
    return max(0, dice.roll(4) + by_age)


def racial_skills(content: Catalogue, race: str, dice: Dice) -> list[str]:
    return [_any_of(slot, dice) for slot in content.races[race].skills]


def with_initial_skills(
    content: Catalogue, sheet: Adventurer, career_class: str, count: int, racial: list[str], dice: Dice
) -> Adventurer:
    """Racial skills fill the first slots, and the class's table the rest."""
    skills = racial[:count]
    if chart := content.chart(f"{career_class} skills", sheet.race or ""):
        for _ in range(count * _TRIES):
            if len(skills) < count and (skill := chart.read(dice.roll(100))) not in skills:
                skills.append(skill)
    for skill in skills:
        sheet = advancement.learned(content, sheet, skill)
    return sheet


def roll_career(content: Catalogue, race: str, career_class: str, dice: Dice) -> tuple[str, int]:
    chart, roll = content.chart(f"{career_class} careers", race), dice.roll(100)
    assert chart, "open_classes offers only classes that have a table"
    return chart.read(roll), roll


def settle_variant(content: Catalogue, career: str, dice: Dice) -> str:
    return _any_of(content.variants(career), dice) if content.careers[career].needs_variant else career


def equipped(
    content: Catalogue, sheet: Adventurer, items: Iterable[str], dice: Dice
) -> tuple[Adventurer, int]:
    """Dice in a trapping's name are rolled. Also returns the pennies, of any that are money."""
    rolled = [_DICE.sub(lambda match: str(notation.total(match[0], dice)), item) for item in items]
    things = [item for item in rolled if money.pennies_in(item) is None]
    # A class and a career each give some, and one posting must hold both.
    pennies = min(limits.MONEY // 2, sum(money.pennies_in(item) or 0 for item in rolled))
    return sheet.checked(trappings=trappings.added(content, sheet.trappings, things)), pennies


def with_first_career(
    content: Catalogue, sheet: Adventurer, name: str, dice: Dice
) -> tuple[Adventurer, int, list[Chance]]:
    """A first career gives its skills, trappings and pennies, each by its chance."""
    career, rolls = content.careers[name], []

    def gets(what: str, chance: int) -> bool:
        if chance == 100:
            return True
        rolls.append(Chance(what, chance, dice.roll(100)))
        return rolls[-1].roll <= chance

    passed_over = set[str]()
    for group in career.either:
        passed_over |= set(group) - {_any_of(group, dice)}
    for skill, chance in career.skills.items():
        if skill not in passed_over and gets(skill, chance):
            sheet = advancement.learned(content, sheet, skill)
    items = [item for item, chance in career.trappings.items() if gets(item, chance)]
    sheet, pennies = equipped(content, sheet, items, dice)
    return advancement.entered(content, sheet, name, dice), pennies, rolls


def _any_career(content: Catalogue, race: str, profile: Profile, dice: Dice) -> str:
    classes = open_classes(content, race, profile)
    if not classes:
        raise RuleError(f"No career class is open to this {race}. Name a career after the race.")
    return roll_career(content, race, _any_of(classes, dice), dice)[0]


def from_career(
    content: Catalogue, name: str | None, dice: Dice, race: str | None = None
) -> Dossier[Adventurer]:
    """Young, raised to the minimums of its class, and by default a Man. With no name the career is rolled."""
    only = content.careers[name].race if name else None
    if race and only and race != only:
        raise RuleError(f"Only a {only} can be a {name}. Leave the race out, or choose another career.")
    race = race or only or "Man"
    sheet = born(content, race, dice)
    sheet = sheet.but(age=roll_age(content, race, False, dice))
    name = name or _any_career(content, race, sheet.starter, dice)
    career = content.careers[name]
    career_class = career.career_class or ("Academic" if career.level else "Warrior")
    least = minimums(content, race, career_class)
    sheet = sheet.but(
        starter=sheet.starter | {s: max(n, sheet.full(s)) for s, n in least.items()},
        career_class=career_class,
    )
    count = skill_count(content, race, sheet.age, dice)
    sheet = with_initial_skills(content, sheet, career_class, count, racial_skills(content, race, dice), dice)
    sheet, class_money = equipped(content, sheet, content.classes[career_class].kit, dice)
    sheet, career_money, _ = with_first_career(content, sheet, settle_variant(content, name, dice), dice)
    if career.level:
        sheet = advancement.learned(content, sheet, "Cast Spells")
    free = advancement.open_advances(content, sheet)
    return with_money(advancement.advanced(sheet, free[0]) if free else sheet, class_money + career_money)


def from_creature(content: Catalogue, name: str) -> Adventurer:
    creature = content.creatures[name]
    carried = trappings.added(content, {}, creature.trappings)
    return Adventurer(race=name, starter=creature.profile, skills=creature.skills, trappings=carried)
