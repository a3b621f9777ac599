"""The shared command groups. Several modules add commands to each."""

from cogs.common.framework import group

CHAR = group("char", "Characters")
GAME = group("game", "Games, their channels, GMs and house rules")
INIT = group("init", "The fight in this channel")
NPC = group("npc", "The GM's cast")
