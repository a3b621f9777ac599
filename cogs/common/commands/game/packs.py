"""/game pack: a game's content packs."""

import asyncio
from pathlib import PurePosixPath

from bot.engine import AnyScene
from cogs.common.cards import Card, Tone, first_few
from cogs.common.commands.groups import GAME
from cogs.common.framework import Upload, command
from rules import RuleError, bold, small
from rules.common import limits, names
from rules.common.files import packs
from rules.common.state import Audience, Pack

_NAMES_SHOWN = 30


def _packs(scene: AnyScene) -> dict[str, Pack]:
    scene.require_gm("manage its content packs")
    return {pack.name: pack for pack in scene.table.all(Pack)}


@command(
    GAME,
    "Add, replace, list or remove homebrew content packs.",
    complete={"remove": _packs},
    max_bytes=limits.PACK_BYTES,
    file="A TOML pack; one with the same file name is replaced",
    remove="A pack to take out",
)
async def pack(scene: AnyScene, file: Upload | None = None, remove: str | None = None) -> Card:
    installed, table = _packs(scene), scene.table
    scene.restrict(Audience.GM)
    if file and remove:
        raise RuleError("Give either a file or a pack to remove.")
    if remove:
        gone = installed[names.find(remove, installed, "pack")]
        await asyncio.to_thread(packs.remove, table, gone)
        return Card(f"Removed the pack {gone.name}", private=True)
    if file:
        name = PurePosixPath(file.name).stem[: limits.ENTRY_NAME]
        verb = "Replaced" if packs.named(table, name) else "Added"
        (content,) = await asyncio.to_thread(packs.install_all, table, [(name, file.text)])
        lines = [f"{bold(section)} {first_few(list(new), _NAMES_SHOWN)}" for section, new in content if new]
        hint = small("/undo takes it back.")
        return Card(f"{verb} the pack {name}", [*lines, hint], tone=Tone.GOOD, private=True)
    return Card("Content packs", list(installed) or ["None. Attach a TOML file to add one."], private=True)
