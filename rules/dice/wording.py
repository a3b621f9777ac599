"""Saying how a roll was read, and showing its dice."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.dice.evaluation import MEETS, Throw
from rules.dice.terms import Check, Count, Operation, Pool, Question, Term, pools_asked
from rules.markup import BOLD, STRUCK, bold, struck
from rules.text import counted

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_TARGETS = {">": "{} or more", "<": "{} or less", "=": "exactly {}"}
_NOTE = re.compile(r"\[([0-9]+)\]")
_FUDGE = {-1: "−", 0: "0", 1: "+"}


class Phrasing(NamedTuple):
    """The words that do not depend on the dice. The formulas have `{}` for each pool."""

    reading: str
    formula: str
    target: str


def phrase(question: Question, notes: Sequence[str]) -> Phrasing:
    formula = reading = _formula(question.term)
    target = ""
    if isinstance(question, Check):
        target = _formula(question.target)
        reading += ", needing " + _TARGETS[question.sign].format(target)
    elif isinstance(question, Count):
        reading += ", counting dice of " + _TARGETS[question.sign].format(question.target)
        if question.term.botch is not None:
            reading += f", less dice of {question.term.botch} or less"
    if _has_fraction(question.term) or (isinstance(question, Check) and _has_fraction(question.target)):
        reading += ", totals rounded down"
    if notes:
        safe = [note.replace("{", "{{").replace("}", "}}") for note in notes]
        texts = (reading, formula, target)
        reading, formula, target = (_NOTE.sub(lambda note: safe[int(note[1])], text) for text in texts)
    return Phrasing(reading.format(*map(_pool_words, pools_asked(question))), formula, target)


def _formula(term: Term) -> str:
    if isinstance(term, int):
        return str(term)
    if isinstance(term, Pool):
        return "{}"
    if isinstance(term, Operation):
        return f"{_formula(term.left)} {_SIGNS[term.sign]} {_formula(term.right)}"
    if term.note is not None:
        return f"{_formula(term.inner)} [{term.note}]"
    return f"−{_formula(term.inner)}" if term.name == "-" else f"{term.name}({_formula(term.inner)})"


def _has_fraction(term: Term) -> bool:
    if isinstance(term, (int, Pool)):
        return False
    if isinstance(term, Operation):
        return term.sign == "/" or _has_fraction(term.left) or _has_fraction(term.right)
    return term.name in ("", "-", "abs") and _has_fraction(term.inner)


def _pool_words(pool: Pool) -> str:
    notes = []
    if reroll := pool.reroll:
        notes.append(f"reroll {_face_words(reroll.faces)}{' once' if reroll.once else ''}")
    if explosion := pool.explosion:
        effect = "roll again and add" if explosion.compounds else "add a die"
        notes.append(f"{_face_words(explosion.faces)} {effect}{' once' if explosion.once else ''}")
    if pool.selection:
        keeps, highest, number = pool.selection
        notes.append(f"{'keep' if keeps else 'drop'} {'highest' if highest else 'lowest'} {number}")
    dice = f"{pool.size}d{'F' if pool.fudge else pool.sides}"
    return f"{dice} ({', '.join(notes)})" if notes else dice


def _face_words(faces: range) -> str:
    return f"{faces[0]}s" if len(faces) == 1 else f"{faces[0]}s to {faces[-1]}s"


def working(template: str, throws: list[Throw], count: Count | None, room: int) -> str:
    """`template` filled with as many of the dice as fit in `room` characters."""
    shown = room // 3  # a die takes a digit, a comma and a space at least
    while shown:
        text = template.format(*[_throw_words(throw, count, shown) for throw in throws])
        # A marker becomes two characters of Markdown.
        width = len(text) + text.count(BOLD) + text.count(STRUCK)
        if width <= room:
            return text
        shown = min(shown, max([len(throw.values) for throw in throws], default=0)) * room // width
    dice = sum(len(throw.values) for throw in throws)
    return f"{counted(dice, 'die', 'dice')} not shown" if dice else "No dice"


def _throw_words(throw: Throw, count: Count | None, shown: int) -> str:
    values = throw.values[:shown]
    words = [_FUDGE[value] for value in values] if throw.pool.fudge else list(map(str, values))
    for place, value in enumerate(values):
        if count and MEETS[count.sign](value, count.target) and place not in throw.discarded:
            words[place] = bold(words[place])
        if place in throw.chains:
            words[place] += f" ({'+'.join(map(str, throw.chains[place]))})"
        if place in throw.discarded:
            words[place] = struck(words[place])
    if len(throw.values) > shown:
        words.append(f"… {len(throw.values) - shown} not shown")
    return f"[{', '.join(words)}]"
