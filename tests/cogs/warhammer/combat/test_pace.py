import discord
import pytest

HOUR = 3600


@pytest.fixture
async def post(club, hero):
    """Gerta's turn, with reminders after 2 hours and defences after 5. Gives what the next hours bring."""
    await hero(club.ann, "Gerta", "Dodge Blow")
    await hero(club.bob, "Brokk", I=30)
    await club.gm("init start", party=True)
    await club.gm("init add", name="Orc")
    await club.gm("init next")
    await club.gm("game pace", nudge=2, default=5)

    async def after(hours):
        start = len(club.env.http_requests)
        await club.env.advance_time(hours * HOUR)
        return [request.json for request in club.env.http_requests[start:] if request.method == "POST"]

    return after


def pings(message):
    return [int(id) for id in message["allowed_mentions"].get("users", [])]


async def hit_brokk(club, **options):
    club.script(16, 2)
    return await club.gm("wh attack", who="Orc", target="Brokk", **options)


async def test_a_turn_gets_one_reminder_that_a_phone_can_show(club, post):
    assert not await post(1.9)
    await club.restart()
    (reminder,) = await post(0.2)
    assert reminder["content"].startswith("**Warhammer night is waiting for Gerta**\nIt is Gerta's turn")
    assert pings(reminder) == [club.ann.id]
    await club.restart()
    assert not await post(100)
    assert (await club.gm("init show")).title == "Gerta's turn"


async def test_each_turn_has_its_own_clock_and_an_npcs_reminds_the_gm(club, post):
    await post(1.5)
    await club.gm("init next")
    assert not await post(1.5)
    assert [pings(each) for each in await post(1)] == [[club.bob.id]]
    await club.gm("init next")
    assert [pings(each) for each in await post(3)] == [[club.gm.id]]


async def test_a_defence_is_taken_once_and_undo_gives_the_full_time_again(club, post):
    card = await hit_brokk(club)
    (reminder,) = await post(2.1)
    assert set(pings(reminder)) == {club.ann.id, club.bob.id} and "in 3 hours" in reminder["content"]
    assert not await post(2.8)
    assert len(await post(0.2)) == 1
    result = club.latest()
    assert result.title == "Hit on the body: 2 Wounds" and "Brokk defended as usual" in result
    await club.bob.click(card, "Parry", refused="already settled")
    assert not await post(100)

    assert "Open again" in await club.gm("undo")
    assert not await post(1.9)
    assert [pings(each) for each in await post(0.2)] == [[club.bob.id]]
    assert "Wounds 7/7" in await club.bob("char sheet")


async def test_an_answer_in_time_ends_the_wait(club, post):
    await post(3)
    await club.bob.click(await hit_brokk(club), "Take the blow")
    assert not await post(100)


async def test_a_death_is_reminded_of_and_never_settled(club, post):
    await post(3)
    await club.gm("char set", who="Brokk", field="Wounds", value="0")
    await hit_brokk(club)
    club.script(99, 5, 100)
    _, result, reminder = await post(100)
    assert pings(result) == pings(reminder) == [club.bob.id]
    assert "usual defence" not in reminder["content"]
    assert (await club.bob("fate spend")).title == "Brokk cheats death"


async def test_nothing_is_said_of_the_hidden_the_secret_or_the_away(club, post):
    await club.ann("char orders", away=True)
    await club.gm("init add", name="Goblin", hidden=True)
    await club.gm("wh damage", who="Brokk", amount=1)
    club.script(16, 2)
    await club.gm("wh attack", who="Goblin", target="Brokk")
    await hit_brokk(club, secret="the GM alone")
    assert not await post(100)


@pytest.mark.parametrize("how", ["game pace", "undo", "game unbind"])
async def test_it_stops_with_the_pace_or_the_channel(club, post, how):
    await club.gm(how, **({"nudge": 0, "default": 0} if how == "game pace" else {}))
    assert not await post(100)
    assert not await club.db.deadlines()


async def test_a_deleted_game_is_left_alone(club, post):
    await hit_brokk(club)
    await club.gm.click(await club.gm("game delete"), "Delete, ")
    assert not await post(100)
    await club.gm("game restore", game="Warhammer night")
    assert "Wounds 7/7" in await club.bob("char sheet")


async def test_a_file_carries_the_pace_and_each_wait_starts_again(club, post):
    await post(1.5)
    saved = await (await club.gm("game export")).file()
    await club.gm("init end")
    gm = club.gm.at(club.guild.create_text_channel("copy"))
    await gm("game import", file=("game.json", saved), name="Copy")
    assert "After 2 hours: one reminder" in await gm("game pace")
    assert not await post(1.9)
    assert len(await post(100)) == 1
    assert "Copy is waiting for Gerta" in gm.channel.history()[-1].content


async def test_the_gm_learns_at_once_if_the_bot_may_not_post(club, post):
    await club.gm("init end")
    await club.gm("npc add", template="Orc")
    mute = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    mute[club.gm.actor] = discord.PermissionOverwrite(send_messages=True)
    gm = club.gm.at(club.guild.create_text_channel("quiet", overwrites=mute))
    await gm("game bind", game="Warhammer night")
    assert "needs the Send Messages permission" in (await gm("game pace", nudge=1)).notices[0]
    club.script(16, 2)
    await gm("wh attack", who="Orc", target="Brokk")
    assert not await post(100)
    assert "Wounds 5/7" in await club.bob("char sheet")


async def test_only_a_gm_sets_it_and_the_reminder_comes_first(club, post):
    before = await club.rows()
    assert (await club.ann("game pace")).private
    await club.ann("game pace", nudge=1, refused="Only a GM")
    await club.gm("game pace", nudge=5, refused="must come later")
    assert await club.rows() == before


async def test_a_fight_in_a_thread_is_reminded_there(club, post):
    await club.gm("game pace", nudge=0, default=0)
    await club.gm("init end")
    thread = await club.thread()
    await club.gm.at(thread)("init start", party=True)
    await club.gm.at(thread)("init next")
    await club.gm("game pace", nudge=1)
    assert len(await post(2)) == 1
    assert "is waiting for Gerta" in thread.history()[-1].content


async def test_nothing_is_posted_to_a_deleted_channel(club, post):
    await hit_brokk(club)
    await club.bot.get_channel(club.channel.id).delete()
    await club.env.settle()
    assert not await post(100)
    assert not await club.db.deadlines()
