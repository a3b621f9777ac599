"""Awards, purchases and payments."""

from rules.common import limits
from rules.common.state.character import Character
from rules.common.state.ledger import Currency, Ledger, Posting, append, ledger_of
from rules.common.table import AnyTable
from rules.errors import RuleError


def post(
    table: AnyTable, character: Character, amount: int, reason: str, currency: Currency = "experience"
) -> Ledger:
    """Add a gain, or a payment if `amount` is negative. No balance goes below 0."""
    ledger, system = ledger_of(table, character), table.system
    held = ledger.total(currency)
    if held + amount < 0 and currency == "money":
        price, purse = system.money(-amount), system.money(held)
        raise RuleError(f"That takes {price}, and {character.name} has only {purse}.")
    if held + amount < 0:
        raise RuleError(f"{reason} costs {-amount} {system.currency}, and {character.name} has {held}.")
    if held + amount > limits.MONEY:
        raise RuleError(f"That is more than {character.name}'s ledger can hold.")
    return append(table, ledger, [Posting(amount=amount, reason=reason, currency=currency)])
