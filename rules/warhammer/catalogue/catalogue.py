"""The sections of Warhammer's data."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

from pydantic import Field

from rules.common.names import fold
from rules.common.state.content import Content, Reference, index_of
from rules.common.state.model import Name
from rules.warhammer.catalogue import entries
from rules.warhammer.profile import Profile

_EFFECT_NUMBER = re.compile(r"([1-9]|1[0-6])\*?")


class Catalogue(Content):
    data: ClassVar[str] = "rules.warhammer"

    races: dict[Name, entries.Race] = Field(default_factory=dict)
    classes: dict[Name, entries.CareerClass] = Field(default_factory=dict)
    careers: dict[Name, entries.Career] = Field(default_factory=dict)
    tables: dict[Name, entries.Chart] = Field(default_factory=dict)
    skills: dict[Name, entries.Skill] = Field(default_factory=dict)
    tests: dict[Name, entries.StandardTest] = Field(default_factory=dict)
    weapons: dict[Name, entries.Weapon] = Field(default_factory=dict)
    armour: dict[Name, entries.Armour] = Field(default_factory=dict)
    criticals: dict[Name, entries.Critical] = Field(default_factory=dict)
    creatures: dict[Name, entries.Creature] = Field(default_factory=dict)
    spells: dict[Name, entries.Spell] = Field(default_factory=dict)
    effects: dict[Name, entries.NamedEffect] = Field(default_factory=dict)

    def chart(self, name: str, race: str) -> entries.Chart | None:
        """A race's own table, such as `Rogue careers: Dwarf`, or else the one for every race."""
        charts = _charts(self)
        return charts.get(fold(f"{name}: {race}")) or charts.get(fold(name))

    def variants(self, career: str) -> list[str]:
        return list(_variants(self).get(career, ()))

    def bonus_of(self, skill: str) -> Profile:
        """What a skill such as Very Strong adds."""
        return self.skills[skill].profile if skill in self.skills else {}

    def references(self) -> Iterable[Reference]:
        return (
            ("careers", "exits", ["careers"]),
            ("careers", "variant_of", ["careers"]),
            ("careers", "skills", ["skills"]),
            ("careers", "career_class", ["classes"]),
            ("careers", "race", ["races"]),
            ("races", "skills", ["skills"]),
            ("tests", "needs", ["skills"]),
            ("tests", "bonuses", ["skills"]),
            ("tests", "offers", ["skills"]),
            ("weapons", "skill", ["skills"]),
            ("creatures", "skills", ["skills"]),
            ("effects", "loses", ["skills"]),
        )

    def broken_references(self) -> Iterable[str]:
        yield from super().broken_references()
        for name, career in self.careers.items():
            if career.needs_variant and not self.variants(name):
                yield f"careers → {name} → needs_variant: no career is a variant of it"
        for name, weapon in self.weapons.items():
            if fold(name) == "unarmed" and weapon.ranges:
                yield f"weapons → {name} → ranges: bare hands must be a melee weapon"
        for name, chart in self.tables.items():
            results = [result for _, result in chart.rows]
            if kind := re.search(r" (careers|skills)\b", fold(name)):
                for missing in (result for result in results if result not in getattr(self, kind[1])):
                    yield f"tables → {name} → rows: there is no “{missing}” among the {kind[1]}"
            if name.startswith("Critical +") and not all(map(_EFFECT_NUMBER.fullmatch, results)):
                yield f"tables → {name} → rows: each result must be an effect number from 1 to 16"
            if name.startswith("Sudden Death +") and set(results) - {"killed", "no effect"}:
                yield f"tables → {name} → rows: each result must be “killed” or “no effect”"


@index_of(Catalogue)
def _charts(content: Catalogue) -> Mapping[str, entries.Chart]:
    return {fold(name): chart for name, chart in content.tables.items()}


@index_of(Catalogue)
def _variants(content: Catalogue) -> Mapping[str | None, list[str]]:
    variants: dict[str | None, list[str]] = {}
    for name, career in content.careers.items():
        variants.setdefault(career.variant_of, []).append(name)
    return variants
