"""Our own file format for a character, a cast or a whole game. docs/formats.md describes it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, TypeAdapter, ValidationError, model_validator
from pydantic_core import from_json, to_json

from rules.common import limits
from rules.common.state import ledger
from rules.common.state.character import Character
from rules.common.state.ledger import Posting
from rules.common.state.model import Audience, Frozen, Key, Name, UserId, faults
from rules.common.system import Reading
from rules.common.table import AnyTable
from rules.errors import RuleError
from rules.pieces import Pieces, listed
from rules.text import unfenced

VERSION = 2

UNPACKED_BYTES = 200_000_000
BYTES_BESIDE_LOG = limits.STORED_CEILING * 5 // 4
"""The fullest game, and room for the file's own layout."""
LOG_ENTRIES = 500_000
POSTINGS = limits.STORED_CEILING // 25
"""The shortest has 25 bytes."""
ROWS = 10_000
LOG_TEXTS = {"summary": 1000, "text": 100_000, "gm_text": 100_000}
"""How much of each part of a log entry goes in a file."""

_STANDING = {"key", "owner", "master", "maker", "met", "renamed_from", "npc", "temporary", "sheetless"}
"""A character's place in one game, which is no part of its sheet."""
_CLAIM = re.compile(r'"format"\s*:\s*"closecall"')
_CHUNK = 65_536
_FEW = 20
"""So many sheets are laid out for reading. More would only make a large file larger."""

F = TypeVar("F", bound=Frozen)
T = TypeVar("T")
_adapter: Callable[..., TypeAdapter[Any]] = cache(TypeAdapter)


class Filed(Frozen):
    sheet: bytes
    """JSON, which is a tenth of the size that it has when parsed."""
    ledger: tuple[Posting, ...] = ()


class FiledPack(Frozen):
    name: Name
    text: str


class Logged(Frozen):
    at: Annotated[int, Field(ge=0, lt=2**35)]
    actor: UserId
    channel: UserId = 0
    access_channel: UserId = 0
    audience: Audience
    characters: Annotated[tuple[Key, ...], Field(fail_fast=True)]
    faces: dict[Annotated[int, Field(ge=0, le=10**7)], tuple[Annotated[int, Field(ge=1, le=10**7)], ...]]
    summary: Annotated[str, Field(max_length=LOG_TEXTS["summary"])]
    text: Annotated[str, Field(max_length=LOG_TEXTS["text"])]
    gm_text: Annotated[str, Field(max_length=LOG_TEXTS["gm_text"])]
    undone: bool

    @model_validator(mode="after")
    def _faces_fit_their_dice(self) -> Self:
        """Typed faces are filed under 0 sides."""
        if any(sides and max(faces, default=1) > sides for sides, faces in self.faces.items()):
            raise ValueError("a face is higher than its die has sides")
        return self


class FiledGame(Frozen):
    name: Name
    rules: Annotated[dict[Name, bool], Field(max_length=100)]
    channel: str
    """Where it was exported. The fight there goes on in the channel that imports it."""
    rows: dict[str, tuple[bytes, ...]]
    """Seats, fights, open choices and half-built characters, by kind, each as JSON."""
    log: int = 0
    """Where the log starts in the file that was read. It is never held whole: see `log_of`."""


class Archive(Frozen):
    format: Literal["closecall"] = "closecall"
    version: Literal[1, 2] = 2
    system: str
    characters: tuple[Filed, ...]
    packs: tuple[FiledPack, ...] = ()
    game: FiledGame | None = None

    def to_bytes(self) -> bytes:
        return b"".join([*self.opening(), self.closing()])

    def is_too_large(self) -> bool:
        """For the bot to read back. A game of version 1 had no limit in bytes."""
        return sum(map(len, self.opening())) > limits.STORED_CEILING

    def opening(self) -> Iterator[bytes]:
        """The file in small chunks, up to where a game's log entries go."""
        yield to_json(self, include={"format", "version", "system"})[:-1] + b',\n"characters":'
        yield from listed(_character(filed) for filed in self.characters)
        yield b',\n"packs":'
        yield from listed([to_json(pack)] for pack in self.packs)
        yield b',\n"game":'
        if self.game:
            yield to_json(self.game, include={"name", "rules", "channel"})[:-1] + b',"rows":{'
            for index, (kind, rows) in enumerate(self.game.rows.items()):
                yield (b",\n" if index else b"\n") + to_json(kind) + b":"
                yield from listed([row] for row in rows)
            yield b'},\n"log":['

    def closing(self) -> bytes:
        return b"]}}\n" if self.game else b"null}\n"


def _character(filed: Filed) -> Iterator[bytes]:
    yield b'{"sheet":' + filed.sheet + b',"ledger":'
    yield from listed([to_json(posting)] for posting in filed.ledger)
    yield b"}"


def file_characters(
    table: AnyTable, characters: Sequence[Character], whole: bool = False
) -> tuple[Filed, ...]:
    """`whole` keeps each one's place in this game: its key, its player and whether it is an NPC."""
    left_out = None if whole else _STANDING
    indent = None if whole or len(characters) > _FEW else 1
    return tuple(
        Filed(sheet=to_json(c, exclude=left_out, indent=indent), ledger=tuple(ledger.history(table, c)))
        for c in characters
    )


class Tally:
    """Counts what a file holds as it is read, and refuses as soon as that is too much."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def count(self, what: str, most: int, more: int = 1) -> None:
        self._counts[what] = self._counts.get(what, 0) + more
        if self._counts[what] > most:
            raise RuleError(f"That file holds more than {most:,} {what}, which is the limit. Split it up.")

    def stored(self, value: T) -> T:
        """A short entry can be long once its defaults are filled in."""
        self.count("bytes of game", limits.STORED_CEILING, len(to_json(value)))
        return value


class _Reader:
    """It stops at the first entry that has a fault."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self._pieces = Pieces(chunks)
        self._count = Tally().count

    def archive(self) -> Archive:
        character = partial(
            self._object,
            Filed,
            sheet=self._json,
            ledger=partial(self._list, partial(self._entry, Posting), "ledger entries", POSTINGS),
        )
        file = self._object(
            Archive,
            version=self._version,
            characters=partial(self._list, character, "characters", limits.CHARACTERS),
            packs=partial(self._list, partial(self._entry, FiledPack), "packs", limits.PACKS),
            game=self._game,
        )
        self._pieces.finish()
        return file

    def _game(self) -> FiledGame | None:
        return None if self._pieces.is_null() else self._object(FiledGame, rows=self._rows, log=self._log)

    def _version(self) -> object:
        version = self._value()
        if isinstance(version, int) and version > VERSION:
            raise RuleError("That file is from a newer Close Call. Ask the bot's host to upgrade.")
        return version

    def _rows(self) -> dict[str, tuple[bytes, ...]]:
        rows = {}
        for kind in self._pieces.members():
            self._count("kinds of row", 100)
            rows[kind[:40]] = self._list(self._json, "rows", ROWS)
        return rows

    def _log(self) -> int:
        start = self._pieces.position
        for _ in self._pieces.items():
            self._count("log entries", LOG_ENTRIES)
            self._pieces.piece()
        return start

    def _object(self, model: type[F], **readers: Callable[[], object]) -> F:
        values: dict[str, object] = {}
        for key in self._pieces.members():
            value = readers.get(key, self._value)()
            if key in values or key not in model.model_fields:
                raise RuleError(f"That export has faults. “{key[:40]}” does not belong where it is.")
            values[key] = value
        return _checked(model, values)

    def _list(self, read: Callable[[], T], what: str, most: int) -> tuple[T, ...]:
        found = []
        for _ in self._pieces.items():
            self._count(what, most)
            found.append(read())
        return tuple(found)

    def _entry(self, model: type[T]) -> T:
        return _checked(model, self._value())

    def _value(self) -> object:
        return parsed(self._json())

    def _json(self) -> bytes:
        data = self._pieces.piece().encode()
        self._count("bytes beside its log", BYTES_BESIDE_LOG, len(data))
        return data


def parsed(piece: bytes | str) -> Any:
    try:
        return from_json(piece)
    except ValueError as error:
        raise RuleError(f"That export is damaged ({error}). Export it again.") from None


def _checked(model: type[T], values: object) -> T:
    adapter: TypeAdapter[T] = _adapter(model)
    try:
        return adapter.validate_python(values)
    except ValidationError as error:
        raise RuleError(f"That export has faults. {faults(error)}.") from None


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def read(chunks: Iterable[str]) -> Archive:
    return _Reader(chunks).archive()


def parse(text: str) -> Archive | None:
    """The archive in `text`; None if the text does not claim to be one."""
    text = unfenced(text)
    if not (is_json(text) and _CLAIM.search(text)):
        return None
    return read(text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))


def log_of(game: FiledGame, chunks: Iterable[str]) -> Iterator[Logged]:
    """The entries, oldest first, from a second reading of the file that gave `game`."""
    if game.log:
        pieces = Pieces(chunks)
        pieces.skip_to(game.log)
        for _ in pieces.items():
            yield _checked(Logged, parsed(pieces.piece()))


def sheet_of(table: AnyTable, filed: Filed, whole: bool = False) -> Character:
    values = parsed(filed.sheet)
    if not isinstance(values, dict):
        raise RuleError("That export has faults. A character's sheet is not a JSON object.")
    kept = values if whole else {k: v for k, v in values.items() if k not in _STANDING - {"sheetless"}}
    try:
        sheet: Character = table.system.character.model_validate(kept)
    except ValidationError as error:
        whose = str(values.get("name", "A character"))[: limits.CHARACTER_NAME]
        raise RuleError(f"{whose}'s sheet has faults. {faults(error)}.") from None
    if sum(posting.amount for posting in filed.ledger) < 0:
        raise RuleError(f"{sheet.name}'s ledger spends more than it earns.")
    return sheet


def readings(table: AnyTable, archive: Archive) -> Sequence[Reading[Any]]:
    """The characters of an archive, with no owner or role that the file claims for them."""
    if archive.system != table.system.name:
        raise RuleError(f"That file is for {archive.system[:40]}, and this game plays {table.system.name}.")
    tally = Tally()
    found = [
        Reading(tally.stored(sheet_of(table, f)), f.ledger, read=["the whole sheet"])
        for f in archive.characters
    ]
    return [reading for reading in found if not reading.sheet.sheetless]
