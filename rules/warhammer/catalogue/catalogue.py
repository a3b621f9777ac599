"""The sections of Warhammer's data."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from pydantic import Field

from rules.common.names import fold
from rules.common.state.content import Content, index_of
from rules.common.state.model import Name
from rules.warhammer.catalogue import entries

EFFECT = re.compile(r"([1-9]|1[0-6])\*?")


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

    def chart(self, name: str, race: str) -> entries.Chart | None:
        """A race's own table, such as `Rogue careers: Dwarf`, or else the one for every race."""
        charts = _charts(self)
        return charts.get(fold(f"{name}: {race}")) or charts.get(fold(name))

    def variants(self, career: str) -> list[str]:
        return list(_variants(self).get(career, ()))

    def broken_references(self) -> Iterable[str]:
        for where, named, section in self._references():
            for name in named:
                if name is not None and name not in getattr(self, section):
                    yield f"{where}: there is no “{name}” among the {section}"
        for name, career in self.careers.items():
            if career.needs_variant and not self.variants(name):
                yield f"careers → {name} → needs_variant: no career is a variant of it"
        for name, weapon in self.weapons.items():
            if fold(name) == "unarmed" and weapon.ranges:
                yield f"weapons → {name} → ranges: bare hands must be a melee weapon"
        for name, chart in self.tables.items():
            results = [result for _, result in chart.rows]
            if name.startswith("Critical +") and not all(map(EFFECT.fullmatch, results)):
                yield f"tables → {name} → rows: each result must be an effect number from 1 to 16"
            if name.startswith("Sudden Death +") and set(results) - {"killed", "no effect"}:
                yield f"tables → {name} → rows: each result must be “killed” or “no effect”"

    def _references(self) -> Iterator[tuple[str, Iterable[str | None], str]]:
        for name, career in self.careers.items():
            yield f"careers → {name} → exits", career.exits, "careers"
            yield f"careers → {name} → variant_of", [career.variant_of], "careers"
            yield f"careers → {name} → skills", career.skills, "skills"
            yield f"careers → {name} → career_class", [career.career_class], "classes"
            yield f"careers → {name} → race", [career.race], "races"
        for name, chart in self.tables.items():
            if kind := re.search(r" (careers|skills)\b", fold(name)):
                yield f"tables → {name} → rows", [result for _, result in chart.rows], kind[1]
        for name, race in self.races.items():
            yield f"races → {name} → skills", [skill for slot in race.skills for skill in slot], "skills"
        for name, test in self.tests.items():
            yield f"tests → {name} → needs", [test.needs], "skills"
            yield f"tests → {name} → bonuses", test.bonuses, "skills"
            yield f"tests → {name} → offers", test.offers, "skills"
        for name, weapon in self.weapons.items():
            yield f"weapons → {name} → skill", [weapon.skill], "skills"
        for name, creature in self.creatures.items():
            yield f"creatures → {name} → skills", creature.skills, "skills"


@index_of(Catalogue)
def _charts(book: Catalogue) -> Mapping[str, entries.Chart]:
    return {fold(name): chart for name, chart in book.tables.items()}


@index_of(Catalogue)
def _variants(book: Catalogue) -> Mapping[str | None, list[str]]:
    variants: dict[str | None, list[str]] = {}
    for name, career in book.careers.items():
        variants.setdefault(career.variant_of, []).append(name)
    return variants
