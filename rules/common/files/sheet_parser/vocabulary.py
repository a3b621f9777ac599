"""The labels that a game knows, and the facts that they mark."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from rules.common.names import lettering
from rules.errors import RuleError
from rules.text import remembered_by_text

NAME, NOTES, GROUP = "Name", "Notes", "Group"
"""Labels of every game. A group is a heading that says nothing of what is under it, such as `Basics`."""
BASE, CHANGE, CURRENT = "Base", "Change", "Current"
"""The stages at which a sheet may give one figure."""
STAGES = (BASE, CHANGE, CURRENT)
PLAIN = 7
"""The level of a heading that has no `#`."""

_COMMON = {
    NAME: "character name, char name, npc name, character, npc, pc",
    NOTES: "note, background, description, appearance, history, personality, biography, bio, backstory",
    GROUP: "attributes, attribute, stats, stat, statistics, game stats, game statistics, stat block, "
    "profile, characteristics, characteristic, basics, basic info, basic information, details, "
    "personal details, personal data, character sheet, overview, general, combat, combat stats, derived, "
    "derived stats, derived attributes, physical attributes, mental attributes, special attributes, "
    "dice pools, pools, field, abilities, ability scores, main profile",
    BASE: "natural, starter, starter profile, starting, starting profile, start, initial, initial profile, "
    "base profile",
    CHANGE: "advance scheme, advances, advance, scheme, advances taken, taken, mod, modifier, bonus",
    CURRENT: "current profile, total, final, augmented, modified, rating, value, score, now",
}
_NOTHING = {"", "n/a", "na", "none", "nil", "-", "--", "?", "tbd", "unknown"}
_BRACKETED = re.compile(r" ?\([^()]*\)$")


@remembered_by_text
def _letters(text: str) -> str:
    """`¥` is a label too."""
    return lettering(text) or text


class Kind(Enum):
    TEXT = auto()
    BULLET = auto()
    LEAD = auto()
    """What stands before the figures on their own line: `Goblin` in `Goblin: M 4, WS 25`."""
    DETAIL = auto()
    """What is listed under an entry."""
    HEADING = auto()
    BLANK = auto()
    RULE = auto()
    ASIDE = auto()
    """A title or footer among a spreadsheet's rows, which is no character's."""


class Fact(NamedTuple):
    line: int
    value: str = ""
    label: str = ""
    """As the game spells it. Empty for text under no known label."""
    kind: Kind = Kind.TEXT
    level: int = 0
    stage: str = CURRENT

    def __str__(self) -> str:
        return f"{self.label}: {self.value}" if self.label else self.value

    def refusal(self, fix: str) -> RuleError:
        return RuleError(f"{f'Line {self.line}' if self.line else 'That'} has “{str(self)[:80]}”. {fix}")


def is_nothing(value: str) -> bool:
    return value.strip(" .").lower() in _NOTHING


class Vocabulary:
    """Each mapping is from a label to its other spellings, with commas between them.

    A character has every `core` figure. `knows` tells a skill or item from a name, and `describes`
    finds a race or calling in some words.
    """

    def __init__(
        self,
        core: Mapping[str, str],
        figures: Mapping[str, str],
        words: Mapping[str, str],
        lists: Mapping[str, str],
        knows: Callable[[str], bool],
        describes: Callable[[str], bool],
    ) -> None:
        self.core, self.figures = tuple(core), frozenset({*core, *figures})
        self.words, self.lists = frozenset({NAME, *words}), frozenset(lists)
        self.knows, self.describes = knows, describes
        self._labels = {
            _letters(spelling): label
            for group in (_COMMON, lists, words, figures, core)
            for label, others in group.items()
            for spelling in (label, *filter(None, others.split(", ")))
        }
        either = "|".join(re.escape(spelling) for spelling, label in self._labels.items() if label in core)
        start = rf"(?:{either}) ?[:=]? ?[0-9]"
        self.run_of_figures = re.compile(rf"\b{start}[0-9()/% ]{{0,12}}[,;|·/]? {{0,4}}{start}", re.I)

    def label(self, text: str) -> str:
        """`Weapon Skill (WS)` is `WS`. Empty if `text` is no label."""
        if len(text) > 40:
            return ""
        found = self._labels.get(_letters(text), "")
        if found or not text.endswith(")"):
            return found
        bare = _BRACKETED.sub("", text)
        found, remark = self._labels.get(_letters(bare), ""), self._labels.get(_letters(text[len(bare) :]))
        # `Initiative (astral)` is another figure, whereas `Gear (carried)` is still gear.
        return found if remark == found or found not in self.figures else ""
