"""/help."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, Line, Pick
from cogs.common.commands.privacy import POLICY
from cogs.common.framework import access
from cogs.common.framework.buttons import route
from cogs.common.framework.command import command
from cogs.common.framework.registry import GAMES
from rules.common import names
from rules.markup import code

_COMMAND = re.compile(r"/(?:roll|undo|redo|luck|help|[a-z]+ [a-z]+)")


def _does(dice: str, what: str) -> str:
    return f"{code(dice)} {what}"


_TOPICS: dict[str, Sequence[str]] = {
    "Getting started": (
        "/roll throws dice such as 2d6+3 anywhere, with no set-up.",
        "/game create starts a game in this channel and makes you its GM.",
        "/char new makes a character: with a template at once, without one step by step.",
        "/init start opens a fight.",
        "Each card's buttons show what you can do next. A GM's /undo takes back mistakes.",
        "For tests, attacks and magic, pick your game below.",
    ),
    "Dice": (
        _does("2d6+3", "adds up."),
        _does("4d6k3", "keeps the highest three."),
        _does("6d6>=4", "counts dice of 4 or more."),
        _does("1d100<=45", "passes or fails."),
        _does("3d6!", "rolls another die on a six."),
        _does("6x 4d6k3", "rolls six times."),
        "/macro save names a roll for /roll.",
        "/luck checks the dice for fairness.",
        "Every roll takes a label, secret, and faces for real dice.",
    ),
    "Characters": (
        "/char new makes one.",
        "/char import reads a sheet that you paste or attach.",
        "/char sheet shows it.",
        "/char use switches between yours.",
        "/char set changes a value, adds a note or renames.",
        "/char add adds gear, skills and spells.",
        "/char advance spends experience.",
        "/char export saves a copy.",
    ),
    "Fights": (
        "/init start opens one, and players press Join.",
        "/init add brings in NPCs, templates or bare names.",
        "Begin and Next pass the turns. Delay holds an action for later.",
        "/init surprise says who is unaware.",
        "/init effect times a condition.",
        "/init show brings back the order and open exchanges.",
        "/init end closes it.",
    ),
    "For GMs": (
        "/npc add builds your cast; with encounter, a fight for later.",
        "/npc import reads stat blocks and spreadsheets.",
        "You can click for anyone, and GM view shows the NPC figures that a card leaves out.",
        "/log show has every roll, the secret ones too.",
        "/undo takes back the last change, again and again. /redo puts it back.",
        "/game rules sets house rules.",
        "/game pack adds homebrew.",
        "/game export saves the whole game.",
    ),
    "For admins": (
        "/server settings says who may create games, where, and in which systems.",
        "/game gm names a game's GMs; admins may use it on any game.",
        "/game bind adds a channel to a game. Threads follow their channel.",
        "/game delete removes a game, and /game restore brings it back within 30 days.",
    ),
    "Privacy": POLICY,
}


def _topics(scene: AnyScene, typed: Mapping[str, Any]) -> dict[str, Sequence[str]]:
    return _TOPICS | {name: game.help for name, game in GAMES.items()}


@route("help", access.view)
def topic_card(scene: AnyScene, topic: str) -> Card:
    topics = _topics(scene, {})
    topic = names.find(topic, topics, "help topic", f"The topics are {', '.join(topics)}.")
    menu = topic_card.menu("More help", [Pick(name, name) for name in topics])
    lines: list[Line] = [_COMMAND.sub(lambda typed: code(typed[0]), line) for line in topics[topic]]
    return Card(topic, lines, controls=[menu], private=True)


@command(
    None,
    "How to use the bot.",
    called="help",
    path=access.view,
    complete={"topic": _topics},
    topic="About what",
)
def help_command(scene: AnyScene, topic: str = "Getting started") -> Card:
    return topic_card(scene, topic)
