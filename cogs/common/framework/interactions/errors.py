"""The one error boundary, for commands, buttons, forms and autocomplete."""

import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord
from discord.app_commands import AppCommandError, CommandNotFound, CommandSignatureMismatch
from pydantic import ValidationError

from bot.client import Interaction, now
from bot.engine import Call
from bot.store import Repeated, StoreError
from cogs.common.cards import Form, Shown, refusal
from cogs.common.framework.interactions import send
from cogs.common.framework.interactions.caller import call_of
from cogs.common.framework.interactions.delivery import deliver
from rules import RuleError
from rules.common.state import faults

log = logging.getLogger(__name__)

_SECONDS_IN_TIME = 2.5  # of the three that Discord allows


def explain(interaction: Interaction, error: Exception) -> str:
    """Words for the member. Faults that are not theirs are logged as well."""
    if isinstance(error, RuleError):
        return str(error)
    if isinstance(error, ValidationError):
        return f"That does not fit. {faults(error)}."
    if isinstance(error, StoreError):
        log.warning("The database refused an action: %s", error)
        return f"The bot cannot use its database ({error}), so nothing changed. Tell its host, and try again."
    reference = f"{interaction.id:x}"
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return f"The bot went wrong, and nothing changed. Give its host the reference {reference}."


async def answer(interaction: Interaction, work: Callable[[Call], Awaitable[Shown]]) -> None:
    bot = interaction.client
    if interaction.id in bot.answering:
        return
    bot.answering.add(interaction.id)
    try:
        try:
            shown = await _play(interaction, work)
        except Repeated:
            return
        except (discord.HTTPException, aiohttp.ClientError) as error:  # a defer that failed
            send.log_failure(f"No reply reached interaction {interaction.id:x}", error)
            return
        except Exception as error:
            shown = refusal(explain(interaction, error))
        await deliver(interaction, shown)
    finally:
        bot.answering.discard(interaction.id)


async def _play(interaction: Interaction, work: Callable[[Call], Awaitable[Shown]]) -> Shown:
    bot, call = interaction.client, call_of(interaction)
    if bot.stopping:
        raise RuleError("The bot is shutting down, so nothing changed. Try again when it is back.")
    deferred = await _defer_if_late(interaction)
    bot.rate_limit.spend(interaction.user.id)
    shown = await work(call)
    if deferred and isinstance(shown.reply, Form):
        raise RuleError("That reached the bot too slowly to open a form. Try again.")
    if call.slow:
        shown.card.private = True
    if deferred or call.slow:
        shown.apart = not shown.card.private
    return shown


async def _defer_if_late(interaction: Interaction) -> bool:
    """A resume replays interactions whose members were told long ago that they failed.

    One that looks late may only show that the host's clock is wrong, so Discord decides: if it refuses
    a defer, nothing is played; if it takes one, the clock's error is known from then on.
    """
    bot = interaction.client
    age = now() - interaction.created_at.timestamp()
    if abs(age - bot.clock_error) <= _SECONDS_IN_TIME:
        return False
    await send.defer(interaction)
    bot.clock_error = age
    return True


async def on_command_error(interaction: Interaction, error: AppCommandError) -> None:
    """What goes wrong in discord.py before a command reaches its handler."""

    async def report(_: Call) -> Shown:
        if isinstance(error, CommandNotFound | CommandSignatureMismatch):
            raise RuleError("That command has changed. Restart your Discord app and try again.")
        raise error

    await answer(interaction, report)


def _unless_undelivered(record: logging.LogRecord) -> bool:
    """discord.py sends suggestions itself, and would log a traceback for each that comes too late."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, send.UNREACHABLE):
        send.log_failure("Suggestions did not arrive", error)
        return False
    return True


logging.getLogger("discord.app_commands.tree").addFilter(_unless_undelivered)
