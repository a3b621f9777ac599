"""Experience earned and spent. A row apart from the sheet, so that years of entries do not slow a roll."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass

from rules.common.state.character import Character, NoteText
from rules.common.state.model import Key, Row
from rules.errors import RuleError
from rules.text import whole_number

if TYPE_CHECKING:
    from rules.common.table import AnyTable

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


def ledger_of(table: "AnyTable", character: Character) -> Ledger:
    return table.get(Ledger, character.key) or Ledger(key=character.key)


def _pages(table: "AnyTable", character: Character) -> Iterator[Ledger]:
    """Newest first."""
    page: Ledger | None = ledger_of(table, character)
    while page:
        yield page
        page = table.get(FullPage, page.earlier)


def history(table: "AnyTable", character: Character) -> list[Posting]:
    """Every posting, oldest first."""
    return [posting for page in reversed([*_pages(table, character)]) for posting in page.postings]


def restore(table: "AnyTable", character: Character, postings: Sequence[Posting]) -> None:
    """Make these the character's whole history."""
    for page in [*_pages(table, character)]:
        table.delete(page)
    if postings:
        _write(table, Ledger(key=character.key), postings)


def _write(table: "AnyTable", ledger: Ledger, added: Sequence[Posting]) -> Ledger:
    postings = (*ledger.postings, *added)
    for start in range(0, len(postings), POSTINGS_A_PAGE):
        if start:
            full = table.put(FullPage(**dict(ledger) | {"key": table.new_key()}))
            ledger = ledger.but(earlier=full.key, brought_forward=full.balance)
        ledger = ledger.but(postings=postings[start : start + POSTINGS_A_PAGE])
    return table.put(ledger)


def post(table: "AnyTable", character: Character, amount: int, reason: str) -> Ledger:
    """Add an award, or a purchase if `amount` is negative. The balance never goes below 0."""
    ledger = ledger_of(table, character)
    if ledger.balance + amount < 0:
        currency = table.system.currency
        raise RuleError(f"{reason} costs {-amount} {currency}, and {character.name} has {ledger.balance}.")
    return _write(table, ledger, [Posting(amount=amount, reason=reason)])


def set_balance(table: "AnyTable", character: Character, typed: str) -> tuple[int, int]:
    """Post whatever makes the balance a typed figure or change. Returns it before and after."""
    before = ledger_of(table, character).balance
    after = whole_number(typed, table.system.currency, 0, 1_000_000, before)
    post(table, character, after - before, "Set by hand")
    return before, after
