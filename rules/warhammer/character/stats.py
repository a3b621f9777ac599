"""A character as it stands: its sheet, read through the effects that are on it."""

from collections.abc import Sequence
from functools import cached_property

from rules.common.state.content import remembered
from rules.common.state.events import Event, event
from rules.errors import RuleError
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.conditions import ActiveCondition
from rules.warhammer.catalogue.names import counts_as
from rules.warhammer.character.events import WhEvent
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.hit_location import Location
from rules.warhammer.profile import SMALL, Stat

HOW_LONG = "/char sheet shows for how long, and /char remove lifts it early."

Gear = tuple[tuple[str, str], ...]
"""Weapons and armour, each as its name on the sheet and its name in the catalogue."""


@remembered
def _gear(content: Catalogue, names: tuple[str, ...], entries: tuple[str | None, ...]) -> Gear:
    """A trapping that matched nothing when it was added takes its rules from any later pack."""
    held = zip(names, entries, strict=True)
    return tuple((name, kind) for name, entry in held if (kind := entry or counts_as(content, name)))


class Stats:
    """It does not follow later changes to the table, so make another after one."""

    def __init__(self, table: WhTable, sheet: Adventurer) -> None:
        self.table, self.content = table, table.content
        self.sheet, self.key, self.name = sheet, sheet.key, sheet.name
        self.effects: Sequence[ActiveCondition] = table.effects_on(sheet.key)

    @property
    def player(self) -> int | None:
        return self.table.player_of(self.sheet)

    @property
    def injuries(self) -> list[ActiveCondition]:
        """All but what `/init effect` put on, which the turn order shows and only that command lifts."""
        return [effect for effect in self.effects if effect.lasts != "rounds"]

    @cached_property
    def gear(self) -> Gear:
        held = self.sheet.trappings
        return _gear(self.content, tuple(held), tuple([item.entry for item in held.values()]))

    def rating(self, stat: Stat) -> int:
        """The current profile, after effects. They leave at least 1, or 5 of a percentage; M can reach 0."""
        full = self.sheet.full(stat)
        if not self.effects:
            return full
        value = full + sum(effect.shift.get(stat, 0) for effect in self.effects)
        if any(stat in effect.halves for effect in self.effects):
            value //= 2
        return max(value, min(full, 0 if stat == "M" else 1 if stat in SMALL else 5))

    def has(self, skill: str) -> bool:
        return self.sheet.knows(skill) and not any(skill in effect.loses for effect in self.effects)

    def can_use(self, arm: Location) -> bool:
        return not (self.effects and any(e.useless and e.location == arm for e in self.effects))

    def hindrance(self, *states: str) -> str | None:
        """Why the character is dead or in one of these states, as it would follow `is`."""
        if self.sheet.life != "alive":
            return self.sheet.life
        for effect in self.effects:
            if effect.state in states:
                return effect.name.lower()
        return None

    @property
    def out_of_action(self) -> str | None:
        return self.hindrance("stunned", "prone", "unconscious", "dying")

    @property
    def helpless(self) -> bool:
        return bool(self.hindrance("holding", "prone", "unconscious", "dying"))

    def let_go_by(self, key: str) -> "Stats":
        """As that character's attack finds it: a grappler must let go to strike."""
        if not self.effects:
            return self
        freed = Stats(self.table, self.sheet)
        freed.effects = [effect for effect in self.effects if not (effect.link and effect.source == key)]
        return freed

    def require_skill(self, skill: str, what: str) -> None:
        if not self.has(skill):
            lack = "cannot use it while so injured" if self.sheet.knows(skill) else "does not have it"
            raise RuleError(f"{what} needs the skill {skill}, and {self.name} {lack}.")

    def require_able(self, what: str) -> None:
        self._refuse(what, self.out_of_action)

    def require_awake(self, what: str) -> None:
        self._refuse(what, self.hindrance("unconscious", "dying"))

    def _refuse(self, what: str, why: str | None) -> None:
        self.sheet.require_alive()
        if why:
            raise RuleError(f"{self.name} cannot {what}: {why}. {HOW_LONG}")


def stats_of(table: WhTable, key: str) -> Stats:
    return Stats(table, table.character(key))


def health(table: WhTable, character: Adventurer) -> Event:
    return event(character.key, WhEvent.HEALTH)


def out_of_action(table: WhTable, character: Adventurer) -> str | None:
    return Stats(table, character).out_of_action
