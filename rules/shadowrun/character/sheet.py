"""What is stored about a runner. `stats` works out the rest."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.state.character import Character
from rules.common.state.model import Frozen, Key, Name
from rules.common.table import Table
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.catalogue.entries import (
    FEW,
    Amount,
    Armour,
    Attribute,
    Boost,
    Count,
    Mode,
    Names,
    Pool,
    Rating,
    Talent,
    Weapon,
)

MAX_COUNT = 1000
Tally = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Treatment = Literal["first aid", "magic"]


class Carried(Frozen):
    """A weapon on a sheet."""

    described: Weapon | None = None
    """Its figures, if it is not in the catalogue."""
    fired: Tally = 0
    """Rounds gone since it was loaded."""
    ammunition: Name = "Regular"
    fittings: Names = ()


class Habit(Frozen):
    """How the last attack was made, which the next with that weapon repeats until the scene ends."""

    weapon: Name | None = None
    range: Name | None = None
    mode: Mode | None = None
    rounds: Count = 0
    pool_dice: Count = 0

    def of(self, weapon: str) -> "Habit":
        return self if weapon == self.weapon else Habit(weapon=weapon)


class Surprise(Frozen):
    """What a surprise test forbids, until the character's first action after it is over."""

    unbeaten: Annotated[tuple[Key, ...], FEW]
    """The opponents whom they did not beat."""
    action: Literal["ahead", "begun", "lost"]


class Phase(Frozen):
    """What has been used since the character's action last came up in a fight."""

    pools: dict[Pool, Tally] = Field(default_factory=dict)
    actions: Tally = 0
    """Simple Actions. A Complex Action counts as two."""
    rounds: Tally = 0
    """Rounds fired, which is what recoil grows with."""
    mode: Mode | None = None
    targets: Annotated[tuple[Key, ...], FEW] = ()
    surprise: Surprise | None = None


class Allergy(Frozen):
    substance: Name
    severity: Name


class Sustained(Frozen):
    spell: Name
    on: Annotated[tuple[Key, ...], FEW] = ()


class Spirit(Frozen):
    force: Rating
    services: Tally


RESTED = Phase()


class Runner(Character):
    """Attributes are natural ratings: racial modifiers are in them, and implants are not."""

    race: Name = "Human"
    archetype: Name | None = None
    talent: Talent = "mundane"
    body: Rating = 3
    quickness: Rating = 3
    strength: Rating = 3
    charisma: Rating = 3
    intelligence: Rating = 3
    willpower: Rating = 3
    skills: Annotated[dict[Name, Rating], FEW] = Field(default_factory=dict)
    """By full name: `Firearms`, `Firearms (Pistols)`, `Firearms (Ares Predator)`, `Etiquette (Street)`."""
    spells: Annotated[dict[Name, Rating], FEW] = Field(default_factory=dict)
    powers: Names = ()
    cyberware: Names = ()
    weapons: Annotated[dict[Name, Carried], FEW] = Field(default_factory=dict)
    armour: Annotated[dict[Name, Armour | None], FEW] = Field(default_factory=dict)
    """None stands for the catalogue's figures."""
    gear: Annotated[dict[Name, Annotated[int, Field(ge=1, le=MAX_COUNT)]], FEW] = Field(default_factory=dict)
    """How many of each thing, whether or not the catalogue knows it."""
    spares: Annotated[dict[Name, Tally], FEW] = Field(default_factory=dict)
    """How many more of a weapon or piece of armour there are, besides the one in use."""
    adjustments: Annotated[dict[Name, Boost], FEW] = Field(default_factory=dict)
    """Named changes that no catalogue entry explains."""
    allergy: Allergy | None = None
    exposed: bool = False
    nuyen: Amount = 0
    threat: Count = 0

    karma_pool: Tally = 1
    karma_spent: Tally = 0
    karma_drawn: Tally = 0
    """Team Karma in hand until the scene ends."""
    total_karma: Amount = 0
    """All Karma ever awarded, which decides when the pool next grows."""

    physical: Tally = 0
    stun: Annotated[int, Field(ge=0, le=10)] = 0
    stabilized: bool = False
    treated: Treatment | None = None
    """The last care that this set of wounds has had."""
    magic_lost: Count = 0
    sustaining: Annotated[tuple[Sustained, ...], FEW] = ()
    spirits: Annotated[dict[Name, Spirit], FEW] = Field(default_factory=dict)
    guarding: Annotated[dict[Key, Rating], FEW] = Field(default_factory=dict)
    """Spell defence dice promised to others."""
    phase: Phase = RESTED
    habit: Habit = Habit()

    def natural(self, attribute: Attribute) -> int:
        rating: int = getattr(self, attribute.lower())
        return rating

    @property
    def is_magician(self) -> bool:
        return self.talent in ("mage", "shaman")

    @property
    def karma_left(self) -> int:
        return max(0, self.karma_pool - self.karma_spent) + self.karma_drawn


SrTable = Table[Runner, Catalogue]
