"""The command groups, and the options and words that several commands share."""

from collections.abc import Mapping
from typing import Any

from bot.engine.scene import Scene
from cogs.common.framework.command import group
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.character.actions import ready
from rules.shadowrun.character.sheet import Runner
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.rolls.skills import testable

SR = group("sr", "Shadowrun", anywhere=True)
KARMA = group("karma", "Shadowrun's Karma")

SrScene = Scene[Runner, Catalogue]

MODIFIER = "Added to the target number; wounds are counted for you"
KARMA_DICE = "Extra dice, bought at 1 Karma each"
SITUATION = "Cover, light, movement and the like, with commas"
USING = "The skill or attribute to default from; by default the best"


def pool_line(runner: Runner) -> str:
    drawn = f" + {runner.karma_drawn} from the team" if runner.karma_drawn else ""
    return f"Karma Pool {runner.karma_left - runner.karma_drawn}/{runner.karma_pool}{drawn}"


def acting(scene: SrScene, who: str | None) -> Stats:
    return ready(scene.table, scene.who(who))


def aimed_at(scene: SrScene, target: str) -> Stats:
    return ready(scene.table, scene.target(target))


def pools(scene: SrScene, typed: Mapping[str, Any]) -> list[str]:
    """The character's own skills first."""
    runner = scene.who(typed["who"]) if typed.get("who") else scene.default()
    return list(dict.fromkeys([*(runner.skills if runner else ()), *testable(scene.table.content)]))


def any_skill(scene: SrScene, typed: Mapping[str, Any]) -> tuple[str, ...]:
    return testable(scene.table.content)


def situations(scene: SrScene, typed: Mapping[str, Any]) -> list[str]:
    """Each one that could follow those typed so far."""
    earlier, comma, _ = str(typed.get("situation") or "").rpartition(",")
    return [f"{earlier}{comma} {name}".strip() for name in scene.table.content.situations]
