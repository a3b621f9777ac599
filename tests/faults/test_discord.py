"""Discord misbehaves. An action is played once whatever becomes of its reply."""

import asyncio

from tests.club import Answer
from tests.faults.tables import failed_test, seat
from tests.loopback.interaction import Refusal


async def roll_meeting(server, *faults):
    server.discord.fail(*faults)
    return await server.discord.send(server.ann.actor.command(server.channel, "roll", dice="d1000"))


async def given_up(bot, interaction):
    await bot.says(f"No reply reached interaction {interaction.id:x}")
    return interaction


def recorded(bot, interaction):
    ((summary,),) = bot.query("SELECT summary FROM journal WHERE interaction = ?", interaction.id)
    return summary.split(" · ")[0]


async def test_a_reply_outlasts_rate_limits_server_errors_and_a_cut_connection(bot, server):
    troubles = [[Refusal(429)] * 3, [Refusal(502)], [Refusal(0)]]
    rolls = [await roll_meeting(server, *faults) for faults in troubles]
    for roll, faults in zip(rolls, troubles, strict=True):
        assert Answer(await roll.settled(), server.channel).title == recorded(bot, roll)
        assert roll.calls == len(faults) + 1
    assert len(bot.journalled()) == 3


async def test_a_reply_that_arrived_though_its_response_was_lost_is_not_doubled(bot, server):
    rolls = [await roll_meeting(server, Refusal(status, late=True)) for status in (500, 0)]
    for roll in rolls:
        await given_up(bot, roll)
        assert Answer(roll, server.channel).title == recorded(bot, roll)
        assert roll.calls == 2 and not roll.follow_ups


async def test_it_does_not_keep_knocking(discord, bot, server):
    limited = await given_up(bot, await roll_meeting(server, *[Refusal(429)] * 9))
    assert limited.calls == 5  # discord.py's own tries

    late = server.ann.actor.command(server.channel, "roll", dice="d6")
    late.expired = True
    assert (await given_up(bot, await discord.send(late))).calls == 1

    gone = server.new_channel("gone")
    gone.deleted = True
    assert (
        await given_up(bot, await discord.send(server.ann.actor.command(gone, "roll", dice="d6")))
    ).calls == 1

    forbidden = await given_up(bot, await roll_meeting(server, *[Refusal(403, 50001)] * 9))
    assert forbidden.calls == 2
    await server.ann("roll", dice="d6")


async def test_a_result_that_never_arrived_is_shown_again_and_not_rolled_again(bot, server):
    lost = await given_up(bot, await roll_meeting(server, Refusal(404, 10062)))
    result = recorded(bot, lost)
    entry = await server.ann.pick(await server.ann("log show"), result)
    again = await server.ann.click(entry, "Show again")
    assert again.title == result and not again.private and bot.journalled() == {lost.id}


async def test_a_token_that_expires_around_slow_work_is_dropped_at_once(discord, bot, server):
    await server.ann("roll", dice="d6")
    assert b"Your rolls" in await (await server.ann("log export")).file()
    for faults in ([Refusal(404, 10062)], [None, Refusal(401, 50027)], [None, Refusal(404, 10015)]):
        discord.fail(*faults)
        export = await discord.send(server.ann.actor.command(server.channel, "log export"))
        assert (await given_up(bot, export)).calls == len(faults)

    discord.fail(Refusal(404, 10062))
    typing = asyncio.create_task(server.ann.actor.autocomplete(server.channel, "roll", "dice", "s"))
    await bot.says("Suggestions did not arrive")
    typing.cancel()


async def test_a_card_that_discord_refuses_is_explained_in_private(discord, bot, server):
    discord.fail(Refusal(403, 50013))
    await server.ann("roll", dice="d6", refused="needs the Send Messages and Attach Files permissions")
    discord.fail(None, Refusal(413, 40005))
    await server.ann("log export", refused="too large")
    thread = server.new_channel("closed", server.channel)
    thread.locked = True
    await server.ann.at(thread)("roll", dice="d6", refused="this thread is locked. What you did stands")
    assert len(bot.journalled()) == 2


async def test_a_card_that_cannot_be_edited_is_posted_anew(server):
    await seat(server, "Shadowrun")
    thread = server.new_channel("side", server.channel)
    for spoil in ("deleted", "archived"):
        card = await failed_test(server, thread)
        setattr(card.message if spoil == "deleted" else thread, spoil, True)
        rerolled = await server.ann.click(card, "Reroll")
        assert rerolled.message is not card.message and not rerolled.private and rerolled.result.calls == 2
        assert "Karma Pool 1/2" in await server.ann("char sheet")


async def test_an_attachment_that_has_expired_is_asked_for_again(discord, server):
    await server.play("Shadowrun")
    upload = server.ann.actor.command(server.channel, "char import", file=("marrow.txt", b"Marrow"))
    discord.expire_files()
    assert "Attach it again" in Answer(await server.ann.actor.play(upload), server.channel)


async def test_a_gm_by_role_is_asked_to_try_again_while_the_server_is_in_an_outage(bot, server):
    role = server.new_role("Referees")
    referee = server.member("referee", [role])
    await server.play("Warhammer")
    await server.gm("game gm", role=role)
    server.available = False
    await bot.restart()
    await server.ann("init start", refused="Only a GM")
    await referee("init start", refused="if you are a GM by role, try again in a moment")
    await referee("roll", dice="d6")
    server.available = True
    await bot.restart()
    await referee("init start")


async def test_a_dropped_gateway_is_resumed_with_what_it_missed(discord, bot, server):
    await server.ann("roll", dice="d6")
    discord.gateway.drop()
    await asyncio.gather(*[server.ann("roll", dice="d6") for _ in range(5)])
    assert (discord.gateway.resumes, len(discord.gateway.identifies)) == (1, 1)
    assert len(bot.journalled()) == 6

    await discord.gateway.invalidate()
    await bot.connected()
    await server.ann("roll", dice="d6")
    assert len(discord.gateway.identifies) == 2 and discord.registrations == 1
