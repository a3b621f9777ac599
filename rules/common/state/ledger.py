"""Experience and money, earned and spent. No balance is stored on a sheet."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass

from rules.common import limits
from rules.common.state.character import Character, NoteText
from rules.common.state.model import Key, Row
from rules.common.state.rows import Rows

POSTINGS_A_PAGE = 25

Currency = Literal["experience", "money"]
"""Each game has its own name for experience. Money is counted in the smallest coin."""


@dataclass(frozen=True, slots=True, config=ConfigDict(extra="forbid"))
class Posting:
    """A game can hold a great many, and a dataclass is a fifth of the size of a model."""

    amount: Annotated[int, Field(ge=-limits.MONEY, le=limits.MONEY)]
    reason: NoteText
    currency: Currency = "experience"


def sum_of(postings: Iterable[Posting], currency: Currency) -> int:
    return sum(posting.amount for posting in postings if posting.currency == currency)


class Ledger(Row):
    """A character's latest postings, under the character's key. Older ones are on pages of their own."""

    kind: ClassVar[str] = "ledger"

    earlier: Key = ""
    """The key of the page before this one."""
    brought_forward: dict[Currency, int] = Field(default_factory=dict)
    earlier_revision: int = 0
    postings: tuple[Posting, ...] = ()

    def characters(self) -> Iterable[str]:
        return (self.key,)

    def total(self, currency: Currency) -> int:
        return self.brought_forward.get(currency, 0) + sum_of(self.postings, currency)

    @property
    def balance(self) -> int:
        """Of experience."""
        return self.total("experience")

    @property
    def money(self) -> int:
        return self.total("money")

    @property
    def revision(self) -> int:
        """How many postings of experience there have been."""
        return self.earlier_revision + len([p for p in self.postings if p.currency == "experience"])


class FullPage(Ledger):
    """It never changes again, so adding a line to years of postings writes only a short row."""

    kind: ClassVar[str] = "ledger.page"

    character: Key

    def characters(self) -> Iterable[str]:
        return (self.character,)


def ledger_of(table: Rows, character: Character) -> Ledger:
    return table.get(Ledger, character.key) or Ledger(key=character.key)


def history(table: Rows, character: Character) -> list[Posting]:
    """Every posting, oldest first."""
    pages = [ledger_of(table, character)]
    while earlier := table.get(FullPage, pages[-1].earlier):
        pages.append(earlier)
    return [posting for page in reversed(pages) for posting in page.postings]


def append(table: Rows, ledger: Ledger, added: Sequence[Posting]) -> Ledger:
    postings = (*ledger.postings, *added)
    for start in range(0, len(postings), POSTINGS_A_PAGE):
        if start:
            full = table.put(FullPage(**dict(ledger) | {"key": table.new_key(), "character": ledger.key}))
            totals = {"experience": full.balance, "money": full.money}
            ledger = ledger.but(earlier=full.key, earlier_revision=full.revision, brought_forward=totals)
        ledger = ledger.but(postings=postings[start : start + POSTINGS_A_PAGE])
    return table.put(ledger)
