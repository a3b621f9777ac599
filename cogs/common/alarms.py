"""Play by post: one timer for each game that has a deadline, and what is posted when it rings."""

import asyncio
import logging
import secrets
from collections import defaultdict
from contextlib import suppress
from functools import partial

import discord
from discord.ext.commands import Cog

from bot.client import CloseCall, now
from bot.engine import AnyScene, Call, pace
from bot.engine.pace import Awaited, Due
from bot.store import StoreError
from cogs.common.cards import Card, Shown, Tone, show
from cogs.common.commands.init import volleys
from cogs.common.framework import access, open_choices
from cogs.common.framework.interactions import send
from rules import RuleError, counted, small, user
from rules.common.play.choice import Choice
from rules.common.state.character import USUAL
from rules.common.state.game import Pace
from rules.common.table import AnyTable

log = logging.getLogger(__name__)

_GAMES_AT_ONCE = 4
"""After an outage many are overdue together."""
_SECONDS_TO_RETRY = 60
_WAITS_IN_A_REMINDER = 6


class Alarms(Cog):
    def __init__(self, bot: CloseCall) -> None:
        self.bot = bot
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._ringing: set[asyncio.Task[None]] = set()
        self._room = asyncio.Semaphore(_GAMES_AT_ONCE)
        bot.engine.set_alarm = self._set

    @Cog.listener()
    async def on_ready(self) -> None:
        for game, due in await self.bot.engine.db.deadlines():
            if game not in self._timers:
                self._set(game, due)

    async def cog_unload(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        for task in self._ringing:
            task.cancel()

    def _set(self, game: int, due: int | None) -> None:
        if old := self._timers.pop(game, None):
            old.cancel()
        if due:
            self._timers[game] = asyncio.get_running_loop().call_later(due - now(), self._wake, game)

    def _wake(self, game: int) -> None:
        del self._timers[game]
        task = asyncio.create_task(self._ring(game))
        self._ringing.add(task)
        task.add_done_callback(self._ringing.discard)

    async def _ring(self, game: int) -> None:
        async with self._room:
            if self.bot.stopping:
                return
            self.bot.answering.add(game)
            try:
                await self._do_what_is_due(game, int(now()))
            except StoreError as error:
                log.warning("A deadline waits for the database: %s", error)
                self._set(game, int(now()) + _SECONDS_TO_RETRY)
            except Exception:
                log.exception("A deadline of game %d failed", game)
            finally:
                self.bot.answering.discard(game)

    async def _do_what_is_due(self, game: int, at: int) -> None:
        """Each thing is on disk before it is posted, so a crash can lose a message but never repeat one."""
        engine = self.bot.engine
        for due in pace.defences_due(pace.unattended(engine, game, await engine.cache.read(game), at)):
            if call := await self._call_for(game, due, at):
                with suppress(RuleError):
                    shown = await access.play(engine, call, partial(_take_defence, name=due.awaited.name))
                    await self._post(call.places[0], shown)
        scene, reminders = await pace.tick_off(engine, game, at)
        by_channel: dict[int, list[Awaited]] = defaultdict(list)
        for due in reminders:
            if _to_remind(scene.table, due.awaited) and await self._call_for(game, due, at):
                by_channel[due.wait.places[0]].append(due.awaited)
        cards = {channel: _reminder(scene.table, awaited) for channel, awaited in by_channel.items()}
        for channel, card in cards.items():
            await send.post_in(self.bot, channel, show(pace.unattended(engine, game, {}, at), card))

    async def _call_for(self, game: int, due: Due, at: int) -> Call | None:
        """The bot's own action in the wait's channel. None once the bot or the game has left there."""
        if not (self.bot.user and self.bot.get_guild(due.server)):
            return None
        places = due.wait.places
        if isinstance(thread := self.bot.get_channel(places[0]), discord.Thread):
            places = (thread.id, thread.parent_id)
        id = discord.utils.time_snowflake(discord.utils.utcnow()) + secrets.randbits(22)
        call = Call(id, at, self.bot.user.id, due.server, places, due.wait.access_channel)
        played_there = (await self.bot.engine.server(due.server)).game_at(call) == game
        return call if played_there else None

    async def _post(self, channel: int, shown: Shown) -> None:
        for place, card in [(channel, shown), *shown.notices]:
            if not card.card.private:
                await send.post_in(self.bot, place or channel, card)


def _take_defence(scene: AnyScene, name: str) -> Card:
    """The game was not locked when this was found to be due, so it is looked for again.

    All that is overdue in the same volley is taken with it, on one card.
    """
    table = scene.table
    overdue = {
        each.name: volleys.Owed(each.row, each.character.key, table.standing_defence(each.character) or USUAL)
        for each in (due.awaited for due in pace.defences_due(scene))
        if isinstance(each.row, Choice)
    }
    if name not in overdue:
        raise RuleError("That is already settled.")
    made = volleys.holding(table, [overdue[name]])
    owed = [each for each in overdue.values() if each.choice.key in made.blows] if made else [overdue[name]]
    card = volleys.defended(scene, owed)
    late = " and ".join(dict.fromkeys(table.character(each.who).name for each in owed))
    card.lines.append(small(f"No answer in time, so {late} defended as usual."))
    return card


def _to_remind(table: AnyTable, awaited: Awaited) -> tuple[int, ...]:
    if table.is_away(awaited.character):
        return ()
    player = table.whom_to_ping(awaited.character)
    return (player,) if player else table.game.gms


def _reminder(table: AnyTable, waits: list[Awaited]) -> Card:
    """Short enough to go as plain text. Its first line says all that a notification needs to."""
    names = list(dict.fromkeys(awaited.character.name for awaited in waits))
    who = " and ".join(names) if len(names) < 3 else counted(len(names), "character")
    card = Card(f"{table.game.name} is waiting for {who}", tone=Tone.WAITING)
    card.pings = list(dict.fromkeys(id for awaited in waits for id in _to_remind(table, awaited)))
    reasons = dict.fromkeys(
        open_choices.summary_of(table, row) if isinstance(row, Choice) else f"It is {character.name}'s turn"
        for _, character, row, _ in waits
    )
    card.lines += [*list(reasons)[:_WAITS_IN_A_REMINDER], " ".join(map(user, card.pings))]
    hours = table.get(Pace) or Pace()
    if hours.default and any(awaited.defends for awaited in waits):
        left = counted(hours.default - hours.nudge, "hour")
        card.lines.append(small(f"The usual defence is taken in {left}."))
    card.lines.append(small("/init show has the buttons."))
    return card
