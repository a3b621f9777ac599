"""How nuyen are written and read."""

import re

_AMOUNT = r"([0-9]{1,12}(?:,[0-9]{3}){0,4})"
_NUYEN = re.compile(rf"(?i)[¥y] ?{_AMOUNT}|{_AMOUNT} ?(?:[¥y]|nuyen)")


def nuyen(amount: int) -> str:
    return f"{amount:,}¥"


def read_nuyen(text: str) -> int | None:
    """`12,000¥`, `Y500` or `50 nuyen`. None for a bare number, or anything else."""
    match = _NUYEN.fullmatch(text)
    return int((match[1] or match[2]).replace(",", "")) if match else None
