"""The words for the rolls of a purchase."""

from cogs.common.cards import word
from rules.common.market import HAGGLE, Approach
from rules.common.state import Entry
from rules.warhammer.building.market import BARGAIN_PERCENT, Dealing, places

word(
    Dealing,
    {
        Dealing.SEEKS_GOODS: "{outcome} in a {place}: rolled {roll} · needs {needed} or less",
        Dealing.BARGAINS: "Bargain {outcome}: rolled {roll}|· needs {needed} or less",
    },
)


def approach_words(entry: Entry, approach: Approach) -> tuple[str, str]:
    if approach.aim == HAGGLE:
        return "Haggle", f"A Bargain test, for {BARGAIN_PERCENT}% off"
    place, chance = places(entry)[approach.rating]
    return f"Find it in a {place}", f"{chance}% · failure undoes the sale"
