"""The requests that carry a card to Discord."""

import asyncio
import io
import logging
import re
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.client import Interaction
from cogs.common.cards import Card, Form, Shown, clip, layout, render
from rules import markup

log = logging.getLogger(__name__)

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)

_MENTION = re.compile(r"<@([0-9]+)>")
_SECONDS_TO_POST = 10  # discord.py would wait out a rate limit of any length

# Discord's error codes.
_ALREADY_ANSWERED = 40060
_OUR_FAULT = {50035, 50006}
_CAUSES = {
    10003: "the channel is gone",
    50001: "the bot needs the View Channel permission",
    50013: "the bot needs the Send Messages and Attach Files permissions",
    160005: "this thread is locked",
    40005: "its file is too large for Discord",
    50045: "its file is too large for Discord",
}


def cause_of(error: Exception) -> str:
    if not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500:
        return "Discord is busy"
    return _CAUSES.get(error.code, f"Discord refused it with code {error.code}")


def log_failure(what: str, error: BaseException) -> None:
    # A connection error's own text could hold the interaction's token.
    cause = error if isinstance(error, discord.HTTPException) else type(error).__name__
    level = logging.ERROR if getattr(error, "code", 0) in _OUR_FAULT else logging.WARNING
    log.log(level, "%s (%s)", what, cause)


def mentioned(markdown: str) -> set[int]:
    return set(map(int, _MENTION.findall(markdown)))


def _mentions_of(ids: Iterable[int]) -> discord.AllowedMentions:
    users = [discord.Object(id) for id in set(ids)]
    return discord.AllowedMentions(users=users or False, roles=False, everyone=False, replied_user=False)


def _files(shown: Shown) -> list[discord.File]:
    file = shown.card.file
    return [discord.File(io.BytesIO(file.data), file.name)] if file else []


def _message(shown: Shown) -> dict[str, Any]:
    """A card that pings goes as plain text if it fits: a phone's notification shows nothing else."""
    pings = () if shown.card.private else shown.card.pings
    common = {"files": _files(shown), "allowed_mentions": _mentions_of(pings)}
    if pings and (plain := layout.plain_message(shown)):
        return common | plain | {"suppress_embeds": True}  # a link in someone's text gets no preview
    return common | {"view": layout.view_of(shown)}


def _edit_of(clicked: discord.Message, shown: Shown) -> dict[str, Any]:
    """A plain message stays so while the card fits. Discord converts one only if cleared, and never back."""
    if clicked.flags.components_v2:
        return {"view": layout.view_of(shown)}
    return layout.plain_message(shown) or {"view": layout.view_of(shown), "content": None, "embeds": []}


def answered(interaction: Interaction) -> bool:
    return interaction.response.is_done() or "answered" in interaction.extras


async def defer(interaction: Interaction) -> None:
    """Promise a new private message. A cut connection gets a second try."""
    if answered(interaction):
        return
    try:
        await interaction.response.defer(ephemeral=True, thinking=True)
    except aiohttp.ClientConnectionError:
        try:
            await interaction.response.defer(ephemeral=True, thinking=True)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise
            interaction.extras["answered"] = True  # the first try arrived, which discord.py does not know


async def respond(interaction: Interaction, shown: Shown) -> None:
    if isinstance(shown.reply, Form):
        await interaction.response.send_modal(layout.modal_of(shown.reply, interaction.id))
    elif answered(interaction):
        await interaction.edit_original_response(
            view=layout.view_of(shown), attachments=_files(shown), allowed_mentions=_mentions_of(())
        )
    elif interaction.message and edits(interaction, shown):
        edit = _edit_of(interaction.message, shown)
        await interaction.response.edit_message(allowed_mentions=_mentions_of(()), **edit)
    else:
        await interaction.response.send_message(ephemeral=shown.card.private, **_message(shown))


def edits(interaction: Interaction, shown: Shown) -> bool:
    """Whether the card takes the place of the clicked one."""
    clicked, card = interaction.message, shown.card
    return bool(clicked and not card.fresh and not card.file and clicked.flags.ephemeral == card.private)


async def _send(send: Callable[..., Awaitable[object]], shown: Shown) -> None:
    """A card that Discord refuses goes again without its portrait."""
    try:
        await send(**_message(shown))
    except discord.HTTPException as error:
        if not (error.status == 400 and shown.card.portrait):
            raise
        shown.card.portrait = ""
        await send(**_message(shown))


async def follow_up(interaction: Interaction, shown: Shown) -> None:
    await _send(partial(interaction.followup.send, ephemeral=shown.card.private), shown)


async def ping_the_newly_awaited(interaction: Interaction, clicked: discord.Message, card: Card) -> None:
    """An edit notifies nobody. This is plain text, since a phone's notification shows none of a card."""
    if card.private or not card.pings:
        return
    before = mentioned(layout.text_of(clicked))
    if new := [id for id in dict.fromkeys(card.pings) if id not in before]:
        what = clip(" · ".join(filter(None, (card.title, card.about))), 300)
        text = render(f"Waiting for {' '.join(map(markup.user, new))}: {what}")
        await interaction.followup.send(text, allowed_mentions=_mentions_of(new), suppress_embeds=True)


async def post(channel: discord.abc.Messageable, shown: Shown, may: discord.Permissions | None) -> str | None:
    """Send a public card as an ordinary message. Returns why it could not, if so.

    `may` is what the bot may do there, if known. It is checked first, as Discord bans a bot that is
    often refused.
    """
    if may is not None and (missing := _missing_permission(may, isinstance(channel, discord.Thread))):
        return missing
    try:
        async with asyncio.timeout(_SECONDS_TO_POST):
            await _send(channel.send, shown)
    except UNREACHABLE as error:
        log_failure("A card could not be posted", error)
        return cause_of(error)
    return None


async def post_in(client: discord.Client, id: int, shown: Shown) -> str | None:
    """As `post`, with no interaction at hand. An archived thread is not cached, so it is simply tried."""
    channel = client.get_channel(id)
    if isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.Thread):
        return await post(channel, shown, channel.permissions_for(channel.guild.me))
    return await post(client.get_partial_messageable(id), shown, None)


def _missing_permission(may: discord.Permissions, thread: bool) -> str | None:
    if not may.view_channel:
        return "the bot needs the View Channel permission"
    if thread and not may.send_messages_in_threads:
        return "the bot needs the Send Messages in Threads permission"
    if not thread and not may.send_messages:
        return "the bot needs the Send Messages permission"
    return None
