"""A roll that someone must make against what is coming, and the ways to make it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.common.state.working import Term
from rules.shadowrun.catalogue.entries import Pool
from rules.shadowrun.character.actions import pool_left, require_pool
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.rolls.roll import Role, Roll, plan

Way = Literal["usual", "pause", "half", "none", "full", "pick"]
"""`usual` takes every pool die and accepts the result unseen, and `pause` waits for Karma afterwards.
`full` is a melee's full defence, which keeps every pool die for the resistance test.
"""


@dataclass(frozen=True, slots=True)
class Defend:
    way: Way
    role: Role
    pool_dice: int
    karma_dice: int = 0
    costs_held_action: bool = False


class OwedRoll(NamedTuple):
    stats: Stats
    role: Role
    name: str
    dice: list[Term]
    tn: list[Term]
    pool: Pool | None = "Combat Pool"
    most: int | None = None
    """The most pool dice that it takes."""
    veiled: bool = False
    lent: tuple[str, int] | None = None
    """Spell defence: whose Magic Pool adds to the dice, and how many."""
    automatic: bool = False
    """It is made the usual way, with nobody asked."""

    def pool_left(self, earlier: Sequence[Roll]) -> int:
        """`earlier` are rolls that the sheet has not been charged for."""
        spent = sum(r.pool_dice for r in earlier if (r.who, r.pool) == (self.stats.runner.key, self.pool))
        return max(0, pool_left(self.stats, self.pool) - spent) if self.pool else 0

    def usual_dice(self, earlier: Sequence[Roll]) -> int:
        left = 0 if self.stats.down else self.pool_left(earlier)
        return left if self.most is None else min(left, self.most)

    def ways(self, earlier: Sequence[Roll], holds_action: bool) -> list[Defend]:
        usual = self.usual_dice(earlier)
        offered: dict[Way, int] = {"usual": usual}
        if self.stats.runner.karma_left or not usual:
            offered["pause"] = usual
        if usual > 1:
            offered["half"] = usual // 2
        if usual:
            offered["none"] = 0
            if self.role == "defence":
                offered["full"] = 0
        return [
            Defend(way, self.role, count, costs_held_action=holds_action and usual > 0 and way != "none")
            for way, count in offered.items()
        ]

    def picked(self, earlier: Sequence[Roll], pool_dice: int | None, karma_dice: int) -> Defend:
        """With dice of the player's own choosing."""
        usual = self.usual_dice(earlier)
        if pool_dice is not None and self.pool:
            require_pool(self.stats, self.pool, pool_dice, self.most, "its rating", self.pool_left(earlier))
        return Defend("pick", self.role, usual if pool_dice is None else min(pool_dice, usual), karma_dice)

    def planned(self, pool_dice: int, karma_dice: int = 0) -> Roll:
        test = self.stats, self.role, self.name, self.dice, self.tn
        return plan(*test, karma_dice, self.pool, pool_dice, veiled=1 if self.veiled else 0)
