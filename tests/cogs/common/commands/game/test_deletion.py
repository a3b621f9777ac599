"""Deleting and restoring a game, and deleting the channel of a fight."""

import pytest

from tests.cogs.common.commands.game.test_campaign import BOTH, export, mid_fight

DAY = 24 * 60 * 60


async def delete(member, button="Delete, and keep", **options):
    return await member.click(await member("game delete", **options), button)


async def stored(club):
    tables = ("rows", "journal", "priors", "loose_scopes")
    return str([await club.db.fetch(f"SELECT * FROM {table}") for table in tables])


@pytest.fixture
async def game(club):
    await club.play("Warhammer")
    await club.ann("char new", name="Gerta", template="Soldier")


@BOTH
async def test_a_deleted_game_comes_back_whole(club, system):
    before = await mid_fight(club, system)
    await delete(club.gm)
    await club.ann("char list", refused="no game")
    await club.restart()
    await club.env.advance_time(29 * DAY)
    assert await club.ann.suggestions("game restore", "game") == []
    await club.ann("game restore", game=f"{system} night", refused="Only a GM")
    assert await club.gm.suggestions("game restore", "game") == [f"{system} night"]
    await club.gm("game restore")
    after = await export(club.gm)
    assert "is back" in after["game"]["log"].pop()["summary"]
    assert "is deleted" in after["game"]["log"].pop()["summary"]
    assert after == before


async def test_a_deleted_game_is_erased_after_thirty_days(club, game):
    await delete(club.gm)
    await club.env.advance_time(30.1 * DAY)
    assert "Gerta" not in await stored(club)
    await club.gm("game restore", refused="You have none")


@pytest.mark.parametrize("deleted_first", [False, True])
async def test_deleting_for_good_offers_an_export_and_leaves_nothing(club, game, deleted_first):
    if deleted_first:
        await delete(club.gm)
    question = await club.gm("game delete", game="Warhammer night")
    assert b"Gerta" in await (await club.gm.click(question, "Export")).file()
    await club.gm.click(question, "Delete for good")
    await club.ann("char list", refused="no game")
    assert "Gerta" not in await stored(club)
    await club.play("Warhammer")
    await club.gm.click(question, "Delete for good", refused="no longer on this server")


async def test_restoring_takes_no_channel_or_name_from_another_game(club, game):
    annex, hall = map(club.guild.create_text_channel, ("annex", "hall"))
    await club.gm.at(annex)("game bind")
    await delete(club.gm)
    await club.bob("game create", name="Warhammer night", system="Shadowrun")
    await club.admin("game restore", refused="already has a game")
    assert (await club.admin.at(hall)("game restore")).title == "Warhammer night 2 is back"
    for place in (annex, hall):
        assert "Gerta" in await club.ann.at(place)("char list")
    assert "Gerta" not in await club.ann("char list")


async def test_deleted_games_count_towards_a_members_limit_until_erased(club):
    for _ in range(10):
        await club.play("Warhammer")
        await delete(club.gm)
    await club.gm("game create", name="More", system="Warhammer", refused="10 games at most")
    assert len(set(await club.gm.suggestions("game restore", "game"))) == 10
    await delete(club.gm, "Delete for good", game="Warhammer night (deleted) 4")
    await club.play("Warhammer")


async def test_a_game_deleted_from_elsewhere_tells_its_table(club, game):
    await delete(club.admin.at(club.guild.create_text_channel("office")), game="Warhammer night")
    assert "Warhammer night is deleted" in str(club.channel.last_message.components)


@pytest.mark.parametrize("kind", ["thread", "channel"])
async def test_a_deleted_channels_fight_is_closed(club, game, kind):
    place = await club.thread() if kind == "thread" else club.guild.create_text_channel("annex")
    if kind == "channel":
        await club.gm.at(place)("game bind")
    await club.gm.at(place)("init start", party=True)
    await club.gm("init start")
    club.env.backend.delete_channel(place.id)
    await club.env.settle()
    await club.ann("init join")
    assert [key for _, kind, key, _ in await club.rows() if kind == "fight"] == [str(club.channel.id)]
