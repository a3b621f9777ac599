"""Writing and reading money. The ledger counts it in pennies."""

import re

CROWN, SHILLING = 240, 12

_COIN = re.compile(
    r"(?<![0-9])(?<![0-9][.,])([0-9]{1,9}(?:,[0-9]{3}){0,2}) ?"
    r"(?:(gcs?|gold crowns?|crowns?|gold)|(ss|s|(?:silver )?shillings?)"
    r"|(?:bp|d|p|(?:brass )?penn(?:y|ies)|pence))\b|([0-9]{1,2})/([0-9]{1,2}|-)",
    re.I,
)


def written(amount: int) -> str:
    """`12 GC 5/6` is 12 crowns, 5 shillings and 6 pennies. Smaller sums are `5/6` and `6d`."""
    crowns, change = divmod(amount, CROWN)
    shillings, pence = divmod(change, SHILLING)
    if not change:
        return f"{crowns} GC"
    coins = f"{shillings}/{pence or '-'}"
    if crowns:
        return f"{crowns} GC {coins}"
    return coins if shillings else f"{pence}d"


def pennies_in(text: str) -> int | None:
    """`12 GC 5/6` or `3 crowns, 4 shillings`; None if there is more to it than coins."""
    if not _COIN.search(text) or _COIN.sub("", text).replace("and", "").strip(" ,."):
        return None
    total = 0
    for number, crowns, shillings, before, after in _COIN.findall(text):
        if number:
            total += int(number.replace(",", "")) * (CROWN if crowns else SHILLING if shillings else 1)
        else:
            total += int(before) * SHILLING + int(after.replace("-", "0"))
    return total
