"""Dice notation: `2d10+20`, `4d6kh3`, `4d6!!>=7`. docs/dice.md has all of it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.dice import limits
from rules.dice.evaluation import MEETS, Tray
from rules.dice.grammar import parse, too_long, versus
from rules.dice.source import Dice
from rules.dice.terms import Call, Check, Count, Pool, Question, Total
from rules.dice.wording import Phrasing, phrase, working
from rules.errors import RuleError
from rules.text import clean, counted

_READ = 1000
"""Characters of a text that are looked at: enough to name what is wrong with a longer one."""
_PLAIN_SIGNS = str.maketrans(
    {"×": "*", "✕": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "—": "-", "≥": ">=", "≤": "<="}
    | {chr(ord(sign) + 0xFEE0): sign for sign in "0123456789+-*/()<>=!%;dD"}  # full-width forms
)
_KEYWORD = r"[kd][hl]?|df|i?e|ro?|ir|t[nl]?|[fux]|floor|ceil|round|abs"
# A label starts at the first word that notation cannot start with. Dice Maiden puts " ! " before it.
_START = re.compile(
    rf"(?: !)? (?!(?:{_KEYWORD})(?![^\W\d])|x[du][0-9%]|dfk|w[0-9])"
    r"(?=<[@#]|[^-+*/×✕·÷−–—≥≤<>=!%;,.^(){}\d！-＞])",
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
_NOTE = re.compile(r"(?<=\S)\[([^][]*)\]| \[([^][]*)\](?= ?[-+*/×−<>=] ?(?:[0-9(]|d[0-9]))")
_VERSUS = re.compile(rf"([^#]+) (?:vs\.?|versus) ?([0-9]{{1,{limits.DIGITS}}})%? ?(?:#(.*))?", re.IGNORECASE)


class Result(NamedTuple):
    verdict: str
    """`17`, `2 successes`, `Success` or `Failure`."""
    passed: bool | None
    """None unless the roll is one that passes or fails."""
    reading: str
    working: str


class Rolled(NamedTuple):
    label: str
    results: Sequence[Result]


class _Plan(NamedTuple):
    label: str
    steps: Sequence[tuple[Question, Phrasing]]
    room: int
    """Characters for each result's verdict and working."""


def total(text: str, dice: Dice) -> int:
    """The value of one plain expression, such as `23` or `9+3d6`."""
    label, steps, _ = _plan(text)
    question = steps[0][0]
    if label or len(steps) > 1 or not isinstance(question, Total):
        raise RuleError("This takes one number or sum of dice, such as 2d6+3: no label, repeat or target.")
    return Tray(dice).total(question.term)


def check(text: str) -> None:
    """Refuses whatever `roll` would refuse before throwing a die."""
    _plan(text)


def as_term(text: str, name: str) -> str:
    """A saved roll as part of a larger one. Bare dice stay bare, so that they can still be counted."""
    (question, _), *others = _plan(text).steps
    if others or not isinstance(question, Total):
        raise RuleError(f"{name} has a target or several results, so it can only be rolled alone.")
    marked, notes = _number_notes(clean(text))
    plain = re.sub(r"\[([0-9]+)\]", lambda note: f"[{notes[int(note[1])]}]", _split_label(marked)[0])
    return plain if isinstance(question.term, Pool) else f"({plain})[{re.sub(r'[][]', '', name)}]"


def roll(text: str, dice: Dice) -> Rolled:
    label, steps, room = _plan(text)
    tray = Tray(dice)
    return Rolled(label, [_answer(question, phrasing, tray, room) for question, phrasing in steps])


@lru_cache(maxsize=2048)
def _plan(text: str) -> _Plan:
    marked, notes = _number_notes(clean(text[:_READ]))
    notation, label = _split_label(marked)
    questions = parse(notation)
    if (vs := _VERSUS.fullmatch(marked)) and not _split_label(vs[1])[1]:
        checks = [versus(question, int(vs[2])) for question in questions]
        if all(checks):
            questions, label = list(filter(None, checks)), (vs[3] or "").strip()
    if len(text) > _READ:
        raise too_long()
    steps = [(question, phrase(question, notes)) for question in questions]
    readings, most = sum(len(phrasing.reading) for _, phrasing in steps), limits.READINGS
    if readings > most:
        raise RuleError(f"Spelling that roll out takes over {most:,} characters. Ask for fewer results.")
    return _Plan(label, steps, (limits.CARD - readings) // len(steps))


def _number_notes(text: str) -> tuple[str, list[str]]:
    """`3[str]` as `3[0]`, and the words taken out. Brackets in the roll's own label stay as they are."""
    notes: list[str] = []
    done = ""
    while (note := _NOTE.search(text, len(done))) and "#" not in text[: note.start()]:
        if _START.search(text[: note.start()]):
            break
        done = f"{text[: note.start()]}[{len(notes)}]"
        text = done + text[note.end() :]
        notes.append((note[1] or note[2] or "").strip())
    if sum(map(len, notes)) > limits.LENGTH:
        raise too_long()
    return text, notes


def _split_label(text: str) -> tuple[str, str]:
    """The notation, in plain signs, and the label. Anything may follow `#`; a bare label is only words."""
    notation, _, label = text.partition("#")
    if start := _START.search(notation.rstrip()):
        words = notation[start.end() :]
        _refuse_leftover(words)
        notation, label = notation[: start.start()], f"{words}#{label}" if label else words
    elif notation.isdigit():
        _refuse_leftover(label)  # 6#4d6 means six rolls in some bots, and never the number 6
    label = label.strip()
    if len(label) > limits.LABEL:
        raise RuleError(f"A label can be at most {limits.LABEL} characters long.")
    return notation.translate(_PLAIN_SIGNS), label


def _refuse_leftover(words: str) -> None:
    if _LEFTOVER.search(words.translate(_PLAIN_SIGNS)):
        raise RuleError(
            f"“{words.strip()[:40]}” looks like dice notation but cannot be read. Write dice like 4d6kh3+2. "
            "If it is a label, put it last, after a space and #."
        )


def _answer(question: Question, phrasing: Phrasing, tray: Tray, room: int) -> Result:
    reading, template, target_formula = phrasing
    tray.throws = []
    passed = count = None
    if isinstance(question, Count):
        count = question
        hits, botches = tray.successes(question)
        verdict = counted(hits - botches, "success", "successes")
        if botches:
            template += f" = {hits} − {botches}"
    else:
        value = tray.total(question.term)
        verdict = str(value)
        if template != "{}" or len(tray.throws[0].values) > 1:  # one die needs no sum
            template += f" = {value}"
        if isinstance(question, Check):
            target = tray.total(question.target)
            passed = MEETS[question.sign](value, target)
            verdict = "Success" if passed else "Failure"
            term = question.target
            plain = isinstance(term.inner if isinstance(term, Call) and term.note is not None else term, int)
            template += f" against {target_formula}" if plain else f" against {target_formula} = {target}"
    return Result(verdict, passed, reading, working(template, tray.throws, count, room - len(verdict)))
