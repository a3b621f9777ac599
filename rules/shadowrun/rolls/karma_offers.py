"""Which uses of Karma to offer on a roll: those that could change its result, with their chances."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from rules.common.play.choice import Option
from rules.shadowrun.character.sheet import Runner, SrTable
from rules.shadowrun.rolls import karma
from rules.shadowrun.rolls.odds import at_least, either
from rules.shadowrun.rolls.roll import Roll


@dataclass(frozen=True, slots=True)
class Spend:
    use: karma.Use
    roll: int
    """Its place among an open roll's `rolls`."""
    successes: int = 1
    """How many to buy."""
    alone: bool = field(default=True, compare=False)
    """Nobody else may spend Karma here."""


@dataclass(frozen=True, slots=True)
class AskTeam:
    roll: int
    points: int
    alone: bool


def within_reach(table: SrTable, runner: Runner) -> int:
    """The runner's own Karma, and what they could ask the team for."""
    return runner.karma_left + karma.team_karma(table, runner.key)


def _successes_needed(roll: Roll, worth: Callable[[Roll], int], most: int) -> int | None:
    """The fewest more successes that would better the result, if `most` would."""
    now = worth(roll)

    def betters(more: int) -> bool:
        return worth(roll.but(bought=roll.bought + more)) > now

    if betters(1):
        return 1
    needed = bisect_left(range(most + 1), True, lo=2, key=betters)
    return needed if needed <= most else None


def _reroll_chance(roll: Roll, needed: int | None, to_dodge: int | None) -> Fraction:
    pool_failures = roll.pool_dice - roll.pool_successes
    if needed and to_dodge:
        return either(needed, to_dodge, roll.failures, pool_failures, roll.tn)
    if to_dodge:
        return at_least(to_dodge, pool_failures, roll.tn)
    return at_least(needed, roll.failures, roll.tn) if needed else Fraction()


def offers(
    table: SrTable, roll: Roll, index: int, worth: Callable[[Roll], int], to_dodge: int | None, alone: bool
) -> Iterator[Option]:
    """`worth` rates the result with another roll in this one's place.

    `to_dodge` is how many more of its pool dice must succeed for a clean miss, if they could.
    """
    runner = table.character(roll.who)
    points, own = within_reach(table, runner), runner.karma_left
    costs = {use: karma.cost(use, roll) for use in karma.USES if not karma.forbids(use, roll)}
    legal = [use for use, cost in costs.items() if cost <= points]
    if not legal:
        return
    needed = _successes_needed(roll, worth, points + (roll.failures if "reroll" in legal else 0))
    if not (needed or to_dodge or "avoid" in legal):
        return
    affordable = [use for use in legal if costs[use] <= own]
    hidden = runner.npc or roll.veiled or roll.top_tn > roll.tn
    chance = _reroll_chance(roll, needed, to_dodge) if "reroll" in affordable and not hidden else None
    for use in affordable:
        reach = points + (roll.failures - costs[use] if use == "reroll" else 0)
        shown = chance if use == "reroll" else None
        if use == "avoid" or shown or (needed and needed <= reach):
            yield Option(f"{use}.{index}", Spend(use, index, alone=alone), roll.who, chance=shown)
    if legal[0] not in affordable:
        short = costs[legal[0]] - own
        yield Option(f"team.{index}.{short}", AskTeam(index, short, alone), roll.who)
