"""An attack as the player asks for it, and the parts that shots and melee share."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, cast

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


class Attempt:
    """A declaration, with what its names mean."""

    def __init__(self, stats: Stats, target: Stats, declared: AttackDeclaration) -> None:
        self.stats, self.target, self.declared = stats, target, declared
        self.name, self.weapon = chosen_weapon(stats, declared)
        self.last = stats.runner.habit.of(self.name)
        ranged = self.weapon.ranges
        distance = read_range(declared.range) if declared.range and ranged else self.last.range
        self.range: Band | int = "short" if distance is None else distance
        self.situations = situations(stats.content, declared.situation, "ranged" if ranged else "melee")
        self.using = declared.using and skills.named(stats, declared.using)

    @property
    def code(self) -> Code:
        allergen = any(situation.allergen for _, situation in self.situations)
        code = damage_to(self.target, self.stats, self.weapon, allergen)
        return code._replace(level=shift(code.level, 1)) if self.declared.called_shot else code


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


def weapon_named(stats: Stats, text: str) -> str:
    weapons, known = stats.weapons, item_name(stats.content, text)
    if found := among(text, weapons) or (known and among(known[1], weapons)):
        return found
    # A word such as `pistol`, `SMG` or `Armed Combat` describes a kind of weapon.
    kind = [n for n, w in weapons.items() if among(text, filter(None, (w.ranges, w.concentration, w.skill)))]
    if len(kind) > 1:
        raise RuleError(f"Say which weapon: {', '.join(kind[:10])}.")
    remedy = f"Choose from {', '.join(list(weapons)[:10])}, or use /char add."
    return kind[0] if kind else names.find(text, weapons, f"weapon of {stats.runner.name}'s", remedy)


def chosen_weapon(stats: Stats, declared: AttackDeclaration) -> tuple[str, Weapon]:
    """The one named, else the last used, else the first on the sheet that suits the declaration."""
    weapons = stats.weapons
    usual = [name for name in (stats.runner.habit.weapon, *weapons) if name and name in weapons]
    suited = [name for name in usual if declared.mode in (None, *weapons[name].modes)]
    if declared.range or declared.mode:
        suited = [name for name in suited if weapons[name].ranges]
    name = weapon_named(stats, declared.weapon) if declared.weapon else (suited or usual)[0]
    return name, weapons[name]


def damage_of(wielder: Stats, weapon: Weapon) -> Code:
    code = weapon.code
    return code._replace(power=max(1, code.power + wielder.attribute("Strength"))) if code.muscle else code


def damage_to(target: Stats, wielder: Stats, weapon: Weapon, allergen: bool = False) -> Code:
    code, allergy, severity = damage_of(wielder, weapon), target.runner.allergy, target.severity
    burns = allergy and (allergen or among(allergy.substance, [weapon.made_of or ""]))
    return code._replace(power=code.power + severity.power) if severity and burns else code


def further_targets(stats: Stats, target: str) -> Term:
    earlier = stats.runner.phase.targets
    return A_FURTHER_TARGET * (earlier.index(target) if target in earlier else len(earlier)), "further target"
