"""One handful of dice against a target number."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from rules.common.state.model import Frozen, Key
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.shadowrun.catalogue.entries import MAX_RATING, Amount, Count, Pool, Rating
from rules.shadowrun.character.sheet import Tally
from rules.shadowrun.character.stats import Stats, Term
from rules.text import counted

MAX_DICE = 100
"""The most that can be asked for as a plain number."""
MOST_ROLLED = 500
MAX_TN = MAX_RATING
Role = Literal["test", "attack", "casting", "defence", "resistance", "drain"]


def roll_die(tn: int, dice: Dice) -> int:
    """The Rule of Six: a 6 is rolled again and added, until the target number is met."""
    total = face = dice.roll(6)
    while face == 6 and total < tn:
        face = dice.roll(6)
        total += face
    return total


def target_number(terms: Sequence[Term]) -> int:
    """Modifiers never take it below 2, but a bare 1 that was asked for stands."""
    asked = terms[0] == (1, "")
    return max(1 if asked else 2, min(sum(amount for amount, _ in terms), MAX_TN))


def aggressor_wins(attack: int, defence: int) -> bool:
    """Ties go to the aggressor, who still needs one success."""
    return attack >= max(defence, 1)


def _modifiers(terms: Sequence[Term]) -> list[str]:
    return [f"{'+' if n > 0 else '−'} {abs(n)} {why}".rstrip() for n, why in terms if n]


def working(terms: Sequence[Term]) -> str:
    """`4 + 2 wounds − 2 smartlink`."""
    (first, why), *rest = terms
    return " ".join([f"{first} {why}".rstrip(), *_modifiers(rest)])


def tn_line(terms: Sequence[Term]) -> str:
    tn, shown = target_number(terms), working(terms)
    if shown == str(tn):
        return f"TN {tn}"
    if terms[0][0] == tn and not any(amount for amount, _ in terms[1:]):
        return f"TN {tn} ({terms[0][1]})"
    limited = (
        "" if tn == sum(amount for amount, _ in terms) else f", at {'most' if tn == MAX_TN else 'least'} {tn}"
    )
    return f"TN {tn} = {shown}{limited}"


def _veiled_tn_line(own: Sequence[Term]) -> str:
    """A player can still check their own modifiers."""
    return " ".join(["TN = the GM's figure", *_modifiers(own)])


@lru_cache(maxsize=64)
def _meeting(totals: tuple[int, ...], tn: int) -> int:
    """Weighing what Karma could do asks this of the same dice some forty times."""
    return len([total for total in totals if total >= tn])


class Roll(Frozen):
    """It has no `totals` until it is thrown."""

    who: Key = ""
    role: Role = "test"
    name: str = ""
    count: Annotated[int, Field(ge=1, le=MOST_ROLLED)]
    tn: Rating
    top_tn: Count = 0
    """One roll of an area spell meets several target numbers: `tn` is the lowest, and this the highest."""
    pool_dice: Tally = 0
    """How many of the dice, counted from the last, are from a pool or a Threat Rating."""
    pool: Pool | None = None
    karma_dice: Tally = 0
    dice_line: str = ""
    tn_line: str = ""
    veiled: str = ""
    """What players see in place of `tn_line`, if it is made from an NPC's figures."""
    totals: Annotated[tuple[int, ...], Field(max_length=MOST_ROLLED)] = ()
    rerolls: Tally = 0
    bought: Amount = 0
    avoided: bool = False

    def successes_at(self, tn: int) -> int:
        return _meeting(self.totals, tn) + self.bought

    @property
    def successes(self) -> int:
        return _meeting(self.totals, self.tn) + self.bought

    @property
    def failures(self) -> int:
        return self.count + self.bought - self.successes

    @property
    def pool_successes(self) -> int:
        return _meeting(self.totals[self.count - self.pool_dice :], self.tn)

    @property
    def all_ones(self) -> bool:
        return self.tn > 1 and bool(self.totals) and not _meeting(self.totals, 2)

    @property
    def disaster(self) -> bool:
        return self.all_ones and not self.avoided

    def thrown(self, dice: Dice) -> "Roll":
        top = self.top_tn or self.tn
        return self.but(totals=tuple([roll_die(top, dice) for _ in range(self.count)]))

    def rerolled(self, dice: Dice) -> "Roll":
        top = self.top_tn or self.tn
        totals = tuple([total if total >= self.tn else roll_die(top, dice) for total in self.totals])
        return self.but(totals=totals, rerolls=self.rerolls + 1)


def plain(count: int, tn: Sequence[Term]) -> Roll:
    """A roll that is nobody's."""
    return Roll(count=count, tn=target_number(tn), tn_line=tn_line(tn))


def plan(
    stats: Stats,
    role: Role,
    name: str,
    dice: Sequence[Term],
    tn: Sequence[Term],
    pool: Pool | None = None,
    pool_dice: int = 0,
    karma_dice: int = 0,
    veiled: int = 0,
) -> Roll:
    """The first of `dice` is the rating. A bare number of dice takes no Threat Rating.

    `veiled` is how many of the first terms of `tn` are an NPC's figures.
    """
    runner, (rating, source) = stats.runner, dice[0]
    if karma_dice > rating:
        raise RuleError(f"Karma buys no more dice than the test's own rating, which is {rating}.")
    threat = runner.threat if runner.threat and source and not stats.down else 0
    terms = [*dice, (karma_dice, "Karma"), (pool_dice, pool or ""), (threat, "Threat Rating")]
    count = sum(amount for amount, _ in terms)
    if not 1 <= count <= MOST_ROLLED:
        raise RuleError(f"That makes {count} dice, and a test rolls 1 to {MOST_ROLLED}.")
    handful = counted(count, "die", "dice")
    line = (
        f"{handful} = {working(terms)}"
        if any(n for n, _ in terms[1:])
        else source and f"{handful} from {source}"
    )
    return Roll(
        who=runner.key,
        role=role,
        name=name,
        count=count,
        tn=target_number(tn),
        pool_dice=pool_dice + threat,
        pool=pool if pool_dice else None,
        karma_dice=karma_dice,
        dice_line=line,
        tn_line=tn_line(tn),
        veiled=_veiled_tn_line(tn[veiled:]) if veiled else "",
    )
