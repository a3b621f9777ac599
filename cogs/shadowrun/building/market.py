"""The words for the rolls of a purchase."""

from cogs.common.cards import word
from rules.shadowrun.building.market import Dealing

_ROLL = "{successes:success/successes}|({dice}, TN {tn})"

word(
    Dealing,
    {
        Dealing.SOURCE_ROLLS: "The source: " + _ROLL,
        Dealing.DELIVERY: "Delivery takes {time}.",
        Dealing.NEGOTIATES: "{name}: " + _ROLL,
        Dealing.SELLER_NEGOTIATES: "The seller: " + _ROLL,
    },
)
