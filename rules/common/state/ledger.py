"""Experience earned and spent. A row apart from the sheet, so that years of entries do not slow a roll."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass

from rules.common.state.character import Character, NoteText
from rules.common.state.model import Key, Row
from rules.common.state.rows import Rows

POSTINGS_A_PAGE = 25


@dataclass(frozen=True, slots=True, config=ConfigDict(extra="forbid"))
class Posting:
    """A game can hold a great many, and a dataclass is a fifth of the size of a model."""

    amount: Annotated[int, Field(ge=-10_000_000, le=10_000_000)]
    reason: NoteText


class Ledger(Row):
    """A character's latest postings, under the character's key. Older ones are on pages of their own."""

    kind: ClassVar[str] = "ledger"

    earlier: Key = ""
    """The key of the page before this one."""
    brought_forward: int = 0
    postings: tuple[Posting, ...] = ()

    @property
    def balance(self) -> int:
        return self.brought_forward + sum(posting.amount for posting in self.postings)

    @property
    def revision(self) -> str:
        """It changes with each posting."""
        return f"{self.earlier}{len(self.postings)}"


class FullPage(Ledger):
    """It never changes again, so adding a line to years of postings writes only a short row."""

    kind: ClassVar[str] = "ledger.page"


def ledger_of(table: Rows, character: Character) -> Ledger:
    return table.get(Ledger, character.key) or Ledger(key=character.key)


def _pages(table: Rows, character: Character) -> Iterator[Ledger]:
    """Newest first."""
    page: Ledger | None = ledger_of(table, character)
    while page:
        yield page
        page = table.get(FullPage, page.earlier)


def history(table: Rows, character: Character) -> list[Posting]:
    """Every posting, oldest first."""
    return [posting for page in reversed([*_pages(table, character)]) for posting in page.postings]


def restore(table: Rows, character: Character, postings: Sequence[Posting]) -> None:
    """Make these the character's whole history."""
    for page in [*_pages(table, character)]:
        table.delete(page)
    if postings:
        append(table, Ledger(key=character.key), postings)


def append(table: Rows, ledger: Ledger, added: Sequence[Posting]) -> Ledger:
    postings = (*ledger.postings, *added)
    for start in range(0, len(postings), POSTINGS_A_PAGE):
        if start:
            full = table.put(FullPage(**dict(ledger) | {"key": table.new_key()}))
            ledger = ledger.but(earlier=full.key, brought_forward=full.balance)
        ledger = ledger.but(postings=postings[start : start + POSTINGS_A_PAGE])
    return table.put(ledger)
