"""Rolling up a character, one step a function. Templates and the guided builder share them."""

import re
from collections.abc import Iterable

from rules.dice import notation
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.warhammer.building import advancement
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.character.sheet import MOST_FATE, MOST_PENNIES, Adventurer
from rules.warhammer.profile import HIGHEST, Profile, d100

CROWN, SHILLING = 240, 12
ADULT = 16
_TRIES = 20
"""How often a roll that does not fit is made again, so that no pack can make one endless."""
_DICE = re.compile(r"\b(?:[1-9]|1[0-9]|20)?D(?:[2-9]|1[0-9]|20)\b")
_PLURAL = re.compile(r"(?<=\w)\((e?s)\)")


def _any_of(options: Iterable[str], dice: Dice) -> str:
    options = list(options)
    return options[dice.roll(len(options)) - 1] if len(options) > 1 else options[0]


def minimums(book: Catalogue, race: str, career_class: str) -> Profile:
    entry = book.classes[career_class]
    return entry.needs_by_race.get(race, entry.needs)


def open_classes(book: Catalogue, race: str, profile: Profile) -> list[str]:
    return [
        name
        for name in book.classes
        if all(profile.get(stat, 0) >= least for stat, least in minimums(book, race, name).items())
        and book.chart(f"{name} careers", race)
    ]


def born(book: Catalogue, race: str, dice: Dice) -> Adventurer:
    """The profile in its printed order, then Fate. A profile that fits no class is rolled again."""
    entry = book.races[race]
    for _ in range(_TRIES):
        profile = {stat: max(0, min(HIGHEST, notation.total(f, dice))) for stat, f in entry.profile.items()}
        if open_classes(book, race, profile):
            break
    fate = max(1, min(MOST_FATE, notation.total(entry.fate, dice)))
    return Adventurer(race=race, alignment=entry.alignment, starter=profile, fate=fate)


def roll_age(book: Catalogue, race: str, mature: bool, dice: Dice) -> int:
    """An age under 16 gets the same dice again, added on."""
    formula, age = book.races[race].mature if mature else book.races[race].young, 0
    while age < ADULT:
        age += max(1, notation.total(formula, dice))
    return age


def skill_count(book: Catalogue, race: str, age: int, dice: Dice) -> int:
    by_age = next((by for low, high, by in book.races[race].age_skills if low <= age <= high), 0)
    return max(0, dice.roll(4) + by_age)


def racial_skills(book: Catalogue, race: str, dice: Dice) -> list[str]:
    return [_any_of(slot, dice) for slot in book.races[race].skills]


def with_initial_skills(
    book: Catalogue, sheet: Adventurer, career_class: str, count: int, racial: list[str], dice: Dice
) -> Adventurer:
    """Racial skills fill the first slots, and the class's table the rest."""
    skills = racial[:count]
    if chart := book.chart(f"{career_class} skills", sheet.race or ""):
        for _ in range(count * _TRIES):
            if len(skills) < count and (skill := chart.read(dice.roll(100))) not in skills:
                skills.append(skill)
    for skill in skills:
        sheet = advancement.learned(book, sheet, skill)
    return sheet


def roll_career(book: Catalogue, race: str, career_class: str, dice: Dice) -> tuple[str, str]:
    """The career, and the roll in words."""
    chart, roll = book.chart(f"{career_class} careers", race), dice.roll(100)
    assert chart, "open_classes offers only classes that have a table"
    return chart.read(
        roll
    ), f"{career_class} table{f' ({chart.mark})' if chart.mark else ''}: rolled {d100(roll)}"


def settle_variant(book: Catalogue, career: str, dice: Dice) -> str:
    return _any_of(book.variants(career), dice) if book.careers[career].needs_variant else career


def equipped(sheet: Adventurer, items: Iterable[str], dice: Dice) -> Adventurer:
    """Dice in a trapping's name are rolled, `(s)` agrees with them, and Gold Crowns go in the purse."""
    trappings, pennies = list(sheet.trappings), sheet.pennies
    for item in items:
        item = _DICE.sub(lambda match: str(notation.total(match[0], dice)), item)
        if crowns := re.fullmatch(r"([0-9]+) GC", item):
            pennies = min(MOST_PENNIES, pennies + int(crowns[1]) * CROWN)
        else:
            trappings.append(_PLURAL.sub("" if re.search(r"\b1 ", item) else r"\1", item))
    return sheet.checked(trappings=trappings, pennies=pennies)


def with_first_career(
    book: Catalogue, sheet: Adventurer, name: str, dice: Dice
) -> tuple[Adventurer, list[str]]:
    """A first career gives its skills and trappings, each by its chance. Also returns the rolls in words."""
    career, rolls = book.careers[name], []

    def gets(what: str, chance: int) -> bool:
        if chance == 100:
            return True
        roll = dice.roll(100)
        rolls.append(f"{what} {chance}%: {d100(roll)}, {'yes' if roll <= chance else 'no'}")
        return roll <= chance

    passed_over = set[str]()
    for group in career.either:
        passed_over |= set(group) - {_any_of(group, dice)}
    for skill, chance in career.skills.items():
        if skill not in passed_over and gets(skill, chance):
            sheet = advancement.learned(book, sheet, skill)
    sheet = equipped(sheet, [item for item, chance in career.trappings.items() if gets(item, chance)], dice)
    return advancement.entered(book, sheet, name, dice), rolls


def _any_career(book: Catalogue, race: str, profile: Profile, dice: Dice) -> str:
    classes = open_classes(book, race, profile)
    if not classes:
        raise RuleError(f"No career class is open to this {race}. Name a career after the race.")
    return roll_career(book, race, _any_of(classes, dice), dice)[0]


def from_career(book: Catalogue, name: str | None, dice: Dice, race: str | None = None) -> Adventurer:
    """Young, raised to the minimums of its class, and by default a Man. With no name the career is rolled."""
    only = book.careers[name].race if name else None
    if race and only and race != only:
        raise RuleError(f"Only a {only} can be a {name}. Leave the race out, or choose another career.")
    race = race or only or "Man"
    sheet = born(book, race, dice)
    sheet = sheet.but(age=roll_age(book, race, False, dice))
    name = name or _any_career(book, race, sheet.starter, dice)
    career = book.careers[name]
    career_class = career.career_class or ("Academic" if career.level else "Warrior")
    least = minimums(book, race, career_class)
    sheet = sheet.but(
        starter=sheet.starter | {s: max(n, sheet.full(s)) for s, n in least.items()},
        career_class=career_class,
    )
    count = skill_count(book, race, sheet.age, dice)
    sheet = with_initial_skills(book, sheet, career_class, count, racial_skills(book, race, dice), dice)
    sheet = equipped(sheet, book.classes[career_class].kit, dice)
    sheet, _ = with_first_career(book, sheet, settle_variant(book, name, dice), dice)
    if career.level:
        sheet = advancement.learned(book, sheet, "Cast Spells")
    free = advancement.open_advances(book, sheet)
    return advancement.advanced(sheet, free[0]) if free else sheet


def from_creature(book: Catalogue, name: str) -> Adventurer:
    creature = book.creatures[name]
    return Adventurer(
        race=name, starter=creature.profile, skills=creature.skills, trappings=creature.trappings
    )
