"""Whose the log is to read, and what reading a long one costs."""

import time
from io import BytesIO
from zipfile import ZipFile

import discord
import pytest

from bot.store import writes
from cogs.common.cards import downloads
from rules import markup


@pytest.fixture
async def backroom(club):
    """A second channel of the game, which Bob can read and Ann cannot."""
    await club.play("Warhammer")
    overwrites = {club.ann.actor: discord.PermissionOverwrite(view_channel=False)}
    channel = club.guild.create_text_channel("backroom", overwrites=overwrites)
    await club.gm.at(channel)("game bind", game="Warhammer night")
    return channel


async def thread_of(club, channel, **options):
    club.env.backend.create_thread(channel.id, "aside", club.gm.id, **options)
    await club.env.settle()
    return channel.threads[-1]


async def whole_log(member):
    return (await (await member("log export")).file()).decode()


@pytest.mark.parametrize("in_thread", [False, True])
async def test_an_entry_is_only_for_those_who_can_read_its_channel(club, backroom, in_thread):
    place = await thread_of(club, backroom) if in_thread else backroom
    await club.gm("roll", dice="2d20", label="weather")
    await club.gm.at(place)("roll", dice="3d20", label="poison")
    for member, reads in ((club.ann, False), (club.bob, True), (club.gm, True)):
        page = await member("log show")
        assert "weather" in page and ("poison" in page) == reads
        assert ("poison" in await whole_log(member)) == reads
        assert f"d20 · {5 if reads else 2} rolled" in await member("luck", everyone=True)


async def test_buttons_do_not_open_an_entry_from_a_channel_since_closed(club, backroom):
    await club.gm.at(backroom)("roll", dice="d20", label="poison")
    page = await club.bob("log show")
    opened = await club.bob.pick(page, page.picks[0])
    room = club.bot.get_channel(backroom.id)
    await room.set_permissions(room.guild.default_role, view_channel=False)
    await club.env.settle()
    await club.bob.pick(page, page.picks[0], refused="no longer in the log")
    await club.bob.click(opened, "Show again", refused="no longer in the log")


async def test_a_private_thread_is_not_read_through_its_parent(club):
    await club.play("Warhammer")
    thread = await thread_of(club, club.channel, type=discord.ChannelType.private_thread.value)
    await club.gm.at(thread)("roll", dice="d20", label="poison")
    assert "poison" not in await club.ann("log show")
    assert "poison" in await club.gm("log show")


async def test_a_deleted_channel_stays_in_the_log_of_those_who_played_there(club, backroom):
    await club.gm.at(backroom)("roll", dice="d20", label="poison")
    await club.bob.at(backroom)("roll", dice="d20", label="resist")
    await club.gm.at(backroom)("roll", dice="d20", label="afterwards")
    await club.bot.get_channel(backroom.id).delete()
    await club.env.settle()
    log = await whole_log(club.bob)
    assert "poison" in log and "resist" in log and "afterwards" not in log
    assert "d20" not in await whole_log(club.ann)


async def test_revealing_in_a_closed_channel_does_not_tell_the_table(club, backroom):
    await club.gm("roll", dice="d20", label="poison", secret="the GM alone")
    gm = club.gm.at(backroom)
    page = await gm("log show")
    assert "poison" in await gm.click(await gm.pick(page, page.picks[0]), "Reveal")
    assert "poison" not in await whole_log(club.ann)


async def test_luck_counts_a_large_roll(club):
    await club.ann("roll", dice="600d6")
    assert "d6 · 600 rolled" in await club.ann("luck")


async def test_luck_counts_the_latest_of_many_huge_rolls_and_says_how_many(club):
    for _ in range(12):
        await club.ann("roll", dice="10000d6")
    card = await club.ann("luck")
    assert "d6 · 90000 rolled" in card and "last 9 rolls" in card


async def test_exporting_a_log_full_of_marks_does_not_stall_the_bot(club):
    await club.play("Warhammer")
    scope = (await club.bot.engine.server(club.guild.id)).channels[club.channel.id]
    text = markup.MENTION * 30_000
    entries = [
        writes.Entry(-n, scope, 9 + n, 0, 0, "everyone", "", b"{}", "x", text, "") for n in range(1, 4)
    ]
    await club.db.commit([(writes.ADD_ENTRY, entry) for entry in entries])
    started = time.process_time()
    log = await whole_log(club.ann)
    assert time.process_time() - started < 1
    assert log.count("### x\n") == 3 and "someone" in log


async def test_a_log_too_large_for_one_upload_comes_in_parts(club, monkeypatch):
    monkeypatch.setattr(downloads, "PLAIN", 0)
    monkeypatch.setattr(downloads, "LARGEST", 150)
    await club.ann("roll", dice="20d20", label="poison")
    card = await club.ann("log export")
    parts = [await part.file() for part in (card, *card.notices)]
    assert len(parts) > 1 and all(part.private for part in card.notices)
    assert b"poison" in ZipFile(BytesIO(b"".join(parts))).read("your-rolls-log.md")
