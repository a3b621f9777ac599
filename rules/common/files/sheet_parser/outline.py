"""Bullets, and the bullets indented under them."""

import re
from collections.abc import Sequence

from rules.common import limits
from rules.common.files.sheet_parser import phrases
from rules.common.files.sheet_parser.vocabulary import Fact, Kind, Vocabulary

BULLET = re.compile(r"(?:[-*+•·◦▪–]|[0-9]{1,2}[.)]) +(?:\[[ xX]\] +)?(?![\s0-9-]*$)")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def nested(lines: Sequence[str], index: int) -> list[str]:
    """The text of each bullet under the one at `index`."""
    found = []
    for line in lines[index + 1 : index + limits.NOTES]:
        bullet = BULLET.match(line.lstrip())
        if not bullet or _indent(line) <= _indent(lines[index]):
            break
        found.append(phrases.plain(line.lstrip()[bullet.end() :][: limits.NOTE * 2]))
    return found


def detailed(words: Vocabulary, entry: Fact, under: Sequence[str]) -> list[Fact] | None:
    """An entry and a note of its details, so that a car's Body is not its driver's.

    None where the entry only heads the bullets under it, as a name does its figures.
    """
    labels = {fact.label for text in under for fact in phrases.facts(words, entry.line, text)}
    if len(labels.intersection(words.core)) > 3 or all(map(words.knows, under)):
        return None
    name = phrases.remarked(entry.value)[0].rstrip(":")
    return [entry, Fact(entry.line, f"{name}: {'; '.join(under)}", kind=Kind.DETAIL)]
