"""Reading an export a piece at a time, as far as its first fault or the first limit that it passes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar, cast

from pydantic import ValidationError
from pydantic_core import from_json

from rules.common import limits
from rules.common.files import export_format, upgrade
from rules.common.files.export_format import Archive, Filed, FiledGame, FiledPack, Logged
from rules.common.state import Frozen, Posting, faults
from rules.errors import RuleError
from rules.pieces import Pieces
from rules.text import unfenced

_LIMITS = {
    "characters": limits.CHARACTERS,
    "packs": limits.PACKS,
    "ledger entries": limits.STORED_CEILING // 25,  # the shortest has 25 bytes
    "rows": 30_000,
    "kinds of row": 100,
    "log entries": export_format.LOG_ENTRIES,
    "bytes beside its log": export_format.BYTES_BESIDE_LOG,
}
_CLAIM = re.compile(r'"format"\s*:\s*"closecall"')
_CHUNK = 65_536

F = TypeVar("F", bound=Frozen)
T = TypeVar("T")


def require_within(most: int, what: str, count: int) -> None:
    if count > most:
        raise RuleError(f"That file holds more than {most:,} {what}, which is the limit. Split it up.")


class _Reader(Pieces):
    def __init__(self, chunks: Iterable[str]) -> None:
        super().__init__(chunks)
        self._counts: Counter[str] = Counter()

    def archive(self) -> Archive:
        return self._object(
            Archive,
            version=self._version,
            characters=lambda: self._list("characters", self._character),
            packs=lambda: self._list("packs", partial(self._value, FiledPack)),
            game=lambda: None if self.is_null() else self._object(FiledGame, rows=self._rows, log=self._log),
        )

    def _character(self) -> Filed:
        return self._object(
            Filed,
            sheet=self._json,
            ledger=lambda: self._list("ledger entries", partial(self._value, Posting)),
            effects=lambda: self._list("rows", self._json),
            servants=lambda: self._list("characters", self._json),
        )

    def _version(self) -> object:
        version = self._value()
        if isinstance(version, int) and version > export_format.VERSION:
            raise RuleError("That file is from a newer Close Call. Ask the bot's host to upgrade.")
        return version

    def _rows(self) -> dict[str, tuple[bytes, ...]]:
        kinds = self._counted("kinds of row", self.members())
        return {kind[:40]: self._list("rows", self._json) for kind in kinds}

    def _log(self) -> int:
        start = self.position
        for _ in self._counted("log entries", self.items()):
            self.piece()
        return start

    def _object(self, model: type[F], **readers: Callable[[], object]) -> F:
        values: dict[str, object] = {}
        for key in self.members():
            value = readers.get(key, self._value)()
            if key in values or key not in model.model_fields:
                raise RuleError(f"That export has faults. “{key[:40]}” does not belong where it is.")
            values[key] = value
        return checked(model, values)

    def _list(self, what: str, read: Callable[[], T]) -> tuple[T, ...]:
        return tuple(read() for _ in self._counted(what, self.items()))

    def _value(self, model: Any = object) -> Any:
        return parsed(model, self._json())

    def _json(self) -> bytes:
        data = self.piece().encode()
        self._count("bytes beside its log", len(data))
        return data

    def _counted(self, what: str, steps: Iterable[T]) -> Iterator[T]:
        for step in steps:
            self._count(what, 1)
            yield step

    def _count(self, what: str, more: int) -> None:
        self._counts[what] += more
        require_within(_LIMITS[what], what, self._counts[what])


def parsed(model: type[T], piece: bytes | str) -> T:
    try:
        values = from_json(piece)
    except ValueError as error:
        raise RuleError(f"That export is damaged ({error}). Export it again.") from None
    return checked(model, values)


def checked(model: type[T], values: object) -> T:
    try:
        return cast(T, upgrade.adapter(model).validate_python(values))
    except ValidationError as error:
        raise RuleError(f"That export has faults. {faults(error)}.") from None


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def read(chunks: Iterable[str]) -> Archive:
    reader = _Reader(chunks)
    file = reader.archive()
    reader.finish()
    return file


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
            yield parsed(Logged, pieces.piece())
