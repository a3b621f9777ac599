"""All that shared code knows of a game. A third game implements this and `InitiativeRules`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rules.common.initiative import InitiativeRules
from rules.common.names import find
from rules.common.state.character import C
from rules.common.state.content import K
from rules.common.state.dossier import Dossier
from rules.common.state.effects import Effect
from rules.common.state.events import Event
from rules.common.state.game import HouseRule
from rules.common.state.model import Row
from rules.common.state.rows import JsonRows, T
from rules.dice.source import Dice


@dataclass(frozen=True, slots=True)
class Offer:
    """One thing that experience can buy now."""

    name: str
    """What a player types to buy it, unique among the offers: `Firearms`."""
    label: Event
    """What it does, as the ledger records it: `Firearms 5 → 6`."""
    price: int


@dataclass(frozen=True, slots=True)
class Reading(Dossier[C]):
    """One character as read from a file."""

    read: Sequence[str] = ()
    """Short lines on what was understood: `4 skills`, `Body +2 kept as an adjustment`."""
    unread: Sequence[str] = ()
    """What was kept only as a note."""


class System(ABC, Generic[C, K, T]):
    """Methods that change a sheet put it on the table, and return what happened, the chief event first."""

    name: str
    """As `/game create` offers it, and as games store it."""
    currency: str
    """What the ledger counts: `Good Karma`, `EP`."""
    character: type[C]
    effect: type[Effect] = Effect
    content: type[K]
    rows: tuple[type[Row], ...]
    """The game's own kinds of row: its choices, drafts and the like."""
    house_rules: tuple[HouseRule, ...]
    order: InitiativeRules[C, T]

    @abstractmethod
    def templates(self, table: T, npc: bool) -> Collection[str]:
        """Names that `from_template` takes. With `npc`, opponents and creatures come first."""

    @abstractmethod
    def from_template(self, table: T, template: str, dice: Dice) -> Dossier[C]:
        """A playable sheet, not yet on the table: `roster.enrol` gives it a key, name and owner."""

    def hero_from(self, table: T, typed: str, dice: Dice) -> Dossier[C]:
        """A player's sheet, from a template's name as it was typed."""
        return self.from_template(table, find(typed, self.templates(table, npc=False), "template"), dice)

    def npc_from_template(self, table: T, template: str, dice: Dice) -> Dossier[C]:
        """As `from_template`, less whatever only heroes get."""
        return self.from_template(table, template, dice)

    @abstractmethod
    def health(self, table: T, character: C) -> Event:
        """Its words are what players see of an NPC, and its figures fit a line of the turn order."""

    @abstractmethod
    def out_of_action(self, table: T, character: C) -> str | None:
        """Why the character cannot act, as it would follow `is`."""

    @abstractmethod
    def wealth(self, table: T, character: C) -> Mapping[str, int]:
        """All that only a GM gives: Fate, Karma, experience and `Money`, by name."""

    @abstractmethod
    def money(self, amount: int) -> str:
        """So many of the smallest coin, as the game writes it."""

    def named_effect(self, table: T, name: str) -> Effect:
        """What a GM means by a name: the catalogue's effect, or else a mere label."""
        return self.effect(name=name)

    def time_passes(self, table: T, characters: Sequence[C], minutes: int, dice: Dice) -> Sequence[Event]:
        """What a span of game time does to these characters, before their effects are counted down."""
        return ()

    @abstractmethod
    def fields(self, table: T, character: C) -> Collection[str]:
        """Names for `/char set` to suggest."""

    @abstractmethod
    def set_field(self, table: T, character: C, field: str, value: str) -> Sequence[Event]:
        """`field` and `value` are as typed. Returns the change: `Body 4 → 5`."""

    @abstractmethod
    def catalogue(self, table: T) -> Collection[str]:
        """Names for `/char add` to suggest."""

    @abstractmethod
    def carried(self, table: T, character: C) -> Collection[str]:
        """Names that `remove_item` takes."""

    @abstractmethod
    def add_item(self, table: T, character: C, item: str, dice: Dice) -> Sequence[Event]:
        """`item` is as typed: a catalogue name, or anything described."""

    @abstractmethod
    def remove_item(self, table: T, character: C, item: str) -> Sequence[Event]: ...

    @abstractmethod
    def offers(self, table: T, character: C) -> Sequence[Offer]:
        """What the rules let this character buy next, affordable or not."""

    @abstractmethod
    def offer(self, table: T, character: C, wanted: str) -> Offer:
        """The offer that `wanted` names, or a refusal with the rule that forbids it."""

    @abstractmethod
    def advance(self, table: T, character: C, offer: Offer, dice: Dice) -> Sequence[Event]:
        """Apply an offer that shared code has already charged for. Returns anything more worth saying."""

    @abstractmethod
    def needs(self, character: C) -> Iterable[tuple[str, str]]:
        """Each (section, name) of content that this sheet cannot do without."""

    def upgrade(self, rows: JsonRows, content: K) -> None:
        """Change this game's own rows, in place, from format version 1. See `files/upgrade.py`."""
        return

    def imported(self, table: T, character: C) -> None:
        """Open whatever choice a sheet was waiting on when it was saved."""
        return

    def draws_on(self, content: K, character: C) -> Iterable[tuple[str, str]]:
        """Each (section, name) that gives rules to something which a sheet holds only as words."""
        return ()

    @abstractmethod
    def read(self, table: T, text: str) -> Sequence[Reading[C]]:
        """Every character in a typed sheet, a spreadsheet or another tool's file. It never guesses."""


AnySystem = System[Any, Any, Any]
