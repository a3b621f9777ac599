"""Awards and payments. Rewards come from the GM, so a player's gain by an edit or an import waits for one."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Self

from pydantic import Field

from rules.common import limits
from rules.common.state import Character, Currency, Key, Ledger, Posting, Row, UserId, append, ledger_of
from rules.common.table import AnyTable
from rules.errors import RuleError

REQUESTS_A_PLAYER = 10

Wealth = Mapping[str, int]
"""A character's Fate, Karma, experience and money, by name."""


class Request(Row):
    """A change to a sheet, as its player asked for it. A GM's click makes it."""

    kind: ClassVar[str] = "request"

    member: UserId
    character: Key
    change: str
    typed: tuple[str, ...]
    others: tuple[Key, ...] = ()
    """The characters whose keys are in `typed`, such as those to be paid."""

    def characters(self) -> Iterable[str]:
        return (self.character, *self.others)

    def members(self) -> Iterable[int]:
        return (self.member,)

    def without_member(self, member: int) -> Self | None:
        return None if self.member == member else self


class Retired(Row):
    """The most that a player's former characters had, so that deleting one and importing it gains nothing."""

    kind: ClassVar[str] = "retired"

    wealth: Annotated[dict[str, int], Field(max_length=20)]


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


def is_gain(before: Wealth, after: Wealth) -> bool:
    return any(amount > before.get(name, 0) for name, amount in after.items())


def ask(table: AnyTable, member: int, character: Character, change: str, typed: Iterable[str]) -> Request:
    """A player's oldest request gives way when they have too many."""
    earlier = [request for request in table.all(Request) if request.member == member]
    for lapsed in earlier[: 1 - REQUESTS_A_PLAYER]:
        table.delete(lapsed)
    request = Request(member=member, character=character.key, change=change, typed=tuple(typed))
    others = tuple(key for key in request.typed if table.get(Character, key))
    return table.put(request.but(key=table.new_key(), others=others))


def most_had(table: AnyTable, member: int) -> dict[str, int] | None:
    """The most of each kind that any of a player's characters has or left with. None for a newcomer."""
    own = [table.system.wealth(table, c) for c in table.characters if c.owner == member and not c.npc]
    if retired := table.get(Retired, str(member)):
        own.append(retired.wealth)
    return {name: max(wealth.get(name, 0) for wealth in own) for name in own[0]} if own else None


def retire(table: AnyTable, character: Character) -> None:
    """Call it before a player parts with a character."""
    if character.owner and not character.npc:
        table.put(Retired(key=str(character.owner), wealth=most_had(table, character.owner) or {}))
