"""From notation to the questions it asks."""

import re
from collections.abc import Sequence
from functools import cache, reduce
from itertools import accumulate
from types import SimpleNamespace
from typing import cast

from lark import Lark, Token, UnexpectedInput, UnexpectedToken

from rules.dice import limits, terms
from rules.dice.evaluation import diceless, divide
from rules.dice.terms import Call, Check, Count, Operation, Pool, Question, Term, Total
from rules.errors import RuleError

# It reads lower case, with no spaces but those between two digits.
# A term's label comes as its number: 3[0].
# 4! is four open-ended d6, but never after a sign: 1d20+5! is a slip, not 5d6.
_GRAMMAR = r"""
start: line ";"? -> alone
    | line ";" start -> joined
line: sum -> total
    | sum COMPARISON sum MODIFIER* -> targeted
    | REPEAT line -> repeated
?sum: product | sum SIGN product -> operation
?product: factor | product TIMES factor -> operation
?factor: atom | atom NOTE -> noted
    | SIGN factor -> signed
?atom: NUMBER -> number
    | DICE MODIFIER* -> pool
    | "{" DICE MODIFIER* "}" MODIFIER* -> pool
    | "(" sum ")" -> bracketed
    | FUNCTION "(" sum ")" -> called

REPEAT.3: /[0-9]+[x ](?=[0-9]*[du]|[0-9]+!|[({a-z])/
DICE.2: /[0-9]*[du]([0-9]+|%|f)|(?<![-+*\/<>=0-9])[0-9]+!!?/
MODIFIER: /([kd][hl]?|!!?|i?e)[0-9]*|(ro?|ir)([<>]?=?[0-9]+)?|f(<=?)?[0-9]+/
COMPARISON: /[<>]=?|==?|t[nl]?/
FUNCTION: /floor|ceil|round|abs/
NOTE: /\[[0-9]+\]/
NUMBER: /[0-9]+/
SIGN: /[-+]/
TIMES: /[*x\/]/
"""

_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")
# German 2w6 and Polish 2k6. After dice or a target, k keeps.
_FOREIGN_DIE = re.compile(r"((?:^|[-+*/x({; ])[0-9]*)[wk](?=[0-9%])")
_DICE = re.compile(r"([0-9]*)([du!])(.*)")
_MODIFIER = re.compile(r"([a-z!]+)([<>]?)=?([0-9]*)")
_LONG_NUMBER = re.compile(f"[0-9]{{{limits.DIGITS + 1}}}")
_COUNTING = {"t": ">", "tn": ">", "tl": "<"}
_HELP = "Write dice like 2d6+3, 4d6kh3 or 6d6>=4, and put a label after #."


def _repeated(times: str, line: list[Question]) -> list[Question]:
    return line[:1] * _results(int(times[:-1]) * len(line))


def _targeted(term: Term, comparison: Token, target: Term, *modifiers: str) -> list[Question]:
    """Bare dice are counted one by one. One die, a sum or anything in brackets passes or fails."""
    if isinstance(term, Call) and term.note is not None and _are_counted(term.inner):
        raise RuleError("Dice that are counted take their label last, as in 6d6>=4 # fire.")
    # Dice Maiden takes modifiers after the target too: 4d10 t8 ie10.
    if modifiers:
        if not isinstance(term, Pool):
            raise RuleError(f"“{modifiers[0]}” must come straight after its dice. {_HELP}")
        term = _modified(term, modifiers)
    sign = _COUNTING.get(comparison, comparison[0])
    if isinstance(term, Pool) and not _is_one_die(term):
        return [_count(term, sign, target)]
    if comparison in _COUNTING and not isinstance(term, Pool):
        raise RuleError(
            f"“{comparison}” counts single dice, so it must follow them directly, as in 6d6 t4. "
            "To test a total, write it like 1d20+5>=15."
        )
    return [Check(term, sign, target)]


def _are_counted(term: Term) -> bool:
    return isinstance(term, Pool) and not _is_one_die(term)


def versus(question: Question, target: int) -> Check | None:
    """`vs 45`: a d100 must come at or under it, and any other total must reach it. Bare dice are unclear."""
    if not isinstance(question, Total) or _are_counted(question.term):
        return None
    percentile = any(pool.sides == 100 for pool in terms.pools(question.term))
    return Check(question.term, "<" if percentile else ">", target)


def _is_one_die(pool: Pool) -> bool:
    if pool.botch is not None:
        return False
    if pool.selection and pool.selection.keeps:
        return pool.selection.number == 1
    dropped = pool.selection.number if pool.selection else 0
    return pool.size - dropped == 1 and not pool.adds_dice


def _count(pool: Pool, sign: str, target: Term) -> Count:
    # Elsewhere 6d6>4+2 adds two successes; a Shadowrun player means a target of 6.
    if isinstance(target, Operation) or terms.pools(target):
        raise RuleError("Counting dice takes one number as its target. Write 6d6>=4, or 6d6>=(4+1).")
    number = diceless().total(target)
    if number > (1 if pool.fudge else pool.sides) and not (pool.explosion and pool.explosion.compounds):
        raise RuleError(
            "That counts single dice, and none can reach the target. To test the total, use brackets: "
            "(2d6)>=7. For sixes that roll again and add, use !!: 4d6!!>=7."
        )
    return Count(pool, sign, number)


def _operation(left: Term, token: Token, right: Term) -> Term:
    sign = token.replace("x", "*")
    if sign == "/" and not terms.pools(right):
        divide(1, diceless().exact(right))
    return Operation(left, sign, right)


def _read_dice(text: str) -> Pool:
    """`3d6`, `d%`, `4df`, or Shadowrun's open-ended `4u6` and `4!`."""
    size, kind, die = _DICE.findall(text)[0]
    sides = 6 if kind == "!" else {"%": 100, "f": 3}.get(die) or int(die)
    if not 1 <= sides <= limits.SIDES:
        raise RuleError(f"A die has from 1 to {limits.SIDES:,} sides, not {sides:,}.")
    pool = Pool(int(size or 1), sides, die == "f")
    return pool if kind == "d" else _modify(pool, "!!")


def _modify(pool: Pool, text: str) -> Pool:
    name, sign, digits = _MODIFIER.findall(text)[0]
    number = int(digits) if digits else None
    if name[0] in "kd":
        _only_one(pool.selection, "keep or drop")
        keeps, highest = name[0] == "k", name in ("k", "kh", "dh")
        return pool._replace(selection=terms.Selection(keeps, highest, 1 if number is None else number))
    if name == "f":
        _only_one(pool.botch, "f")
        return pool._replace(botch=number)
    if pool.fudge:
        raise RuleError("Fudge dice cannot explode or be rerolled. Roll them plain, as in 4dF.")
    if "r" in name:
        _only_one(pool.reroll, "reroll (r<2 covers 1 and 2)")
        faces = _faces(pool, sign or ("<" if name == "ir" else "="), 1 if number is None else number)
        return pool._replace(reroll=terms.Reroll(_ending(pool, faces, name == "ro", "reroll"), name == "ro"))
    _only_one(pool.explosion, "explosion")
    faces = _faces(pool, ">" if "e" in name else "=", pool.sides if number is None else number)
    once = name == "e"
    return pool._replace(explosion=terms.Explosion(_ending(pool, faces, once, "explode"), name == "!!", once))


def _modified(pool: Pool, modifiers: Sequence[str]) -> Pool:
    """What `kh3`, `!!` or `ro1` do to a pool, if they make sense together."""
    pool = reduce(_modify, modifiers, pool)
    if pool.selection:
        keeps, _, number = pool.selection
        if keeps and not (number >= 1 and (number <= pool.size or pool.adds_dice)):
            raise RuleError(f"You cannot keep {number} of {pool.size} dice. Write it like 4d6k3.")
        if not keeps and number >= pool.size:
            raise RuleError(f"Dropping {number} of {pool.size} dice leaves none. To add dice, use +.")
    if pool.reroll and pool.explosion and not (pool.reroll.once or pool.explosion.once):
        rerolled, exploding = pool.reroll.faces, pool.explosion.faces
        both = range(max(rerolled.start, exploding.start), min(rerolled.stop, exploding.stop))
        if len(rerolled) + len(exploding) - len(both) == pool.sides:
            raise RuleError("Every face would reroll or explode, for ever. Leave a face that stands.")
    return pool


def _only_one(existing: object, what: str) -> None:
    if existing is not None:
        raise RuleError(f"A set of dice takes only one {what}. Remove the other.")


def _faces(pool: Pool, sign: str, face: int) -> range:
    if not 1 <= face <= pool.sides:
        raise RuleError(f"A d{pool.sides} has no face {face}. Choose one from 1 to {pool.sides}.")
    return range(1 if sign == "<" else face, (pool.sides if sign == ">" else face) + 1)


def _ending(pool: Pool, faces: range, once: bool, verb: str) -> range:
    if len(faces) == pool.sides and not once:
        raise RuleError(f"Every face of that d{pool.sides} would {verb}, for ever. Leave a face that stands.")
    return faces


# What each rule makes of its parts. A lark Transformer does the same, but wraps every call twice over.
_BUILDER = SimpleNamespace(
    alone=lambda parts: parts[0],
    joined=lambda parts: parts[0] + parts[1],
    total=lambda parts: [Total(parts[0])],
    targeted=lambda parts: _targeted(*parts),
    repeated=lambda parts: _repeated(*parts),
    operation=lambda parts: _operation(*parts),
    number=lambda parts: int(parts[0]),
    pool=lambda parts: _modified(_read_dice(parts[0]), parts[1:]),
    noted=lambda parts: Call("", parts[0], int(parts[1][1:-1])),
    signed=lambda parts: Call("-", parts[1]) if parts[0] == "-" else parts[1],
    bracketed=lambda parts: Call("", parts[0]),
    called=lambda parts: Call(parts[0].value, parts[1]),
)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_BUILDER)


def parse(notation: str) -> list[Question]:
    """One question for each result of `notation`, which has no label and only plain signs."""
    text = _FOREIGN_DIE.sub(r"\1d", _SPACE.sub("", notation.lower()))
    _check_text(text)
    try:
        questions = cast(list[Question], _parser().parse(text))
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise RuleError(f"That roll is unfinished. {_HELP}") from None
        if not error.pos_in_stream:
            raise RuleError(f"“{text[:40]}” is not dice notation. {_HELP}") from None
        rest = text[error.pos_in_stream :][:20]
        raise RuleError(f"“{text[:40]}” stops being dice notation at “{rest}”. {_HELP}") from None
    _results(len(questions))
    _check_dice(questions)
    return questions


def _results(number: int) -> int:
    if not 1 <= number <= limits.RESULTS:
        raise RuleError(f"A roll gives from 1 to {limits.RESULTS} results, not {number:,}.")
    return number


def _check_text(text: str) -> None:
    if _LONG_NUMBER.search(text):
        raise RuleError(f"A number in a roll can have at most {limits.DIGITS} digits.")
    depths = accumulate((sign == "(") - (sign == ")") for sign in text)
    if text.count("(") > limits.NESTING and max(depths) > limits.NESTING:
        raise RuleError(f"Brackets can be nested at most {limits.NESTING} deep.")
    if len(text) > limits.LENGTH:
        raise too_long()


def too_long() -> RuleError:
    return RuleError(f"A roll can be at most {limits.LENGTH} characters long. Split it in two.")


def _check_dice(questions: list[Question]) -> None:
    dice = 0
    for question in questions:
        if not (asked := terms.pools_asked(question)):
            diceless().total(question.term)
        for pool in asked:
            dice += pool.size
            if pool.botch is not None and not isinstance(question, Count):
                raise RuleError("“f” takes successes away, so it needs dice to count, as in 5d10 t8 f1.")
    if dice > limits.DICE:
        raise RuleError(f"A roll can have at most {limits.DICE:,} dice, and that one has {dice:,}.")
