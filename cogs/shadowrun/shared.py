"""The command groups, and the options that several commands share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from discord.app_commands import Range

from bot.engine.scene import AnyScene, Scene
from cogs.common.framework.command import group
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.catalogue.entries import MAX_RATING
from rules.shadowrun.character.actions import ready
from rules.shadowrun.character.sheet import Runner
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.rolls.roll import MAX_DICE, MAX_TN
from rules.shadowrun.rolls.skills import testable
from rules.shadowrun.system import SHADOWRUN

SR = group("sr", "Shadowrun", anywhere=True)
KARMA = group("karma", "Shadowrun's Karma")

SrScene = Scene[Runner, Catalogue]

if TYPE_CHECKING:
    TargetNumber = int
    Modifier = int
    DiceCount = int
    Force = int
else:
    TargetNumber = Range[int, 1, MAX_TN]
    Modifier = Range[int, -30, 30]
    DiceCount = Range[int, 0, MAX_DICE]
    Force = Range[int, 1, MAX_RATING]

MODIFIER = "Added to the target number; wounds are counted for you"
KARMA_DICE = "Extra dice, bought at 1 Karma each"
SITUATION = "Cover, light, movement and the like, with commas"
USING = "The skill or attribute to default from; by default the best"


def acting(scene: AnyScene, who: str | None) -> Stats:
    street = scene.of(SHADOWRUN)
    return ready(street.table, street.who(who))


def pools(scene: AnyScene, typed: Mapping[str, Any]) -> list[str]:
    """The character's own skills first."""
    street = scene.of(SHADOWRUN)
    runner = street.who(typed["who"]) if typed.get("who") else street.default()
    return list(dict.fromkeys([*(runner.skills if runner else ()), *testable(street.table.content)]))


def any_skill(scene: AnyScene, typed: Mapping[str, Any]) -> tuple[str, ...]:
    return testable(scene.of(SHADOWRUN).table.content)


def aimed_at(scene: AnyScene, target: str) -> Stats:
    street = scene.of(SHADOWRUN)
    return ready(street.table, street.target(target))


def situations(scene: AnyScene, typed: Mapping[str, Any]) -> list[str]:
    """Each one that could follow those typed so far."""
    earlier, comma, _ = str(typed.get("situation") or "").rpartition(",")
    return [f"{earlier}{comma} {name}".strip() for name in scene.of(SHADOWRUN).table.content.situations]
