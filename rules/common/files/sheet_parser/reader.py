"""What every game does to make a sheet of a record, and to tell what it understood."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sized
from textwrap import wrap
from typing import Generic

from pydantic import ValidationError

from rules.common import limits
from rules.common.files.sheet_parser.phrases import MULTIPLIER, UNIT
from rules.common.files.sheet_parser.record import Record
from rules.common.files.sheet_parser.vocabulary import Fact
from rules.common.state import C, Posting, faults
from rules.common.system import Reading
from rules.errors import RuleError
from rules.text import clean, counted, whole_number

_LEADING_NUMBER = re.compile(
    r"(\+?[0-9]++(?:[.,' ][0-9]{3}(?![0-9]))*+(?:[.,][0-9]++)?+|-(?![0-9])-?)"
    rf"(?:[%†]| ?(?i:{UNIT}))?(?!\w)(.*)",
    re.S,
)
"""It never gives digits back, so `12,000k` is no number rather than 12."""
_BROUGHT_IN = "Brought in with the sheet"
_MORE_NUMBER = re.compile(rf" *[-+/*.,'’]? *[0-9]|{MULTIPLIER}")


class Reader(ABC, Generic[C]):
    def __init__(self, record: Record) -> None:
        self.record = record
        self.read: list[str] = []
        self.inert: list[str] = []
        """Entries that are on the sheet as typed, since the catalogue lacks them."""
        self.postings: list[Posting] = []
        self.money = 0
        self._unread = list(record.foreign)

    @abstractmethod
    def sheet(self) -> C:
        """All of the character but its name and notes."""

    def reading(self) -> Reading[C]:
        try:
            return self._finish(self.sheet())
        except ValidationError as error:
            raise RuleError(f"{self.record.who} does not fit a sheet. {faults(error)}.") from None

    def keep(self, fact: Fact) -> None:
        """As a note, since it was not understood."""
        self._unread.append(fact)

    def number(self, fact: Fact, low: int, high: int) -> int:
        """The whole number that a value starts with, or 0 for a dash. Any remark after it is kept."""
        match = _LEADING_NUMBER.fullmatch(fact.value)
        if not match or _MORE_NUMBER.match(match[2]):
            raise fact.refusal("Give one whole number there.")
        digits = re.sub(r"[.,]0{1,2}$|[' ]", "", "0" if match[1].startswith("-") else match[1])
        if match[2].strip(" ."):
            self.keep(fact)
        try:
            return whole_number(digits, fact.label, low, high)
        except RuleError:
            raise fact.refusal(f"Give a whole number from {low:,} to {high:,} there.") from None

    def optional(self, label: str, low: int, high: int) -> int | None:
        """A figure that a sheet can do without. Words in its place are kept as a note."""
        fact = self.record.one(label)
        if fact and fact.value[0].isalpha():
            self.keep(fact)
            return None
        return self.number(fact, low, high) if fact else None

    def credit(self, amount: int | None, currency: str) -> None:
        if amount:
            self.postings.append(Posting(amount, _BROUGHT_IN))
            self.read.append(f"{amount:,} {currency} to spend")

    def cash(self, amount: int | None) -> bool:
        """Says whether there was an amount to add."""
        self.money += amount or 0
        return amount is not None

    def count(self, **lists: Sized) -> None:
        """`skill=[...]` is reported as `4 skills`."""
        self.read += [counted(len(entries), what) for what, entries in lists.items() if entries]

    def _finish(self, sheet: C) -> Reading[C]:
        record = self.record
        # Built afresh, so that a sheet with no name is known to have none.
        values = {key: value for key, value in sheet if key != "name"}
        values["notes"] = _packed(_lines([*record.notes, *self._unread]))
        if name := record.name:
            if len(name.value) > limits.CHARACTER_NAME:
                raise name.refusal(f"A name has {limits.CHARACTER_NAME} characters at most. Shorten it.")
            values["name"] = name.value
        if self.money:
            self.postings.append(Posting(self.money, _BROUGHT_IN, "money"))
        if self.inert:
            self.read.append(f"as typed, with no rules behind them: {', '.join(self.inert)}")
        if record.left_out:
            shown = ", ".join(f"“{fact.value[:40]}”" for fact in record.left_out[:3])
            self.read.append(f"left out {counted(len(record.left_out), 'line')} outside any sheet: {shown}")
        unread = _lines(self._unread)
        return Reading(sheet.model_validate(values), self.postings, read=self.read, unread=unread)


def _lines(facts: Iterable[Fact]) -> list[str]:
    ordered = sorted(dict.fromkeys(facts), key=lambda fact: fact.line)
    return list(filter(None, (clean(str(fact)) for fact in ordered)))


def _packed(lines: list[str]) -> list[str]:
    """A note a line, unless there are more lines than a sheet has notes."""
    if len(lines) > limits.NOTES:
        lines = [" · ".join(lines)]
    return [part for line in lines for part in wrap(line, limits.NOTE)]
