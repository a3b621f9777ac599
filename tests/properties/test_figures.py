"""What a player is told cannot depend on what they may not know."""

import pytest

from tests.properties.players import Players
from tests.properties.watch import Watch

_GAMES = {
    "Shadowrun": ("Street Mage", "Ganger", "sr odds", ("Body", "Quickness", "Willpower", "Armed Combat"), 2),
    "Warhammer": ("Hunter", "Orc", "wh odds", ("WS", "T", "W", "I", "WP", "Int", "Cl"), 7),
}


@pytest.mark.parametrize("system", _GAMES)
async def test_a_players_odds_are_the_same_whatever_an_npcs_figures(club, caplog, system):
    hero, foe, odds, fields, more = _GAMES[system]
    await club.play(system)
    await club.ann("char new", name="Vex", template=hero)
    await club.gm("init start", party=True)
    await club.gm("init add", name=foe)

    async def answers():
        players = Players(club, Watch(club, caplog), system, seed=1)
        cards = [await players.command(odds, club.ann, who="Vex", target=foe) for _ in range(120)]
        assert sum(not card.refused for card in cards) > 20
        return [card.text for card in cards]

    before = await answers()
    for field in fields:
        await club.gm("char set", who=foe, field=field, value=f"+{more}")
    await club.gm("char add", who=foe, item={"Shadowrun": "Armor Jacket", "Warhammer": "Mail Coat"}[system])
    assert await answers() == before


@pytest.mark.parametrize("system", _GAMES)
async def test_a_blind_roll_looks_the_same_to_its_roller_whatever_the_dice(club, system):
    await club.play(system)
    await club.ann("char new", name="Vex", template=_GAMES[system][0])
    if system == "Shadowrun":
        roll, faces = {"command": "sr test", "pool": "Body"}, (1, 5)
    else:
        roll, faces = {"command": "wh test", "stat": "I"}, (1, 100)
        await club.gm("char add", who="Vex", item="Luck")
    command, seen = roll.pop("command"), []
    for face in faces:
        club.script(*[face] * 30)
        cards = [await club.ann(command, secret="the GM alone", **roll)]
        club.script()
        for look in ("char sheet", "log show", "luck", "init show", "karma reroll", "karma avoid"):
            cards.append(await club.ann(look, refused=None))
        seen.append([(card.text, card.buttons) for card in cards])
    assert seen[0] == seen[1]


@pytest.mark.parametrize("system", _GAMES)
async def test_a_groups_turn_and_misses_look_the_same_whatever_its_figures(club, system):
    hero, foe, _, fields, more = _GAMES[system]
    await club.play(system)
    await club.ann("char new", name="Vex", template=hero)
    await club.gm("npc add", template=foe, count=2)
    await club.ann("char orders", defence="usual")
    seen = []
    for _ in range(2):
        await club.gm("init start")
        await club.gm("init add", name=foe, initiative="29")
        await club.gm("init add", name="Vex", initiative="1")
        turn = await club.gm("init next")
        shown = [(turn.text, turn.buttons, turn.picks)]
        club.script(*[2 if system == "Shadowrun" else 98] * 200)
        volley = await club.gm.pick(turn, "Vex")
        club.script()
        cards = [volley, await club.ann.click(volley, "Working"), await club.ann("init show")]
        seen.append([*shown, *((card.text.split("<t:")[0], card.buttons, card.picks) for card in cards)])
        await club.gm("init end")
        for field in fields:
            await club.gm("char set", who=foe, field=field, value=f"+{more}")
    assert seen[0] == seen[1]
