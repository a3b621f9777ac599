"""Adding, naming and removing characters."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import Any

from rules.common import ledger, limits, lineup
from rules.common.character import Character, Seat
from rules.common.choice import Choice
from rules.common.model import Audience
from rules.common.names import fold
from rules.common.table import AnyTable, C, Table
from rules.common.text import clean
from rules.errors import RuleError

STANDING = frozenset({"key", "owner", "npc", "hidden", "temporary", "encounter"})
"""A character's place in one game, which a new sheet for it leaves as it is."""


def claim_name(table: AnyTable, name: str, by_player: bool = False, keeper: str = "") -> str:
    """`name`, tidied, if no character but `keeper` has it."""
    return _claim(table, by_name(c for c in table.characters if c.key != keeper), name, by_player)


def by_name(characters: Iterable[C]) -> dict[str, C]:
    """By folded name, under which no two characters of a game are alike."""
    return {fold(character.name): character for character in characters}


def _claim(table: AnyTable, taken: dict[str, Any], name: str, by_player: bool) -> str:
    name = clean(name)
    if not 1 <= len(name) <= limits.CHARACTER_NAME:
        raise RuleError(f"A name needs 1 to {limits.CHARACTER_NAME} characters.")
    if holder := taken.get(fold(name)):
        if not (by_player and holder.hidden):
            raise RuleError(f"This game already has a character called {holder.name}. Choose another name.")
        # A refusal would betray the hidden one, so it gives way.
        renamed = table.put(holder.but(name=numbered(holder.name, taken, 1)[0]))
        taken[fold(renamed.name)] = renamed
    return name


def numbered(name: str, taken: Collection[str], wanted: int, first: int = 1) -> list[str]:
    """The first of `Ganger 1`, `Ganger 2`... that are not among the folded names `taken`."""
    stem = clean(name)[: limits.CHARACTER_NAME - 5].strip()
    free = (f"{stem} {n}" for n in count(first) if fold(f"{stem} {n}") not in taken)
    return [next(free) for _ in range(wanted)]


def group_names(table: AnyTable, name: str, size: int) -> list[str]:
    """One newcomer keeps its name if that is free; a group is numbered on from those already here."""
    taken = by_name(table.characters)
    if size == 1 and fold(name) not in taken:
        return [name]
    stem, _, number = name.rpartition(" ")
    # More of `Ganger 1` are `Ganger 2` and on, not `Ganger 1 1`.
    return numbered(stem if stem and number.isdigit() and fold(name) in taken else name, taken, size)


def enrol(
    table: Table[C, Any], sheet: C, name: str, owner: int | None, seat: bool = True, **standing: object
) -> C:
    """Put a new sheet on the table. `seat` makes it its player's active one; `standing` sets `npc`..."""
    (character,) = enrol_all(table, [sheet.but(name=name, **standing)], owner)
    if owner and seat:
        table.put(Seat(key=str(owner), active=character.key))
    return character


def enrol_all(table: Table[C, Any], sheets: Sequence[C], owner: int | None) -> list[C]:
    taken = by_name(table.characters)
    if len(taken) + len(sheets) > limits.CHARACTERS:
        raise RuleError(f"A game holds {limits.CHARACTERS} characters at most. Delete some first.")
    _require_room(table, owner, len(sheets))
    enrolled = []
    for sheet in sheets:
        name = _claim(table, taken, sheet.name, by_player=owner is not None)
        taken[fold(name)] = table.put(sheet.but(key=table.new_key(), name=name, owner=owner))
        enrolled.append(taken[fold(name)])
    return enrolled


def _require_room(table: AnyTable, owner: int | None, more: int) -> None:
    if owner and sum(c.owner == owner for c in table.characters) + more > limits.CHARACTERS_A_PLAYER:
        raise RuleError(f"A player has {limits.CHARACTERS_A_PLAYER} characters at most. Delete one first.")


def party(table: Table[C, Any]) -> list[C]:
    """Every player character, active or not."""
    return [c for c in table.characters if not (c.npc or c.sheetless or c.hidden)]


def seated(table: Table[C, Any]) -> list[C]:
    """Each player's active character."""
    active = {seat.active for seat in table.all(Seat)}
    return [character for character in party(table) if character.key in active]


def group(characters: Iterable[C], name: str) -> list[C]:
    """`Ganger` stands for `Ganger 1`, `Ganger 2` and the rest."""
    return [c for c in characters if fold(c.name.rstrip("0123456789")) == fold(name)]


def hide(table: Table[C, Any], character: C, hidden: bool) -> C:
    if hidden and character.owner:
        raise RuleError(f"{character.name} has a player, and only the GMs' own characters can be hidden.")
    fight = table.fight_of(character)
    if hidden and fight and any(t and t.who == character.key for t in (fight.turn, *fight.interrupted)):
        raise RuleError(f"Players can see that it is {character.name}'s turn. Press Next, then hide them.")
    return table.put(character.but(hidden=hidden))


def hand_over(table: AnyTable, character: Character, owner: int | None) -> None:
    """An NPC that gets a player stops being an NPC."""
    if owner and character.hidden:
        raise RuleError(f"{character.name} is hidden. Use /init reveal first.")
    if owner != character.owner:
        _require_room(table, owner, 1)
    _unseat(table, character)
    if owner is None:
        table.put(character.but(owner=None))
        return
    table.put(character.but(owner=owner, npc=False, temporary=False, encounter=None))
    if not table.get(Seat, str(owner)):
        table.put(Seat(key=str(owner), active=character.key))


def _unseat(table: AnyTable, character: Character) -> None:
    """A player who loses their active character goes on with their newest other one."""
    for seat in table.all(Seat):
        if seat.active == character.key:
            others = [c.key for c in party(table) if str(c.owner) == seat.key and c.key != character.key]
            if others:
                table.put(seat.but(active=others[-1]))
            else:
                table.delete(seat)


def dismiss(table: AnyTable, character: Character) -> list[str]:
    """Remove a character and all that names it. Returns the public exchanges that went with it."""
    dropped = []
    for model in table.system.rows:
        for row in table.all(model):
            if isinstance(row, Choice) and character.key in row.parties:
                hidden = any(table.character(key).hidden for key in row.parties)
                if row.waits and row.audience is Audience.EVERYONE and not hidden:
                    dropped.append(row.summary(table))
                table.delete(row)
    if fight := table.fight_of(character):
        table.put(lineup.without(fight, character.key))
    _unseat(table, character)
    ledger.restore(table, character, ())
    table.delete(character)
    return dropped
