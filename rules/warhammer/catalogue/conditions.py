"""What a critical hit or a failed test does to someone, as data that the rules act on."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.state.model import Frozen, Key, Name
from rules.text import counted
from rules.warhammer.hit_location import Location
from rules.warhammer.profile import SMALL, Formula, Stat

State = Literal["holding", "parry only", "stunned", "prone", "unconscious", "dying"]
Until = Literal["now", "rounds", "fight", "hours", "treated", "set", "surgery", "weeks", "ever"]
Modifier = Annotated[int, Field(ge=-200, le=200)]


class Condition(Frozen):
    name: Name
    until: Until = "ever"
    length: Formula | None = None
    """Rounds, hours or weeks; for the dying, the rounds left to live."""
    follows: bool = False
    """Its rounds start when those of the condition before it end."""
    unless: Stat | None = None
    """Passing this test avoids it."""
    at_half: bool = False
    with_last: bool = False
    """It is avoided if the condition before it was."""
    state: State | None = None
    hit: Modifier = 0
    damage: Modifier = 0
    shift: dict[Stat, Modifier] = Field(default_factory=dict)
    halves: Annotated[tuple[Stat, ...], Field(max_length=14)] = ()
    loses: Annotated[tuple[Name, ...], Field(max_length=30)] = ()
    """Skills that cannot be used."""
    useless: bool = False
    """The arm that was hit."""
    shield_only: bool = False
    drop: bool = False
    destroys: bool = False
    bleed: Formula | None = None
    sudden_death: bool = False
    each_round: Stat | None = None
    """Tested at each turn. Failure brings `on_failure`; if there is none, a pass ends the condition."""
    on_failure: Annotated[tuple["Condition", ...], Field(max_length=4)] = ()


class ActiveCondition(Condition):
    """A condition on a sheet, with its dice rolled."""

    left: Annotated[int, Field(ge=0, le=10_000)] = 0
    """Rounds or hours; days, for one that lasts weeks."""
    location: Location | None = None
    partner: Key = ""
    """The other party to a grapple."""
    modifier: Modifier = 0
    """To the test that ends it."""
    in_fight: bool = False
    """For one that lasts a fight: a fight had started when it came, so it is that fight's."""

    @property
    def title(self) -> str:
        on_limb = self.location not in (None, "head", "body") and (self.useless or self.halves)
        return f"{self.name} ({self.location})" if on_limb else self.name

    def effects(self) -> list[str]:
        shifted = [
            "M 0" if stat == "M" and by <= _HALTS else f"{stat} {by:+}" for stat, by in self.shift.items()
        ]
        wide = "percentages" if SMALL.isdisjoint(self.shift) else "profile"
        amounts = "/".join(dict.fromkeys(f"{by:+}" for by in self.shift.values()))
        words = [
            _STATES.get(self.state or "", ""),
            "arm useless" if self.useless else "",
            "shield parries only" if self.shield_only else "",
            f"{self.hit:+} to hit" if self.hit else "",
            f"{self.damage:+} damage" if self.damage else "",
            *(shifted if len(shifted) < 5 else [f"{wide} {amounts}"]),
            f"{' and '.join(self.halves) if len(self.halves) < 5 else 'profile'} halved"
            if self.halves
            else "",
            f"no {', '.join(self.loses)}" if self.loses else "",
            f"{self.bleed} W a round" if self.bleed else "",
            f"{self.each_round} test each round" if self.each_round else "",
        ]
        return [word for word in words if word]

    def lasting(self) -> str:
        if self.state == "dying":
            when = f"dead in {counted(self.left, 'round')}" if self.left else "dies this round"
            return f"{when} unless treated"
        return {
            "rounds": counted(self.left, "round") if self.left else "this round",
            "hours": f"{counted(self.left, 'hour')} or until treated",
            "weeks": counted(self.left, "day"),
        }.get(self.until) or _SPANS[self.until]

    def describe(self) -> str:
        """`Broken jaw: -10 to hit, until set by Surgery`."""
        return f"{self.title}: {', '.join(filter(None, [*self.effects(), self.lasting()]))}".removesuffix(
            ": "
        )


_HALTS = -20
"""A shift that leaves no creature any Movement."""
_STATES = {
    "holding": "counts as prone",
    "parry only": "may only defend",
    "stunned": "no actions",
    "prone": "helpless",
    "unconscious": "helpless",
}
_SPANS = {
    "now": "",
    "fight": "until the fight or scene is over",
    "treated": "until treated",
    "set": "until set by Surgery",
    "surgery": "within a day",
    "ever": "for good",
}
