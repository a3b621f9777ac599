"""Files that members attach."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import discord

from cogs.common.framework.interactions import send
from rules import RuleError
from rules.common.files import export_format

_ZIP, _ZIP_ENTRY = b"PK\x03\x04", b"PK\x01\x02"
_CHUNK = 65_536
_BROKEN_ZIP = "That is not a whole zip from this bot. Attach all its parts in order, or the text itself."


class OneAtATime:
    """For work that takes much memory while it lasts: each member has one turn at a time."""

    def __init__(self, refusal: str) -> None:
        self._refusal = refusal
        self.members: set[int] = set()

    @contextmanager
    def turn(self, member: int) -> Iterator[None]:
        if member in self.members:
            raise RuleError(self._refusal)
        self.members.add(member)
        try:
            yield
        finally:
            self.members.remove(member)


READING = OneAtATime("Your last file is still being read. Try again when the bot has answered it.")


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes

    @property
    def text(self) -> str:
        return "".join(self.chunks(export_format.BYTES_BESIDE_LOG))

    def chunks(self, most: int) -> Iterator[str]:
        """The text, a little at a time. A zip must hold one file, of at most `most` bytes."""
        try:
            stream = self._unzipped(most) if self.data.startswith(_ZIP) else io.BytesIO(self.data)
            with io.TextIOWrapper(stream, "utf-8-sig", newline="") as text:
                while chunk := text.read(_CHUNK):
                    yield chunk
        except UnicodeDecodeError:
            raise RuleError("That file is not UTF-8 text. Save it as UTF-8 (in Excel, CSV UTF-8).") from None
        except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
            raise RuleError(_BROKEN_ZIP) from None

    def _unzipped(self, most: int) -> IO[bytes]:
        if self.data.count(_ZIP_ENTRY) > 10:  # opening a zip lists all its files, however many
            raise BadZipFile
        zipped = ZipFile(io.BytesIO(self.data))
        (member,) = zipped.infolist()
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others cannot be unpacked in steps
            raise BadZipFile
        if member.file_size > most:  # no more than this is ever read
            raise RuleError(f"That unpacks to {member.file_size:,} bytes, and the limit here is {most:,}.")
        return zipped.open(member)


async def read(file: discord.Attachment, limit: int) -> bytes:
    if file.size > limit:
        raise RuleError(f"That file has {file.size:,} bytes, and the limit here is {limit:,}. Split it up.")
    try:
        return await file.read()
    except send.UNREACHABLE:
        raise RuleError("Discord did not hand over that file. Attach it again.") from None
