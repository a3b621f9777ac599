"""/game export and /game import."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial

import discord

from bot.engine import AnyScene, ServerScene, directory, pace, transfer
from bot.store import retention
from cogs.common.cards import Card, Line, Notice, Shown, Tone, downloads, show
from cogs.common.commands.game import import_check
from cogs.common.commands.groups import GAME
from cogs.common.framework import Upload, access, command, route
from cogs.common.framework.interactions import uploads
from rules import RuleError, counted, user
from rules.common import limits
from rules.common.files import export_format, export_reader
from rules.common.files.export_format import Archive
from rules.common.state import Audience, Fight

_NOT_A_GAME = "That is not a file from /game export. For characters, use /char import or /npc import."
_RESUME = "/init resume moves one to where you type it."
_PART = "The next part, if the export came in parts"
_EXPORTING = uploads.OneAtATime("Your last export is still under way. Try again when it has answered.")


def told(server_scene: ServerScene, card: Card) -> list[Notice]:
    """For the game's first channel, and for the caller's if the game is played there too."""
    server, id, places = server_scene.server, server_scene.scope, server_scene.call.places
    bound = [*server.channels_of(id), *server.every_game[id].channels]
    here = places[:1] if set(bound) & set(places) else ()
    return [Notice(card, place) for place in dict.fromkeys([*bound[:1], *here])]


async def _chunks(scene: AnyScene, file: Archive, left_out: int, entries: int) -> AsyncIterator[bytes]:
    """The file, with its first `entries` log entries but for the oldest `left_out`."""
    size = number = 0
    for chunk in file.opening():
        size += len(chunk)
        yield chunk
    async for entry in transfer.log(scene):
        number += 1
        if left_out < number <= entries:
            size += len(entry) + 2
            if size + len(file.closing()) > export_format.UNPACKED_BYTES:
                raise downloads.TooLargeError
            yield (b"\n" if number == left_out + 1 else b",\n") + entry
    yield file.closing()


async def _export(scene: AnyScene) -> Card:
    entries = await retention.count_entries(scene.engine.db, scene.scope)
    kept, file = min(entries, export_format.LOG_ENTRIES), await transfer.snapshot(scene)
    name, fights = scene.table.game.name, len(scene.table.all(Fight))
    while True:
        try:
            parts = await downloads.in_parts(name, "json", _chunks(scene, file, entries - kept, entries))
            break
        except downloads.TooLargeError:
            if not kept:
                raise
            kept = kept * 3 // 4
    size = await asyncio.to_thread(sum, map(len, file.opening()))
    lines: list[Line] = [
        f"{counted(len(file.characters), 'character')}, {counted(len(file.packs), 'pack')}, the house rules, "
        f"{counted(fights, 'fight')} and {counted(kept, 'log entry', 'log entries')}.",
        f"The oldest {entries - kept:,} entries are more than a file can hold." if kept < entries else "",
        "This game is larger than /game import takes. To move it, save and remove some NPCs first."
        if size > limits.STORED_CEILING
        else "/game import brings it back, on any server. It holds the game's secrets.",
    ]
    return downloads.attach(Card(name, lines, private=True, fresh=True), parts)


@route("game.export", access.view, slow=True)
async def export_game(scene: AnyScene, game: str) -> Shown:
    notices: list[Notice] = []

    def on_record(server_scene: ServerScene) -> Shown:
        """An admin who is no GM gets the secrets too, so the table hears of it."""
        nonlocal scene
        scene = server_scene
        scene.require_gm_or_admin("export it")
        line = f"{user(scene.user)}, an admin, took a copy with all its secrets."
        card = Card(f"{scene.table.game.name} was exported", [line])
        if not scene.is_gm:
            server_scene.on_record = True
            notices.extend(told(server_scene, card))
        return show(scene, card)

    with _EXPORTING.turn(scene.user):
        # Every player may read the entry, whichever channel it comes from.
        await directory.manage(scene.engine, replace(scene.call, access_channel=0), on_record, int(game))
        card = await _export(scene)
    card.notices[:0] = notices
    return show(scene, card)


@command(GAME, "Save the whole game as a file.", path=access.view, slow=True)
async def export(scene: AnyScene) -> Shown:
    scene.require_gm_or_admin("export it")
    return await export_game(scene, str(scene.scope))


@command(
    GAME,
    "Start a game in this channel from an exported file.",
    called="import",
    path=access.view,
    max_bytes=limits.GAME_BYTES,
    file="A file from /game export",
    name="A name for it, in place of the file's",
    part2=_PART,
    part3=_PART,
)
async def import_game(
    scene: AnyScene,
    file: Upload,
    name: str | None = None,
    part2: discord.Attachment | None = None,
    part3: discord.Attachment | None = None,
) -> Shown:
    """The game is built and stored out of sight, and one last commit lists it."""
    for part in filter(None, (part2, part3)):
        file = replace(file, data=file.data + await uploads.read(part, limits.GAME_BYTES))
    text = partial(file.chunks, export_format.UNPACKED_BYTES)
    if not export_reader.is_json(await asyncio.to_thread(next, text(), "")):
        raise RuleError(_NOT_A_GAME)
    saved = await asyncio.to_thread(export_reader.read, text())
    if (game := saved.game) is None:
        raise RuleError(_NOT_A_GAME)
    engine, call, system = scene.engine, scene.call, scene.engine.systems.get(saved.system)
    if system is None:
        raise RuleError(f"That game plays {saved.system[:40]}, which this bot does not.")
    draft = await directory.draft(engine, call, name or game.name, system)
    await asyncio.to_thread(transfer.restore_rows, draft, saved, game)
    broken = await asyncio.to_thread(import_check.close_unplayable, draft, game)
    await asyncio.to_thread(pace.track, draft)
    elsewhere = sum(fight is not draft.table.fight for fight in draft.table.all(Fight))
    lines: list[Line] = [
        f"{counted(len(saved.characters), 'character')}, each with the player it had.",
        f"{user(scene.user)} is its only GM; /game gm names others.",
    ]
    if elsewhere:
        lines.append(f"{counted(elsewhere, 'fight')} in other channels. {_RESUME}")
    if broken:
        lines.append(f"Closed as damaged: {counted(broken, 'fight or open choice', 'fights or choices')}.")
    card = Card(f"Imported {draft.table.game.name}", lines, system.name, Tone.GOOD, private=True)
    async with transfer.staged(draft, export_reader.log_of(game, text())) as keep:

        def finish(server_scene: ServerScene) -> Shown:
            server_scene.table.put(draft.table.game)
            server_scene.writes.append(keep)
            server_scene.restrict(Audience.GM)
            return show(server_scene, card)

        return await directory.create(engine, call, name or game.name, system, finish)
