"""The words for the rolls of a purchase."""

from cogs.common.cards import word
from rules.warhammer.building.market import Dealing

word(
    Dealing,
    {
        Dealing.SEEKS_GOODS: "In a {place}: rolled {roll} · needs {needed} or less",
        Dealing.BARGAINS: "Bargain: rolled {roll}|· needs {needed} or less",
    },
)
