"""Where a blow lands."""

from typing import Literal, get_args

Location = Literal["head", "right arm", "left arm", "body", "right leg", "left leg"]
LOCATIONS: tuple[Location, ...] = get_args(Location)
_LOCATION_TOPS = (15, 35, 55, 80, 90, 100)


def reverse(roll: int) -> int:
    """The two digits swapped: 83 is 38, 07 is 70, and 00 stays 100."""
    tens, units = divmod(roll % 100, 10)
    return units * 10 + tens or 100


def location_of(number: int) -> Location:
    return next(
        (place for top, place in zip(_LOCATION_TOPS, LOCATIONS, strict=True) if number <= top), "left leg"
    )
