"""Servers, with their channels, roles and members."""

from collections import deque

from discord import Permissions

from tests.club import Member
from tests.loopback import shapes
from tests.loopback.actor import Actor
from tests.loopback.interaction import Message, Refusal


class Role:
    def __init__(self, id, name, permissions):
        self.id, self.permissions = id, permissions
        self.payload = shapes.role(id, name, permissions)


class Channel:
    """Set `deleted`, `archived`, `locked` or `bot_may`, and replies there fail as Discord fails them."""

    def __init__(self, server, name, parent=None):
        self.id, self.parent = shapes.snowflake(), parent
        self.deleted = self.archived = self.locked = False
        self.bot_may = shapes.BOT_MAY
        self.notifications = deque(maxlen=100)
        """Each is a member's id, and the text that their phone shows."""
        self.awaiting_posts = []
        self.post_faults = []
        """The `Refusal`s that the next ordinary messages meet."""
        self.posts_tried = 0
        server.discord.channels[self.id] = self
        self.payload = shapes.channel(self.id, name, server.id) | (shapes.thread(parent.id) if parent else {})

    def post(self, files):
        """Admit a public message."""
        if self.locked:
            raise Refusal(403, 160005, "Thread is locked")
        if files and not Permissions(self.bot_may).attach_files:
            raise Refusal(403, 50013, "Missing Permissions")
        self.archived = False

    def receive(self, body, files):
        """An ordinary message, which unlike a response needs permission."""
        self.posts_tried += 1
        may = Permissions(self.bot_may)
        if self.post_faults:
            raise self.post_faults.pop(0)
        if self.deleted:
            raise Refusal(404, 10003, "Unknown Channel")
        if not (may.send_messages_in_threads if self.parent else may.send_messages):
            raise Refusal(403, 50013, "Missing Permissions")
        message = Message(self).send(body, files)
        if self.awaiting_posts:
            interaction = self.awaiting_posts.pop(0)
            interaction.follow_ups.append(message)
            interaction.settle()
        return message.payload


class Server:
    """An admin, a GM and two players in #table. The bot learns of it when it identifies, or on `join`."""

    def __init__(self, discord, name="Club"):
        self.discord, self.id, self.name = discord, shapes.snowflake(), name
        self.available = True
        self.roles = [Role(self.id, "@everyone", shapes.EVERYONE_MAY)]
        self.channels = []
        self.channel = self.new_channel("table")
        self.admin = self.member("admin", [self.new_role("Admins", manage_guild=True)])
        self.gm, self.ann, self.bob = map(self.member, ("gm", "ann", "bob"))
        discord.guilds.append(self)

    def new_channel(self, name, parent=None):
        """With `parent`, a thread."""
        self.channels.append(Channel(self, name, parent))
        return self.channels[-1]

    def new_role(self, name, **permissions):
        self.roles.append(Role(shapes.snowflake(), name, Permissions(**permissions).value))
        return self.roles[-1]

    def member(self, name, roles=()):
        return Member(Actor(self, name, roles), self.channel)

    async def play(self, system):
        return await self.gm("game create", name=f"{system} night", system=system)

    async def join(self):
        await self.discord.gateway.dispatch("GUILD_CREATE", self.payload())

    async def leave(self):
        self.discord.guilds.remove(self)
        await self.discord.gateway.dispatch("GUILD_DELETE", {"id": str(self.id)})

    def payload(self):
        channels = [channel.payload for channel in self.channels if not (channel.parent or channel.deleted)]
        return shapes.guild(self.id, self.name, [role.payload for role in self.roles], channels)
