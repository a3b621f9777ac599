"""The totals on a typed sheet. What the listed gear does not explain becomes an adjustment."""

import re
from decimal import Decimal

from rules.common.files.sheet_parser.phrases import remarked
from rules.common.files.sheet_parser.record import parts
from rules.common.files.sheet_parser.vocabulary import BASE, PAIR, Fact
from rules.shadowrun.catalogue.entries import ATTRIBUTES, MAX_RATING, POOLS, Armour, Attribute, Stat
from rules.shadowrun.character.sheet import Worn
from rules.shadowrun.importing.assembly import SheetAssembly

ARMOUR = re.compile(r"([0-9]{1,2}) ?/ ?([0-9]{1,2})")

_LAST: tuple[Stat, ...] = ("Magic", *POOLS)
_NATURAL = re.compile(r"([0-9]{1,3}) (?:base|natural)|(?:base|natural):? ([0-9]{1,3})", re.I)
_RAISED = re.compile(r"([0-9]{1,3})(?: (?:augmented|total|cyber\w*|with .*|w/.*))?", re.I)
_SECOND = re.compile(r"[0-9]{1,3}(?:D6)?[(\[]([0-9]{1,3}(?:D6)?)[)\]]")
_INITIATIVE = re.compile(r"(?:([0-9]{1,3})(?:\+|$))?(?:([0-9]{0,2})D6)?")


def settle(build: SheetAssembly) -> None:
    """In the order that figures depend on each other."""
    for attribute in ATTRIBUTES:
        _attribute(build, attribute)
    if essence := build.record.one("Essence"):
        _essence(build, essence)
    _armour(build)
    _initiative(build)
    for stat in _LAST:
        fact = build.record.one(stat)
        if fact and not build.adjust(stat, _total(build, fact)):
            build.keep(fact)


def _both(build: SheetAssembly, fact: Fact, low: int) -> tuple[int | None, int]:
    """The natural figure, if one is given, and the total: `6 (8)`, `6/8` or `8 (6 base +2 plating)`."""
    first, remark = remarked(fact.value)
    if pair := PAIR.fullmatch(fact.value):
        first, remark = pair.groups()
    if natural := _NATURAL.search(remark):
        return int(natural[1] or natural[2]), build.number(fact._replace(value=first), low, MAX_RATING)
    if not (raised := _RAISED.fullmatch(remark)):
        return None, build.number(fact, low, MAX_RATING)
    number = build.number(fact._replace(value=first), low, MAX_RATING)
    if int(raised[1]) < number:
        raise fact.refusal(f"Put the natural rating first, as in {raised[1]} ({number}), or give just one.")
    return number, int(raised[1])


def _total(build: SheetAssembly, fact: Fact) -> int:
    return _both(build, fact, 0)[1]


def _attribute(build: SheetAssembly, attribute: Attribute) -> None:
    base, current = build.record.one(attribute, BASE), build.record.one(attribute)
    natural, total = _both(build, current, 1) if current else (None, None)
    bonus = build.stats.bonus(attribute)
    if base:
        natural = build.number(base, 1, MAX_RATING)
    elif natural is None and total is not None:
        natural = max(1, total - bonus)
        if bonus:
            build.read.append(f"{attribute} {total} taken to include the gear's {bonus:+}")
    build.runner = build.runner.but(**{attribute.lower(): natural})
    if total is not None:
        build.adjust(attribute, total)


def _essence(build: SheetAssembly, fact: Fact) -> None:
    number, remark = remarked(fact.value)
    if not re.fullmatch(r"[0-9]?[.,][0-9]{1,3}|[0-9]|1[0-2]", number):
        raise fact.refusal("Give Essence as one number from 0 to 12, such as 5.5.")
    if remark:
        build.keep(fact)
    build.adjust_essence(Decimal(number.replace(",", ".")))


def _armour(build: SheetAssembly) -> None:
    """`Armour 5/3` with no piece named is a piece of its own."""
    for fact in parts(*build.record.lists):
        if fact.label == "Armour" and (match := ARMOUR.fullmatch(fact.value)):
            ballistic, impact = int(match[1]), int(match[2])
            if not build.runner.armour and (ballistic or impact):
                build.put("armour", "Armour", Worn(described=Armour(ballistic=ballistic, impact=impact)))
            build.adjust("Ballistic", ballistic)
            build.adjust("Impact", impact)


def _initiative(build: SheetAssembly) -> None:
    typed, fact = build.record.one("Reaction"), build.record.one("Initiative")
    reaction = _total(build, typed) if typed else None
    dice = build.optional("Initiative dice", 1, 20)
    if fact:
        score, rolled = _formula(build, fact)
        if typed and score not in (None, reaction):
            build.keep(typed)
        reaction, dice = score or reaction, rolled or dice
    if reaction:
        build.adjust("Reaction", reaction)
    if dice and not build.adjust("Initiative dice", dice) and fact:
        raise fact.refusal("Initiative has 1 to 20 dice.")


def _formula(build: SheetAssembly, fact: Fact) -> tuple[int | None, int | None]:
    """`6+2D6`, `2D6+6`, `4 (6) + 1D6 (2D6)` or `4+1D6 (6+2D6)`. Brackets hold the raised figures."""
    text = fact.value[:100].upper().replace(" ", "")
    text = re.sub(r"^([0-9]{0,2}D6)\+([0-9]{1,3})\b", r"\2+\1", text)
    first, remark = remarked(text)
    if "+" in remark and _INITIATIVE.fullmatch(remark):
        text = remark
    match = _INITIATIVE.fullmatch(_SECOND.sub(r"\1", text))
    if not match and (match := _INITIATIVE.fullmatch(first)):
        build.keep(fact)
    if not match:
        raise fact.refusal("Give Initiative as Reaction and dice, such as 6+2D6.")
    return int(match[1]) if match[1] else None, None if match[2] is None else int(match[2] or 1)
