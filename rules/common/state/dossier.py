"""A character with all that travels with it, from a template, a file or another character."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, Self

from rules.common.state.character import C
from rules.common.state.effects import Effect
from rules.common.state.ledger import Posting


@dataclass(frozen=True, slots=True)
class Dossier(Generic[C]):
    sheet: C
    postings: Sequence[Posting] = ()
    effects: Sequence[Effect] = ()
    """Those that involve nobody else and no fight. Their keys mean nothing."""
    servants: Sequence[C] = ()

    def with_sheet(self, **changes: object) -> Self:
        return replace(self, sheet=self.sheet.but(**changes))


def with_money(sheet: C, amount: int) -> Dossier[C]:
    """A new character and what it starts with."""
    postings = [Posting(amount, "To start with", "money")] if amount else ()
    return Dossier(sheet, postings)
