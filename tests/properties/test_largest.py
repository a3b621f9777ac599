"""Cards at their fullest. The `club` fixture fails on any that Discord would refuse."""

import json

import pytest

from rules.common import limits
from tests.properties import steward
from tests.properties.players import Players
from tests.properties.watch import Watch
from tests.sheets import whole_sheet

FILLERS = {"markdown": "*_~`|", "emoji": "😀"}


def long(filler, number, size):
    return (f"{number}x" + filler * size)[:size]


def runner_lists(names):
    return {
        "skills": dict.fromkeys(names, 9),
        "gear": {name: {"count": 9} for name in names},
        "weapons": {name: {"described": {"damage": "9M"}} for name in names},
        "armour": {name: {"described": {"ballistic": 1, "impact": 1}} for name in names},
        "adjustments": {name: {"adds": {"Charisma": 1}} for name in names},
    }


def sheet_lists(names):
    return {
        **dict.fromkeys(("skills", "spells", "disorders"), names),
        "trappings": {name: {} for name in names},
    }


GAMES = {
    "Shadowrun": ("Street Mage", runner_lists, {"upkeep": True, "tn": 2, "lasts": "sustained"}),
    "Warhammer": ("Soldier", sheet_lists, {"hit": -1, "shift": {"WS": -1}}),
}


async def largest_hero(club, system, filler):
    template, lists, effect = GAMES[system]
    await club.ann("char new", name="Seed", template=template)
    file = json.loads(await (await club.ann("char export")).file())
    (filed,) = file["characters"]
    filed["sheet"] |= lists([long(filler, n, limits.ENTRY_NAME) for n in range(limits.ITEMS)])
    filed["sheet"]["notes"] = [long(filler, n, limits.NOTE) for n in range(limits.NOTES)]
    filed["effects"] = [
        {"name": long(filler, n, limits.ENTRY_NAME), **effect} for n in range(limits.ITEMS - 90, limits.ITEMS)
    ]
    filed["ledger"] = [{"amount": 1, "reason": long(filler, 0, 100)}] * 5000
    name = long(filler, 0, limits.CHARACTER_NAME)
    asked = await club.ann(
        "char import", file=("hero.json", json.dumps(file, ensure_ascii=False).encode()), name=name
    )
    await club.gm.click(asked.notices[0], "Approve")
    return name


@pytest.mark.parametrize("filler", FILLERS.values(), ids=FILLERS)
@pytest.mark.parametrize("system", GAMES)
async def test_every_command_copes_with_the_largest_sheet(club, caplog, system, filler):
    await club.play(system)
    name = await largest_hero(club, system, filler)
    text = await whole_sheet(club.ann)
    assert text.count(f"{limits.ITEMS - 1}x") >= 5  # the last of each list
    await club.gm("init start", party=True)
    await club.gm("init add", name=GAMES[system][0])
    players = Players(club, Watch(club, caplog), system, seed=1)
    await players.slash(club.gm, "init next")
    for command, declared in players.commands.items():
        if declared.get_parameter("who") and not players.is_foreign(command):
            await players.command(command, club.gm, who=name)
    assert players.succeeded.total() > 10


@pytest.mark.parametrize("filler", FILLERS.values(), ids=FILLERS)
async def test_a_turn_card_with_many_holders_and_deaths(club, caplog, filler):
    await club.play("Warhammer")
    await club.gm("npc add", template="Orc", name=long(filler, 0, limits.CHARACTER_NAME), count=40)
    names = [json.loads(data)["name"] for _, kind, _, data in await club.rows() if kind == "character"]
    await club.gm("init start")
    await club.gm("init add", name=names[0].rstrip("0123456789 "), apart=True)
    await club.gm("init next")
    for name in names[:8]:
        await club.gm("init effect", name=long(filler, 0, limits.ENTRY_NAME), who=name)
        await club.gm("init delay")
    for name in names[10:]:
        await club.gm("fate give", amount=1, who=name)
        await club.gm("wh damage", who=name, amount=99, sudden_death=True, faces="100")
    await club.gm("init next")
    card = await club.gm("undo")
    assert len(card.picks) == 50 and sum(label.startswith("Accept death") for label in card.buttons) == 3
    assert len(card.buttons) >= 14
    players = Players(club, Watch(club, caplog), "Warhammer", seed=1)
    await players.slash(club.gm, "init show")
    await steward.wind_up(players)


async def test_an_area_spell_on_a_crowd_with_karma_to_spend(club):
    await club.play("Shadowrun")
    await club.ann("char new", name="Wisp", template="Street Mage")
    await club.ann("char set", field="Fireball", value="6")
    names = [long("😀*", n, limits.CHARACTER_NAME) for n in range(20)]
    for name in names:
        await club.bob("char new", name=name, template="Street Samurai")
        await club.bob("char set", field="Karma Pool", value="9")
        await club.bob("karma team", action="give")
    assert len((await club.bob("karma team", action="draw")).buttons) == 19
    card = await club.gm(
        "sr cast", who="Wisp", spell="Fireball", target=",".join(names), faces="6 5 " * 3 + "2 2 2"
    )
    assert len(card.buttons) > 20 and "Read all" in card.buttons
    for _ in ["Wisp", *names]:
        if any(label.startswith("Accept") for label in card.buttons):
            await club.gm.click(card, "Accept")
    assert not (await club.gm("init show")).picks
