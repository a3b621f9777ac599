"""All that a text says of one character."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.common.files.sheet_parser.phrases import entries
from rules.common.files.sheet_parser.vocabulary import CURRENT, Fact, is_nothing
from rules.common.names import fold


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

    def one(self, label: str, stage: str = CURRENT) -> Fact | None:
        """The value under a label. Two that differ are refused."""
        if (label, stage) not in self.values:
            return None
        first, *others = self.values[label, stage]
        for other in others:
            if fold(other.value) != fold(first.value):
                raise other.refusal(f"Line {first.line} already gave “{first.value[:40]}”. Keep one of them.")
        return first

    def entries(self) -> Iterator[Fact]:
        """Each entry of each list, under its list's label."""
        for fact in self.lists:
            yield from (fact._replace(value=entry) for entry in entries(fact.value) if not is_nothing(entry))
