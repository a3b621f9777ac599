"""One record of labelled facts for each character in a text."""

from collections.abc import Sequence

from rules.common import limits
from rules.common.files.sheet_parser import boundaries
from rules.common.files.sheet_parser.phrases import entries
from rules.common.files.sheet_parser.record import Gatherer, Record
from rules.common.files.sheet_parser.scan import require_few_characters, scan
from rules.common.files.sheet_parser.vocabulary import (
    BASE,
    CURRENT,
    NAME,
    NOTES,
    PLAIN,
    Fact,
    Kind,
    Vocabulary,
)
from rules.common.names import fold
from rules.errors import RuleError


def records(words: Vocabulary, text: str) -> list[Record]:
    """Every character in `text`, each with all of its core figures."""
    if text.lstrip().startswith(("{", "[{", "[\n")):
        raise RuleError("That JSON is not a file from /char export. Paste the sheet as text instead.")
    facts = scan(words, text)
    found = boundaries.Finder(words, facts).heads()
    if not found:
        raise RuleError(
            f"There is no character in that: it has no figures for {', '.join(words.core)}. "
            "Put each after its label, or in a row under the labels."
        )
    require_few_characters(len(found))
    preamble = facts[: found[0].start]
    if any(fact.label and fact.label != NOTES and fact.value for fact in preamble):
        found[0], preamble = found[0]._replace(start=0), []
    ends = [head.start for head in found[1:]] + [len(facts)]
    _require_apart(words, facts, [found[0].start, *ends])
    gathered, items = [], 0
    for head, end in zip(found, ends, strict=True):
        gathered.append(record := _gather(words, facts, head, end))
        items += _item_count(record)
        require_few_items(items)
    gathered[0].left_out[:0] = [fact for fact in preamble if fact.value]
    return gathered


def _item_count(record: Record) -> int:
    """Counting is cheap, and looking each one up in the catalogue is not."""
    listed = sum(len(entries(fact.value)) for fact in record.lists)
    if listed > limits.SHEET_ITEMS:
        raise RuleError(
            f"The sheet from line {record.line} lists {listed:,} things, and the limit is "
            f"{limits.SHEET_ITEMS}. Shorten its lists."
        )
    return listed + sum(len(entries(fact.value)) for fact in record.loose)


def require_few_items(count: int) -> None:
    if count > limits.FILE_ITEMS:
        raise RuleError(
            f"A file lists {limits.FILE_ITEMS:,} things at most. Split it up, or put its prose under “Notes”."
        )


def _gather(words: Vocabulary, facts: Sequence[Fact], head: boundaries.Head, end: int) -> Record:
    first = facts[head.start]
    # A heading over a `Name:` is the sheet's title too.
    at_title = head.start if head.title is None and first.kind is Kind.HEADING and first.value else head.title
    title = None if at_title is None else facts[at_title]
    own = [facts[at] for at in range(head.start, end) if at != at_title]
    gatherer = Gatherer(words, Record((title or first).line), title)
    last = max(at for at, fact in enumerate(own) if boundaries.is_figure(words, fact))
    for at, fact in enumerate(own):
        gatherer.take(fact, past_figures=at > last)
    record = gatherer.record
    _name(words, record, title, in_a_row=any(f.label == NAME and f.line == own[last].line for f in own))
    _require_core(words, record)
    return record


def _name(words: Vocabulary, record: Record, title: Fact | None, in_a_row: bool) -> None:
    named, *others = record.values.get((NAME, CURRENT)) or [Fact(0)]
    for other in others:
        if not boundaries.is_alias(named, other):
            raise other.refusal(f"That or {named.value[:40]} has no figures. Give each a profile.")
    if named.value:
        record.name, record.line = named, named.line
        record.foreign += others
        if title and fold(title.value) != fold(named.value):
            (record.left_out if in_a_row else record.foreign).append(title)
    elif title:
        name, about = boundaries.titled(words, title.value)
        record.name, record.about = Fact(title.line, name), Fact(title.line, about) if about else None


def _require_apart(words: Vocabulary, facts: Sequence[Fact], starts: Sequence[int]) -> None:
    """A second profile in the middle of a sheet would be given the rest of that sheet."""
    for outer, inner, end in zip(starts, starts[1:], starts[2:], strict=False):
        title = facts[inner]
        nested = 0 < facts[outer].level < title.level < PLAIN
        if nested and any(f.label in words.lists and 0 < f.level <= title.level for f in facts[inner:end]):
            raise title.refusal(
                f"It has figures of its own, inside the sheet of {facts[outer].value[:40]}. "
                "Move it below that sheet, or take it out."
            )


def _require_core(words: Vocabulary, record: Record) -> None:
    for given in record.values.values():
        if figures := [fact for fact in given if boundaries.is_figure(words, fact)]:
            record.foreign += [fact for fact in given if not boundaries.is_figure(words, fact)]
            given[:] = figures
    lacking = [c for c in words.core if (c, CURRENT) not in record.values and (c, BASE) not in record.values]
    if lacking:
        missing = ", ".join(lacking)
        raise RuleError(f"{record.who} has no figure for {missing}. Add each one, as in “{lacking[0]} 4”.")
