"""Cards posted apart, late interactions and pings, against the stand-in for Discord."""

import asyncio

import pytest
from discord import Permissions

from tests.club import Answer
from tests.faults.tables import seat
from tests.loopback import shapes
from tests.loopback.interaction import Refusal
from tests.loopback.server import Server

BLIND = {"dice": "d6", "secret": "the GM alone"}


async def eventually(check):
    """For what follows a response."""
    for _ in range(3000):
        if check():
            return
        await asyncio.sleep(0.01)
    raise AssertionError("it never came")


async def test_a_card_posted_apart_outlasts_a_rate_limit(server):
    await server.play("Warhammer")
    server.channel.post_faults = [Refusal(429)] * 2
    card = await server.ann("roll", **BLIND)
    assert card.apart and card.title == "A blind roll" and server.channel.posts_tried == 3


async def test_a_card_that_cannot_be_posted_waits_behind_a_button(bot, server):
    await server.play("Warhammer")
    channel = server.channel
    troubles = {
        "Discord is busy": [Refusal(429)] * 5,
        "needs the View Channel permission": [Refusal(403, 50001)],
        "the channel is gone": [Refusal(404, 10003)],
        "needs the Send Messages permission": [],
    }
    for cause, faults in troubles.items():
        channel.post_faults, channel.posts_tried = list(faults), 0
        if not faults:
            channel.bot_may = Permissions(view_channel=True).value
        held = await server.ann("roll", **BLIND)
        assert held.private and cause in held and channel.posts_tried == len(faults)
        card = await server.ann.click(held, "Post it")
        assert not card.private and card.title == "A blind roll"
        assert "d6" in await server.gm.click(card, "GM view")
    assert len(bot.journalled()) == 1 + len(troubles)


async def test_the_card_is_posted_though_the_response_was_too_late(discord, bot, server):
    await server.play("Warhammer")
    discord.fail(Refusal(404, 10062))
    await discord.send(server.ann.actor.command(server.channel, "roll", **BLIND))
    await eventually(lambda: server.channel.posts_tried)


async def test_the_caller_hears_when_another_table_could_not_be_told(discord, bot):
    server = Server(discord)
    side = server.new_channel("side")
    await bot.start()
    await seat(server, "Warhammer")
    await server.gm.at(side)("game bind", game="Warhammer night")
    await server.gm.at(side)("wh damage", amount=1, who="Marrow")
    side.deleted = True
    undone = await server.gm.click(await server.gm("undo"), "Undo it")
    await eventually(lambda: any(sent.ephemeral for sent in undone.result.follow_ups))
    warning = Answer(undone.result, server.channel).notices[-1]
    assert warning.private and f"<#{side.id}> was not told: the channel is gone" in warning


@pytest.mark.parametrize("hours_ahead", [0, 0.05, -0.05, 5, -5])
async def test_a_late_replay_commits_nothing_whatever_the_hosts_clock_says(
    discord, bot, monkeypatch, hours_ahead
):
    monkeypatch.setattr(shapes, "behind", hours_ahead * 3600)
    monkeypatch.setattr(shapes, "_last_id", 0)
    server = Server(discord)
    await bot.start()
    await seat(server, "Warhammer")

    async def replay():
        before = bot.rows(), bot.journalled()
        discord.gateway.drop()
        late = server.gm.actor.command(server.channel, "wh damage", amount="1", who="Marrow").grow_old(40)
        await discord.send(late)
        await bot.says(f"No reply reached interaction {late.id:x}")
        assert (bot.rows(), bot.journalled()) == before and late.calls == 1

    await replay()
    await bot.restart()
    await replay()  # with no earlier interaction to compare it with
    assert not (await server.ann("roll", dice="d6")).private
    assert (await server.ann("roll", dice="d6")).result.calls == 1
    assert discord.gateway.resumes == 2


async def test_an_interaction_that_is_slow_but_in_time_is_played(discord, bot, server):
    await server.play("Warhammer")
    slow = server.ann.actor.command(server.channel, "roll", dice="d6").grow_old(2.9)
    assert not Answer(await server.ann.actor.play(slow), server.channel).private
    assert slow.id in bot.journalled()


async def test_a_defer_outlasts_a_cut_connection(discord, server):
    await server.ann("roll", dice="d6")
    for fault in (Refusal(0), Refusal(0, late=True)):
        discord.fail(fault)
        assert b"Your rolls" in await (await server.ann("log export")).file()


async def test_a_refused_command_sync_says_what_discord_said(discord, bot):
    discord.refusals["commands"] = Refusal(400, 50035, "Invalid Form Body")
    await bot.launch()
    assert await bot.ended() != 0
    assert "Discord refused to register the commands" in bot.output and "Invalid Form Body" in bot.output
    assert "network" not in bot.output


async def test_an_edit_pings_whoever_is_newly_waited_for_and_nobody_twice(server):
    await server.play("Shadowrun")
    await server.ann("char new", name="Marrow", template="Street Samurai")
    await server.bob("char new", name="Wisp", template="Street Mage")
    await server.gm("char set", who="Marrow", field="Karma Pool", value="9")
    await server.gm("karma refresh")
    miss = await server.gm("sr attack", who="Marrow", target="Wisp", modifier=1, pool_dice=5, faces="2 " * 10)
    phones = server.channel.notifications
    assert miss.title == "Miss" and [id for id, _ in phones] == [server.ann.id]
    phones.clear()

    hit = await server.gm.click(miss, "Reroll")  # ten dice at TN 3 all fail once in 59,049 times
    assert hit.message is miss.message and f"Marrow (<@{server.ann.id}>)" in hit
    await eventually(lambda: phones)
    assert list(phones) == [
        (
            server.bob.id,
            f"Waiting for <@{server.bob.id}>: Wisp is hit · Marrow shoots at Wisp · Ares Predator",
        )
    ]

    again = await server.gm.click(hit, "Buy a success")
    await server.gm("roll", dice="d6")
    assert "Waiting for Wisp" in again and again.result.calls == 1 and len(phones) == 1
