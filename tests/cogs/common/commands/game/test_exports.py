"""Large exports, and files made to be costly."""

import io
import json
import random
import tracemalloc
import zipfile
from contextlib import suppress
from pathlib import Path

import discord
import pytest
from pydantic import ValidationError

from bot.client import now
from bot.engine import departures, directory
from bot.store import writes
from cogs.common.cards import downloads
from cogs.common.commands.game import import_check
from cogs.common.framework.interactions import uploads
from rules.common import limits
from rules.common.files import export_format
from rules.common.play import turns
from rules.common.play.choice import Choice
from rules.common.state.fight import Fight
from rules.errors import RuleError
from tests.benchmarks import hostile
from tests.cogs.common.commands.game.test_campaign import BOTH, HERO, as_file, export, mid_fight
from tests.cogs.common.commands.game.test_deletion import delete, stored
from tests.samples import edited, places, sample


def zipped(data, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as file:
        file.writestr("game.json", data)
    return "game.zip", buffer.getvalue()


async def game_id(club):
    return (await club.db.fetch("SELECT scope FROM rows WHERE kind = 'game'"))[0][0]


async def lengthen_log(club, count):
    scope, chance = await game_id(club), random.Random(1)
    ((last,),) = await club.db.fetch("SELECT max(step) FROM journal")
    entries = (
        writes.Entry(
            *(-n, scope, last + n, 1, club.ann.id, "everyone", "", b'{"6":[4]}'),
            *(f"Roll {n}", f"{chance.random()}", ""),
            channel=7,
            access_channel=8,
        )
        for n in range(1, count + 1)
    )
    await club.db.commit([(writes.ADD_ENTRY, entry) for entry in entries])
    await club.restart()


async def log(club):
    columns = "at, actor, channel, access_channel, audience, faces, summary, text, gm_text"
    return await club.db.fetch(
        f"SELECT {columns} FROM journal WHERE scope = ? ORDER BY step", await game_id(club)
    )


async def test_a_long_log_and_fights_in_six_threads_all_come_back(club, monkeypatch):
    monkeypatch.setattr(club.env, "settle_timeout", 60)
    await club.play("Warhammer")
    threads = [await club.thread() for _ in range(6)]
    for thread, name in zip(threads, ("Ana", "Ben", "Cal", "Dee", "Eve", "Fay"), strict=True):
        await club.gm.at(thread)("init start")
        await club.gm.at(thread)("init add", name=name, initiative="30")
        await club.gm.at(thread)("init next")
    await lengthen_log(club, 50_000)
    before, question = await log(club), await club.gm("game delete")
    saved = await (await club.gm.click(question, "Export it first")).file()
    await club.gm.click(question, "Delete for good")
    assert "6 fights in other channels" in await club.gm("game import", file=("game.zip", saved))
    assert (await log(club))[:-1] == before
    assert (await club.ann.at(threads[2])("init show")).title == "Cal's turn"
    await club.ann("init resume", fight="Eve", refused="Only a GM")
    assert len(await club.gm.suggestions("init resume", "fight")) == 6
    assert (await club.gm("init resume", fight="Eve")).title == "Eve's turn"
    await club.gm("init resume", fight="Fay", refused="already on")
    assert "Round 2" in await club.gm("init next")


async def test_an_export_too_large_for_one_file_comes_and_goes_in_parts(club, monkeypatch):
    await club.play("Warhammer")
    await lengthen_log(club, 1000)
    before = await log(club)
    monkeypatch.setattr(downloads, "PLAIN", 0)
    monkeypatch.setattr(downloads, "LARGEST", len(await (await club.gm("game export")).file()) * 2 // 5)
    card = await club.gm("game export")
    assert "3 parts" in card and all(message.ephemeral for message in card.result.followups)
    files = [message.attachments[0] for message in (card.message, *card.result.followups)]
    one, two, three = [(file.filename, await file.read()) for file in files]
    await delete(club.gm, "Delete for good")
    await club.gm("game import", file=one, refused="all its parts")
    await club.gm("game import", file=one, part2=three, part3=two, refused="in order")
    await club.gm("game import", file=one, part2=two, part3=three)
    assert (await log(club))[:-1] == before


@pytest.mark.parametrize(("limit", "most"), [("LOG_ENTRIES", 90), ("UNPACKED_BYTES", 10_000)])
async def test_a_log_longer_than_a_file_may_hold_loses_its_oldest_and_says_so(club, monkeypatch, limit, most):
    await club.play("Warhammer")
    await lengthen_log(club, 99)
    monkeypatch.setattr(export_format, limit, most)
    card = await club.gm("game export")
    saved = json.loads(await card.file())
    assert saved["version"] == 2 and saved["game"]["log"][-1]["summary"] == "Roll 99"
    assert f"The oldest {100 - len(saved['game']['log'])} entries" in card
    await club.stranger()("game import", file=as_file(saved))


@pytest.mark.parametrize("what", ["game", "npc"])
async def test_a_large_cast_comes_back(club, what):
    await club.play("Warhammer")
    chance = random.Random(1)
    for batch in (range(150), range(150, 300)):
        sheets = [
            {"name": f"Extra {n}", "notes": [chance.randbytes(500).hex() for _ in range(14)]} for n in batch
        ]
        cast = {"format": "closecall", "system": "Warhammer", "characters": [{"sheet": s} for s in sheets]}
        await club.gm("npc import", file=as_file(cast))
    saved = await (await club.gm(f"{what} export")).file()
    other = club.stranger()
    if what == "npc":
        await other("game create", name="Abroad", system="Warhammer")
    await other(f"{what} import", file=("saved.zip", saved))
    again = zipfile.ZipFile(io.BytesIO(await (await other("npc export")).file()))
    notes = [filed["sheet"]["notes"] for filed in json.loads(again.read(again.namelist()[0]))["characters"]]
    assert len(notes) == 300 and notes[150:] == [sheet["notes"] for sheet in sheets]


async def test_a_fault_late_in_the_log_leaves_no_half_game(club):
    file = await mid_fight(club, "Warhammer")
    file["game"]["log"] = file["game"]["log"] * 100 + [{}]
    before = await stored(club)
    await club.stranger()("game import", file=as_file(file), refused="has faults")
    assert await stored(club) == before


async def test_an_import_that_was_cut_off_is_swept_up(club, monkeypatch):
    file = await mid_fight(club, "Warhammer")
    other = club.stranger()
    await other("game import", file=as_file(file))
    before = await stored(club)

    async def nothing(*_):
        pass

    async def cut_off(*_):
        raise RuleError("Cut off")

    with monkeypatch.context() as patch:
        patch.setattr(directory, "create", cut_off)
        patch.setattr(departures, "sweep", nothing)
        await club.gm.at(club.guild.create_text_channel("annex"))(
            "game import", file=as_file(file), name="Copy", refused="Cut off"
        )
    assert await stored(club) != before
    await departures.review(club.bot.engine, {guild.id for guild in club.bot.guilds}, int(now()) + 7200)
    assert await stored(club) == before


@pytest.mark.parametrize("place", ["table", "thread", "office"])
async def test_the_table_hears_of_an_export_by_an_admin_who_is_no_gm(club, place):
    await club.play("Warhammer")
    await export(club.gm)
    assert "exported" not in await club.ann("log show")
    if place == "office":
        shut = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        shut[club.admin.actor] = discord.PermissionOverwrite(view_channel=True)
        admin = club.admin.at(club.guild.create_text_channel("office", overwrites=shut))
        await admin.click(await admin("game delete", game="Warhammer night"), "Export")
    else:
        await export(club.admin.at(await club.thread()) if place == "thread" else club.admin)
    assert "was exported" in str(club.channel.last_message.components)
    assert "was exported" in await club.ann("log show")


async def test_any_list_or_table_made_huge_is_refused_in_little_memory(club):
    file, other = await mid_fight(club, "Warhammer"), club.stranger()
    many, keyed = [{}] * 990_000, {str(n): {} for n in range(200_000)}
    sheet, fight, entry = ("characters", 0, "sheet"), ("game", "rows", "fight", 0), ("game", "log", 0)
    lists = [("characters",), ("characters", 0, "ledger"), (*sheet, "notes"), ("packs",), fight[:-1]]
    lists += [(*fight, "owed"), entry[:-1], (*entry, "characters")]
    tables = [("characters", 0), sheet, ("game",), ("game", "rules"), fight[:-2], (*entry, "faces")]
    for path, value in [(path, many) for path in lists] + [(path, keyed) for path in tables]:
        huge = json.dumps(edited(file, path, "@@")).replace('"@@"', json.dumps(value, separators=",:"))
        if path == entry[:-1]:
            await other("game import", file=zipped(huge), refused="log entries")
            continue
        tracemalloc.start()
        await other("game import", file=zipped(huge), refused="")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 40_000_000, path


async def test_a_member_sends_one_file_at_a_time(club, monkeypatch):
    await club.play("Warhammer")
    await club.gm("npc import", file=("cast.txt", b""), refused="no character")
    monkeypatch.setattr(uploads.READING, "members", {club.gm.id})
    await club.gm("npc import", file=("cast.txt", b""), refused="still being read")
    await club.ann("char import", file=("hero.txt", b""), refused="no character")


async def test_what_a_zip_unpacks_is_bounded(club):
    await club.play("Warhammer")
    spaces = b" " * 13_000_000
    await club.gm("npc import", file=zipped(spaces), refused="unpacks to 13,000,000")
    await club.gm("npc import", file=zipped(spaces[:100], zipfile.ZIP_BZIP2), refused="not a whole zip")
    name, data = zipped(spaces)
    understated = data.replace(len(spaces).to_bytes(4, "little"), (100).to_bytes(4, "little"))
    await club.gm("npc import", file=(name, understated), refused="not a whole zip")


def with_household(file, system):
    """The first character has money, an effect and a servant."""
    filed = file["characters"][0]
    filed["ledger"].append({"amount": 240, "reason": "Wages", "currency": "money"})
    filed["effects"] = [{"name": "Marked", "lasts": "time", "left": 90}]
    filed["servants"] = [{"name": "Shadow"}]
    return {"format": "closecall", "version": 2, "system": system, "characters": [filed]}


async def household(club, system):
    await club.play(system)
    await club.ann("char import", file=("hero.txt", sample(system, "block.txt").encode()))
    return with_household(json.loads(await (await club.ann("char export")).file()), system)


@BOTH
async def test_money_effects_and_servants_travel_with_a_character_and_with_a_game(club, system):
    file, other = await household(club, system), club.stranger()
    await other("game create", name="Next", system=system)
    await other("char import", file=as_file(file))
    game, third = await export(other), club.stranger()
    game["game"]["rows"]["clock"] = [{"key": "", "minutes": 75}]
    await third("game import", file=as_file(game))
    assert (await export(third))["game"]["rows"] == game["game"]["rows"]
    (filed,) = json.loads(await (await third("char export", who=HERO[system])).file())["characters"]
    assert filed["ledger"] == file["characters"][0]["ledger"]
    assert [(effect["name"], effect["left"]) for effect in filed["effects"]] == [("Marked", 90)]
    assert [servant["name"] for servant in filed["servants"]] == ["Shadow"]


async def test_money_effects_and_servants_are_checked(club):
    file, other, hero = await household(club, "Warhammer"), club.stranger(), ("characters", 0)
    await other("game create", name="Next", system="Warhammer")
    rich = {"amount": 10**9, "reason": "Hoard", "currency": "money"}
    for path, value, cause in [
        ((*hero, "ledger", -1, "amount"), -(10**6), "spends more than it earns"),
        ((*hero, "ledger"), [rich, rich], "holds too much"),
        ((*hero, "effects", 0, "left"), -1, "its effect has faults. left"),
        ((*hero, "effects"), [{"name": "Marked"}] * 301, "room for 300"),
        ((*hero, "servants", 0, "name"), "", "sheet has faults. name"),
        ((*hero, "servants"), [{}] * 1000, "more than 1,000 characters"),
    ]:
        await other("char import", file=as_file(edited(file, path, value)), refused=cause)
    await other("char import", file=as_file(file))
    game, effects = await export(other), ("game", "rows", "effect")
    master, servant = (filed["sheet"]["key"] for filed in game["characters"])
    game["characters"][0]["sheet"]["owner"] = None
    many = [{"key": str(n), "name": "Marked", "on": master} for n in range(301)]
    for path, value, cause in [
        ((*hero, "sheet", "master"), servant, "serves a servant"),
        ((*hero, "sheet", "master"), master, "serves a servant"),
        ((*hero, "sheet", "master"), "nobody", "a character that it does not hold"),
        (("characters", 1, "sheet", "owner"), 5, "both a master and a player"),
        ((*hero, "servants"), [{}], "apart from its sheets"),
        ((*effects, 0, "on"), "nobody", "a character that it does not hold"),
        ((*effects, 0, "on"), "", "is on nobody"),
        ((*effects, 0, "fight"), "5", "a fight that it does not hold"),
        (effects, many, "too many effects"),
        (effects, many[:1] * 2, "share a name or a key"),
    ]:
        await club.stranger()("game import", file=as_file(edited(game, path, value)), refused=cause)


async def test_a_fault_of_the_bots_own_is_logged_and_not_taken_for_a_damaged_file(club, monkeypatch, caplog):
    def faulty(*_, **__):
        raise TypeError

    file = await mid_fight(club, "Warhammer")
    monkeypatch.setattr(turns, "advance", faulty)
    await club.stranger()("game import", file=as_file(file), refused="The bot went wrong")
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [TypeError]
    caplog.clear()


def valid_edits(row):
    """Each edit of one value that its model accepts."""
    data, found = row.model_dump(mode="json"), {}
    for path in places(data):
        if path[0] not in ("key", "revision") and all(step < 2 for step in path if isinstance(step, int)):
            for value in [..., None, [], {}, 0, 1, -1, 99, "", "zz"]:
                with suppress(ValidationError):
                    edit = row.model_validate(edited(data, path, value))
                    found.setdefault(edit.model_dump_json(), (f"{row.kind} {path} = {value!r}", edit))
    return found.values()


@BOTH
async def test_an_edited_choice_or_fight_is_invalid_or_raises_only_refusals(club, system, monkeypatch):
    scenes, errors = [], {}
    monkeypatch.setattr(import_check, "close_unplayable", lambda scene, _: scenes.append(scene))
    every_kind = Path(__file__).parents[4] / f"fixtures/v1/{system.lower()}-evening-game.json"
    await club.gm("game import", file=("game.json", every_kind.read_bytes()))
    (scene,) = scenes
    rows, state = scene.table.every(), {}
    for row in rows:
        state.setdefault(row.kind, {})[row.key] = row
    edits = [edit for row in rows if isinstance(row, Choice | Fight) for edit in valid_edits(row)]
    for what, row in edits:
        try:
            if state["character"].keys() >= set(row.characters()):
                import_check.plays(scene, state | {row.kind: state[row.kind] | {row.key: row}}, row)
        except Exception as error:
            errors[what] = repr(error)
    assert len(edits) > 100
    assert not errors, "\n".join(map(str, errors.items()))


async def test_a_version_1_game_that_grows_past_the_ceiling_comes_in_whole(club, monkeypatch):
    monkeypatch.setattr(club.env, "settle_timeout", 60)
    cast = hostile.npcs(1000, [{"amount": 1, "reason": "a"}] * 20, trappings=hostile.words(200))
    await club.gm("game import", file=("night.json", hostile.export(cast).encode()))
    ((size,),) = await club.db.fetch("SELECT sum(length(data)) FROM rows")
    assert size > limits.STORED_CEILING
    (filed,) = json.loads(await (await club.gm("npc export", who=cast[-1]["sheet"]["name"])).file())[
        "characters"
    ]
    assert list(filed["sheet"]["trappings"]) == hostile.words(200) and len(filed["ledger"]) == 20


async def test_packs_past_the_limits_come_in_only_from_version_1(club, monkeypatch):
    monkeypatch.setattr(club.env, "settle_timeout", 60)
    texts = ["[skills]\n" + "".join(f"{word}={{}}\n" for word in hostile.words(7000))]
    knacks = "".join(f"[skills.Knack{n}]\naliases={hostile.words(200, 7000 + 200 * n)}\n" for n in range(31))
    texts += [knacks.ljust(190_000, "#")] * 6
    file = json.loads(hostile.export(packs=[{"name": f"Part {n}", "text": t} for n, t in enumerate(texts)]))
    await club.gm("game import", file=as_file(file | {"version": 2}), refused="3,000 entries")
    await club.gm("game import", file=as_file(file))
    assert (await export(club.gm))["packs"] == file["packs"]
