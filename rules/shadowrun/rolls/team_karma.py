"""Team Karma: joining, giving, leaving, and the vote to draw on it."""

from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto
from typing import Annotated, ClassVar, Self

from pydantic import Field

from rules.common.play.choice import Choice, Option, Step, begin
from rules.common.state.model import Audience, Key
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.shadowrun.character.sheet import Runner, SrTable, without
from rules.shadowrun.rolls.karma import Team, the_team

MAX_MEMBERS = 20


def team_of(table: SrTable, runner: Runner) -> Team:
    team = the_team(table)
    if runner.key not in team.runners:
        raise RuleError(f"{runner.name} is not in the team. Join it with /karma team action:give.")
    return team


def team_karma(table: SrTable, key: str) -> int:
    """What this runner could ask the team for."""
    team = table.get(Team)
    return team.left if team and key in team.runners else 0


def give(table: SrTable, runner: Runner, points: int) -> Runner:
    """Points move for good. The first gift joins the team, or founds it."""
    if runner.npc or runner.hidden:
        raise RuleError("Only players' characters can be in the team.")
    if table.fight_of(runner):
        raise RuleError("Team Karma is added between scenes. Give it after the fight.")
    if points > (own := runner.karma_left - runner.karma_drawn):
        raise RuleError(f"{runner.name} has {own} unspent in the Karma Pool, and cannot give {points}.")
    team = the_team(table)
    keys = tuple(dict.fromkeys([*team.runners, runner.key]))
    if len(keys) > MAX_MEMBERS:
        raise RuleError(f"A team has {MAX_MEMBERS} members at most.")
    table.put(team.checked(runners=keys, size=team.size + points))
    return table.put(runner.but(karma_pool=runner.karma_pool - points))


def leave(table: SrTable, runner: Runner) -> Runner:
    """Half the pool goes with a member who leaves."""
    team = team_of(table, runner)
    stay = without(team.runners, {runner.key})
    table.put(team.but(runners=stay, size=team.size - team.size // 2))
    return table.put(runner.but(karma_drawn=0))


class Ballot(Enum):
    AGREE = auto()
    DRAW = auto()


class Vote(Choice):
    """Keyed by the runner who asks, whose own vote is counted already."""

    kind: ClassVar[str] = "sr.vote"
    waits: ClassVar[bool] = False

    points: Annotated[int, Field(ge=1)]
    ayes: tuple[Key, ...]
    passed: bool = False
    back_to: str = ""
    """The roll that is waiting for the points, as `kind/key`."""

    def characters(self) -> Iterable[str]:
        return (self.key, *self.ayes)

    def without_characters(self, gone: Collection[str]) -> Self | None:
        return None if self.key in gone else self.but(ayes=without(self.ayes, gone))

    def options(self, table: SrTable) -> Sequence[Option]:
        if self.passed or team_karma(table, self.key) < self.points:
            return ()
        voters = the_team(table).runners
        if 2 * len(self.ayes) > len(voters):
            return [Option("pass", Ballot.DRAW, self.key, usual=True)]
        yet_to_vote = [(seat, who) for seat, who in enumerate(voters) if who not in self.ayes]
        return [Option(f"aye.{seat}", Ballot.AGREE, who) for seat, who in yet_to_vote]

    def answer(self, table: SrTable, option: Option, dice: Dice) -> Self:
        if option.move is Ballot.AGREE:
            return self.but(ayes=(*self.ayes, option.who))
        runner = table.character(self.key)
        team = team_of(table, runner)
        table.put(team.but(drawn=team.drawn + self.points))
        table.put(runner.checked(karma_drawn=runner.karma_drawn + self.points))
        return self.but(passed=True)


def ask(table: SrTable, runner: Runner, points: int, dice: Dice, back_to: str = "") -> Step[Vote]:
    if points > (left := team_of(table, runner).left):
        raise RuleError(f"The team has {left} Karma left until the scene ends.")
    vote = Vote(key=runner.key, parties=(runner.key,), points=points, ayes=(runner.key,), back_to=back_to)
    return begin(table, vote, dice, Audience.EVERYONE)
