import pytest
from pydantic_core import PydanticSerializationError

from bot.engine.cache import Cache
from rules.common.state.character import Seat
from rules.common.state.rows import Rows


async def test_the_cache_stays_within_its_bound_and_reloads_what_it_dropped(club):
    engine = club.bot.engine
    engine.cache = cache = Cache(club.db, engine.systems, engine.models, capacity=9000)
    channels = [club.guild.create_text_channel(f"table-{n}") for n in range(8)]
    for number, channel in enumerate(channels):
        await club.gm.at(channel)("game create", name=f"Game {number}", system="Warhammer")
        await club.ann.at(channel)("char new", name=f"Hero {number}", template="Soldier")
    assert sum(len(row[3]) for row in await club.rows()) > 9000 >= cache.weight
    for number, channel in enumerate(channels):
        assert (await club.ann.at(channel)("char sheet")).title == f"Hero {number}"
    assert cache.weight <= 9000


async def test_a_game_larger_than_the_cache_is_loaded_once(club, monkeypatch):
    await club.play("Warhammer")
    await club.ann("char new", name="Hero", template="Soldier")
    engine, loaded, load = club.bot.engine, [], club.db.load
    engine.cache = Cache(club.db, engine.systems, engine.models, capacity=1)
    monkeypatch.setattr(club.db, "load", lambda scope: loaded.append(scope) or load(scope))
    for _ in range(3):
        await club.ann("char sheet")
        await club.ann("wh test", stat="WS")
    assert len(loaded) == 2  # the server and the game


async def test_a_member_whose_first_action_cannot_be_stored_is_still_found_later(club):
    await club.play("Warhammer")
    engine = club.bot.engine
    game = (await engine.server(club.guild.id)).channels[club.channel.id]
    async with engine.cache.held(game) as scope:
        rows, batch = Rows(scope.state, 1), []
        rows.put(Seat(key="1", active="").but(active="\ud800"))  # half a letter, which JSON cannot hold
        batch += scope.list_members([club.ann.id])
        with pytest.raises(PydanticSerializationError):
            await engine.commit([(scope, rows)], batch)
    await club.ann("roll", dice="d6")
    assert "Warhammer night" in await club.ann("privacy show")
