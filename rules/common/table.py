"""One game's state as a single action sees it."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from rules.common.state.character import Character
from rules.common.state.content import K, Pack, load
from rules.common.state.fight import Fight
from rules.common.state.game import Game, HouseRule
from rules.common.state.model import Audience, Row
from rules.errors import RuleError

if TYPE_CHECKING:
    from rules.common.system import System

R = TypeVar("R", bound=Row)
C = TypeVar("C", bound=Character)

State = Mapping[str, Mapping[str, Row]]
"""Rows by kind, then by key, oldest first."""

GONE = "That character is no longer in this game."
_NO_ROWS: Mapping[str, Row] = {}


class Rows:
    """A draft over state that it never alters. The engine commits `changes`, or drops them on a refusal."""

    def __init__(self, state: State, stamp: int) -> None:
        self._state = state
        self._keys_made = 0
        self.stamp = stamp
        """A number that no other action has: the source of new keys and revisions."""
        self.changes: dict[tuple[str, str], Row | None] = {}

    def get(self, model: type[R], key: str = "") -> R | None:
        name = kind, _ = model.kind, key
        row: Any = self.changes[name] if name in self.changes else self._state.get(kind, _NO_ROWS).get(key)
        return row  # type: ignore[no-any-return]

    def all(self, model: type[R]) -> list[R]:
        wanted = model.kind
        rows: Mapping[str, Any] = self._state.get(wanted, _NO_ROWS)
        if self.changes and (
            changed := {k: row for (kind, k), row in self.changes.items() if kind == wanted}
        ):
            return [row for row in {**rows, **changed}.values() if row is not None]
        return list(rows.values())

    def put(self, row: R) -> R:
        self.changes[row.kind, row.key] = row
        return row

    def delete(self, row: Row) -> None:
        if row.key in self._state.get(row.kind, _NO_ROWS):
            self.changes[row.kind, row.key] = None
        else:
            self.changes.pop((row.kind, row.key), None)

    def new_key(self) -> str:
        """Keys sort in the order that they were made."""
        self._keys_made += 1
        return f"{self.stamp:016x}{self._keys_made:05x}"


class Table(Rows, Generic[C, K]):
    def __init__(
        self, system: "System[C, K]", state: State, stamp: int, places: tuple[int, ...] = (0,)
    ) -> None:
        super().__init__(state, stamp)
        self.system = system
        self.places = places
        """The channel of this action, then its parent if it is a thread."""
        self.audience = Audience.EVERYONE
        self.actor = 0
        """The user id of whoever acts."""

    @property
    def game(self) -> Game:
        return cast(Game, self.get(Game))

    @cached_property
    def content(self) -> K:
        return load(self.system.content, tuple(pack.text for pack in self.all(Pack)))

    def uses(self, rule: HouseRule) -> bool:
        return self.game.rules.get(rule.key, rule.default)

    @property
    def characters(self) -> list[C]:
        return self.all(self.system.character)

    def character(self, key: str) -> C:
        if found := self.get(self.system.character, key):
            return found
        raise RuleError(GONE)

    @property
    def fight(self) -> Fight | None:
        """The fight in this channel; in a thread that has none, the one in its parent."""
        for place in self.places:
            if fight := self.get(Fight, str(place)):
                return fight
        return None

    def fight_of(self, character: Character) -> Fight | None:
        """The fight that `character` is in, in whichever channel."""
        for fight in self.all(Fight):
            if character.key in fight.combatants:
                return fight
        return None


AnyTable = Table[Any, Any]
