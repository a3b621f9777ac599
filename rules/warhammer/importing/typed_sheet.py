"""What the labels on a typed Warhammer sheet mean."""

import re
from collections import Counter
from functools import partial
from itertools import groupby
from typing import Any

from rules.common import limits, names
from rules.common.files.sheet_parser.parse import records
from rules.common.files.sheet_parser.phrases import entries, remarked
from rules.common.files.sheet_parser.reader import Reader
from rules.common.files.sheet_parser.record import Record, parts
from rules.common.files.sheet_parser.scan import require_short
from rules.common.files.sheet_parser.vocabulary import BASE, Fact, Vocabulary
from rules.common.state import index_of
from rules.common.system import Reading
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.character import CROWN, MOST, MOST_FATE, Adventurer, WhTable, pennies_in, trappings
from rules.warhammer.profile import ALIGNMENTS, HIGHEST, SMALL, STATS, step

_COUNTS = {"Fate": MOST_FATE, "Insanity": MOST, "Age": MOST, "Magic Points": MOST}
_PATH = re.compile(r" ?(?:->|→|>|/| then ) ?")


def read(table: WhTable, text: str) -> list[Reading[Adventurer]]:
    require_short(text)
    content = table.content
    words = Vocabulary(__package__, partial(_knows, content), partial(_describes, content))
    return [_Reader(content, record).reading() for record in records(words, text)]


def _knows(content: Catalogue, text: str) -> bool:
    return len(text) <= limits.ENTRY_NAME and bool(content.skill_named(text) or content.counts_as(text))


def _describes(content: Catalogue, text: str) -> bool:
    callings = (_calling(content, part) for part in entries(re.sub(r"[()\[\]]", ",", text[:200])))
    return any(race or career for race, career, _ in callings)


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
            if race := content.race_named(" ".join(words[at:end])):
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


class _Reader(Reader[Adventurer]):
    def __init__(self, content: Catalogue, record: Record) -> None:
        super().__init__(record)
        self.content = content
        self.values: dict[str, Any] = {}
        self.lists: dict[str, list[str]] = {"skills": [], "trappings": [], "spells": [], "disorders": []}

    def sheet(self) -> Adventurer:
        self._profile()
        self._identity()
        self._counts()
        for entry in parts(*self.record.lists):
            self._entry(entry)
        self._loose()
        self.count(**{field.removesuffix("s"): found for field, found in self.lists.items()})
        carried = trappings.added(self.content, {}, self.lists["trappings"])
        return Adventurer.model_validate({**self.values, **self.lists, "trappings": carried})

    def _profile(self) -> None:
        """A starter profile beside the current one shows the advances that have been taken."""
        self._wounds_left()
        starter, advances = {}, []
        for stat in STATS:
            # A row that has slipped a column puts a percentage under a small characteristic.
            most = 20 if stat in SMALL - {"W", "M"} else HIGHEST
            stages = self.record.one(stat, BASE), self.record.one(stat)
            given = [self.number(fact, 0, most) for fact in stages if fact]
            taken = min(20, max(0, given[-1] - given[0]) // step(stat))
            starter[stat] = given[-1] - taken * step(stat)
            advances += [stat] * taken
        self.values |= {"starter": starter, "advances": Counter(advances)}
        self.read.append("the profile")
        self.count(advance=advances)

    def _wounds_left(self) -> None:
        for given in (facts for (label, _), facts in self.record.values.items() if label == "W"):
            for at, fact in enumerate(given):
                if pair := fact.left_of():
                    left, full = pair
                    given[at] = fact._replace(value=str(full))
                    self.values["wounds_lost"] = full - left

    def _counts(self) -> None:
        for label, most in _COUNTS.items():
            if (number := self.optional(label, 0, most)) is not None:
                self.values[label.lower().replace(" ", "_")] = number
                self.read.append(f"{label} {number}")
        full = self.values["starter"]["W"] + self.values["advances"]["W"]
        if (left := self.optional("Current Wounds", 0, full)) is not None:
            self.values["wounds_lost"] = full - left
        self.credit(self.optional("EP", 0, 1_000_000), "EP")
        self.money += (self.optional("GC", 0, 1_000_000) or 0) * CROWN
        if (money := self.record.one("Money")) and not self._coins(money.value):
            self.keep(money)

    def _coins(self, text: str) -> bool:
        return len(text) < 100 and self.cash(pennies_in(text))

    def _identity(self) -> None:
        content, one = self.content, self.record.one
        if race := one("Race"):
            self.values["race"] = content.race_named(race.value) or race.value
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
            self.keep(fact)
        # An earlier career must not pass for the current one.
        earlier = self.values.get("careers", ())
        known = [name for name in (*earlier, *path) if name] if path and path[-1] else []
        self.values["careers"] = tuple(name for name, _ in groupby(known))

    def _about(self, fact: Fact, only_if_all: bool = False) -> bool:
        """A race, career, class or alignment among some words. Says whether they were used."""
        found: dict[str, Any] = {}
        understood = True
        text, earlier = _formerly(self.content, fact.value)
        for part in entries(text):
            race, career, rest = _calling(self.content, part)
            alignment = names.exact(re.sub("(?i)^chaos$", "Chaotic", part), ALIGNMENTS)
            kind = names.exact(part, self.content.classes)
            careers = career and (*earlier, career)
            given = {"race": race, "careers": careers, "alignment": alignment, "career_class": kind}
            found |= {field: value for field, value in given.items() if value}
            understood &= bool(alignment or kind or not rest)
        if only_if_all and not understood:
            return False
        if not understood or any(self.values.get(field, value) != value for field, value in found.items()):
            self.keep(fact)
        self.values = found | self.values
        return True

    def _loose(self) -> None:
        """An unlabelled list is sorted by the catalogue. Then the career settles the class."""
        for fact in self.record.loose:
            listed = entries(fact.value)
            if listed and all(_knows(self.content, part) for part in listed):
                for part in listed:
                    self._entry(fact._replace(value=part))
            elif not (self._coins(fact.value) or self._about(fact, only_if_all=True)):
                self.keep(fact)
        careers = [self.content.careers[name] for name in self.values.get("careers", ())]
        if classes := [career.career_class for career in careers if career.career_class]:
            self.values.setdefault("career_class", classes[-1])
        if levels := [career.level or 0 for career in careers if career.magic]:
            self.values["magic_level"] = max(levels)
        self.read[1:1] = filter(None, (self.values.get("race"), *self.values.get("careers", ())[-1:]))

    def _entry(self, fact: Fact) -> None:
        content, text, label = self.content, fact.value, fact.label
        if len(text) > limits.ENTRY_NAME:
            self.keep(fact)
        elif label == "Spells":
            self._add("spells", names.exact(text, content.spells) or text)
        elif label == "Disorders":
            self._add("disorders", text)
        elif label != "Trappings" and (skills := self._skills(fact)):
            self._add("skills", *skills)
        elif label == "Skills":
            self._add("skills", text)
            self.inert.append(text)
        elif not self._coins(text):
            self._carry(text)

    def _add(self, field: str, *found: str) -> None:
        """One more than a sheet holds is enough to have it refused."""
        for name in found:
            if name not in self.lists[field] and len(self.lists[field]) <= limits.ITEMS:
                self.lists[field].append(name)

    def _skills(self, fact: Fact) -> list[str]:
        """`Specialist Weapon (Flail, Net)` is two skills. A remark on a catalogue skill is kept apart."""
        content = self.content
        name, remark = remarked(fact.value)
        kinds = [content.skill_named(f"{name} ({kind})") for kind in entries(remark.replace(" and ", ","))]
        if kinds and all(kind in content.skills for kind in kinds):
            return list(filter(None, kinds))
        skill, bare = content.skill_named(fact.value), content.skill_named(name)
        if remark and bare and (not skill or bare != skill.partition(" (")[0] or re.search("[0-9*]", remark)):
            self.keep(fact)
            return [bare]
        if skill:
            return [skill]
        last = self.lists["skills"][-1:]  # in `Specialist Weapon - Flail, Net`, so is Net
        sibling = content.skill_named(f"{remarked(last[0])[0]} ({fact.value})") if last else None
        if sibling and sibling in content.skills:
            return [sibling] if fact.label == "Skills" else []
        pair = [content.skill_named(part) for part in fact.value.split(" and ")]
        return list(filter(None, pair)) if all(pair) else []

    def _carry(self, text: str) -> None:
        """`sword and shield` is two, so that both count."""
        things = re.split(" and | & ", text)
        if not all(self.content.counts_as(thing) for thing in things):
            things = [text]
        found = [self.content.trapping_named(thing) for thing in things]
        if not all(found):
            self.inert.append(text)
        self.lists["trappings"] += [name or thing for name, thing in zip(found, things, strict=True)]
