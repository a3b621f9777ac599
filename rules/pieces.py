"""Reading and writing a long JSON document a piece at a time.

Parsing it whole would take memory without bound, and hold the interpreter's lock even on another thread.
"""

import json
import re
from collections.abc import Iterable, Iterator

from rules.errors import RuleError

LONGEST = 1_000_000
"""Characters in a piece."""
MOST_VALUES = 30_000
"""Numbers, texts, lists and objects in a piece."""

_WINDOWS = (1000, 30_000, LONGEST)
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class Pieces:
    def __init__(self, chunks: Iterable[str]) -> None:
        self._chunks = iter(chunks)
        self._text = ""
        self._at = self._dropped = 0

    @property
    def position(self) -> int:
        """How many characters have been read."""
        return self._dropped + self._at

    def skip_to(self, position: int) -> None:
        while self.position < position:
            skipped = len(self._ahead(min(_WINDOWS[1], position - self.position)))
            self._at += skipped

    def members(self) -> Iterator[str]:
        """Step through an object. The caller reads the value after each key."""
        for _ in self._between("{", "}"):
            if self._next() != '"':
                raise self._damaged()
            key = json.loads(self.piece())
            self._take(":")
            yield key

    def items(self) -> Iterator[None]:
        """Step through a list. The caller reads one value at each step."""
        return self._between("[", "]")

    def is_null(self) -> bool:
        """Reads the next value if it is null."""
        return self._next() == "n" and self.piece() == "null"

    def piece(self) -> str:
        """The text of the next value, which is small enough to parse and check in one go."""
        self._next()
        for size in _WINDOWS:
            text = self._ahead(size)
            try:
                value, end = _DECODER.raw_decode(text)
            except (ValueError, RecursionError):
                continue
            if end > MOST_VALUES and holds_more_than(MOST_VALUES, value):
                break
            self._at += end
            return text[:end]
        raise self._damaged()

    def finish(self) -> None:
        self._take("")

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self._next() != closing:
            yield
            while self._next() == ",":
                self._at += 1
                yield
        self._take(closing)

    def _take(self, mark: str) -> None:
        if self._next() != mark:
            raise self._damaged()
        self._at += 1

    def _next(self) -> str:
        """The next character that is not a space, which is left unread. Empty at the end."""
        while (mark := self._ahead(1)) and mark in " \t\r\n":
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
        return mark

    def _ahead(self, size: int) -> str:
        while len(self._text) - self._at < size and (chunk := next(self._chunks, None)) is not None:
            self._dropped += self._at
            self._text, self._at = self._text[self._at :] + chunk, 0
        return self._text[self._at : self._at + size]

    def _damaged(self) -> RuleError:
        return RuleError(
            f"That export is damaged or cut short near character {self.position:,}, "
            "or an entry there is larger than any that the bot writes. Export it again."
        )


def listed(items: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    """A JSON list in chunks, from each item's own chunks."""
    yield b"["
    for index, chunks in enumerate(items):
        yield b",\n" if index else b"\n"
        yield from chunks
    yield b"]"


def holds_more_than(most: int, value: object) -> bool:
    """Counting values at any depth."""
    values = [value]
    for each in values:
        if isinstance(each, dict | list):
            values += each.values() if isinstance(each, dict) else each
            if len(values) > most:
                return True
    return False
