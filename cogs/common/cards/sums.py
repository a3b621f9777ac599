"""A working in words."""

from collections.abc import Iterable

from rules.common.state.working import Term, Working


def signed(terms: Iterable[Term]) -> list[str]:
    """`+ 2 wounds`, `− 2 smartlink`."""
    return [f"{'+' if amount > 0 else '−'} {abs(amount)} {why}".rstrip() for amount, why in terms if amount]


def written(working: Working) -> str:
    """`4 short range + 2 wounds`."""
    (base, why), *modifiers = working
    return " ".join([f"{base} {why}".rstrip(), *signed(modifiers)])
