"""Noticing that the bot has been removed from a server or brought back, or that a channel is gone."""

import logging
from contextlib import suppress

import discord
from discord.ext import tasks
from discord.ext.commands import Cog

from bot.client import CloseCall, now
from bot.engine import AnyScene, Call, departures
from bot.store import Repeated, StoreError, Write, retention
from cogs.common.cards import Card
from cogs.common.framework import access
from rules import RuleError
from rules.common.play import turns
from rules.common.state import Fight

log = logging.getLogger(__name__)


class Departures(Cog):
    def __init__(self, bot: CloseCall) -> None:
        self.bot = bot
        self._stale: set[int] = set()
        """Servers that discord.py remembers from an earlier gateway session, and this one has not named."""

    @Cog.listener()
    async def on_ready(self) -> None:
        if not self.review.is_running():
            self.review.start()

    async def cog_unload(self) -> None:
        self.review.cancel()

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """A new session lists its servers as unavailable, and then announces each."""
        self._stale |= {g.id for g in self.bot.guilds if g.shard_id == shard and not g.unavailable}

    @Cog.listener("on_guild_available")
    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._stale.discard(guild.id)
        if self.review.is_running():  # the first review notes those that the bot starts with, all at once
            await self._note(retention.arrive(guild.id))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(retention.depart(guild.id, int(now())))

    async def _note(self, batch: list[Write]) -> None:
        with suppress(StoreError):  # the next review makes up for it
            await self.bot.engine.db.commit(batch)

    @tasks.loop(hours=1)
    async def review(self) -> None:
        """This also catches removals while the bot was down. A server in an outage stays listed."""
        bot = self.bot
        if bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values()):
            present = {guild.id for guild in bot.guilds if guild.unavailable or guild.id not in self._stale}
            try:
                await departures.review(bot.engine, present, int(now()))
            except StoreError as error:
                log.warning("Departed servers and deleted games wait for the next review: %s", error)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(channel.guild.id, (channel.id,))

    @Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._close(thread.guild_id, (thread.thread_id, thread.parent_id))

    async def _close(self, server: int, places: tuple[int, ...]) -> None:
        """The channel's id stands in for an interaction's, as a channel is deleted only once."""
        engine = self.bot.engine
        call = Call(places[0], int(now()), retention.NOBODY, server, places, access_channel=places[0])
        if not (await engine.server(server)).game_at(call):
            return
        with suppress(RuleError, Repeated, StoreError):  # /init resume still reaches the fight
            await access.play(engine, call, _end_fight)


def _end_fight(scene: AnyScene) -> Card:
    table = scene.table
    if table.get(Fight, str(table.places[0])):
        turns.end(table, scene.dice)
        turns.sweep(table)
    return Card("The fight is over", about="Its channel was deleted")
