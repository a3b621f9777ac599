"""Telling a roll's notation from its label."""

import re

from rules.dice.limits import LABEL
from rules.errors import RuleError
from rules.text import clean

_PLAIN_SIGNS = str.maketrans(
    {"×": "*", "✕": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "—": "-", "≥": ">=", "≤": "<="}
    | {chr(ord(sign) + 0xFEE0): sign for sign in "0123456789+-*/()<>=!%;dD"}  # full-width forms
)
_KEYWORD = r"[kd][hl]?|df|i?e|ro?|ir|t[nl]?|[fux]|floor|ceil|round|abs"
# A label starts at the first word that notation cannot start with. Dice Maiden puts " ! " before it.
_START = re.compile(
    rf"(?: !)? (?!(?:{_KEYWORD})(?![^\W\d])|x[du][0-9%]|dfk)(?=<[@#]|[^-+*/×✕·÷−–—≥≤<>=!%;,.^(){{}}\d！-＞])",
    re.IGNORECASE,
)
_LEFTOVER = re.compile(
    r"""
    ^(?:[kdhl]{2,3}|keep|drop|reroll|explode|plus|minus|times|adv|dis)\b  # a modifier, mistyped or in words
    | \b[a-z]{1,3}[0-9] | [0-9][du][0-9%f] | \bd%                         # more dice or modifiers
    | (?:[-+*/<>=;]|\b(?:x|tn?|target))\ ?[0-9(]                          # more arithmetic, or a target
    | ^(?!<[@\#])(?:\w+|\W+)[0-9]                                         # a sign or modifier we do not know
    """,
    re.IGNORECASE | re.VERBOSE,
)


def split(text: str) -> tuple[str, str]:
    """The notation, in plain signs, and the label. Anything may follow `#`; a bare label is only words."""
    notation, _, label = clean(text).partition("#")
    if start := _START.search(notation.rstrip()):
        words = notation[start.end() :]
        _refuse_leftover(words)
        notation, label = notation[: start.start()], f"{words}#{label}" if label else words
    elif notation.isdigit():
        _refuse_leftover(label)  # 6#4d6 means six rolls in some bots, and never the number 6
    label = label.strip()
    if len(label) > LABEL:
        raise RuleError(f"A label can be at most {LABEL} characters long.")
    return notation.translate(_PLAIN_SIGNS), label


def _refuse_leftover(words: str) -> None:
    if _LEFTOVER.search(words.translate(_PLAIN_SIGNS)):
        raise RuleError(
            f"“{words.strip()[:40]}” looks like dice notation but cannot be read. Write dice like 4d6kh3+2. "
            "If it is a label, put it last, after a space and #."
        )
