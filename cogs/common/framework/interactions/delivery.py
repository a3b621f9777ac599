"""Getting a reply to those who should see it, whatever Discord refuses. No action is played again."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import aiohttp
import discord

from bot.client import Interaction
from cogs.common.cards import Card, Form, Shown, layout, refusal
from cogs.common.framework.interactions import send

# Discord's error codes.
_TOKEN_SPENT = {10062, 40060, 10015, 50027, 10003}  # too late, already answered, or the channel is gone
_CANNOT_EDIT = {10008, 50083, 30046}  # deleted, in an archived thread, or old and edited too often

RECEIPT = "-# Only you see this command. Its card goes to the table apart."


async def deliver(interaction: Interaction, shown: Shown) -> None:
    with _logging_failure(interaction):
        if shown.apart:
            await _post_apart(interaction, shown)
        else:
            await _respond(interaction, shown)
    for channel, notice in shown.notices:
        with _logging_failure(interaction):
            await _notify(interaction, channel or interaction.channel_id or 0, notice)


@contextmanager
def _logging_failure(interaction: Interaction) -> Iterator[None]:
    try:
        yield
    except send.UNREACHABLE as error:
        send.log_failure(f"No reply reached interaction {interaction.id:x}", error)


async def _respond(interaction: Interaction, shown: Shown) -> None:
    """Two tries at most, and one more without a portrait, as Discord bans a bot that keeps failing."""
    try:
        await send.respond(interaction, shown)
    except aiohttp.ClientConnectionError:
        await send.respond(interaction, shown)
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429 or error.code in _TOKEN_SPENT:
            raise
        if isinstance(shown.reply, Card) and shown.reply.portrait:
            shown.reply.portrait = ""
            await _respond(interaction, shown)
            return
        send.log_failure(f"Discord refused a card for interaction {interaction.id:x}", error)
        if not (error.status == 404 and send.answered(interaction)):
            await send.respond(interaction, _fallback(shown, error))
        return
    if interaction.message and isinstance(shown.reply, Card) and send.edits(interaction, shown):
        await send.ping_the_newly_awaited(interaction, interaction.message, shown.reply)


def _fallback(shown: Shown, error: discord.HTTPException) -> Shown:
    """What to send when Discord refuses a card."""
    if error.code in _CANNOT_EDIT and not isinstance(shown.reply, Form):
        shown.reply.fresh = True
        return shown
    comfort = "What you did stands, and /log show has any result."
    return refusal(f"The card could not be shown: {send.cause_of(error)}. {comfort}")


async def _post_apart(interaction: Interaction, shown: Shown) -> None:
    """The response goes first, as it is due within three seconds. The card does not depend on it."""
    with _logging_failure(interaction):
        await _respond(interaction, Shown(Card("", private=True, fresh=True), RECEIPT))
    if (cause := await _post_here(interaction, shown)) and send.answered(interaction):
        await interaction.edit_original_response(view=_to_post_by_hand(shown, cause))


async def _notify(interaction: Interaction, channel: int, notice: Shown) -> None:
    if notice.card.private:
        await send.follow_up(interaction, notice)
    elif channel != interaction.channel_id:
        if cause := await send.post_in(interaction.client, channel, notice):
            view = layout.unposted_view(notice, f"<#{channel}> was not told: {cause}.", postable=False)
            await interaction.followup.send(view=view, ephemeral=True)
    elif cause := await _post_here(interaction, notice):
        if any(interaction.namespace):  # a public follow-up might show the options
            await interaction.followup.send(view=_to_post_by_hand(notice, cause), ephemeral=True)
        else:
            await send.follow_up(interaction, notice)


async def _post_here(interaction: Interaction, shown: Shown) -> str | None:
    may = interaction.app_permissions if interaction.guild_id else None
    return await send.post(cast(discord.abc.Messageable, interaction.channel), shown, may)


def _to_post_by_hand(shown: Shown, cause: str) -> discord.ui.LayoutView:
    return layout.unposted_view(shown, f"The table has not seen this: {cause}.", postable=True)
