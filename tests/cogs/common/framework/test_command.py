"""Declaring commands: options from a dataclass, and a scene of one game."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card
from cogs.common.framework import access
from cogs.common.framework.slash import command, group
from cogs.shadowrun.shared import SrScene

TRIAL = group("trial", "Commands made for these tests")


@dataclass(frozen=True)
class Shot:
    weapon: str
    rounds: Annotated[int, Field(ge=3, le=10)] | None = None
    aim: Annotated[int, Field(ge=0, le=50)] = 2
    note: Annotated[str, Field(max_length=7)] = "none"


HELP = {"weapon": "Which", "rounds": "How many", "aim": "How long", "note": "Why"}


def weapons(scene: SrScene):
    return ["Uzi"]


@command(TRIAL, "All the fields.", path=access.view, help=HELP, aim="Its own words")
def whole(scene: AnyScene, shot: Shot) -> Card:
    return Card(repr(shot))


@command(
    TRIAL,
    "Some of the fields.",
    path=access.view,
    order="weapon loud rounds",
    complete={"weapon": weapons},
    help=HELP,
    loud="Heard",
)
def part(scene: SrScene, shot: Shot, loud: bool = False) -> Card:
    return Card(f"{shot} {loud}")


async def offer(club):
    club.bot.tree.add_command(TRIAL)
    await club.bot.tree.sync()


def declared(command):
    return [(p.name, p.description, p.required, p.min_value, p.max_value) for p in command.parameters]


def test_a_dataclass_declares_options_with_their_bounds():
    assert declared(whole) == [
        ("weapon", "Which", True, 1, 100),
        ("rounds", "How many", False, 3, 10),
        ("aim", "Its own words", False, 0, 50),
        ("note", "Why", False, 1, 7),
    ]


async def test_a_command_takes_some_fields_among_its_own_options(club):
    await offer(club)
    await club.play("Shadowrun")
    assert [parameter.name for parameter in part.parameters] == ["weapon", "loud", "rounds"]
    card = await club.ann("trial part", weapon="Uzi", rounds=4, loud=True)
    assert card.title == "Shot(weapon='Uzi', rounds=4, aim=2, note='none') True"


async def test_what_takes_one_games_scene_runs_in_no_other(club):
    await offer(club)
    await club.ann("trial part", weapon="Uzi", refused="There is no game in this channel")
    await club.play("Warhammer")
    await club.ann("trial part", weapon="Uzi", refused="plays Warhammer, and that command is for Shadowrun")
    assert await club.ann.suggestions("trial part", "weapon") == []
    assert "Uzi" in await club.ann("trial whole", weapon="Uzi")
