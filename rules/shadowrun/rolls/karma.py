"""The Karma Pool, and awards."""

from collections.abc import Collection, Iterable
from typing import Annotated, ClassVar, Literal, Self

from rules.common.play.accounts import post
from rules.common.state.model import Key, Row
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.shadowrun.catalogue.entries import FEW, Race
from rules.shadowrun.character.sheet import MAX_COUNT, Runner, SrTable, Tally, without
from rules.shadowrun.house_rules import ELEVENTH_KARMA, MORE_METAHUMANS
from rules.shadowrun.rolls.roll import Roll

Use = Literal["reroll", "avoid", "buy"]
USES: tuple[Use, ...] = ("reroll", "avoid", "buy")


class Team(Row):
    """The one team of a game, under the empty key."""

    kind: ClassVar[str] = "sr.team"

    runners: Annotated[tuple[Key, ...], FEW] = ()
    size: Tally = 2
    drawn: Tally = 0

    def characters(self) -> Iterable[str]:
        return self.runners

    def without_characters(self, gone: Collection[str]) -> Self:
        return self.but(runners=without(self.runners, gone))

    @property
    def left(self) -> int:
        return max(0, self.size - self.drawn)


def the_team(table: SrTable) -> Team:
    """With no members until someone founds it."""
    return table.get(Team) or Team()


def starting_pool(table: SrTable, race: Race) -> int:
    return 2 if race.metahuman and not table.uses(MORE_METAHUMANS) else 1


def cost(use: Use, roll: Roll) -> int:
    """Each reroll of one test costs a point more than the last."""
    return roll.rerolls + 1 if use == "reroll" else 1


def forbids(use: Use, roll: Roll) -> str:
    """The rule against this use of Karma on this roll, or nothing."""
    if roll.avoided:
        return "Once a disaster is avoided, no more Karma can go on that test."
    if use == "avoid":
        return "" if roll.disaster else "There is no disaster to avoid: that takes a roll of all ones."
    if roll.disaster:
        return "A roll of all ones cannot be rerolled or added to. /karma avoid makes it a plain failure."
    if use == "reroll":
        return "" if roll.failures else "Every die succeeded, so there is nothing to reroll."
    return "" if roll.successes else "Buying a success needs at least one rolled success. Reroll first."


def _require(runner: Runner, points: int) -> None:
    if points > (left := runner.karma_left):
        raise RuleError(f"That costs {points} Karma, and {runner.name} has {left} until the encounter ends.")


def spend(table: SrTable, key: str, points: int) -> None:
    """Points drawn from the team go first, since they go back at the end of the scene anyway."""
    runner = table.character(key)
    _require(runner, points)
    drawn = min(points, runner.karma_drawn)
    own = points - drawn
    table.put(runner.but(karma_drawn=runner.karma_drawn - drawn, karma_spent=runner.karma_spent + own))


def _burn(table: SrTable, key: str) -> None:
    """Lose a point for good: the runner's own if any is left, or else the team's."""
    runner = table.character(key)
    if runner.karma_left > runner.karma_drawn:
        table.put(runner.but(karma_pool=runner.karma_pool - 1))
        return
    table.put(runner.but(karma_drawn=runner.karma_drawn - 1))
    if team := table.get(Team):
        table.put(team.but(size=max(0, team.size - 1), drawn=max(0, team.drawn - 1)))


def use_on(table: SrTable, roll: Roll, use: Use, successes: int, dice: Dice) -> Roll:
    """Pay for one use of Karma, and return the changed roll."""
    runner = table.character(roll.who)
    if rule := forbids(use, roll):
        raise RuleError(rule)
    if use == "buy":
        _require(runner, successes)
        for _ in range(successes):
            _burn(table, roll.who)
        return roll.but(bought=roll.bought + successes)
    spend(table, roll.who, cost(use, roll))
    return roll.rerolled(dice.held_by(table.player_of(runner))) if use == "reroll" else roll.but(avoided=True)


def refresh(table: SrTable, runner: Runner) -> Runner:
    team = table.get(Team)
    if team and team.drawn and runner.key in team.runners:
        table.put(team.but(drawn=0))
        for member in map(table.character, team.runners):  # what the others drew goes back too
            if member.karma_drawn:
                table.put(member.but(karma_drawn=0))
    if runner.karma_spent or runner.karma_drawn:
        return table.put(runner.but(karma_spent=0, karma_drawn=0))
    return runner


def award(table: SrTable, runner: Runner, amount: int, reason: str) -> int:
    """Returns the pool's tenth, which is counted over a lifetime so that small awards add up."""
    every = 11 if table.uses(ELEVENTH_KARMA) else 10
    total = runner.total_karma + amount
    pool = total // every - runner.total_karma // every
    table.put(runner.checked(total_karma=total, karma_pool=min(runner.karma_pool + pool, MAX_COUNT)))
    post(table, runner, amount - pool, f"{reason} ({pool} more to the Karma Pool)" if pool else reason)
    return pool
