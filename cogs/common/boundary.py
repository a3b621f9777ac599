"""The one error boundary, for commands, buttons, forms and autocomplete."""

import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord
from pydantic import ValidationError

from bot.client import CloseCall
from bot.engine.call import Call
from bot.store.errors import Repeated, StoreError
from cogs.common import wire
from cogs.common.caller import call_of
from cogs.common.card import Card
from cogs.common.shown import Shown, refusal
from rules.common.model import faults
from rules.errors import RuleError

log = logging.getLogger(__name__)

Interaction = discord.Interaction[CloseCall]
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)

# Discord's error codes.
_TOKEN_SPENT = {10062, 40060, 10015, 50027, 10003}  # too late, already answered, or the channel is gone
_CANNOT_EDIT = {10008, 50083, 30046}  # deleted, in an archived thread, or old and edited too often
_OUR_FAULT = {50035, 50006}
_CAUSES = {
    50001: "the bot needs the View Channel permission here",
    50013: "the bot needs the Send Messages and Attach Files permissions here",
    160005: "this thread is locked",
    40005: "its file is too large for Discord",
    50045: "its file is too large for Discord",
}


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
            if bot.stopping:
                raise RuleError("The bot is shutting down, so nothing changed. Try again when it is back.")
            bot.rate_limit.spend(interaction.user.id)
            shown = await work(call_of(interaction))
        except Repeated:
            return
        except (discord.HTTPException, aiohttp.ClientError) as error:  # a defer that failed
            _log_failure(f"No reply reached interaction {interaction.id:x}", error)
            return
        except Exception as error:
            shown = refusal(explain(interaction, error))
        await _deliver(interaction, shown)
    finally:
        bot.answering.discard(interaction.id)


async def _deliver(interaction: Interaction, shown: Shown) -> None:
    """Two tries at most, as Discord bans a bot that keeps failing. The action is never played again."""
    try:
        try:
            await wire.send(interaction, shown)
        except aiohttp.ClientConnectionError:
            await wire.send(interaction, shown)
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429 or error.code in _TOKEN_SPENT:
                raise
            _log_failure(f"Discord refused a card for interaction {interaction.id:x}", error)
            if not (error.status == 404 and interaction.response.is_done()):
                await wire.send(interaction, _instead(shown, error))
    except UNREACHABLE as error:
        _log_failure(f"No reply reached interaction {interaction.id:x}", error)


def _instead(shown: Shown, error: discord.HTTPException) -> Shown:
    """What to send when Discord refuses a card."""
    if error.code in _CANNOT_EDIT and isinstance(shown.reply, Card):
        shown.reply.fresh = True
        return shown
    cause = _CAUSES.get(error.code, f"Discord refused it with code {error.code}")
    return refusal(
        f"The card could not be shown: {cause}. What you did stands, and /log show has any result."
    )


def _log_failure(what: str, error: BaseException) -> None:
    # A connection error's own text could hold the interaction's token.
    cause = error if isinstance(error, discord.HTTPException) else type(error).__name__
    level = logging.ERROR if getattr(error, "code", 0) in _OUR_FAULT else logging.WARNING
    log.log(level, "%s (%s)", what, cause)


def _unless_undelivered(record: logging.LogRecord) -> bool:
    """discord.py sends suggestions itself, and would log a traceback for each that comes too late."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, UNREACHABLE):
        _log_failure("Suggestions did not arrive", error)
        return False
    return True


logging.getLogger("discord.app_commands.tree").addFilter(_unless_undelivered)
