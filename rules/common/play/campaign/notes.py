"""Notes about the campaign, a character or a contact."""

from collections.abc import Collection, Iterable
from typing import ClassVar, Literal, Self

from rules.common import limits
from rules.common.state import Key, Name, Row, UserId
from rules.common.state.character import NoteText
from rules.common.table import AnyTable
from rules.errors import RuleError

Readers = Literal["party", "author", "author and GMs", "GMs"]


class Note(Row):
    kind: ClassVar[str] = "note"

    text: NoteText
    readers: Readers
    author: UserId = 0
    """0 once their data is erased."""
    about: Name | None = None
    """A name as it was when the note was written. None for the campaign."""
    character: Key = ""
    """Whoever had that name, so that the note follows a change of name."""

    def is_read_by(self, member: int, is_gm: bool) -> bool:
        if self.readers == "party" or (is_gm and self.readers != "author"):
            return True
        return self.is_own(member)

    def is_own(self, member: int) -> bool:
        """A GM's notes belong to the game, as its NPCs do, and stay behind when that GM steps down."""
        return self.author == member and self.readers != "GMs"

    def subject(self, table: AnyTable, for_gm: bool) -> str:
        """Players are not told the present name of someone who has since been hidden."""
        character = table.get(table.system.character, self.character)
        return character.name if character and (for_gm or not character.unknown) else self.about or ""

    def characters(self) -> Iterable[str]:
        return (self.character,) if self.character else ()

    def without_characters(self, gone: Collection[str]) -> Self:
        return self.but(character="")

    def members(self) -> Iterable[int]:
        return (self.author,) if self.author else ()

    def without_member(self, member: int) -> Self | None:
        if self.author != member:
            return self
        return None if self.readers == "author" else self.but(author=0)


def keep(table: AnyTable, note: Note, by_gm: bool) -> Note:
    kept = table.all(Note)
    if not by_gm and sum(each.author == note.author for each in kept) >= limits.NOTES_A_PLAYER:
        raise RuleError(f"A player keeps {limits.NOTES_A_PLAYER} notes at most. /note remove makes room.")
    if len(kept) >= limits.NOTES_A_GAME:
        raise RuleError(f"A game keeps {limits.NOTES_A_GAME:,} notes at most. /note remove makes room.")
    return table.put(note.but(key=table.new_key()))
