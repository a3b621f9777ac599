"""All that a text says of one character, sorted by the headings that it is under."""

from dataclasses import dataclass, field

from rules.common import limits
from rules.common.files.sheet_parser.phrases import entries
from rules.common.files.sheet_parser.vocabulary import (
    CURRENT,
    NOTES,
    PLAIN,
    Fact,
    Kind,
    Vocabulary,
    is_nothing,
)
from rules.common.names import fold

_WRAPPED = 55
"""A list that fills a line this long may go on in the next."""


@dataclass(slots=True)
class Record:
    line: int
    name: Fact | None = None
    about: Fact | None = None
    """What the title says besides the name: `ork` in `Marrow, ork`."""
    values: dict[tuple[str, str], list[Fact]] = field(default_factory=dict)
    """Figures and words, by label and stage."""
    lists: list[Fact] = field(default_factory=list)
    loose: list[Fact] = field(default_factory=list)
    """Lines under no label, which a game may still recognize."""
    notes: list[Fact] = field(default_factory=list)
    """What the text itself calls notes."""
    foreign: list[Fact] = field(default_factory=list)
    """Sections that no game reads."""
    left_out: list[Fact] = field(default_factory=list)
    """Titles and the like, which are no character's."""

    @property
    def who(self) -> str:
        """How a refusal begins."""
        name = self.name.value[: limits.CHARACTER_NAME] if self.name else "The character"
        return f"{name}, from line {self.line}," if self.line else name

    def one(self, label: str, stage: str = CURRENT) -> Fact | None:
        """The value under a label. Two that differ are refused."""
        if (label, stage) not in self.values:
            return None
        first, *others = self.values[label, stage]
        for other in others:
            if fold(other.value) != fold(first.value):
                raise other.refusal(f"Line {first.line} already gave “{first.value[:40]}”. Keep one of them.")
        return first


def parts(*lists: Fact) -> list[Fact]:
    """Each entry of each list, under its list's label."""
    listed = (fact._replace(value=entry) for fact in lists for entry in entries(fact.value))
    return [entry for entry in listed if not is_nothing(entry.value)]


class Gatherer:
    """Sorts a character's facts, keeping track of the section that they are in."""

    def __init__(self, words: Vocabulary, record: Record, title: Fact | None) -> None:
        self.words, self.record = words, record
        self.own_level = title.level if title else 0
        self.sections: list[Fact] = []
        self.previous = Fact(0)
        self.elsewhere = False
        """Under a title of the same rank as the character's, so about something else."""

    def take(self, fact: Fact, past_figures: bool) -> None:
        if fact.kind is Kind.HEADING:
            self._enter(fact, past_figures)
        elif fact.kind is Kind.ASIDE:
            self.record.left_out.append(fact)
        elif fact.kind is Kind.DETAIL:
            self.record.foreign.append(fact)
        elif fact.kind in (Kind.BLANK, Kind.RULE):
            if self.previous.kind not in (Kind.HEADING, Kind.BLANK):
                self._leave(PLAIN)
        elif self.elsewhere or (past_figures and self._is_new_title(fact)):
            self.elsewhere = True
            self.record.foreign.append(fact)
        elif fact.label:
            self._labelled(fact)
        else:
            self._unlabelled(fact)
        if not (fact.kind is Kind.BLANK and self.previous.kind is Kind.RULE):
            self.previous = fact

    def _is_new_title(self, fact: Fact) -> bool:
        bare = fact.kind is Kind.TEXT and not fact.label and not self.words.knows(fact.value)
        return bare and self.previous.kind is Kind.RULE and not self.sections and not self.own_level

    def _leave(self, level: int) -> None:
        while self.sections and self.sections[-1].level >= level:
            self.sections.pop()

    def _enter(self, heading: Fact, past_figures: bool) -> None:
        if heading.level > self.previous.level and not self.elsewhere:
            self._drop_empty_heading()
        self._leave(heading.level)
        if heading.level <= self.own_level < PLAIN:
            self.elsewhere = past_figures and not heading.label
        self.sections.append(heading)
        in_list = any(section.label in self.words.lists for section in self.sections)
        if heading.value and (self.elsewhere or not in_list):
            self.record.foreign.append(heading)
        elif heading.value and self.words.knows(heading.value):
            self.record.loose.append(heading)

    def _drop_empty_heading(self) -> None:
        """One over nothing but labels, other headings or `N/A` is not worth a note."""
        if self.record.foreign[-1:] == [self.previous] and self.previous.kind is Kind.HEADING:
            self.record.foreign.pop()

    def _labelled(self, fact: Fact) -> None:
        words, record = self.words, self.record
        if self.sections and self.sections[-1].label in words.lists and fact.label in words.lists:
            self._leave(PLAIN)
        section = self.sections[-1] if self.sections else None
        if is_nothing(fact.value) and not (fact.label in words.core and fact.value.startswith("-")):
            self._drop_empty_heading()
        elif fact.label in words.lists:
            record.lists.append(fact)
        elif fact.label == NOTES:
            record.notes.append(fact._replace(label=""))
        elif section and section.label in ("", NOTES) and (fact.label, fact.stage) in record.values:
            record.foreign.append(fact)  # the Body of a car, under `Vehicles`
        else:
            self._drop_empty_heading()
            record.values.setdefault((fact.label, fact.stage), []).append(fact)

    def _unlabelled(self, fact: Fact) -> None:
        record = self.record
        section = next((s for s in reversed(self.sections) if s.label or self.words.knows(s.value)), None)
        if is_nothing(fact.value.rpartition(":")[2]):
            self._drop_empty_heading()
        elif self._goes_on(fact):
            last = record.lists[-1]
            record.lists[-1] = last._replace(value=f"{last.value} {fact.value}", line=fact.line)
        elif section and section.label in self.words.lists:
            record.lists.append(fact._replace(label=section.label))
        elif section and section.label == NOTES:
            record.notes.append(fact)
        elif self.sections and not self.sections[-1].label:
            record.foreign.append(fact)  # what is under `Wish list` is not owned
        else:
            record.loose.append(fact)

    def _goes_on(self, fact: Fact) -> bool:
        """It is the rest of a list whose line ran out."""
        if not self.record.lists or fact.kind is not Kind.TEXT:
            return False
        last = self.record.lists[-1]
        if len(last.value) > 10 * limits.NOTE or last.value.endswith("."):
            return False
        if last.value.endswith(",") or last.value.count("(") > last.value.count(")"):
            return fact.line - last.line == 1 + (self.previous.kind is Kind.BLANK)
        cut_short = last.line == fact.line - 1 and len(self.previous.value) >= _WRAPPED and "," in last.value
        joined = " ".join([*entries(self.previous.value)[-1:], *entries(fact.value)[:1]])
        return cut_short and (self.words.knows(joined) or not fact.value[0].isupper())
