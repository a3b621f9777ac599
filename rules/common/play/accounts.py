"""Awards and purchases."""

from rules.common.state.character import Character
from rules.common.state.ledger import Ledger, Posting, append, ledger_of
from rules.common.table import AnyTable
from rules.errors import RuleError
from rules.text import whole_number


def post(table: AnyTable, character: Character, amount: int, reason: str) -> Ledger:
    """Add an award, or a purchase if `amount` is negative. The balance never goes below 0."""
    ledger = ledger_of(table, character)
    if ledger.balance + amount < 0:
        currency = table.system.currency
        raise RuleError(f"{reason} costs {-amount} {currency}, and {character.name} has {ledger.balance}.")
    return append(table, ledger, [Posting(amount=amount, reason=reason)])


def set_balance(table: AnyTable, character: Character, typed: str) -> tuple[int, int]:
    """Post whatever makes the balance a typed figure or change. Returns it before and after."""
    before = ledger_of(table, character).balance
    after = whole_number(typed, table.system.currency, 0, 1_000_000, before)
    post(table, character, after - before, "Set by hand")
    return before, after
