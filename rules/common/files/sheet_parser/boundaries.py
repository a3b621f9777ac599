"""Where each character begins, and which line names it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.common import limits
from rules.common.files.sheet_parser.phrases import entries
from rules.common.files.sheet_parser.vocabulary import GROUP, NAME, NOTES, PLAIN, Fact, Kind, Vocabulary

_AFTER_NAME = re.compile(r", | ?[(\[]| - |: ")
_PROSE = re.compile(r"""An? [a-z]|["“].*["”]$|.*[a-z]{3}[.!?]$""")


class Head(NamedTuple):
    start: int
    """The index of the character's first fact."""
    title: int | None = None
    """The index of the heading or line that names it, if no `Name:` does."""


class Likeness(NamedTuple):
    """The reasons to take a line for the name, in order. The first on which two lines differ decides."""

    leads_the_figures: bool
    is_no_skill_or_item: bool
    opens_a_paragraph: bool
    goes_on_to_a_race_or_calling: bool
    is_no_race_or_calling_itself: bool
    position: int
    """So that the one nearer to the figures wins a tie."""


def titled(words: Vocabulary, title: str) -> tuple[str, str]:
    """`Marrow, ork` as a name and what is said of it. `Holm, Gerta` is all name."""
    mark = _AFTER_NAME.search(title, 1)
    if mark and (len(title) > limits.CHARACTER_NAME or words.describes(title[mark.end() :])):
        about = title[mark.end() :].strip()
        return title[: mark.start()].strip(), about.rstrip(")]") if mark[0][-1] in "([" else about
    return title, ""


def is_figure(words: Vocabulary, fact: Fact) -> bool:
    """`Strength: loyal to a fault` is none."""
    return fact.label in words.core and not fact.value[:1].isalpha()


def is_alias(name: Fact, other: Fact) -> bool:
    """A real name and a street name stand close together."""
    return other.line - name.line <= 2


class Finder:
    """A gap is the facts between the figures of one character and those of the next."""

    def __init__(self, words: Vocabulary, facts: Sequence[Fact]) -> None:
        self.words, self.facts = words, facts
        self.gaps = self._gaps()
        opening = facts[: self.gaps[0].stop] if self.gaps else []
        named = next((at for at, fact in enumerate(opening) if fact.label == NAME), 0)
        self.before_name = {fact.label for fact in facts[:named]} - {"", GROUP}
        self.after_figures = (words.lists | words.figures) - {fact.label for fact in opening}
        # Where plain lines name some characters, a heading is over a group of them.
        later = map(self._end_of, self.gaps[1:])
        self.grouped = any(self._heading(gap) is None and self._line(gap) is not None for gap in later)

    def heads(self) -> list[Head]:
        return [self._head(self._end_of(gap)) or self._head(gap) or self._nameless(gap) for gap in self.gaps]

    def _gaps(self) -> list[range]:
        """Another character begins where figures come again in a run."""
        facts = self.facts
        figures = [at for at, fact in enumerate(facts) if is_figure(self.words, fact)]
        gaps: list[range] = []
        seen: set[tuple[str, str]] = set()
        start = 0
        for n, at in enumerate(figures):
            key = facts[at].label, facts[at].stage
            apart = facts[at].line != facts[figures[n - 1]].line or facts[at - 1].label == NAME
            if not gaps or (key in seen and apart and self._is_run(figures[n : n + 3])):
                gaps.append(range(start, at))
                seen.clear()
            if key not in seen:
                start = at + 1
                seen.add(key)
        return gaps

    def _is_run(self, figures: Sequence[int]) -> bool:
        between = self.facts[figures[0] : figures[-1]]
        unbroken = all(f.label != NAME and (f.label or f.kind in (Kind.BLANK, Kind.BULLET)) for f in between)
        return unbroken and len({self.facts[at].label for at in figures}) == 3

    def _end_of(self, gap: range) -> range:
        """What follows the last list of the character before."""
        last = next((at for at in reversed(gap) if self.facts[at].label in self.after_figures), gap.start - 1)
        return range(last + 1, gap.stop)

    def _nameless(self, gap: range) -> Head:
        end = self._end_of(gap)
        breaks = [at for at in end if self.facts[at].kind in (Kind.RULE, Kind.BLANK)]
        return Head(0 if end.start == 0 else max(breaks, default=end.stop))

    def _head(self, gap: range) -> Head | None:
        """A `Name:` comes first, then a heading, unless a line outranks it, and then a line."""
        if named := [at for at in gap if self.facts[at].label == NAME]:
            return Head(self._start_of_named(gap, named))
        heading, line = self._heading(gap), self._line(gap)
        if line is not None and (heading is None or self._outranks(line, heading, gap)):
            return Head(line, line)
        return None if heading is None else Head(heading, heading)

    def _start_of_named(self, gap: range, named: Sequence[int]) -> int:
        """It takes in the labels that the first sheet has before its name, and a heading just over them."""
        facts = self.facts
        start = next(at for at in named if is_alias(facts[at], facts[named[-1]]))
        while start > gap.start and facts[start - 1].label in self.before_name:
            start -= 1
        over = self._heading(range(gap.start, start))
        if over is None or any(f.value or f.label not in ("", GROUP) for f in facts[over + 1 : start]):
            return start
        return over

    def _outranks(self, line: int, heading: int, gap: range) -> bool:
        facts = self.facts
        if line < heading:
            is_caption = facts[heading].level == PLAIN and not self._opens(heading)
            return is_caption and gap.start == 0 and self._opens(line)
        ruled_off = any(fact.kind is Kind.RULE for fact in facts[heading + 2 : line])
        has_a_calling = bool(titled(self.words, facts[line].value)[1])
        return self.grouped or ruled_off or has_a_calling or facts[line].kind is Kind.LEAD

    def _heading(self, gap: range) -> int | None:
        """The nearest heading that the figures are under and that is no label, or else just the nearest."""
        facts = self.facts
        headings = [at for at in reversed(gap) if facts[at].kind is Kind.HEADING]
        titles = [at for at in headings if not facts[at].label]
        level = PLAIN if any(facts[at].level < PLAIN for at in titles) else PLAIN + 1
        for at in headings:
            if facts[at].level < level and not facts[at].label:
                return at
            level = min(level, facts[at].level)
        return titles[0] if titles else None

    def _line(self, gap: range) -> int | None:
        """The plain line that is most like a name."""
        candidates = list(filter(None, map(self._likeness, gap[-50:])))
        return max(candidates).position if candidates else None

    def _likeness(self, at: int) -> Likeness | None:
        """None for a line that cannot be a name."""
        words, fact = self.words, self.facts[at]
        if fact.label or fact.kind not in (Kind.TEXT, Kind.LEAD):
            return None
        name, about = titled(words, fact.value)
        leads, opens = fact.kind is Kind.LEAD, self._opens(at)
        if not (leads or _may_be_a_title(fact.value, name)):
            return None
        known = any(map(words.knows, entries(name)))
        if (known or self._before(at).label == NOTES) and not (leads or opens):
            return None
        return Likeness(leads, not known, opens, words.describes(about), not words.describes(name), at)

    def _before(self, at: int) -> Fact:
        recent = reversed(self.facts[max(0, at - 5) : at])
        return next((fact for fact in recent if fact.kind is not Kind.BLANK), Fact(0))

    def _opens(self, at: int) -> bool:
        """It begins a paragraph, and is not the first thing in a section."""
        if (before := self._before(at)).kind is Kind.HEADING:
            return not before.label
        return at == 0 or self.facts[at - 1].kind in (Kind.BLANK, Kind.RULE)


def _may_be_a_title(line: str, name: str) -> bool:
    short = len(name) <= limits.CHARACTER_NAME and len(line) <= 3 * limits.CHARACTER_NAME
    return short and name[:1].isalnum() and ": " not in line and not _PROSE.match(name)
