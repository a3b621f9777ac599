"""A Warhammer character. A profile alone makes a playable one: race, career and the rest are optional."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.common import limits
from rules.common.state.character import Character
from rules.common.state.model import Frozen, Key, Name
from rules.common.table import Table
from rules.errors import RuleError
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.conditions import ActiveCondition
from rules.warhammer.hit_location import Location
from rules.warhammer.profile import SMALL, Alignment, Profile, Stat, step

MOST = 9999
MOST_PENNIES = 240_000_000
MOST_FATE = 99
LUCK_GONE = 7
HOW_LONG = "/char sheet shows for how long, and /char remove lifts it early."

Count = Annotated[int, Field(ge=0, le=MOST)]
Names = Annotated[tuple[Name, ...], Field(max_length=limits.ITEMS)]
Life = Literal["alive", "awaiting Fate", "dead"]
Care = Literal["untreated", "stable", "treated"]
Parries = Literal["when desperate", "always", "never"]


class RoundTally(Frozen):
    """What a fight keeps count of."""

    spent: Count = 0
    """Attacks used this round. Any beyond A come off the next round."""
    parries: Count = 0
    shots: Count = 0
    shot_with: Name | None = None
    struck: bool = False
    dodged: bool = False
    surprised: Count = 0
    """Round ends still to come before it has its wits back."""
    loading: Annotated[dict[Name, Count], Field(max_length=limits.ITEMS)] = Field(default_factory=dict)
    """Round ends still to come before each weapon can shoot."""
    dealt: Annotated[dict[Key, Count], Field(max_length=limits.COMBATANTS)] = Field(default_factory=dict)
    """Melee damage this round, by foe."""
    winning: Annotated[tuple[Key, ...], Field(max_length=limits.COMBATANTS)] = ()
    seasoned: bool = False
    """Its first round is over."""
    treated: bool = False
    """It has had this fight's one treatment for light wounds."""
    dropped_weapon: bool = False
    dropped_shield: bool = False


class Adventurer(Character):
    race: Name | None = None
    alignment: Alignment = "Neutral"
    age: Count = 0
    starter: Profile = Field(default_factory=dict)
    """The profile before advances. It includes what skills such as Very Strong add."""
    advances: dict[Stat, Annotated[int, Field(ge=0, le=20)]] = Field(default_factory=dict)
    """How many have been taken in each characteristic, over every career."""
    career_class: Name | None = None
    careers: Names = ()
    """The career path; the last is the current one."""
    skills: Names = ()
    trappings: Names = ()
    spells: Names = ()
    disorders: Names = ()
    wielding: Name | None = None
    """The melee weapon last used."""
    pennies: Annotated[int, Field(ge=0, le=MOST_PENNIES)] = 0
    wounds_lost: Count = 0
    fate: Annotated[int, Field(ge=0, le=MOST_FATE)] = 0
    insanity: Count = 0
    magic_points: Count = 0
    """When rested."""
    magic_spent: Count = 0
    magic_level: Annotated[int, Field(ge=-1, le=10)] = -1
    """The highest level that has given Magic Points; an apprentice's is 0."""
    luck_used: Annotated[int, Field(ge=0, le=LUCK_GONE)] = 0
    injuries: Annotated[tuple[ActiveCondition, ...], Field(max_length=limits.ITEMS)] = ()
    life: Life = "alive"
    care: Care = "untreated"
    """Since the last wound. The stable have been treated for heavy wounds, and have not rested since."""
    parries: Parries = "when desperate"
    """A standing order. With "when desperate", a player is asked whenever they can be."""
    bout: RoundTally = RoundTally()

    @property
    def career(self) -> str | None:
        return self.careers[-1] if self.careers else None

    @property
    def wounds(self) -> int:
        return max(0, self.full("W") - self.wounds_lost)

    @property
    def magic(self) -> int:
        return max(0, self.magic_points - self.magic_spent)

    def full(self, stat: Stat) -> int:
        """The current profile, unhurt."""
        return self.starter.get(stat, 0) + self.advances.get(stat, 0) * step(stat)

    def rating(self, stat: Stat) -> int:
        """The current profile, after injuries. They leave at least 1, or 5 of a percentage; M can reach 0."""
        full = self.full(stat)
        if not self.injuries:
            return full
        value = full + sum(injury.shift.get(stat, 0) for injury in self.injuries)
        if any(stat in injury.halves for injury in self.injuries):
            value //= 2
        return max(value, min(full, 0 if stat == "M" else 1 if stat in SMALL else 5))

    def has(self, skill: str) -> bool:
        return self.knows(skill) and not any(skill in injury.loses for injury in self.injuries)

    def knows(self, skill: str) -> bool:
        """`Ride (horse)` is Ride."""
        return skill in self.skills or f"\n{skill} (" in "\n" + "\n".join(self.skills)

    def require_skill(self, skill: str, what: str) -> None:
        if not self.has(skill):
            lack = "cannot use it while so injured" if self.knows(skill) else "does not have it"
            raise RuleError(f"{what} needs the skill {skill}, and {self.name} {lack}.")

    def hindrance(self, *states: str) -> str | None:
        """Why the character is dead or in one of these states, as it would follow `is`."""
        if self.life != "alive":
            return self.life
        for injury in self.injuries:
            if injury.state in states:
                return injury.name.lower()
        return None

    @property
    def out_of_action(self) -> str | None:
        return self.hindrance("stunned", "prone", "unconscious", "dying")

    @property
    def helpless(self) -> bool:
        return bool(self.hindrance("holding", "prone", "unconscious", "dying"))

    def require_able(self, what: str) -> None:
        self.require_alive()
        if why := self.out_of_action:
            raise RuleError(f"{self.name} cannot {what}: {why}. {HOW_LONG}")

    def require_awake(self, what: str) -> None:
        self.require_alive()
        if why := self.hindrance("unconscious", "dying"):
            raise RuleError(f"{self.name} cannot {what}: {why}. {HOW_LONG}")

    def require_alive(self) -> None:
        if self.life == "dead":
            raise RuleError(f"{self.name} is dead. A GM can take that back with /undo.")
        if self.life != "alive":
            raise RuleError(f"{self.name}'s life hangs on a Fate Point. Settle that first, with /fate spend.")

    def can_use(self, arm: Location) -> bool:
        return not (self.injuries and any(i.useless and i.location == arm for i in self.injuries))

    def in_bout(self, **changes: Any) -> "Adventurer":
        return self.but(bout=self.bout.but(**changes))

    def without(self, *injuries: ActiveCondition) -> "Adventurer":
        return self.but(injuries=tuple(injury for injury in self.injuries if injury not in injuries))

    def let_go_by(self, key: str) -> "Adventurer":
        """As that character's attack finds it: a grappler must let go to strike."""
        holds = [injury for injury in self.injuries if injury.partner == key]
        return self.without(*holds) if holds else self

    def healed(self, wounds: int) -> "Adventurer":
        return self.but(wounds_lost=max(0, min(self.wounds_lost, self.full("W")) - wounds))


WhTable = Table[Adventurer, Catalogue]
