"""An attack as the player asks for it, and the parts that shots and melee share."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, cast

from pydantic import Field

from rules.common import names
from rules.common.state.working import Term
from rules.errors import RuleError
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.catalogue.entries import BANDS, Band, Mode, Situation, Weapon
from rules.shadowrun.catalogue.names import among, item_name, listed
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.damage import Code, shift
from rules.shadowrun.rolls import skills
from rules.shadowrun.rolls.roll import DiceCount, Modifier

CALLED_SHOT = 4
A_FURTHER_TARGET = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class AttackDeclaration:
    """Weapon, range, mode, rounds and pool dice that are left out repeat the last attack's."""

    weapon: str | None = None
    range: str | None = None
    mode: Mode | None = None
    rounds: Annotated[int, Field(ge=3, le=10)] | None = None
    pool_dice: DiceCount | None = None
    karma_dice: DiceCount = 0
    modifier: Modifier = 0
    situation: str | None = None
    called_shot: bool = False
    aim: Annotated[int, Field(ge=0, le=50)] = 0
    friends: Modifier = 0
    sweep: Annotated[int, Field(ge=0, le=7)] = 0
    using: str | None = None


class Arms(NamedTuple):
    """What the names in a declaration mean. Nothing after `resolve` reads typed text."""

    name: str
    weapon: Weapon
    range: Band | int
    situations: list[tuple[Term, Situation]]
    using: str | None

    @property
    def allergen(self) -> bool:
        return any(situation.allergen for _, situation in self.situations)


def resolve(stats: Stats, declared: AttackDeclaration) -> Arms:
    name, weapon = chosen_weapon(stats, declared)
    usual = stats.runner.habit.of(name).range
    distance = read_range(declared.range) if declared.range and weapon.ranges else usual
    present = situations(stats.content, declared.situation, "ranged" if weapon.ranges else "melee")
    using = declared.using and skills.named(stats, declared.using)
    return Arms(name, weapon, "short" if distance is None else distance, present, using)


def read_range(text: str) -> Band | int:
    if match := re.fullmatch(r"([0-9]{1,6})\s*(?:m|metres?|meters?)?", text.strip().lower()):
        return int(match[1])
    return cast(Band, names.find(text, BANDS, "range", "Give short, medium, long, extreme or metres."))


def situations(
    content: Catalogue, text: str | None, kind: Literal["ranged", "melee", "spell"]
) -> list[tuple[Term, Situation]]:
    found = []
    for typed in listed(text or ""):
        name = names.find(typed, content.situations, "situation", "For anything else, use modifier.")
        if (amount := getattr(content.situations[name], kind)) is None:
            raise RuleError(f"{name} does not bear on a {kind} attack. Leave it out, or use modifier.")
        found.append(((amount, name.lower()), content.situations[name]))
    return found


def _of_kind(text: str, weapons: dict[str, Weapon]) -> list[str]:
    """Those that a word such as `pistol`, `SMG` or `Armed Combat` describes."""
    return [n for n, w in weapons.items() if among(text, filter(None, (w.ranges, w.concentration, w.skill)))]


def weapon_named(stats: Stats, text: str) -> str:
    weapons, known = stats.weapons, item_name(stats.content, text)
    if found := among(text, weapons) or (known and among(known[1], weapons)):
        return found
    kind = _of_kind(text, weapons)
    if len(kind) > 1:
        raise RuleError(f"Say which weapon: {', '.join(kind[:10])}.")
    remedy = f"Choose from {', '.join(list(weapons)[:10])}, or use /char add."
    return kind[0] if kind else names.find(text, weapons, f"weapon of {stats.runner.name}'s", remedy)


def chosen_weapon(stats: Stats, declared: AttackDeclaration) -> tuple[str, Weapon]:
    """The one named, else the last used, else the first on the sheet that suits the declaration."""
    weapons = stats.weapons
    if declared.weapon:
        name = weapon_named(stats, declared.weapon)
        return name, weapons[name]
    usual = [name for name in (stats.runner.habit.weapon, *weapons) if name and name in weapons]
    suited = [
        name
        for name in usual
        if (weapons[name].ranges or not (declared.range or declared.mode))
        and declared.mode in (None, *weapons[name].modes)
    ]
    name = (suited or usual)[0]
    return name, weapons[name]


def damage_of(wielder: Stats, weapon: Weapon) -> Code:
    code = weapon.code
    return code._replace(power=max(1, code.power + wielder.attribute("Strength"))) if code.muscle else code


def damage_to(
    target: Stats, wielder: Stats, weapon: Weapon, called_shot: bool = False, allergen: bool = False
) -> Code:
    code, allergy, severity = damage_of(wielder, weapon), target.runner.allergy, target.severity
    burns = allergy and (allergen or among(allergy.substance, [weapon.made_of or ""]))
    extra = severity.power if severity and burns else 0
    return code._replace(power=code.power + extra, level=shift(code.level, 1 if called_shot else 0))


def further_targets(stats: Stats, target: str) -> Term:
    earlier = stats.runner.phase.targets
    return A_FURTHER_TARGET * (earlier.index(target) if target in earlier else len(earlier)), "further target"
