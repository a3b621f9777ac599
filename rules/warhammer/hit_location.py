"""Where a blow lands."""

from bisect import bisect_left
from typing import Literal, get_args

Location = Literal["head", "right arm", "left arm", "body", "right leg", "left leg"]
LOCATIONS: tuple[Location, ...] = get_args(Location)
_LOCATION_TOPS = (15, 35, 55, 80, 90)
"""The highest number of each but the last."""


def reverse(roll: int) -> int:
    """The two digits swapped: 83 is 38, 07 is 70, and 00 stays 100."""
    tens, units = divmod(roll % 100, 10)
    return units * 10 + tens or 100


def location_of(number: int) -> Location:
    return LOCATIONS[bisect_left(_LOCATION_TOPS, number)]
