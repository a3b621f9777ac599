"""Who is calling, and from where."""

import discord

from bot.client import Interaction, now
from bot.engine import Call


def call_of(interaction: Interaction) -> Call:
    member, channel = interaction.user, interaction.channel
    places: tuple[int, ...] = (interaction.channel_id or 0,)
    access_channel = places[0]
    if isinstance(channel, discord.Thread):
        places += (channel.parent_id,)
        if not channel.is_private():
            access_channel = channel.parent_id
        channel = channel.parent
    return Call(
        interaction.id,
        int(now()),
        member.id,
        interaction.guild_id,
        places,
        is_admin=lambda: interaction.permissions.manage_guild or interaction.permissions.administrator,
        roles=lambda: [role.id for role in member.roles] if isinstance(member, discord.Member) else [],
        can_read=lambda id: id in places or _can_read(member, id),
        access_channel=access_channel,
        category=channel.category_id if isinstance(channel, discord.abc.GuildChannel) else None,
        roles_known=not interaction.guild or bool(interaction.guild.default_role),
    )


def _can_read(member: discord.User | discord.Member, id: int) -> bool:
    """Discord tells the bot of no deleted channel or archived thread, nor who is in a private thread."""
    if not isinstance(member, discord.Member):
        return False
    channel = member.guild.get_channel_or_thread(id)
    private_thread = isinstance(channel, discord.Thread) and channel.is_private()
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    if channel is None:
        return False
    may = channel.permissions_for(member)
    return may.view_channel and may.read_message_history and (may.manage_threads or not private_thread)
