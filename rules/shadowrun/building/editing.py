"""Setting any value on a sheet by its name."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from rules.common import names
from rules.common.play.accounts import set_balance
from rules.errors import RuleError
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.catalogue.entries import (
    ATTRIBUTES,
    MAX_NUYEN,
    MAX_RATING,
    POOLS,
    TALENTS,
    Attribute,
    Boost,
    Pool,
    Stat,
)
from rules.shadowrun.catalogue.names import attribute_name, item_name, listed, skill_name
from rules.shadowrun.character.actions import pool_left
from rules.shadowrun.character.sheet import MAX_COUNT, Allergy, Runner, SrTable
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.combat.declaration import weapon_named
from rules.shadowrun.damage import TRACK
from rules.shadowrun.gear import inventory
from rules.shadowrun.harm.condition_monitor import wounded
from rules.text import whole_number

BY_HAND = "Set by hand"
"""The adjustment that holds whatever a typed total adds to a derived one."""

Change = tuple[Runner, object, object]
"""The new sheet, and the value before and after."""
Setter = Callable[[Stats, str, str], Change]


def _number(field: str, low: int, high: int, stats: Stats, name: str, value: str) -> Change:
    before = getattr(stats.runner, field)
    after = whole_number(value.replace("¥", ""), name, low, high, before)
    return stats.runner.but(**{field: after}), before, after


def _attribute(attribute: Attribute, stats: Stats, name: str, value: str) -> Change:
    runner, before, _ = _number(attribute.lower(), 1, MAX_RATING, stats, name, value)
    natural, boosted = runner.natural(attribute), Stats(stats.content, runner).attribute(attribute)
    return runner, before, natural if boosted == natural else f"{natural} ({boosted})"


def _switch(field: str, stats: Stats, name: str, value: str) -> Change:
    on = names.fold(value) in ("yes", "on", "true", "1")
    if not on and names.fold(value) not in ("no", "off", "false", "0"):
        raise RuleError(f"{name} is yes or no.")
    before = getattr(stats.runner, field)
    return stats.runner.but(**{field: on}), "yes" if before else "no", "yes" if on else "no"


def _word(field: str, words: Callable[[Catalogue], list[str]], stats: Stats, name: str, value: str) -> Change:
    known = words(stats.content)
    word = names.find(value, known, name.lower(), f"Choose from {', '.join(known[:12])}.") if known else value
    changed = stats.runner.checked(**{field: None if word == "none" else word})
    return changed, getattr(stats.runner, field) or "none", word


def _by_hand(runner: Runner, **changes: object) -> Runner:
    boost = runner.adjustments.get(BY_HAND, Boost()).checked(**changes)
    others = {name: other for name, other in runner.adjustments.items() if name != BY_HAND}
    return runner.checked(adjustments=others | ({BY_HAND: boost} if boost.adds or boost.essence else {}))


def _derived(stat: Stat, read: Callable[[Stats], int], stats: Stats, name: str, value: str) -> Change:
    before, own = read(stats), stats.runner.adjustments.get(BY_HAND, Boost()).adds
    after = whole_number(value, name, 0, MAX_RATING, before)
    adds = {**own, stat: own.get(stat, 0) + after - before}
    runner = _by_hand(stats.runner, adds={stat: amount for stat, amount in adds.items() if amount})
    if read(Stats(stats.content, runner)) != after:
        raise RuleError(
            f"{stats.runner.name}'s {name} cannot be {after}. Check Talent, Threat Rating and gear."
        )
    return runner, before, after


def _essence(stats: Stats, name: str, value: str) -> Change:
    match = re.fullmatch(r"([+-]?)[0-9]{0,2}\.?[0-9]{1,3}", value.replace("−", "-").replace(",", "."))
    after = Decimal(match[0]) + (stats.essence if match[1] else 0) if match else -1
    if not 0 <= after <= 12:
        raise RuleError("Essence is a number from 0 to 12, such as 5.5.")
    own = stats.runner.adjustments.get(BY_HAND, Boost()).essence
    runner = _by_hand(stats.runner, essence=own + stats.essence - after)
    return runner, inventory.plain(stats.essence), inventory.plain(Decimal(after))


def _physical(stats: Stats, name: str, value: str) -> Change:
    """More boxes are a new set of wounds, which can be treated afresh."""
    runner, before, after = _number("physical", 0, MAX_COUNT, stats, name, value)
    if runner.physical > stats.runner.physical:
        runner = wounded(stats.runner, runner.physical - stats.runner.physical, stun=False)
    return runner, before, after


def _karma_pool(stats: Stats, name: str, value: str) -> Change:
    runner, before, after = _number("karma_pool", 0, MAX_COUNT, stats, name, value)
    return runner.but(karma_spent=min(runner.karma_spent, runner.karma_pool)), before, after


def _karma_left(stats: Stats, name: str, value: str) -> Change:
    runner = stats.runner
    before = runner.karma_left - runner.karma_drawn
    after = whole_number(value, name, 0, runner.karma_pool, before)
    return runner.but(karma_spent=runner.karma_pool - after), before, after


def _pool_left(pool: Pool, stats: Stats, name: str, value: str) -> Change:
    before, phase = pool_left(stats, pool), stats.runner.phase
    after = whole_number(value, name, 0, stats.pool(pool), before)
    return (
        stats.runner.but(phase=phase.but(pools={**phase.pools, pool: stats.pool(pool) - after})),
        before,
        after,
    )


def _in_phase(field: str, most: int, stats: Stats, name: str, value: str) -> Change:
    before = getattr(stats.runner.phase, field)
    after = whole_number(value, name, 0, most, before)
    return (
        stats.runner.but(phase=stats.runner.phase.but(**{field: after}, mode=None, targets=())),
        before,
        after,
    )


def _listed(field: str, entry: str, stats: Stats, name: str, value: str) -> Change:
    """A skill's rating, a spell's Force or a count of gear. 0 takes it off the sheet."""
    entries = getattr(stats.runner, field)
    before = entries.get(entry, 0)
    after = whole_number(value, name, 0, MAX_COUNT if field == "gear" else MAX_RATING, before)
    changed = {other: number for other, number in {**entries, entry: after}.items() if number}
    return stats.runner.checked(**{field: changed}), before, after


def _rounds(gun: str, stats: Stats, name: str, value: str) -> Change:
    held, full = stats.runner.weapons[gun], stats.weapons[gun].ammo
    before = max(0, full - held.fired)
    after = whole_number(value, name, 0, full, before)
    return inventory.with_entry(stats.runner, "weapons", gun, held.but(fired=full - after)), before, after


def _services(spirit: str, stats: Stats, name: str, value: str) -> Change:
    bound = stats.runner.spirits[spirit]
    after = whole_number(value, name, 1, MAX_COUNT, bound.services)
    return (
        inventory.with_entry(stats.runner, "spirits", spirit, bound.but(services=after)),
        bound.services,
        after,
    )


def _weapon(stats: Stats, name: str, value: str) -> Change:
    """The weapon in hand: the next attack's, and the one to fight back with."""
    habit, weapon = stats.runner.habit, weapon_named(stats, value)
    return stats.runner.but(habit=habit.of(weapon)), habit.weapon or "none", weapon


def allergy_text(allergy: Allergy | None) -> str:
    return f"{allergy.substance}, {allergy.severity}" if allergy else "none"


def read_allergy(content: Catalogue, value: str) -> Allergy | None:
    if names.fold(value) in ("none", "no"):
        return None
    words = " ".join(listed(value)).replace("(", " ").replace(")", " ").split()
    severity = next(filter(None, (names.exact(word, content.severities) for word in words)), None)
    substance = " ".join(word for word in words if not names.exact(word, content.severities))
    if not severity or not substance:
        raise RuleError(f"Give a substance and one of {', '.join(content.severities)}: Silver, Mild.")
    return Allergy(substance=names.exact(substance, content.allergens) or substance, severity=severity)


def _allergy(stats: Stats, name: str, value: str) -> Change:
    allergy = read_allergy(stats.content, value)
    return stats.runner.but(allergy=allergy), allergy_text(stats.runner.allergy), allergy_text(allergy)


_FIXED: dict[str, Setter] = {
    **{attribute: partial(_attribute, attribute) for attribute in ATTRIBUTES},
    "Karma Pool": _karma_pool,
    "Karma left": _karma_left,
    "Total Karma": partial(_number, "total_karma", 0, 1_000_000),
    "Physical": _physical,
    "Stun": partial(_number, "stun", 0, TRACK),
    "Nuyen": partial(_number, "nuyen", 0, MAX_NUYEN),
    "Essence": _essence,
    "Reaction": partial(_derived, "Reaction", lambda stats: stats.reaction),
    "Initiative dice": partial(_derived, "Initiative dice", lambda stats: stats.initiative_dice),
    "Magic": partial(_derived, "Magic", lambda stats: stats.magic),
    "Ballistic": partial(_derived, "Ballistic", lambda stats: stats.armour[0]),
    "Impact": partial(_derived, "Impact", lambda stats: stats.armour[1]),
    "Threat Rating": partial(_number, "threat", 0, MAX_RATING),
    "Race": partial(_word, "race", lambda content: list(content.races)),
    "Talent": partial(_word, "talent", lambda _: list(TALENTS)),
    "Archetype": partial(_word, "archetype", lambda _: []),
    "Weapon": _weapon,
    "Allergy": _allergy,
    "Exposed": partial(_switch, "exposed"),
    "Stabilized": partial(_switch, "stabilized"),
    "Treated": partial(_word, "treated", lambda _: ["none", "first aid", "magic"]),
    "Magic lost": partial(_number, "magic_lost", 0, MAX_RATING),
    "Team Karma drawn": partial(_number, "karma_drawn", 0, MAX_COUNT),
    "Actions used": partial(_in_phase, "actions", 2),
    "Rounds fired": partial(_in_phase, "rounds", MAX_COUNT),
    **{pool: partial(_derived, pool, partial(Stats.pool, pool=pool)) for pool in POOLS},
    **{f"{pool} left": partial(_pool_left, pool) for pool in POOLS},
}


def _setters(stats: Stats) -> dict[str, Setter]:
    runner = stats.runner
    guns = [gun for gun, weapon in stats.weapons.items() if weapon.ammo and gun in runner.weapons]
    own: dict[str, Setter] = {
        **{
            name: partial(_listed, f, name)
            for f in ("gear", "spells", "skills")
            for name in getattr(runner, f)
        },
        **{f"{gun} rounds": partial(_rounds, gun) for gun in guns},
        **{f"{spirit} services": partial(_services, spirit) for spirit in runner.spirits},
    }
    return own | _FIXED


def field_names(stats: Stats) -> list[str]:
    first = [*ATTRIBUTES, "Karma Pool", "Good Karma", "Physical", "Stun", "Nuyen", *stats.runner.skills]
    return list(dict.fromkeys([*first, *_setters(stats), *stats.content.skills]))


def set_field(table: SrTable, runner: Runner, field: str, value: str) -> str:
    content = table.content
    stats = Stats(content, runner)
    setters, known = _setters(stats), field_names(stats)
    item = item_name(content, field)
    name = names.exact(field, known) or attribute_name(field) or skill_name(content, field)
    if name is None and item and item[0] == "spells":
        inventory.require_fit(stats, *item)
        name = item[1]
        setters[name] = partial(_listed, "spells", name)
    name = name or names.find(
        field, known, "value", "A skill of your own goes in with /char add skill: Riding 3."
    )
    if name == "Good Karma":
        balance, wanted = set_balance(table, runner, value)
        return f"{name} {balance} → {wanted}"
    if name not in setters:
        inventory.require_topic(content, name)
    changed, before, after = (setters.get(name) or partial(_listed, "skills", name))(stats, name, value)
    if changed.phase != runner.phase and not table.fight_of(runner):
        raise RuleError(f"{name} is counted only in a fight, and {runner.name} is not in one.")
    table.put(changed)
    return f"{name} {before} → {after}"
