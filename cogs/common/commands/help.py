"""/help."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

from bot.engine import GRACE_DAYS, AnyScene
from cogs.common.cards import Card, Line, Pick
from cogs.common.framework import GAMES, access, command, route
from rules import code
from rules.common import names

TOPICS = tomllib.loads(Path(__file__).with_name("help.toml").read_text("utf-8").format(grace=GRACE_DAYS))
_CODE = re.compile(r"`[^`]+`|/(?:roll|undo|redo|luck|help|[a-z]+ [a-z]+)")


def _topics(scene: AnyScene) -> dict[str, Sequence[str]]:
    return TOPICS | {name: game.help for name, game in GAMES.items()}


@route("help", access.view)
def topic_card(scene: AnyScene, topic: str) -> Card:
    topics = _topics(scene)
    topic = names.find(topic, topics, "help topic", f"The topics are {', '.join(topics)}.")
    menu = topic_card.menu("More help", [Pick(name, name) for name in topics])
    lines: list[Line] = [_CODE.sub(lambda found: code(found[0].strip("`")), line) for line in topics[topic]]
    return Card(topic, lines, controls=[menu], private=True)


@command(None, "How to use the bot.", path=access.view, complete={"topic": _topics}, topic="About what")
def help(scene: AnyScene, topic: str = "Getting started") -> Card:
    return topic_card(scene, topic)
