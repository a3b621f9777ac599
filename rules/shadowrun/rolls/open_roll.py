"""Rolls that Karma can still change. Tests, attacks, spells and healing all build on this."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Self

from rules.common.play.choice import Choice, Option
from rules.common.state.events import Event
from rules.common.state.model import Audience, Key, Row
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.shadowrun.catalogue.entries import Pool
from rules.shadowrun.character.actions import pool_left, spend_pool
from rules.shadowrun.character.sheet import Runner, SrTable
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.house_rules import NPC_KARMA
from rules.shadowrun.rolls import karma, team_karma
from rules.shadowrun.rolls.odds import at_least
from rules.shadowrun.rolls.roll import Role, Roll
from rules.text import counted

_MOST_BUTTONS = 20


class OpenRoll(Choice):
    """An option's id is a verb, then numbers: a roll's place in `rolls`, or a character's in `parties`."""

    rolls: tuple[Roll, ...] = ()
    settled: tuple[Key, ...] = ()
    """Those who have accepted the result as it stands."""
    hurried: tuple[Key, ...] = ()
    """Those who accepted it unseen. They are still asked if it would put them down."""
    overtaken: tuple[Key, ...] = ()
    """Those who have rolled for something else since they rolled here."""
    landed: bool = False
    report: tuple[Event, ...] = ()
    """What the rolls cost, and what landing did."""

    def worth(self, table: SrTable, roll: Roll) -> int:
        """How good the result is for whoever made `roll`. More successes never lower it."""
        return roll.successes

    def proceed(self, table: SrTable, dice: Dice) -> Self:
        """Make every roll that needs nobody's say."""
        return self

    def decisions(self, table: SrTable) -> Sequence[Option]:
        """What someone must decide before the next roll."""
        return ()

    def decide(self, table: SrTable, verb: str, who: str, numbers: Sequence[int], dice: Dice) -> Self:
        """Answer one of `decisions`."""
        return self

    def fells(self, table: SrTable, who: str) -> bool:
        return False

    def land(self, table: SrTable, dice: Dice) -> Self:
        """Put the result on the sheets."""
        return self

    def roll_of(self, role: Role, who: str) -> Roll | None:
        for roll in self.rolls:
            if roll.role == role and roll.who == who:
                return roll
        return None

    def successes(self, role: Role, who: str) -> int:
        roll = self.roll_of(role, who)
        return roll.successes if roll else 0

    def throw(self, table: SrTable, roll: Roll, dice: Dice) -> Self:
        """Pay for a roll's pool and Karma dice, and make it."""
        owner = table.character(roll.who).owner if roll.who else self.actor or table.actor
        if roll.karma_dice:
            karma.spend(table, roll.who, roll.karma_dice)
        notes = spend_pool(table, roll.who, roll.pool, roll.pool_dice) if roll.pool else ()
        rolls = (*self.rolls, roll.thrown(dice.held_by(owner)))
        return self._as_latest(table, roll.who).but(rolls=rolls, report=(*self.report, *notes))

    def is_seen_with(self, other: "OpenRoll") -> bool:
        """All who see `other` see this too, so that closing it for this one's sake gives nothing away."""
        if self.audience is Audience.EVERYONE or other.audience is Audience.GM:
            return True
        return (self.audience, self.actor) == (other.audience, other.actor)

    def _as_latest(self, table: SrTable, who: str) -> Self:
        """Make this the character's latest roll. The others keep their revisions, and so their buttons."""
        own_secret = (
            who and self.audience is Audience.ACTOR_AND_GM and self.actor == table.character(who).owner
        )
        for other in open_to(table, who):
            if (
                other.key != self.key
                and who not in other.overtaken
                and (own_secret or self.is_seen_with(other))
            ):
                table.put(other.but(overtaken=(*other.overtaken, who)))
        if who not in self.overtaken:
            return self
        return self.but(overtaken=tuple(key for key in self.overtaken if key != who))

    def pool_left(self, table: SrTable, stats: Stats, pool: Pool) -> int:
        """Outside a fight the sheet keeps no count, so this exchange's own rolls are counted instead."""
        left = pool_left(stats, pool)
        if table.fight_of(stats.runner):
            return left
        return max(
            0, left - sum(r.pool_dice for r in self.rolls if r.who == stats.runner.key and r.pool == pool)
        )

    def noting(self, *notes: Event) -> Self:
        return self.but(report=(*self.report, *notes))

    def options(self, table: SrTable) -> Sequence[Option]:
        if self.landed:
            return ()
        spends = list(self._karma_options(table))
        if not self.waits:
            return spends
        needed = self.decisions(table) or self._acceptances(table, spends)
        return [*needed, *spends][:_MOST_BUTTONS]

    def _acceptances(self, table: SrTable, spends: Sequence[Option]) -> list[Option]:
        if not spends:
            return [Option("accept.0", "Accept", self.parties[0], usual=True, declines=True)]
        deciders = [table.character(who) for who in dict.fromkeys(option.who for option in spends)]
        return [
            Option(
                f"accept.{self.parties.index(runner.key)}",
                f"Accept ({runner.name})" if len(deciders) > 1 else "Accept",
                runner.key,
                usual=not runner.gm_plays,  # or it would be taken for the GM unasked
                declines=True,
            )
            for runner in deciders
        ]

    def may_spend(self, table: SrTable, runner: Runner) -> bool:
        if runner.key in self.settled or (runner.gm_plays and not table.uses(NPC_KARMA)):
            return False
        return runner.key not in self.hurried or self.fells(table, runner.key)

    def _karma_options(self, table: SrTable) -> Iterator[Option]:
        spenders = []
        for index, roll in enumerate(self.rolls):
            if roll.who:
                runner = table.character(roll.who)
                points = runner.karma_left + team_karma.team_karma(table, roll.who)
                if points and self.may_spend(table, runner):
                    spenders.append((index, runner, points))
        several = len({runner.key for _, runner, _ in spenders}) > 1
        for index, runner, points in spenders:
            role = self.rolls[index].role
            first = next(roll for roll in self.rolls if roll.who == runner.key).role == role
            whose = ", ".join([runner.name[:20]] * several + [role] * (not first))
            yield from self._uses(table, index, runner, points, f" ({whose})" if whose else "")

    def _uses(self, table: SrTable, index: int, runner: Runner, points: int, whose: str) -> Iterator[Option]:
        """Karma is offered only where enough of it could change the result."""
        roll = self.rolls[index]
        costs = {use: karma.cost(use, roll) for use in karma.USES if not karma.forbids(use, roll)}
        legal = [use for use, cost in costs.items() if cost <= points]
        failed, left = roll.failures, runner.karma_left
        needed = self._needed(table, index, failed * ("reroll" in legal) + points) if legal else None
        if needed is None and "avoid" not in legal:
            return
        affordable = [use for use in legal if costs[use] <= left]
        if "reroll" in affordable and needed:
            failures = "failures" if runner.npc else counted(failed, "failure")
            label = f"Reroll {failures}{whose} · {costs['reroll']} Karma"
            hidden = runner.npc or roll.veiled or roll.top_tn > roll.tn
            chance = None if hidden else self.reroll_chance(table, roll, needed)
            if chance or needed <= failed + points - costs["reroll"]:
                yield Option(f"reroll.{index}", label, roll.who, chance=chance)
        if "avoid" in affordable:
            yield Option(f"avoid.{index}", f"Avoid disaster{whose} · 1 Karma", roll.who)
        if "buy" in affordable and needed and needed <= points:
            yield Option(f"buy.{index}", f"Buy a success{whose} · 1 Karma for good", roll.who)
        if legal[0] not in affordable and self.audience is Audience.EVERYONE:
            short = costs[legal[0]] - left
            yield Option(f"team.{index}.{short}", f"Ask for {short} Team Karma{whose}", roll.who)

    def _needed(self, table: SrTable, index: int, most: int) -> int | None:
        """The fewest more successes that would better the result, if `most` would."""
        roll = self.rolls[index]
        now = self.worth(table, roll)

        def betters(more: int) -> bool:
            luckier = roll.but(bought=roll.bought + more)
            return self.with_roll(index, luckier).worth(table, luckier) > now

        if betters(1):
            return 1
        needed = bisect_left(range(most + 1), True, lo=2, key=betters)
        return needed if needed <= most else self.other_hope(roll)

    def other_hope(self, roll: Roll) -> int | None:
        """A count of successes past all reach, if a reroll could better the result some other way."""
        return None

    def reroll_chance(self, table: SrTable, roll: Roll, needed: int) -> Fraction:
        return at_least(needed, roll.failures, roll.tn)

    def with_roll(self, index: int, roll: Roll) -> Self:
        return self.but(rolls=(*self.rolls[:index], roll, *self.rolls[index + 1 :]))

    def answer(self, table: SrTable, option: Option, dice: Dice) -> Self:
        verb, *rest = option.id.split(".")
        numbers = [int(number) for number in rest]
        if verb == "team":
            team_karma.ask(table, table.character(option.who), numbers[1], dice, f"{self.kind}/{self.key}")
            return self
        if verb == "accept":
            accepted = self.but(settled=(*self.settled, option.who)).proceed(table, dice)
            if accepted.decisions(table) or any(accepted._karma_options(table)):
                return accepted
            return accepted.land(table, dice).but(landed=True)
        if use := next((use for use in karma.USES if use == verb), None):
            return self._spend(table, use, numbers[0], sum(numbers[1:]) or 1, dice).proceed(table, dice)
        return self.decide(table, verb, option.who, numbers[1:], dice).proceed(table, dice)

    def _spend(self, table: SrTable, use: karma.Use, index: int, points: int, dice: Dice) -> Self:
        roll = self.rolls[index]
        runner = table.character(roll.who)
        if rule := karma.forbids(use, roll):
            raise RuleError(rule)
        if use == "buy":
            karma.require(runner, points)
            for _ in range(points):
                karma.burn(table, roll.who)
            roll = roll.but(bought=roll.bought + points)
        else:
            karma.spend(table, roll.who, karma.cost(use, roll))
            roll = roll.rerolled(dice.held_by(runner.owner)) if use == "reroll" else roll.but(avoided=True)
        # The result has changed, so whoever had accepted it may think again.
        return self._as_latest(table, roll.who).with_roll(index, roll).but(settled=(), hurried=())


@cache
def _gambles(models: tuple[type[Row], ...]) -> list[type[OpenRoll]]:
    return [model for model in models if issubclass(model, OpenRoll)]


def open_to(table: SrTable, who: str) -> list[OpenRoll]:
    """The open rolls and exchanges that a character is in."""
    models = _gambles(table.system.rows)
    return [gamble for model in models for gamble in table.all(model) if who in gamble.parties]
