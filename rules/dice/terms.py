"""What a roll is made of, once read."""

from typing import NamedTuple


class Explosion(NamedTuple):
    faces: range
    compounds: bool = False
    """The new face adds into the die, and is not a die of its own."""
    once: bool = False


class Reroll(NamedTuple):
    faces: range
    once: bool


class Selection(NamedTuple):
    keeps: bool
    highest: bool
    number: int


class Pool(NamedTuple):
    """Dice of one kind. Each face is rerolled, then explodes; keeping or dropping comes last."""

    size: int
    sides: int
    fudge: bool = False
    reroll: Reroll | None = None
    explosion: Explosion | None = None
    selection: Selection | None = None
    botch: int | None = None
    """When counting, each die of this or less takes a success away."""

    @property
    def adds_dice(self) -> bool:
        return self.explosion is not None and not self.explosion.compounds


class Operation(NamedTuple):
    left: "Term"
    sign: str
    right: "Term"


class Call(NamedTuple):
    """A function such as `ceil`. Plain brackets have no name, and negation is named `-`."""

    name: str
    inner: "Term"
    note: int | None = None
    """For a term with a label of its own, which one. No brackets are shown."""


Term = int | Pool | Operation | Call


class Total(NamedTuple):
    term: Term


class Check(NamedTuple):
    """A total against a target: pass or fail."""

    term: Term
    sign: str
    target: Term


class Count(NamedTuple):
    """Each die against a target: a number of successes."""

    term: Pool
    sign: str
    target: int


Question = Total | Check | Count


def pools(term: Term) -> list[Pool]:
    """The pools in `term`, in the order they are rolled."""
    if isinstance(term, Operation):
        return pools(term.left) + pools(term.right)
    if isinstance(term, Call):
        return pools(term.inner)
    return [term] if isinstance(term, Pool) else []


def pools_asked(question: Question) -> list[Pool]:
    return pools(question.term) + (pools(question.target) if isinstance(question, Check) else [])
