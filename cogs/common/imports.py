"""Bringing characters in from files and pasted text, and taking them out again."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.engine.records import PendingImport
from bot.engine.scene import AnyScene
from cogs.common import paths
from cogs.common.card import Box, Card, Reply, Style, Tone
from cogs.common.characters import sheet_page
from cogs.common.declare import LongText, Text, command
from cogs.common.downloads import attachment
from cogs.common.groups import CHAR, NPC
from cogs.common.npcs import cast_names, cast_of
from cogs.common.routes import route
from cogs.common.uploads import Upload
from rules.common import archive, ledger, packs, roster
from rules.common.archive import Archive, FiledPack
from rules.common.character import Character, Seat
from rules.common.choice import claim, revise
from rules.common.names import fold
from rules.common.system import Reading
from rules.common.text import counted
from rules.errors import RuleError
from rules.markup import bold, small

Readings = Sequence[Reading[Any]]

_FILE = "An export, a typed sheet, Markdown, CSV or a Foundry actor; leave it out to paste"
_NAME = "A name for it, in place of the file's"


def _may_import(scene: AnyScene, npc: bool) -> None:
    if npc:
        cast_of(scene)
    else:
        scene.require_editing()


async def _read(scene: AnyScene, job: PendingImport, card: Card) -> Readings:
    """Reading is done on another thread, so that a long file holds up no other table."""
    table = scene.table
    if file := await asyncio.to_thread(archive.parse, job.text):
        readings = await asyncio.to_thread(archive.readings, table, file)
        new = [pack for pack in file.packs if scene.is_gm and not packs.named(table, pack.name)]
        packs.install_all(table, [(pack.name, pack.text) for pack in new])
        card.lines += [f"Added the pack {pack.name}." for pack in new]
    else:
        readings = await asyncio.to_thread(table.system.read, table, job.text)
    if not readings:
        raise RuleError("There is no character in that.")
    if lacking := packs.missing(table, [reading.sheet for reading in readings]):
        raise RuleError(f"This game lacks a content pack: {lacking}. A GM adds it with /game pack.")
    if job.name:
        if len(readings) > 1:
            raise RuleError(f"That holds {len(readings)} characters, so one name will not do. Leave it out.")
        return [replace(readings[0], sheet=readings[0].sheet.checked(name=job.name))]
    if any("name" not in reading.sheet.model_fields_set for reading in readings):
        raise RuleError("A character there has no name. Put it on the first line, or give the name option.")
    return readings


async def _bring_in(scene: AnyScene, job: PendingImport, on_clash: str = "ask") -> Card:
    _may_import(scene, job.npc)
    table, card = scene.table, Card("", tone=Tone.GOOD, private=True)
    readings = await _read(scene, job, card)
    here = roster.by_name(c for c in table.characters if scene.is_gm or not c.hidden)
    clashes = [here[name] for name in dict.fromkeys(fold(r.sheet.name) for r in readings) if name in here]
    if clashes and on_clash == "ask":
        table.changes.clear()  # nothing comes in, not even packs, until the answer
        return _ask(scene, job, clashes)
    replaced = roster.by_name(clashes if on_clash == "replace" else ())
    for old in replaced.values():
        scene.require_control(old)
    arrivals = _enrol(scene, readings, replaced, set(here), job.npc)
    card.title = f"Imported {arrivals[0].name if len(arrivals) == 1 else counted(len(arrivals), 'character')}"
    for character, reading in zip(arrivals, readings, strict=True):
        scene.involve(character)
        card.lines.append(f"{bold(character.name)}: read {'; '.join(reading.read)}")
        card.lines += [small(f"Kept as a note: {note}") for note in reading.unread]
    if len(arrivals) == 1:
        card.controls.append(sheet_page.button("Sheet", arrivals[0].key, 0))
    return card


def _enrol(
    scene: AnyScene, readings: Readings, replaced: dict[str, Character], taken: set[str], npc: bool
) -> list[Character]:
    """In the order of `readings`. One that replaces another takes over its place; other twins get numbers."""
    table = scene.table
    placed: dict[int, Character] = {}
    newcomers: dict[int, Character] = {}
    for index, reading in enumerate(readings):
        sheet: Character = reading.sheet
        if old := replaced.pop(fold(sheet.name), None):
            placed[index] = table.put(sheet.but(**{field: getattr(old, field) for field in roster.STANDING}))
            continue
        name = roster.numbered(sheet.name, taken, 1, first=2)[0] if fold(sheet.name) in taken else sheet.name
        taken.add(fold(name))
        newcomers[index] = sheet.but(
            name=name, npc=npc, **({} if npc else {"hidden": False, "encounter": None})
        )
    enrolled = roster.enrol_all(table, list(newcomers.values()), None if npc else scene.user)
    if enrolled and not npc:
        table.put(Seat(key=str(scene.user), active=enrolled[0].key))
    placed.update(zip(newcomers, enrolled, strict=True))
    for index, character in placed.items():
        ledger.restore(table, character, readings[index].postings)
    return [placed[index] for index in range(len(readings))]


def _ask(scene: AnyScene, job: PendingImport, clashes: list[Character]) -> Card:
    held = revise(scene.table, job.but(key=str(scene.user)))
    listed = ", ".join(character.name for character in clashes[:20]) + ", …" * (len(clashes) > 20)
    card = Card(
        "Already in this game", [listed, "Nothing has been imported yet."], tone=Tone.WAITING, private=True
    )
    if all(scene.controls(character) for character in clashes):
        card.controls.append(settle.button("Replace", held.revision, "replace", style=Style.DANGER))
    card.controls += [
        settle.button("Keep both", held.revision, "both"),
        settle.button("Cancel", held.revision, "no"),
    ]
    return card


@route("import.settle")
async def settle(scene: AnyScene, revision: str, answer: str) -> Card:
    job = claim(scene.table, PendingImport, str(scene.user), revision)
    scene.table.delete(job)
    if answer == "no":
        return Card("Nothing was imported", private=True)
    return await _bring_in(scene, job, answer)


@route("import.paste")
async def pasted(scene: AnyScene, kind: str, text: str, name: str) -> Card:
    return await _bring_in(scene, PendingImport(text=text, name=name.strip() or None, npc=kind == "npc"))


async def _begin(scene: AnyScene, file: Upload | None, name: str | None, kind: str) -> Reply:
    if file:
        return await pasted(scene, kind, file.text, name or "")
    _may_import(scene, kind == "npc")
    boxes = [
        Box("Sheet or stat blocks", help="As you have them written down", required=True, long=True),
        Box("Name", name or "", help=_NAME),
    ]
    return pasted.form("Import", boxes, kind)


@command(CHAR, "Bring in a character from a file or pasted text.", called="import", file=_FILE, name=_NAME)
async def import_character(scene: AnyScene, file: Upload | None = None, name: Text | None = None) -> Reply:
    return await _begin(scene, file, name, "pc")


@command(
    NPC, "Bring in NPCs, many at once, from a file or pasted text.", called="import", file=_FILE, name=_NAME
)
async def import_npcs(scene: AnyScene, file: Upload | None = None, name: Text | None = None) -> Reply:
    return await _begin(scene, file, name, "npc")


async def _export(scene: AnyScene, title: str, characters: Sequence[Character], back: str) -> Card:
    table = scene.table
    needed = packs.needed_by(table, characters) if scene.is_gm else []
    file = Archive(
        system=table.system.name,
        characters=archive.file_characters(table, characters),
        packs=tuple(FiledPack(name=pack.name, text=pack.text) for pack in needed),
    )
    saved = await attachment(title, "json", file.to_bytes())
    return Card(title, [f"{back} reads this file, on any server."], private=True, file=saved)


@command(CHAR, "Save a character as a file.", called="export", path=paths.view)
async def export_character(scene: AnyScene, who: Text | None = None) -> Card:
    character = scene.who(who)
    return await _export(scene, character.name, [character], "/char import")


@command(
    NPC,
    "Save the cast as one file.",
    called="export",
    path=paths.view,
    slow=True,
    complete={"who": cast_names},
    who="Only these: a group, or names with commas",
)
async def export_cast(scene: AnyScene, who: LongText | None = None) -> Card:
    cast = cast_of(scene)
    chosen = scene.targets(who) if who else cast
    if not chosen:
        raise RuleError("There are no NPCs to save. Use /npc add first.")
    return await _export(scene, f"{scene.table.game.name} cast", chosen, "/npc import")
