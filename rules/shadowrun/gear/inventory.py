"""Putting things on a sheet and taking them off."""

from decimal import Decimal

from rules.common import limits, names
from rules.errors import RuleError
from rules.shadowrun.catalogue import skills
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.catalogue.entries import MAX_RATING
from rules.shadowrun.catalogue.names import among, item_name, rated, skill_name
from rules.shadowrun.character.sheet import MAX_COUNT, Carried, Runner
from rules.shadowrun.character.stats import UNARMED, Stats
from rules.shadowrun.gear import homebrew

Change = tuple[Runner, str]
"""The new sheet, and what happened to it."""

_LISTS = ("weapons", "armour", "cyberware", "powers", "spells", "skills", "gear", "adjustments", "spirits")
_HOW_TO_DESCRIBE = {
    "weapons": "Give its damage code, as in Zip Gun 5L SS or Axe (S+1)S.",
    "armour": "Give its ratings, as in Duster 3/2.",
    "cyberware": "Say what it changes, as in Boosted Reflexes: +1 Initiative dice, -0.5 Essence.",
    "powers": "Say what it changes, as in Iron Arm: +1 Strength.",
}
_COUNTED = ("weapons", "armour", "gear")


def family(name: str) -> str:
    """`Wired Reflexes 2` is a grade of `Wired Reflexes`, and a body holds one grade."""
    return name.rstrip("0123456789 ")


def with_item(content: Catalogue, runner: Runner, shelf: str, name: str, number: int | None = None) -> Runner:
    """Add a catalogue entry, with no question of whether it is allowed. `number` is a Force or a count."""
    if shelf in ("cyberware", "powers"):
        others = [other for other in getattr(runner, shelf) if family(other) != family(name)]
        return runner.checked(**{shelf: (*others, name)})
    if shelf == "fittings":
        return fitted(content, runner, name)
    if shelf == "spells":
        return with_entry(runner, shelf, name, number or 1)
    name = names.exact(name, getattr(runner, shelf)) or name
    return with_count(runner, shelf, name, count_of(runner, shelf, name) + (number or 1))


def count_of(runner: Runner, field: str, name: str) -> int:
    if name not in getattr(runner, field):
        return 0
    if field == "gear":
        return runner.gear[name]
    return 1 + runner.spares.get(name, 0) if field in _COUNTED else 1


def with_count(runner: Runner, field: str, name: str, count: int) -> Runner:
    """The sheet with that many of a weapon, a piece of armour or gear."""
    if count > MAX_COUNT:
        raise RuleError(f"A sheet holds {MAX_COUNT:,} of one thing at most.")
    if not count:
        return without_entry(runner, field, name)
    if field == "gear":
        return with_entry(runner, field, name, count)
    if name not in getattr(runner, field):
        runner = with_entry(runner, field, name, Carried() if field == "weapons" else None)
    return (
        with_entry(runner, "spares", name, count - 1) if count > 1 else without_entry(runner, "spares", name)
    )


def counted_name(runner: Runner, field: str, name: str) -> str:
    count = count_of(runner, field, name)
    return f"{name} ×{count}" if count > 1 else name


def without_entry(runner: Runner, field: str, name: str) -> Runner:
    entries = getattr(runner, field)
    kept = [other for other in entries if other != name]
    left = tuple(kept) if isinstance(entries, tuple) else {other: entries[other] for other in kept}
    if field in ("weapons", "armour"):
        runner = without_entry(runner, "spares", name)
    return runner.but(**{field: left})


def with_entry(runner: Runner, field: str, name: str, value: object) -> Runner:
    """Only the new entry is validated, unless the list is full, since a file adds hundreds."""
    entries = getattr(runner, field)
    added = Runner.model_validate({field: {names.exact(name, entries) or name: value}})
    changed = {field: entries | getattr(added, field)}
    return runner.checked(**changed) if len(changed[field]) > limits.ITEMS else runner.but(**changed)


def fitted(content: Catalogue, runner: Runner, fitting: str, gun: str | None = None) -> Runner:
    """On the gun named, or else on the one most lately added."""
    guns = [name for name, weapon in Stats(content, runner).weapons.items() if weapon.ammo]
    guns = [name for name in guns if name in runner.weapons]
    if not guns:
        raise RuleError(f"{fitting} goes on a gun. Add the gun first.")
    gun = names.find(gun, guns, f"gun of {runner.name}'s") if gun else guns[-1]
    others = [other for other in runner.weapons[gun].fittings if family(other) != family(fitting)]
    return with_entry(runner, "weapons", gun, runner.weapons[gun].but(fittings=(*others, fitting)))


def catalogued(content: Catalogue, text: str) -> tuple[str, str, int | None] | None:
    """The section, name and any Force or count of `Medkit`, `Mana Bolt 4` or `3 x Contact`."""
    if found := item_name(content, text):
        return *found, None
    name, number = homebrew.quantity(text)
    shelves = _COUNTED
    if number is None:
        name, number = rated(text)
        shelves = ("spells", "gear", "weapons")  # after armour, a number would be its rating
    found = item_name(content, name)
    return (*found, number) if found and found[0] in shelves else None


def require_fit(stats: Stats, shelf: str, name: str) -> None:
    """Refuse what the rules keep from a character, given the sheet with it on."""
    runner, content = stats.runner, stats.content
    if shelf == "spells" and not runner.is_magician:
        raise RuleError(
            f"Only a mage or shaman learns spells, and {runner.name}'s Talent is {runner.talent}."
        )
    if shelf == "powers" and runner.talent != "adept":
        raise RuleError(f"Only an adept has powers, and {runner.name}'s Talent is {runner.talent}.")
    if shelf == "powers" and (spent := power_points(content, runner)) > stats.magic:
        raise RuleError(f"An adept's powers cost no more than their Magic: {spent} against {stats.magic}.")
    if stats.essence < 0 and shelf in ("cyberware", "adjustments"):
        raise RuleError(f"{name} would take Essence to {plain(stats.essence)}, and below 0 is death.")
    if shelf == "weapons" and name in content.weapons and content.weapons[name].implant:
        raise RuleError(f"{name} is part of the body, not something carried.")


def power_points(content: Catalogue, runner: Runner) -> int:
    return sum(content.powers[name].cost for name in runner.powers if name in content.powers)


def plain(essence: Decimal) -> str:
    return f"{essence.normalize():f}"


def require_topic(content: Catalogue, skill: str) -> None:
    if skill in content.skills and skills.skill_entry(content, skill).by_topic:
        example = next(iter(content.skills[skill].concentrations), "Topic")
        raise RuleError(f"{skill} must say which one, such as {skill} ({example}).")


def add(content: Catalogue, runner: Runner, typed: str) -> Change:
    field, text = homebrew.prefixed(typed)
    if field == "skills":
        return _add_skill(content, runner, *rated(text))
    found = catalogued(content, text)
    if found and field in (None, found[0]):
        return _add_catalogued(content, runner, *found)
    if field == "spells":
        return _add_spell(content, runner, *rated(text))
    if field == "gear":
        return _add_gear(content, runner, text)
    if field:
        return _add_to(content, runner, field, text)
    fitting, _, gun = text.partition(" on ")
    if gun and (part := item_name(content, fitting)) and part[0] == "fittings":
        return fitted(content, runner, part[1], gun), f"{part[1]} fitted"
    name, rating = rated(text[6:] if text.lower().startswith("skill ") else text)
    if skill_name(content, name):
        return _add_skill(content, runner, name, rating)
    if change := _add_described(content, runner, text, _LISTS):
        return change
    _require_grade(content, text)
    return _add_gear(content, runner, text)


def _add_to(content: Catalogue, runner: Runner, field: str, text: str) -> Change:
    if change := _add_described(content, runner, text, (field,)):
        require_fit(Stats(content, change[0]), field, text)
        return change
    _require_grade(content, text)
    raise RuleError(f"The catalogue's {field} do not include {text}. {_HOW_TO_DESCRIBE[field]}")


def _add_catalogued(content: Catalogue, runner: Runner, shelf: str, name: str, number: int | None) -> Change:
    if shelf == "spells":
        return _add_spell(content, runner, name, number)
    changed = with_item(content, runner, shelf, name, number)
    require_fit(Stats(content, changed), shelf, name)
    total = count_of(changed, shelf, name) if shelf in _COUNTED else 1
    return changed, f"{name} added, {total} in all" if total > 1 else f"{name} added"


def _add_spell(content: Catalogue, runner: Runner, name: str, force: int | None) -> Change:
    require_fit(Stats(content, runner), "spells", name)
    if force is None or not 1 <= force <= MAX_RATING:
        raise RuleError(f"Give the Force that it is learned at, from 1 to {MAX_RATING}: {name} 4.")
    remark = "" if name in content.spells else "\n/sr cast needs its figures, which a GM's pack can give."
    return with_entry(runner, "spells", name, force), f"{name} {force} added{remark}"


def _add_skill(content: Catalogue, runner: Runner, name: str, rating: int | None) -> Change:
    skill = skill_name(content, name) or name
    require_topic(content, skill)
    rating = rating or runner.skills.get(skill, 1)
    return with_entry(runner, "skills", skill, rating), f"{skill} {rating} added"


def _add_described(content: Catalogue, runner: Runner, text: str, fields: tuple[str, ...]) -> Change | None:
    """Something that gives its own figures, or one more of something that did."""
    thing, count = homebrew.quantity(text)
    if "weapons" in fields and (weapon := homebrew.weapon(content, thing)):
        name, figures = weapon
        kind = "gun" if figures.ammo else "melee weapon"
        changed = _with_figures(runner, "weapons", name, Carried(described=figures), count)
        return changed, f"{name} added as a {kind}"
    if "armour" in fields and (armour := homebrew.armour(thing)):
        return _with_figures(runner, "armour", *armour, count), f"{armour[0]} added as armour"
    if ("cyberware" in fields or "powers" in fields) and (boost := homebrew.adjustment(text)):
        changed = with_entry(runner, "adjustments", *boost)
        require_fit(Stats(content, changed), "adjustments", boost[0])
        return changed, f"{boost[0]} added\n{homebrew.boost_text(boost[1])}"
    for field in ("weapons", "armour"):
        if field in fields and (own := names.exact(thing, getattr(runner, field))):
            return _add_catalogued(content, runner, field, own, count)
    return None


def _with_figures(runner: Runner, field: str, name: str, figures: object, count: int | None) -> Runner:
    """Describing something again corrects its figures. Only a count adds more of it."""
    name = names.exact(name, getattr(runner, field)) or name
    total = count_of(runner, field, name) + (count or 0)
    return with_count(with_entry(runner, field, name, figures), field, name, max(1, total))


def _require_grade(content: Catalogue, text: str) -> None:
    grades = [n for n in content.item_names if n != family(n) and among(family(text), [family(n)])]
    if grades:
        raise RuleError(f"Say which grade: {', '.join(grades)}.")


def _add_gear(content: Catalogue, runner: Runner, text: str) -> Change:
    name, count = homebrew.quantity(text)
    name = names.exact(name, runner.gear) or name
    near = names.close(name, content.item_names, 2)
    hint = f" The catalogue has {' and '.join(near)}." if near else ""
    changed, line = _add_catalogued(content, runner, "gear", name, count)
    return changed, f"{line}\nKept as plain gear, which changes no figure.{hint}"


def carried(runner: Runner) -> list[str]:
    fittings = [f"{part} on {gun}" for gun, held in runner.weapons.items() for part in held.fittings]
    return [name for field in _LISTS for name in getattr(runner, field)] + fittings


def remove(content: Catalogue, runner: Runner, typed: str) -> Change:
    """One of a thing, unless a count is typed: `2 x Trauma Patch`."""
    own, only, text, count = carried(runner), None, typed, None
    if not names.exact(typed, own):
        only, text = homebrew.prefixed(typed)
        text, count = homebrew.quantity(text)
        own = list(getattr(runner, only)) if only else own
    usual = item_name(content, text) or ("", skill_name(content, text) or text)
    name = (
        names.exact(text, own)
        or among(usual[1], own)
        or names.find(text, own, f"item on {runner.name}'s sheet")
    )
    field = only or next((field for field in _LISTS if name in getattr(runner, field)), None)
    held = count_of(runner, field, name) if field else 1
    left = held - (count or 1)
    if left < 0:
        raise RuleError(f"{runner.name} has only {held} of {name}. Give that count or less.")
    if field is None:
        return _without_fitting(runner, name), f"{name} removed"
    if left:
        return with_count(runner, field, name, left), f"{name} removed, {left} left"
    return without_entry(runner, field, name), f"{name} removed"


def _without_fitting(runner: Runner, name: str) -> Runner:
    weapons = {
        gun: held.but(fittings=tuple(part for part in held.fittings if f"{part} on {gun}" != name))
        for gun, held in runner.weapons.items()
    }
    return runner.but(weapons=weapons)


def for_sale(content: Catalogue) -> list[str]:
    implants = {UNARMED, *(name for name, weapon in content.weapons.items() if weapon.implant)}
    return [
        name
        for name in dict.fromkeys(content.item_names)
        if name not in implants or name in content.cyberware
    ]
