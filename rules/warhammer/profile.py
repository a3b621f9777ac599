"""The fourteen characteristics, and the other fixed words of a sheet."""

from typing import Annotated, Literal, cast, get_args

from pydantic import Field

from rules.common.names import fold

Stat = Literal["M", "WS", "BS", "S", "T", "W", "I", "A", "Dex", "Ld", "Int", "Cl", "WP", "Fel"]
STATS: tuple[Stat, ...] = get_args(Stat)
SMALL = frozenset({"M", "S", "T", "W", "A"})
"""These are small numbers. The rest are percentages."""

_LONG = (
    "Movement, Weapon Skill, Ballistic Skill, Strength, Toughness, Wounds, Initiative, Attacks, "
    "Dexterity, Leadership, Intelligence, Cool, Will Power, Fellowship"
)
LONG_NAMES: dict[Stat, str] = dict(zip(STATS, _LONG.split(", "), strict=True))
_BY_NAME = {fold(name): stat for stat in STATS for name in (stat, LONG_NAMES[stat])} | {"willpower": "WP"}

HIGHEST = 200
Profile = dict[Stat, Annotated[int, Field(ge=0, le=HIGHEST)]]
"""A characteristic that is left out is 0."""

Alignment = Literal["Lawful", "Good", "Neutral", "Evil", "Chaotic"]
ALIGNMENTS: tuple[Alignment, ...] = get_args(Alignment)


Formula = Annotated[
    str, Field(pattern=r"^(([1-9]|1[0-9]|20)?[dD]([2-9]|1[0-9]|20)([+-][0-9]{1,2})?|[0-9]{1,2})$")
]
"""A number, or dice such as `2D10+20`."""


def stat_named(text: str) -> Stat | None:
    """`ws` or `Weapon Skill`."""
    return cast("Stat | None", _BY_NAME.get(fold(text)))


def step(stat: Stat) -> int:
    """What one advance adds."""
    return 1 if stat in SMALL else 10


def cap(stat: Stat) -> int:
    """No advance takes a characteristic past this."""
    if stat in SMALL:
        return 10 if stat in ("S", "T") else HIGHEST
    return 100


def d100(roll: int) -> str:
    """As the dice show it: `07`, and `00` for 100."""
    return f"{roll % 100:02}"
