"""Dice notation: `2d10+20`, `4d6kh3`, `4d6!!>=7`. docs/dice.md has all of it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.dice import labels, limits
from rules.dice.evaluation import MEETS, Tray
from rules.dice.grammar import parse, too_long
from rules.dice.source import Dice
from rules.dice.terms import Check, Count, Question, Total
from rules.dice.wording import Phrasing, phrase, working
from rules.errors import RuleError
from rules.text import counted

_READ = 1000
"""Characters of a text that are looked at: enough to name what is wrong with a longer one."""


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


def roll(text: str, dice: Dice) -> Rolled:
    label, steps, room = _plan(text)
    tray = Tray(dice)
    return Rolled(label, [_answer(question, phrasing, tray, room) for question, phrasing in steps])


@lru_cache(maxsize=2048)
def _plan(text: str) -> _Plan:
    notation, label = labels.split(text[:_READ])
    questions = parse(notation)
    if len(text) > _READ:
        raise too_long()
    steps = [(question, phrase(question)) for question in questions]
    readings, most = sum(len(phrasing.reading) for _, phrasing in steps), limits.READINGS
    if readings > most:
        raise RuleError(f"Spelling that roll out takes over {most:,} characters. Ask for fewer results.")
    return _Plan(label, steps, (limits.CARD - readings) // len(steps))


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
            plain = isinstance(question.target, int)
            template += f" against {target}" if plain else f" against {target_formula} = {target}"
    return Result(verdict, passed, reading, working(template, tray.throws, count, room - len(verdict)))
