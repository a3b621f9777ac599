"""Names in a roll, each of which stands for a figure or a saved roll: `1d6+S`, `sword+2`."""

import re
from collections.abc import Callable, Collection, Mapping

from rules.dice import limits, notation
from rules.errors import RuleError
from rules.text import clean

_SIGNS = "-+*/×÷−–—<>=≤≥;"
_BEFORE_A_TERM = rf"(^|[{_SIGNS}(]|[0-9] ?x)( ?)"
_AFTER_A_TERM = rf"(?![^{_SIGNS})# ])(?![^[]*\])"  # and not within a term's label


def is_notation(text: str) -> bool:
    try:
        notation.check(text)
    except RuleError:
        return False
    return True


def spelt_out(
    text: str, saved: Mapping[str, str], figures: Collection[str], figure: Callable[[str], int]
) -> str:
    """`text` as plain notation, or a refusal. A saved roll may name figures, but no other saved roll.

    Names are replaced from the left until it can be read, so those in its label stay words.
    """
    known = {name.lower(): name for name in (*figures, *saved)}
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    pattern = re.compile(f"{_BEFORE_A_TERM}({longest_first}){_AFTER_A_TERM}", re.IGNORECASE)
    text, done = clean(text), 0
    while not is_notation(text) and done < limits.LENGTH and (found := pattern.search(text, done)):
        name = known.get(found[3].lower())
        if name is None or "#" in text[: found.start(3)]:
            break
        if name in saved:
            term = notation.as_term(spelt_out(saved[name], {}, figures, figure), name)
        else:
            term = f"{figure(name)}[{name}]"
        text, done = text[: found.start(3)] + term + text[found.end() :], found.start(3) + len(term)
    notation.check(text)
    return text
