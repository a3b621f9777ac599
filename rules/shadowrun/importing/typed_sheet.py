"""What the labels on a typed Shadowrun sheet mean."""

import re
import tomllib
from functools import partial
from importlib.resources import files

from rules.common import limits, names
from rules.common.files.sheet_parser.phrases import entries, remarked
from rules.common.files.sheet_parser.record import Record
from rules.common.files.sheet_parser.report import Report, read_each
from rules.common.files.sheet_parser.scan import require_short
from rules.common.files.sheet_parser.vocabulary import Fact, Kind, Vocabulary, is_nothing
from rules.common.system import Reading
from rules.errors import RuleError
from rules.shadowrun.building import editing
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.catalogue.entries import MAX_RATING
from rules.shadowrun.catalogue.names import among, rated, skill_name
from rules.shadowrun.character.sheet import MAX_COUNT, Runner, SrTable
from rules.shadowrun.gear.money import read_nuyen
from rules.shadowrun.importing import foundry, totals
from rules.shadowrun.importing.assembly import SheetAssembly, find_item, race_named
from rules.shadowrun.rolls import karma
from rules.text import unfenced

_LABELS = tomllib.loads((files(__package__) / "labels.toml").read_text("utf-8"))
_TALENTS = {"shaman": "shaman", "shamanic": "shaman", "adept": "adept", "physad": "adept"} | dict.fromkeys(
    ("mage", "magician", "hermetic"), "mage"
)
_TALENT_WORDS = {*_TALENTS, "physical", "full", "mundane"}
_POOLS = re.compile(r"(?i)\b(combat|magic|hacking|control|karma)(?=:? [0-9])")
_RUN_TOGETHER = re.compile(r"(?<=[0-9]) (?=[A-Z][a-z])")


def read(table: SrTable, text: str) -> list[Reading[Runner]]:
    require_short(text)
    if foundry.is_json(bare := unfenced(text)):
        return foundry.read(table, bare)
    return read_each(
        _vocabulary(table.content), _spell_out_pools(text), lambda each: _Reader(table, each).reading()
    )


def _spell_out_pools(text: str) -> str:
    """In `Dice Pools: Combat 7, Magic 5`, Magic is the pool."""
    return re.sub(r"(?i)pools\**:.{0,200}", lambda line: _POOLS.sub(r"\1 Pool", line[0]), text)


def _vocabulary(content: Catalogue) -> Vocabulary:
    core, figures, words, lists = _LABELS.values()
    return Vocabulary(core, figures, words, lists, partial(_knows, content), partial(_describes, content))


def _knows(content: Catalogue, text: str) -> bool:
    if len(text) > limits.ENTRY_NAME:
        return False
    return bool(find_item(content, remarked(text)[0]) or skill_name(content, rated(text)[0]))


def _describes(content: Catalogue, text: str) -> bool:
    words = names.fold(text[:200]).split()
    return any(word in _TALENTS or race_named(content, word) for word in words) or bool(
        among(text[:200], content.templates)
    )


class _Reader:
    def __init__(self, table: SrTable, record: Record) -> None:
        self.table, self.content, self.record = table, table.content, record
        self.report = Report(record)
        self.build = SheetAssembly(table.content, self.report, Runner())
        self.race: str | None = None
        self.details = {fact.line: fact.value for fact in record.foreign if fact.kind is Kind.DETAIL}

    def reading(self) -> Reading[Runner]:
        self._identity()
        for entry in self.record.entries():
            self._entry(entry)
        for fact in self.record.loose:
            self._loose(fact)
        self._infer()
        self._counts()
        totals.settle(self.build, self.record)
        return self.build.reading()

    def _identity(self) -> None:
        one = self.record.one
        for fact in filter(None, (one("Race"), one("Talent"))):
            if self._about(fact.value):
                self.report.keep(fact)
        for fact in filter(None, (one("Archetype"), self.record.about)):
            self._archetype(fact)
        if totem := one("Totem"):
            self.build.set(talent="shaman")
            self.report.keep(totem)
        if lifestyle := one("Lifestyle"):
            found = find_item(self.content, f"{remarked(lifestyle.value)[0]} Lifestyle")
            if found:
                self.build.shelve(*found)
            if not found or "(" in lifestyle.value:
                self.report.keep(lifestyle)
        if allergy := one("Allergy"):
            try:
                self.build.set(allergy=editing.read_allergy(self.content, allergy.value[:200]))
            except RuleError:
                self.report.keep(allergy)

    def _about(self, text: str) -> str:
        """Takes the race and the talent from `elf street shaman`. Returns the words that say more."""
        left = []
        for word in text[:200].replace(",", " ").replace("(", " ").replace(")", " ").split():
            race = race_named(self.content, word)
            if race and self.race in (None, race):
                self.race = race
                continue
            if talent := _TALENTS.get(names.fold(word)):
                self.build.set(talent=talent)
            left.append(word)
        if race := race_named(self.content, text):
            self.race = self.race or race
            return "" if race == self.race else text
        return "" if _TALENT_WORDS.issuperset(map(names.fold, left)) else " ".join(left)

    def _archetype(self, fact: Fact) -> None:
        calling = self._about(fact.value)
        if calling and (self.build.runner.archetype or len(fact.value) > limits.ENTRY_NAME):
            self.report.keep(fact)
        elif calling:
            self.build.set(archetype=among(calling, self.content.templates) or calling)

    def _entry(self, fact: Fact) -> None:
        if fact.label in ("Skills", "Languages"):
            parts = _run_together(fact.value)
            for part in parts:
                if not self.build.skill(fact._replace(value=part)):
                    self.report.keep(fact._replace(value=part))
        elif not (self._cash(fact.value) or (fact.label == "Armour" and totals.ARMOUR.fullmatch(fact.value))):
            self.build.item(fact, self.details.get(fact.line, ""))

    def _cash(self, text: str) -> bool:
        amount = read_nuyen(text)
        self.build.nuyen += amount or 0
        return amount is not None

    def _loose(self, fact: Fact) -> None:
        """A line with no label is used if the catalogue knows more than one thing in it, or its only one."""
        parts = [fact._replace(value=part) for part in entries(fact.value) if not is_nothing(part)]
        if sum(_knows(self.content, part.value) for part in parts) >= min(2, len(parts)):
            for part in parts:
                if not (self.build.skill(part, only_known=True) or self.build.catalogued(part)):
                    self.report.keep(part)
        elif ":" not in fact.value and fact.line <= self.record.line + 2 and self._is_subtitle(fact.value):
            self._archetype(fact)
        elif not self._cash(fact.value):
            self.report.keep(fact)

    def _is_subtitle(self, text: str) -> bool:
        """`Ork street samurai`, but not `Hates every ork`."""
        words = text.split()
        first = words[1] if names.fold(words[0]) in ("male", "female") and len(words) > 1 else words[0]
        return len(words) <= 5 and (
            _describes(self.content, first) or bool(among(text, self.content.templates))
        )

    def _infer(self) -> None:
        """A race from a name such as `Troll Bouncer`, and a talent from spells, powers or Sorcery."""
        name, runner = self.record.name, self.build.runner
        named = race_named(self.content, name.value.partition(" ")[0]) if name else None
        self.build.set(race=self.race or named or runner.race)
        if runner.talent == "mundane":
            listed = {fact.label for fact in self.record.lists}
            if runner.spells or "Spells" in listed or {"Sorcery", "Conjuring"} & runner.skills.keys():
                self.build.set(talent="mage")
            elif runner.powers or ("Powers" in listed and self.record.one("Magic")):
                self.build.set(talent="adept")

    def _counts(self) -> None:
        report = self.report
        threat = self._threat()
        pool = 0 if threat else karma.starting_pool(self.table, self.build.stats.race)
        left, size = self._karma_pool(pool)
        cash = self.record.one("Nuyen")
        if cash and (amount := read_nuyen(cash.value)) is not None:
            self.record.values["Nuyen", cash.stage] = [cash._replace(value=str(amount))]
        self.build.set(
            threat=threat,
            karma_pool=size,
            karma_spent=size - left,
            total_karma=report.optional("Total Karma", 0, 1_000_000) or 0,
        )
        self.build.nuyen += report.optional("Nuyen", 0, limits.MONEY) or 0
        report.credit(report.optional("Good Karma", 0, 1_000_000), "Good Karma")

    def _threat(self) -> int:
        """`3/2` has a Professional Rating too, for which a sheet has no place."""
        fact = self.record.one("Threat Rating")
        if own := self.record.one("Professional Rating"):
            self.report.keep(own)
        if not fact or "/" not in fact.value:
            return self.report.optional("Threat Rating", 0, MAX_RATING) or 0
        threat, _, professional = fact.value.partition("/")
        self.report.keep(Fact(fact.line, professional, "Professional Rating"))
        return self.report.number(fact._replace(value=threat.strip()), 0, MAX_RATING)

    def _karma_pool(self, usual: int) -> tuple[int, int]:
        """What is left, and its size: `2/3`."""
        fact = self.record.one("Karma Pool")
        pair = re.fullmatch(r"([0-9]{1,3}) ?/ ?([0-9]{1,3})", fact.value) if fact else None
        if pair and int(pair[1]) <= int(pair[2]):
            return int(pair[1]), int(pair[2])
        size = self.report.optional("Karma Pool", 0, MAX_COUNT)
        return (usual, usual) if size is None else (size, size)


def _run_together(text: str) -> list[str]:
    """`Firearms 6 Stealth 3` is two skills."""
    return [text] if "(" in text else _RUN_TOGETHER.split(text)
