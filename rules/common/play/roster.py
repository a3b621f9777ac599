"""Adding, handing over and removing characters."""

from collections.abc import Sequence
from typing import Any

from rules.common import limits
from rules.common.names import fold
from rules.common.play import combatants
from rules.common.play.choice import Choice
from rules.common.play.naming import by_name, claim
from rules.common.play.rewards import Request
from rules.common.state import ledger
from rules.common.state.character import C, Character, Seat
from rules.common.state.model import Audience, quota_tag
from rules.common.table import AnyTable, Table
from rules.errors import RuleError

STANDING = frozenset({"key", "owner", "npc", "hidden", "temporary", "encounter", "met", "maker"})
"""A character's place in one game, which a new sheet for it leaves as it is."""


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
        raise RuleError(
            f"A game holds {limits.CHARACTERS} characters at most. This one has {len(taken)}, "
            f"of which {len(abandoned(table))} have lost their player. A GM removes those with /char clear."
        )
    _require_room(table, owner, len(sheets))
    enrolled, maker = [], quota_tag(owner) if owner else 0
    for sheet in sheets:
        name = claim(table, taken, sheet.name, in_the_open=not sheet.unknown)
        character = sheet.but(key=table.new_key(), name=name, owner=owner, maker=maker, renamed_from=None)
        taken[fold(name)] = table.put(character)
        enrolled.append(character)
    return enrolled


def _require_room(table: AnyTable, player: int | None, more: int, besides: str = "") -> None:
    if player is None:
        return
    tag = quota_tag(player)
    theirs = [c for c in table.characters if c.key != besides and (c.owner == player or c.maker == tag)]
    if len(theirs) + more > limits.CHARACTERS_A_PLAYER:
        raise RuleError(
            f"A player has {limits.CHARACTERS_A_PLAYER} characters at most, counting any that they made and "
            "gave up. Delete one first, or ask a GM to use /char clear."
        )


def abandoned(table: Table[C, Any]) -> list[C]:
    """Player characters that have no player."""
    return [character for character in party(table) if character.owner is None]


def party(table: Table[C, Any]) -> list[C]:
    """Every player character, active or not."""
    return [c for c in table.characters if not (c.npc or c.sheetless or c.hidden)]


def seated(table: Table[C, Any]) -> list[C]:
    """Each player's active character."""
    active = {seat.active for seat in table.all(Seat)}
    return [character for character in party(table) if character.key in active]


def hide(table: Table[C, Any], character: C) -> C:
    if character.owner:
        raise RuleError(f"{character.name} has a player, and only the GMs' own characters can be hidden.")
    fight = table.fight_of(character)
    if fight and any(turn and turn.who == character.key for turn in (fight.turn, *fight.interrupted)):
        raise RuleError(f"Players can see that it is {character.name}'s turn. Press Next, then hide them.")
    return table.put(character.but(hidden=True))


def hand_over(table: AnyTable, character: Character, owner: int | None, for_good: bool = False) -> None:
    """An NPC is only lent, and keeps its secrets, unless it is given `for_good`."""
    if owner and character.hidden:
        raise RuleError(f"{character.name} is hidden. Use /init reveal first.")
    _require_room(table, owner, 1, besides=character.key)
    _unseat(table, character)
    if character.owner and not (character.npc or character.maker):
        character = character.but(maker=quota_tag(character.owner))
    if owner is None:
        table.put(character.but(owner=None))
        return
    if for_good:
        character = character.but(npc=False, encounter=None)
    table.put(character.but(owner=owner, temporary=False, met=True))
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
    for request in table.all(Request):
        if request.character == character.key:
            table.delete(request)
    if fight := table.fight_of(character):
        table.put(combatants.without(fight, character.key))
    _unseat(table, character)
    ledger.restore(table, character, ())
    table.delete(character)
    return dropped
