"""Our own file format for a character, a cast or a whole game. docs/formats.md describes it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any, Literal, Self, TypeVar, cast

from pydantic import Field, ValidationError, model_validator
from pydantic_core import from_json, to_json

from rules.common import limits
from rules.common.files import packs, upgrade
from rules.common.files.upgrade import Json
from rules.common.play import roster
from rules.common.play.choice import Choice
from rules.common.state.character import Character
from rules.common.state.effects import Effect
from rules.common.state.fight import Fight
from rules.common.state.ledger import Ledger, Posting
from rules.common.state.model import Audience, Frozen, Key, Name, Row, UserId, faults
from rules.common.state.rows import JsonRows
from rules.common.system import Reading
from rules.common.table import AnyTable, Table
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
ROWS = 30_000
OLD_VALUES = 1_000_000
"""In the sheets and rows of a version 1 file, which are all held at once."""
LOG_TEXTS = {"summary": 1000, "text": 100_000, "gm_text": 100_000}
"""How much of each part of a log entry goes in a file."""

_STANDING = {"key", "owner", "master", "maker", "met", "renamed_from", "npc", "temporary", "sheetless"}
"""A character's place in one game, which is no part of its sheet."""
_PLACE = {"key", "on", "fight", "until_turn_of"}
"""The same for an effect."""
_EFFECTS = limits.EFFECTS + limits.ITEMS
"""On one character: version 1 let it bear those of a fight and a list of its own."""
_CLAIM = re.compile(r'"format"\s*:\s*"closecall"')
_TWICE = "That file is damaged: two of its characters or rows share a name or a key."
_CHUNK = 65_536
_FEW = 20
"""So many sheets are laid out for reading. More would only make a large file larger."""

F = TypeVar("F", bound=Frozen)
T = TypeVar("T")


class Filed(Frozen):
    sheet: bytes
    """JSON, which is a tenth of the size that it has when parsed."""
    ledger: tuple[Posting, ...] = ()
    effects: Annotated[tuple[bytes, ...], Field(max_length=_EFFECTS)] = ()
    servants: tuple[bytes, ...] = ()
    """A game's file has these two among its rows and its characters instead."""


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
    """Seats, fights, effects, open choices and half-built characters, by kind, each as JSON."""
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
    for name, rows in (("effects", filed.effects), ("servants", filed.servants)):
        if rows:
            yield f',"{name}":'.encode()
            yield from listed([row] for row in rows)
    yield b"}"


def file_characters(table: AnyTable, characters: Sequence[Character]) -> tuple[Filed, ...]:
    """Each with all that travels with it, and without its place in this game."""
    sheet = partial(to_json, exclude=_STANDING, indent=None if len(characters) > _FEW else 1)
    keys = {character.key for character in characters}
    return tuple(
        Filed(
            sheet=sheet(dossier.sheet),
            ledger=tuple(dossier.postings),
            effects=tuple(to_json(effect, exclude=_PLACE) for effect in dossier.effects),
            servants=tuple(map(sheet, dossier.servants)),
        )
        for dossier in (roster.dossier_of(table, c) for c in characters if c.master not in keys)
    )


class _Tally(dict[str, int]):
    """Counts what a file holds as it is read, and refuses as soon as that is too much."""

    def count(self, what: str, most: int, more: int = 1) -> None:
        self[what] = self.get(what, 0) + more
        if self[what] > most:
            raise RuleError(f"That file holds more than {most:,} {what}, which is the limit. Split it up.")


class _Reader:
    """It stops at the first entry that has a fault."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self._pieces = Pieces(chunks)
        self._count = _Tally().count

    def archive(self) -> Archive:
        character = partial(
            self._object,
            Filed,
            sheet=self._json,
            ledger=partial(self._list, partial(self._value, Posting), "ledger entries", POSTINGS),
            effects=partial(self._list, self._json, "rows", ROWS),
            servants=partial(self._list, self._json, "characters", limits.CHARACTERS),
        )
        file = self._object(
            Archive,
            version=self._version,
            characters=partial(self._list, character, "characters", limits.CHARACTERS),
            packs=partial(self._list, partial(self._value, FiledPack), "packs", limits.PACKS),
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
        kinds = self._counted(self._pieces.members(), "kinds of row", 100)
        return {kind[:40]: self._list(self._json, "rows", ROWS) for kind in kinds}

    def _log(self) -> int:
        start = self._pieces.position
        for _ in self._counted(self._pieces.items(), "log entries", LOG_ENTRIES):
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
        return tuple(read() for _ in self._counted(self._pieces.items(), what, most))

    def _counted(self, steps: Iterable[T], what: str, most: int) -> Iterator[T]:
        for step in steps:
            self._count(what, most)
            yield step

    def _value(self, model: Any = object) -> Any:
        return _parsed(model, self._json())

    def _json(self) -> bytes:
        data = self._pieces.piece().encode()
        self._count("bytes beside its log", BYTES_BESIDE_LOG, len(data))
        return data


def _parsed(model: type[T], piece: bytes | str) -> T:
    try:
        values = from_json(piece)
    except ValueError as error:
        raise RuleError(f"That export is damaged ({error}). Export it again.") from None
    return _checked(model, values)


def _checked(model: type[T], values: object) -> T:
    try:
        return cast(T, upgrade.adapter(model).validate_python(values))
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
            yield _parsed(Logged, pieces.piece())


def _filed_rows(file: Archive, whole: bool) -> Iterator[tuple[str, Json]]:
    """Unless it is taken `whole`, its characters get made-up keys and no place in any game."""

    def part(data: bytes, left_out: set[str], **place: str) -> Json:
        values = _parsed(Json, data)
        return values if whole else {name: values[name] for name in values.keys() - left_out} | place

    standing = _STANDING - {"sheetless"}
    for index, filed in enumerate(file.characters):
        if whole and (filed.effects or filed.servants):
            raise RuleError(
                "That file is damaged: a game keeps its effects and servants apart from its sheets."
            )
        yield "character", (own := part(filed.sheet, standing, key=f"{index:04}"))
        key = own.get("key", "")
        if filed.ledger:
            yield "ledger", {"key": key, "postings": filed.ledger}
        for number, data in enumerate(filed.servants):
            yield "character", part(data, standing, key=f"{key}s{number:04}", master=key)
        for number, data in enumerate(filed.effects):
            effect = part(data, _PLACE, key=f"{key}e{number:03}", on=key)
            yield "effect", effect | {"source": key if effect.get("source") else ""}
    for kind, rows in file.game.rows.items() if whole and file.game else ():
        yield from ((kind, _parsed(Json, data)) for data in rows)


def _upgraded(table: AnyTable, filed: Iterable[tuple[str, Json]]) -> Iterator[tuple[str, Json]]:
    rows: JsonRows = defaultdict(dict)
    tally = _Tally()
    for kind, values in filed:
        if kind != "ledger":
            tally.count("values", OLD_VALUES, sum(map(to_json(values).count, b",[{")))
        key = values["key"] = _checked(str, values.get("key", ""))
        if rows[kind].setdefault(key, values) is not values:
            raise RuleError(_TWICE)
    try:
        return upgrade.upgrade(table.system, table.content, rows)
    except ValidationError as error:
        raise RuleError(f"That export has faults. {faults(error)}.") from None


def _loaded(table: AnyTable, filed: Iterable[tuple[str, Json]]) -> Iterator[Row]:
    models, tally = upgrade.models_of(table.system), _Tally()
    for kind, values in filed:
        try:
            rows = upgrade.loaded(models[kind], values)
        except ValidationError as error:
            if issubclass(models[kind], Choice):
                continue  # play can go on without it
            whose = str(values.get("name", "A character"))[: limits.CHARACTER_NAME]
            what = f"{whose}'s sheet" if kind == "character" else f"That file is damaged: its {kind}"
            raise RuleError(f"{what} has faults. {faults(error)}.") from None
        for row in rows:  # a short entry can be long once its defaults are filled in
            tally.count("bytes of game", limits.STORED_CEILING, len(to_json(row)))
            yield row


def contents(table: AnyTable, file: Archive, whole: bool = False) -> AnyTable:
    """What a file holds, in today's format, on a table of its own. `table` must have the file's packs."""
    filed, is_old = _filed_rows(file, whole), file.version < VERSION
    rows = _loaded(table, _upgraded(table, filed) if is_old else filed)
    state: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in upgrade.mended(rows) if is_old or not whole else rows:
        if state[row.kind].setdefault(row.key, row) is not row:
            raise RuleError(_TWICE)
    held: AnyTable = Table(table.system, state, 0)
    for row in held.every():
        if fault := _fault(held, row):
            raise RuleError(f"That file is damaged: {fault}.")
    return held


def _fault(held: AnyTable, row: Row) -> str | None:
    """What is wrong with a row beside the others, though each is valid alone."""
    if not all(held.get(Character, key) for key in row.characters()):
        return f"its {row.kind} names a character that it does not hold"
    match row:
        case Character() if row.hidden and row.owner:
            return "a hidden character has a player"
        case Character() if row.master and (row.owner or held.character(row.master).master):
            return f"{row.name} has both a master and a player, or serves a servant"
        case Character() if len(held.effects_on(row.key)) > _EFFECTS:
            return f"{row.name} bears too many effects"
        case Effect() if not (held.get(Fight, row.fight) if row.fight else row.on):
            return f"the effect {row.name} is on nobody, or in a fight that it does not hold"
        case Ledger(kind="ledger") if not all(0 <= n <= limits.MONEY for n in (row.balance, row.money)):
            return f"{held.character(row.key).name}'s ledger spends more than it earns, or holds too much"
    return None


def readings(table: AnyTable, file: Archive, new_packs: Iterable[FiledPack] = ()) -> Sequence[Reading[Any]]:
    """The characters of a file, with no owner or role that it claims for them. It adds `new_packs` first."""
    if file.system != table.system.name:
        raise RuleError(f"That file is for {file.system[:40]}, and this game plays {table.system.name}.")
    packs.install_all(table, [(pack.name, pack.text) for pack in new_packs])
    held = contents(table, file)
    dossiers = (roster.dossier_of(held, c) for c in held.characters if not (c.sheetless or c.master))
    return [
        Reading(d.sheet.but(key=""), d.postings, d.effects, d.servants, ["the whole sheet"]) for d in dossiers
    ]
