"""Fixtures. Any test that uses `club` fails on a logged error or on a request that Discord would refuse."""

import logging
import random
from collections import deque
from contextlib import asynccontextmanager
from functools import partial

import discord
import pytest
import simcord
from hypothesis import settings
from simcord.results import ResponseMessage

from bot.client import CloseCall
from bot.config import Config
from bot.engine import entropy
from bot.store.database import Database
from cogs import SYSTEMS
from rules.common.files.upgrade import upgrade_states
from tests.club import Member, Posted, is_card
from tests.payloads import check_request

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# simcord otherwise waits 50 ms after each action to see that the bot is idle.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


class Club:
    """One server with an admin, a GM and two players in #table. No game exists until `play`."""

    def __init__(self, path, seed=1):
        self.path = path
        self.faces = deque()
        self._random = random.Random(seed)

    async def new_bot(self, rate_limit=0):
        self.db = await Database.open(self.path, partial(upgrade_states, SYSTEMS))
        self.bot = CloseCall(Config(rate_limit=rate_limit), self.db, shard_count=1)
        return self.bot

    def furnish(self, env):
        self.env = env
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("table")
        admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.member("admin", roles=[admins])
        self.gm, self.ann, self.bob = map(self.member, ("gm", "ann", "bob"))

    def member(self, name, **options):
        return Member(self.guild.add_member(self.env.create_user(name), **options), self.channel)

    def stranger(self):
        """An admin of another server, in a channel there."""
        guild = self.env.create_guild("Elsewhere")
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        actor = guild.add_member(self.env.create_user("stranger"), roles=[admins])
        return Member(actor, guild.create_text_channel("hall"))

    async def thread(self):
        self.env.backend.create_thread(self.channel.id, "aside", self.gm.id)
        await self.env.settle()
        return self.channel.threads[-1]

    async def play(self, system):
        return await self.gm("game create", name=f"{system} night", system=system)

    async def restart(self, **options):
        await self.db.close()
        await self.env.restart_bot(await self.new_bot(**options))

    def script(self, *faces):
        """The faces that the bot rolls next. After them it rolls from a seeded generator."""
        self.faces = deque(faces)

    def draw(self, sides):
        if not self.faces:
            return self._random.randrange(sides)
        assert 1 <= self.faces[0] <= sides, f"scripted {self.faces[0]} for a d{sides}"
        return self.faces.popleft() - 1

    async def rows(self):
        """All stored state, for showing that something changed nothing."""
        return await self.db.fetch("SELECT * FROM rows ORDER BY scope, kind, key")

    def latest(self, channel=None):
        """The newest public card in a channel."""
        channel = channel or self.channel
        newest = [m for m in channel.history() if is_card(m) and not m.flags.ephemeral][-1]
        return Posted(ResponseMessage(self.env, self.env.backend.get_message(channel.id, newest.id)), channel)

    def pinged(self):
        """The ids that the latest reply, and what followed it, may ping."""
        ids = []
        for request in reversed(self.env.http_requests):
            body = request.json or {}
            ids += map(int, body.get("data", body).get("allowed_mentions", {}).get("users", []))
            if request.path.endswith("/callback"):
                break
        return ids


@asynccontextmanager
async def open_club(folder, seed=1):
    club = Club(folder / "closecall.sqlite", seed)
    env = simcord.Env(await club.new_bot())
    try:
        await env.start()
        club.furnish(env)
        yield club
    finally:
        await env.shutdown()
        await club.db.close()  # simcord never closes the bot
    env.raise_errors()
    for request in env.http_requests:
        check_request(request.method, request.path, request.json)


@pytest.fixture
async def club(tmp_path, caplog, monkeypatch):
    async with open_club(tmp_path) as club:
        monkeypatch.setattr(entropy, "draw", club.draw)
        yield club
    errors = [r for r in caplog.get_records("call") + caplog.records if r.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(caplog.handler.format, errors))
