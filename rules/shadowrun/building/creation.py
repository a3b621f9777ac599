"""Reading a draft into a runner, with every rule of creation that it breaks."""

import re
from collections.abc import Callable
from functools import partial

from pydantic import ValidationError

from rules.common import limits, names
from rules.common.play import roster
from rules.common.state.dossier import with_money
from rules.common.state.inventory import quantity
from rules.common.state.model import faults
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.shadowrun.building.archetypes import starting_cash
from rules.shadowrun.building.priorities import (
    COLUMNS,
    KIT,
    ORIGIN,
    PRIORITIES,
    PURSES,
    RATINGS,
    Build,
    Draft,
    Purse,
    allergy_bar,
    magic_needs,
    race_needs,
    row,
)
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.catalogue.entries import ATTRIBUTES, Attribute
from rules.shadowrun.catalogue.names import attribute_name, listed, rated, skill_name, split
from rules.shadowrun.catalogue.skills import lineage, skill_entry, tier
from rules.shadowrun.character.sheet import Runner, SrTable
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.gear import inventory
from rules.shadowrun.rolls import karma

STARTING_LIMIT = 6
FREE_CONTACTS = 2
_STEP_OF: dict[Purse, int] = {"attributes": RATINGS, "skills": RATINGS, "force": KIT, "nuyen": KIT}


def assess(table: SrTable, draft: Draft) -> Build:
    content, resources = table.content, row(table, draft.letter("Resources"))
    runner = Runner(name=draft.name, race=draft.race, talent=draft.talent, allergy=draft.allergy)
    budget: dict[Purse, int] = {
        "attributes": row(table, draft.letter("Attributes")).attributes,
        "skills": row(table, draft.letter("Skills")).skills,
        "force": resources.force if runner.is_magician else 0,
        "nuyen": resources.nuyen,
    }
    build = Build(runner, budget)
    _check(build, PRIORITIES, partial(_priorities, draft))
    _check(build, ORIGIN, partial(_origin, table, draft, build))
    _check(build, ORIGIN, partial(_allergy, table, draft, build))
    if RATINGS in draft.done:
        _check(build, RATINGS, partial(_attributes, content, draft.attributes, build))
    for step, read, text in (
        (RATINGS, _skill, draft.skills),
        (KIT, _purchase, f"{draft.cyberware}\n{draft.gear}\n{draft.spells}"),
    ):
        entries = listed(text)
        if len(entries) > limits.ITEMS:
            build.faults.append((step, f"A list holds {limits.ITEMS} entries at most."))
        for entry in entries[: limits.ITEMS]:
            _check(build, step, partial(read, content, entry[:200], build))
    _check(build, RATINGS, partial(_birthright, content, draft, build))
    _check(build, KIT, partial(_whole, content, build))
    for purse, name in PURSES.items():
        if (over := -build.left(purse)) > 0:
            build.faults.append((_STEP_OF[purse], f"{name}: {over:,} too many spent, of {budget[purse]:,}."))
    build.faults.sort(key=lambda fault: fault[0])
    return build


def _check(build: Build, step: int, rule: Callable[[], None]) -> None:
    try:
        rule()
    except RuleError as error:
        build.faults.append((step, str(error)))
    except ValidationError as error:
        build.faults.append((step, f"{faults(error)}."))


def _priorities(draft: Draft) -> None:
    if PRIORITIES in draft.done and len(set(draft.priorities.values())) < len(COLUMNS):
        raise RuleError("Each letter from A to E goes to exactly one column.")


def _origin(table: SrTable, draft: Draft, build: Build) -> None:
    race = table.content.races[names.find(draft.race, table.content.races, "race")]
    build.runner = build.runner.but(karma_pool=karma.starting_pool(table, race))
    if draft.letter("Race") > (needed := race_needs(table, race.metahuman)):
        raise RuleError(f"A metahuman needs Race at priority {needed}.")
    if draft.letter("Magic") > (needed := magic_needs(table, draft.talent, race.metahuman)):
        kin = "metahuman" if race.metahuman else "human"
        raise RuleError(f"A {kin} {draft.talent} needs Magic at priority {needed}.")


def _allergy(table: SrTable, draft: Draft, build: Build) -> None:
    content = table.content
    if draft.allergy is None:
        return
    if rule := allergy_bar(table, Stats(content, build.runner).race.metahuman):
        raise RuleError(rule)
    substance = content.allergens[names.find(draft.allergy.substance, content.allergens, "allergen")]
    severity = content.severities[names.find(draft.allergy.severity, content.severities, "severity")]
    for payout, purse in ((substance, draft.substance_pays), (severity, draft.severity_pays)):
        if purse == "force" and not build.runner.is_magician:
            raise RuleError("Only a mage or shaman can be paid in Force Points.")
        build.budget[purse] += getattr(payout, purse)


def _attribute_points(text: str) -> dict[Attribute, int]:
    """`6 5 6 2 4 4` in the sheet's order, or `Body 6, Quickness 5` and so on."""
    pairs = re.findall(r"(?:([^\W\d]{1,20})[\s:=]*)?(-?[0-9]{1,3})", text)
    points = {
        attribute_name(name) if name else usual: int(n)
        for (name, n), usual in zip(pairs, ATTRIBUTES, strict=False)
    }
    if len(pairs) != len(ATTRIBUTES) or set(points) != set(ATTRIBUTES):
        raise RuleError(f"Give six numbers, for {', '.join(ATTRIBUTES)}.")
    return {attribute: points[attribute] for attribute in ATTRIBUTES}


def _attributes(content: Catalogue, text: str, build: Build) -> None:
    race, points = Stats(content, build.runner).race, _attribute_points(text)
    build.spent["attributes"] = sum(points.values())
    for attribute, paid in points.items():
        modifier = race.modifiers.get(attribute, 0)
        least = max(1, 1 - modifier)
        if least <= paid <= STARTING_LIMIT:
            build.runner = build.runner.checked(**{attribute.lower(): paid + modifier})
        else:
            limit = f"a rating runs from 1 to the racial maximum of {race.maximum(attribute)}"
            build.faults.append((RATINGS, f"{attribute} takes {least} to {STARTING_LIMIT} points: {limit}."))


def _skill_called(content: Catalogue, text: str) -> str:
    if own := re.fullmatch(r"(?i)skill\s*:\s*(.+)", text):
        return skill_name(content, own[1]) or own[1]
    remedy = "For a skill of your own, type skill: Riding 3."
    return skill_name(content, text) or names.find(text, content.skills, "skill", remedy)


def _skill(content: Catalogue, entry: str, build: Build) -> None:
    """N points give a concentration N+1 over a general N-1, or a specialization N+2 over N and N-2."""
    text, points = rated(entry)
    if points is None or not 1 <= points <= STARTING_LIMIT:
        raise RuleError(
            f"“{entry[:60]}” needs 1 to {STARTING_LIMIT} points after its name, as in Firearms 4."
        )
    name = _skill_called(content, text)
    inventory.require_topic(content, name)
    known, line = skill_entry(content, name), lineage(content, name)
    if tier(content, name) == "specialization" and len(line) < 3:
        example = f"{line[-1]} ({next(iter(known.concentrations), 'Concentration')}: {split(name)[1]})"
        raise RuleError(f"A specialization must say which concentration it is in, such as {example}.")
    if known.magical and not build.runner.is_magician:
        raise RuleError(f"{line[-1]} is for mages and shamans.")
    if line[-1] in build.runner.skills:
        raise RuleError(
            f"{line[-1]} is listed twice. A skill starts with one concentration and one specialization."
        )
    if points < len(line):
        raise RuleError(f"{name} needs {len(line)} points or more, so that {line[-1]} stays at 1 or above.")
    ratings = {skill: points + len(line) - 1 - 2 * depth for depth, skill in enumerate(line)}
    if known.language:
        ratings = {f"{name[:-1]} family)": max(1, points - 2), name: points + 2}
    build.runner = build.runner.checked(skills=build.runner.skills | dict(reversed(ratings.items())))
    build.spent["skills"] += points


def _purchase(content: Catalogue, entry: str, build: Build) -> None:
    runner = build.runner
    text, _, gun = entry.partition(" on ")
    found = inventory.catalogued(content, text)
    if found is None and (parts := _gun_and_fittings(content, entry)):
        for part in parts:
            _purchase(content, part, build)
        return
    if found is None:
        priced = re.fullmatch(r"(.*\S)\s+(?:¥([0-9]{1,9})|([0-9]{1,9})\s*(?:¥|nuyen))", entry)
        if priced:
            name, number = quantity(priced[1])
            build.runner = inventory.with_item(content, runner, "gear", name, number)
            build.spent["nuyen"] += int(priced[2] or priced[3]) * (number or 1)
            return
        found = inventory.catalogued(content, _on_price_list(content, text))
    assert found is not None
    shelf, name, number = found
    _require_new(content, runner, shelf, name, number)
    bought = (
        _newly_fitted(content, runner, name, gun)
        if shelf == "fittings"
        else inventory.with_item(content, runner, *found)
    )
    if shelf in ("spells", "weapons"):
        inventory.require_fit(Stats(content, bought), shelf, name)
    build.runner, goods = bought, getattr(content, shelf)[name]
    if shelf == "spells":
        build.spent["force"] += number or 0
    elif shelf != "powers":
        build.spent["nuyen"] += goods.price * (number or 1)
        build.spent["force"] += goods.bonding * (number or 1) if shelf == "gear" else 0


def _newly_fitted(content: Catalogue, runner: Runner, fitting: str, gun: str) -> Runner:
    """A gun holds one grade of a fitting, so a second would be paid for and lost."""
    fitted = inventory.fitted(content, runner, fitting, gun)
    before, after = (sum(len(held.fittings) for held in sheet.weapons.values()) for sheet in (runner, fitted))
    if after == before:
        raise RuleError(
            f"{inventory.family(fitting)} is listed twice for one gun. Name another: {fitting} on Uzi III."
        )
    return fitted


def _gun_and_fittings(content: Catalogue, entry: str) -> list[str]:
    """`Uzi III (Gas Vent 2, Laser Sight)` or `Predator with Laser Sight`, as separate purchases."""
    gun, *rest = re.split(r"\(| with ", entry.removesuffix(")"), maxsplit=1)
    found = inventory.catalogued(content, gun.strip())
    if not (rest and found and found[0] == "weapons"):
        return []
    return [gun.strip(), *(f"{part} on {found[1]}" for part in listed(rest[0].replace(" and ", ",")))]


def _on_price_list(content: Catalogue, text: str) -> str:
    try:
        return names.find(text, inventory.for_sale(content), "item")
    except RuleError as error:
        raise RuleError(f"{error} For something unlisted, give its price: Rope 50 nuyen.") from None


def _require_new(content: Catalogue, runner: Runner, shelf: str, name: str, number: int | None) -> None:
    if shelf == "spells" and not (number and number <= STARTING_LIMIT):
        raise RuleError(f"{name} needs a Force from 1 to {STARTING_LIMIT} after its name.")
    if shelf in ("spells", "cyberware", "powers") and inventory.family(name) in map(
        inventory.family, getattr(runner, shelf)
    ):
        raise RuleError(f"{inventory.family(name)} is listed twice.")
    if shelf == "gear":
        gear = content.gear[name]
        if gear.rating > STARTING_LIMIT:
            raise RuleError(
                f"Starting gear has a rating of {STARTING_LIMIT} at most, and {name} is above it."
            )
        if gear.only_one and inventory.count_of(runner, "gear", name) + (number or 1) > 1:
            raise RuleError(f"A character has only one {name}.")
        if gear.bonding and not runner.is_magician:
            raise RuleError(f"Only a mage or shaman can bond {name}.")


def _birthright(content: Catalogue, draft: Draft, build: Build) -> None:
    """What comes free: a native language, the street's dialect for those who live there, and contacts."""
    runner = build.runner
    free = {f"Language ({draft.language.strip().title() or 'English'})": runner.intelligence + 2}
    if "Street Lifestyle" in runner.gear:
        free.setdefault("Language (City Speak)", max(1, runner.intelligence // 2))
    spoken = {name: max(rating, runner.skills.get(name, 0)) for name, rating in free.items()}
    build.runner = inventory.with_item(
        content, runner.checked(skills=runner.skills | spoken), "gear", "Contact", FREE_CONTACTS
    )


def _whole(content: Catalogue, build: Build) -> None:
    stats = Stats(content, build.runner)
    inventory.require_fit(stats, "cyberware", "That cyberware")
    if build.runner.talent != "mundane" and stats.essence < 1:
        raise RuleError("Magic is Essence rounded down, and that cyberware leaves none.")
    if build.runner.powers:
        inventory.require_fit(stats, "powers", "")


def finish(table: SrTable, draft: Draft, owner: int, dice: Dice) -> Runner:
    """Unspent nuyen becomes a tenth as much cash. Unspent points are lost."""
    build = assess(table, draft)
    if not {PRIORITIES, ORIGIN, RATINGS} <= set(draft.done):
        raise RuleError("Priorities, race, attributes and skills must be chosen first.")
    if build.faults:
        raise RuleError(f"{draft.name} is not legal yet. {build.faults[0][1]}")
    table.delete(draft)
    return roster.enrol(
        table, with_money(build.runner, starting_cash(build.left("nuyen"), dice)), draft.name, owner
    )
