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
    title: int | None
    """The index of the heading or line that names it, if no `Name:` does."""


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


def find(words: Vocabulary, facts: Sequence[Fact]) -> list[Head]:
    spans = _profiles(words, facts)
    if not spans:
        return []
    leading = {fact.label for fact in facts[: spans[0][0]]}
    gaps = [range(0 if n == 0 else spans[n - 1][1] + 1, first) for n, (first, _) in enumerate(spans)]
    near = [_near(words, facts, gap, leading) for gap in gaps]
    # Where plain lines name some characters, a heading is over a group of them.
    grouped = any(_heading(facts, gap) is None and _line(words, facts, gap) is not None for gap in near[1:])
    named = next((at for at in gaps[0] if facts[at].label == NAME), 0)
    before_name = {fact.label for fact in facts[:named]} - {"", GROUP}
    heads = []
    for gap, close in zip(gaps, near, strict=True):
        head = _head(words, facts, close, grouped, before_name) or _head(
            words, facts, gap, grouped, before_name
        )
        heads.append(head or Head(_break_before(facts, close), None))
    return heads


def _profiles(words: Vocabulary, facts: Sequence[Fact]) -> list[tuple[int, int]]:
    """The first and last figure of each character. Another begins where figures come again in a run."""
    figures = [at for at, fact in enumerate(facts) if is_figure(words, fact)]
    spans: list[tuple[int, int]] = []
    seen: set[tuple[str, str]] = set()
    for n, at in enumerate(figures):
        key = facts[at].label, facts[at].stage
        again = key in seen and (facts[at].line != facts[figures[n - 1]].line or facts[at - 1].label == NAME)
        if not spans or (again and _is_run(facts, figures[n : n + 3])):
            spans.append((at, at))
            seen.clear()
        if key not in seen:
            spans[-1] = spans[-1][0], at
            seen.add(key)
    return spans


def _is_run(facts: Sequence[Fact], figures: Sequence[int]) -> bool:
    between = facts[figures[0] : figures[-1]]
    unbroken = all(f.label != NAME and (f.label or f.kind in (Kind.BLANK, Kind.BULLET)) for f in between)
    return unbroken and len({facts[at].label for at in figures}) == 3


def _near(words: Vocabulary, facts: Sequence[Fact], gap: range, leading: set[str]) -> range:
    """The end of a gap: what follows the last list of the character before."""
    trailing = (words.lists | words.figures) - leading
    last = next((at for at in reversed(gap) if facts[at].label in trailing), gap.start - 1)
    return range(last + 1, gap.stop)


def _head(
    words: Vocabulary, facts: Sequence[Fact], gap: range, grouped: bool, before_name: set[str]
) -> Head | None:
    if named := [at for at in gap if facts[at].label == NAME]:
        start = next(at for at in named if is_alias(facts[at], facts[named[-1]]))
        while start > gap.start and facts[start - 1].label in before_name:
            start -= 1
        over = _heading(facts, range(gap.start, start))
        return Head(
            over if over is not None and all(map(_is_filler, facts[over + 1 : start])) else start, None
        )
    heading, line = _heading(facts, gap), _line(words, facts, gap)
    if heading is not None and line is not None and line > heading:
        parted = any(fact.kind is Kind.RULE for fact in facts[heading + 2 : line])
        if grouped or parted or facts[line].kind is Kind.LEAD or titled(words, facts[line].value)[1]:
            heading = None
    if heading is not None and facts[heading].level == PLAIN and line is not None and line < heading:
        heading = None if gap.start == 0 and _opens(facts, line) and not _opens(facts, heading) else heading
    title = line if heading is None else heading
    return None if title is None else Head(title, title)


def _is_filler(fact: Fact) -> bool:
    return not fact.value and fact.label in ("", GROUP)


def _heading(facts: Sequence[Fact], gap: range) -> int | None:
    """The nearest heading that the figures are under and that is no label, or else just the nearest."""
    headings = [at for at in reversed(gap) if facts[at].kind is Kind.HEADING]
    marked = any(facts[at].level < PLAIN and not facts[at].label for at in headings)
    level = PLAIN if marked else PLAIN + 1
    for at in headings:
        if facts[at].level < level and not facts[at].label:
            return at
        level = min(level, facts[at].level)
    return next((at for at in headings if not facts[at].label), None)


def _line(words: Vocabulary, facts: Sequence[Fact], gap: range) -> int | None:
    """The plain line that is most like a name."""
    ranked = []
    for at in gap[-50:]:
        fact = facts[at]
        if fact.label or fact.kind not in (Kind.TEXT, Kind.LEAD):
            continue
        name, about = titled(words, fact.value)
        lead, opens = fact.kind is Kind.LEAD, _opens(facts, at)
        if not (lead or _may_be_a_title(fact.value, name)):
            continue
        known = any(map(words.knows, entries(name)))
        if lead or opens or not (known or _follows(facts, at).label == NOTES):
            ranked.append((lead, not known, opens, words.describes(about), not words.describes(name), at))
    return max(ranked)[-1] if ranked else None


def _may_be_a_title(line: str, name: str) -> bool:
    short = len(name) <= limits.CHARACTER_NAME and len(line) <= 3 * limits.CHARACTER_NAME
    return short and name[:1].isalnum() and ": " not in line and not _PROSE.match(name)


def _follows(facts: Sequence[Fact], at: int) -> Fact:
    return next((f for f in reversed(facts[max(0, at - 5) : at]) if f.kind is not Kind.BLANK), Fact(0))


def _opens(facts: Sequence[Fact], at: int) -> bool:
    """It begins a paragraph, and is not the first thing in a section."""
    before = _follows(facts, at)
    if before.kind is Kind.HEADING:
        return not before.label
    return at == 0 or facts[at - 1].kind in (Kind.BLANK, Kind.RULE)


def _break_before(facts: Sequence[Fact], gap: range) -> int:
    breaks = [at for at in gap if facts[at].kind in (Kind.RULE, Kind.BLANK)]
    return 0 if gap.start == 0 else breaks[-1] if breaks else gap.stop
