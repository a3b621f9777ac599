"""What the labels on a typed Warhammer sheet mean."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from rules.common import limits, names
from rules.common.files.sheet_parser.phrases import entries, remarked
from rules.common.files.sheet_parser.record import Record
from rules.common.files.sheet_parser.report import Report, read_each
from rules.common.files.sheet_parser.scan import require_short
from rules.common.files.sheet_parser.vocabulary import BASE, Fact, Vocabulary
from rules.common.state.content import index_of
from rules.common.system import Reading
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.names import counts_as, race_named, skill_named, trapping_named
from rules.warhammer.character import trappings
from rules.warhammer.character.money import CROWN, pennies_in
from rules.warhammer.character.sheet import MOST, MOST_FATE, Adventurer, WhTable
from rules.warhammer.profile import ALIGNMENTS, HIGHEST, LONG_NAMES, SMALL, STATS, Stat, step

_SHORT = {"M": "move, mv", "I": "init, ini", "A": "att, attack", "S": "str", "WP": "willpower", "Ld": "lead"}
_CORE: dict[str, str] = {stat: f"{LONG_NAMES[stat]}, {_SHORT.get(stat, '')}" for stat in STATS}
_FIGURES = {
    "Fate": "fate points, fp",
    "Insanity": "insanity points, ip",
    "Magic Points": "mp",
    "EP": "xp, exp, experience, experience points, eps, unspent ep, unspent xp",
    "Age": "",
    "Current Wounds": "wounds left",
    "GC": "gold crowns, crowns",
}
_WORDS = {
    "Race": "species",
    "Career": "current career, profession",
    "Class": "career class",
    "Alignment": "",
    "Career path": "careers, previous careers, former careers, past careers",
    "Money": "wealth, purse, cash, gold, coins",
}
_LISTS = {
    "Skills": "skill",
    "Trappings": "trapping, possessions, equipment, gear, items, item, inventory, weapons, weapon, armour, "
    "armor, hand weapons, missile weapons, weapons and armour, weapons armour, equipment trappings",
    "Spells": "spell, petty magic, battle magic, spells known",
    "Disorders": "disorder, insanities",
}
_COUNTS = {"Fate": ("fate", MOST_FATE), "Insanity": ("insanity", MOST), "Age": ("age", MOST)}
_PATH = re.compile(r" ?(?:->|→|>|/| then ) ?")
_OF = re.compile(r"([0-9]{1,3}) ?/ ?([0-9]{1,3})")


def read(table: WhTable, text: str) -> list[Reading[Adventurer]]:
    require_short(text)
    content = table.content
    return read_each(_vocabulary(content), text, lambda record: _Reader(content, record).reading())


def _vocabulary(content: Catalogue) -> Vocabulary:
    return Vocabulary(_CORE, _FIGURES, _WORDS, _LISTS, partial(_knows, content), partial(_describes, content))


def _knows(content: Catalogue, text: str) -> bool:
    return len(text) <= limits.ENTRY_NAME and bool(skill_named(content, text) or counts_as(content, text))


def _describes(content: Catalogue, text: str) -> bool:
    return any(
        _calling(content, part)[:2] != (None, None) for part in entries(re.sub(r"[()\[\]]", ",", text[:200]))
    )


@index_of(Catalogue)
def _careers(content: Catalogue) -> dict[str, str]:
    return {names.fold(name).replace(" ", ""): name for name in content.careers}


def _career_named(content: Catalogue, text: str) -> str | None:
    """`Ratcatcher` is `Rat Catcher`, and `Wizard (level 2)` is `Wizard 2`."""
    return _careers(content).get(names.fold(text).replace("level", "").replace(" ", ""))


def _calling(content: Catalogue, text: str) -> tuple[str | None, str | None, str]:
    """The race and the career in `female Dwarf Troll Slayer`, and the words left over."""
    words = text.split()
    for at in range(min(len(words), 3)):
        for end in (at + 2, at + 1):
            if race := race_named(content, " ".join(words[at:end])):
                career = _career_named(content, " ".join(words[end:]))
                return race, career, " ".join(words[:at] + ([] if career else words[end:]))
    career = _career_named(content, text)
    return None, career, "" if career else text


def _formerly(content: Catalogue, text: str) -> tuple[str, list[str]]:
    """`Noble (ex-Squire, ex-Servant)` lists the latest of the earlier careers first."""
    now, remark = remarked(text)
    earlier = [_career_named(content, part[3:]) for part in entries(remark) if part.lower().startswith("ex-")]
    if remark and all(earlier) and len(earlier) == len(entries(remark)) and _calling(content, now)[1]:
        return now, list(filter(None, reversed(earlier)))
    return text, []


class _Reader:
    def __init__(self, content: Catalogue, record: Record) -> None:
        self.content, self.record, self.report = content, record, Report(record)
        self.values: dict[str, Any] = {}
        self.pennies = 0
        self.lists: dict[str, list[str]] = {label: [] for label in _LISTS}

    def reading(self) -> Reading[Adventurer]:
        self._profile()
        self._identity()
        self._counts()
        for entry in self.record.entries():
            self._entry(entry)
        self._loose()
        lists = {label.lower(): tuple(found) for label, found in self.lists.items()}
        self.report.count(**{label.removesuffix("s"): found for label, found in lists.items()})
        carried = trappings.added(self.content, {}, lists.pop("trappings"))
        self.report.cash(self.pennies)
        return self.report.finish(Adventurer.model_validate({**self.values, **lists, "trappings": carried}))

    def _profile(self) -> None:
        """A starter profile beside the current one shows the advances that have been taken."""
        self._wounds_left()
        starter, advances = {}, {}
        for stat in STATS:
            given = [self._figure(stat, f) for f in (self.record.one(stat, BASE), self.record.one(stat)) if f]
            taken = min(20, max(0, given[-1] - given[0]) // step(stat))
            starter[stat] = given[-1] - taken * step(stat)
            advances[stat] = taken
        self.values |= {"starter": starter, "advances": {stat: n for stat, n in advances.items() if n}}
        self.report.read.append("the profile")
        self.report.count(advance=[stat for stat, taken in advances.items() for _ in range(taken)])

    def _figure(self, stat: Stat, fact: Fact) -> int:
        # A row that has slipped a column puts a percentage here.
        return self.report.number(fact, 0, 20 if stat in SMALL - {"W", "M"} else HIGHEST)

    def _wounds_left(self) -> None:
        """`Wounds 5/8` is 5 left of 8."""
        for given in (facts for (label, _), facts in self.record.values.items() if label == "W"):
            for at, fact in enumerate(given):
                if (match := _OF.fullmatch(fact.value)) and int(match[1]) <= int(match[2]):
                    given[at] = fact._replace(value=match[2])
                    self.values["wounds_lost"] = int(match[2]) - int(match[1])

    def _counts(self) -> None:
        report, values = self.report, self.values
        for label, (field, most) in (_COUNTS | {"Magic Points": ("magic_points", MOST)}).items():
            if (number := report.optional(label, 0, most)) is not None:
                values[field] = number
                report.read.append(f"{label} {number}")
        full = values["starter"]["W"] + values["advances"].get("W", 0)
        if (left := report.optional("Current Wounds", 0, full)) is not None:
            values["wounds_lost"] = full - left
        report.credit(report.optional("EP", 0, 1_000_000), "EP")
        self.pennies += (report.optional("GC", 0, 1_000_000) or 0) * CROWN
        if (money := self.record.one("Money")) and not self._coins(money.value):
            report.keep(money)

    def _coins(self, text: str) -> bool:
        pennies = pennies_in(text) if len(text) < 100 else None
        self.pennies += pennies or 0
        return pennies is not None

    def _identity(self) -> None:
        content, one = self.content, self.record.one
        if race := one("Race"):
            self.values["race"] = race_named(content, race.value) or race.value
        for fact in filter(None, (one("Career path"), one("Career"))):
            whole = _career_named(content, fact.value)
            self._path(fact, [whole] if whole else entries(_PATH.sub(",", fact.value)))
        for fact in filter(None, (self.record.about, one("Class"), one("Alignment"))):
            self._about(fact)

    def _path(self, fact: Fact, typed: list[str]) -> None:
        """The last is the current career, and `ex-` marks an earlier one."""
        typed.sort(key=lambda name: not name.lower().startswith("ex-"))
        path = [_career_named(self.content, re.sub("(?i)^ex-", "", name)) for name in typed]
        if None in path:
            self.report.keep(fact)
        # An earlier career must not pass for the current one.
        earlier = self.values.get("careers", ())
        known = [name for name in (*earlier, *path) if name] if path and path[-1] else []
        self.values["careers"] = tuple(
            name for at, name in enumerate(known) if known[at + 1 : at + 2] != [name]
        )

    def _about(self, fact: Fact, only_if_all: bool = False) -> bool:
        """A race, career, class or alignment among some words. Says whether they were used."""
        found: dict[str, Any] = {}
        understood = True
        text, earlier = _formerly(self.content, fact.value)
        for part in entries(text):
            race, career, rest = _calling(self.content, part)
            alignment = names.exact(re.sub("(?i)^chaos$", "Chaotic", part), ALIGNMENTS)
            kind = names.exact(part, self.content.classes)
            given = {
                "race": race,
                "careers": career and (*earlier, career),
                "alignment": alignment,
                "career_class": kind,
            }
            found |= {field: value for field, value in given.items() if value}
            understood &= bool(alignment or kind or not rest)
        if only_if_all and not understood:
            return False
        if not understood or any(self.values.get(field, value) != value for field, value in found.items()):
            self.report.keep(fact)
        self.values = found | self.values
        return True

    def _loose(self) -> None:
        """An unlabelled list is sorted by the catalogue. Then the career settles the class."""
        for fact in self.record.loose:
            parts = entries(fact.value)
            if all(_knows(self.content, part) for part in parts) and parts:
                for part in parts:
                    self._entry(fact._replace(value=part))
            elif not (self._coins(fact.value) or self._about(fact, only_if_all=True)):
                self.report.keep(fact)
        careers = [self.content.careers[name] for name in self.values.get("careers", ())]
        if classes := [career.career_class for career in careers if career.career_class]:
            self.values.setdefault("career_class", classes[-1])
        if levels := [career.level or 0 for career in careers if career.magic]:
            self.values["magic_level"] = max(levels)
        self.report.read[1:1] = filter(None, (self.values.get("race"), *self.values.get("careers", ())[-1:]))

    def _entry(self, fact: Fact) -> None:
        content, text, label = self.content, fact.value, fact.label
        if len(text) > limits.ENTRY_NAME:
            self.report.keep(fact)
        elif label == "Spells":
            self._add(label, names.exact(text, content.spells) or text)
        elif label == "Disorders":
            self._add(label, text)
        elif label != "Trappings" and (skills := self._skills(fact)):
            for skill in skills:
                self._add("Skills", skill)
        elif label == "Skills":
            self._add(label, text)
            self.report.inert.append(text)
        elif not self._coins(text):
            self.lists["Trappings"] += self._trappings(text)

    def _add(self, label: str, name: str) -> None:
        if name not in self.lists[label] and len(self.lists[label]) <= limits.ITEMS:
            self.lists[label].append(name)

    def _skills(self, fact: Fact) -> list[str]:
        """`Specialist Weapon (Flail, Net)` is two skills. A remark on a catalogue skill is kept apart."""
        content = self.content
        name, remark = remarked(fact.value)
        kinds = [skill_named(content, f"{name} ({kind})") for kind in entries(remark.replace(" and ", ","))]
        if kinds and all(kind in content.skills for kind in kinds):
            return list(filter(None, kinds))
        skill, bare = skill_named(content, fact.value), skill_named(content, name)
        if remark and bare and (not skill or bare != skill.partition(" (")[0] or re.search("[0-9*]", remark)):
            self.report.keep(fact)
            return [bare]
        if skill:
            return [skill]
        last = self.lists["Skills"][-1:]  # in `Specialist Weapon - Flail, Net`, so is Net
        if (
            last
            and (sibling := skill_named(content, f"{remarked(last[0])[0]} ({fact.value})")) in content.skills
        ):
            return [sibling] if sibling and fact.label == "Skills" else []
        pair = [skill_named(content, part) for part in fact.value.split(" and ")]
        return list(filter(None, pair)) if all(pair) else []

    def _trappings(self, text: str) -> Iterable[str]:
        """`sword and shield` is two, so that both count."""
        parts = re.split(" and | & ", text)
        if not all(counts_as(self.content, part) for part in parts):
            parts = [text]
        found = [trapping_named(self.content, part) for part in parts]
        if not all(found):
            self.report.inert.append(text)
        return [name or part for name, part in zip(found, parts, strict=True)]
