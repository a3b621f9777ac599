"""/game: packs, export and import."""

import json
import os
import random

import pytest

from tests.samples import ODD_VALUES, edited, places, sample

BOTH = pytest.mark.parametrize("system", ["Shadowrun", "Warhammer"])
HERO = {"Shadowrun": "Señora Tusk", "Warhammer": "Jörg Adler"}
HOMEBREW = {"Shadowrun": "Rivet Gun", "Warhammer": "Punt Pole"}
FOE = {"Shadowrun": "Ganger", "Warhammer": "Orc"}
EDITS = int(os.environ.get("CLOSECALL_EDITS", 60))


def pack(text, name="pack.toml"):
    return name, text.encode()


def as_file(data):
    return "game.json", json.dumps(data).encode()


async def export(member):
    return json.loads(await (await member("game export")).file())


async def mid_fight(club, system):
    """A game with a pack, a house rule, a ledger, a hidden NPC and a blow that waits for Ann."""
    await club.play(system)
    await club.gm("game pack", file=pack(sample(system, "pack.toml")))
    await club.gm.pick(await club.gm("game rules"), "Turn on: Players type dice")
    await club.ann("char import", file=("hero.txt", sample(system, "block.txt").encode()))
    await club.ann("char add", item=HOMEBREW[system])
    await club.gm("karma award" if system == "Shadowrun" else "wh award", amount=7, reason="The bridge")
    await club.gm("init start", party=True)
    await club.gm("npc add", template=FOE[system], name="Foe")
    await club.gm("init add", name="Foe", initiative="60")
    await club.gm("npc add", template=FOE[system], name="Lurker", hidden=True)
    await club.gm("init add", name="Lurker", initiative="1")
    await club.gm("init next")
    if system == "Shadowrun":
        club.script(5, 5, 5, 5)
        card = await club.gm("sr attack", who="Foe", target=HERO[system], weapon="Colt", range="short")
    else:
        club.script(16, 5)
        card = await club.gm("wh attack", who="Foe", target=HERO[system])
    assert f"Waiting for {HERO[system]}" in card
    return await export(club.gm)


def apart_from_place(file):
    """An export without its channel's id, which is the one thing that moves."""
    return json.dumps(file).replace(f'"{file["game"]["channel"]}"', "here")


@BOTH
async def test_a_whole_game_comes_back_unchanged_on_another_server(club, system):
    first = await mid_fight(club, system)
    assert first["packs"] and first["game"]["rules"] and first["characters"][0]["ledger"]
    other = club.stranger()
    assert "damaged" not in await other("game import", file=as_file(first))
    await club.restart()
    second = await export(other)
    assert second["game"]["log"].pop()["summary"].startswith("Imported")
    assert apart_from_place(second) == apart_from_place(first)


@BOTH
async def test_play_goes_on_from_where_it_was_exported(club, system):
    file = await mid_fight(club, system)
    annex = club.guild.create_text_channel("annex")
    gm, ann, bob = club.bob.at(annex), club.ann.at(annex), club.gm.at(annex)
    await gm("game import", file=as_file(file), refused="already has a game called")
    await gm("game import", file=as_file(file), name="Second night")
    turn = await ann("init show")
    assert turn.title == "Foe's turn" and "Lurker" not in turn
    assert "Lurker" not in await ann("log show") and "Lurker" in await gm("log show")
    blow = await ann.pick(turn, "Foe")
    await ann.click(blow, blow.buttons[0])
    assert (await gm("init next")).text.split("\n")[:2] != turn.text.split("\n")[:2]
    await bob("game export", refused="Only a GM")  # the old game's GM has no role in this one


async def test_a_very_long_card_in_the_log_does_not_stop_an_export(club):
    await club.play("Warhammer")
    wordy = sample("Warhammer", "block.txt") + "".join(f"Rumour {n}: {'word ' * 150}\n" for n in range(90))
    await club.gm("npc import", file=("cast.txt", (wordy * 2).encode()))
    file = await export(club.gm)
    assert [len(filed["sheet"]["notes"]) for filed in file["characters"]] == [90, 90]
    await club.stranger()("game import", file=as_file(file))


async def test_a_file_cannot_name_gms_or_take_a_channel(club):
    file = await mid_fight(club, "Warhammer")
    before = await club.rows()
    await club.bob("game import", file=as_file(file), name="Mine", refused="already has a game")
    other = club.stranger()
    await other("game import", file=as_file(edited(file, ("game", "gms"), [club.bob.id])), refused="gms")
    smuggled = edited(file, ("game", "rows", "game"), [{"name": "x", "system": "x", "gms": [club.bob.id]}])
    await other("game import", file=as_file(smuggled), refused="does not know")
    assert await club.rows() == before


async def test_damaged_exports_are_refused_with_the_cause(club):
    file = await mid_fight(club, "Warhammer")
    other, before = club.stranger(), await club.rows()
    rows, sheet = ("game", "rows"), ("characters", 0, "sheet")
    for path, value, cause in [
        (("version",), 3, "newer Close Call"),
        (("system",), "Chess", "plays Chess"),
        (("game",), None, "use /char import"),
        (("packs",), [{"name": "x", "text": "[weapons"}], "not valid TOML"),
        (("characters", 1), ..., "names a character that it does not hold"),
        ((*sheet, "fate"), 10**40, "Jörg Adler's sheet has faults. fate"),
        ((*sheet, "skills"), "all", "sheet has faults. skills"),
        ((*sheet, "name"), "foe", "share a name"),
        ((*sheet, "hidden"), True, "hidden character has a player"),
        ((*sheet, "careers"), ["Astronaut"], "needs Astronaut"),
        (("characters", 0, "ledger", 0, "amount"), -5, "spends more than it earns"),
        ((*rows, "fight", 0, "round"), "soon", "its fight has faults. round"),
        ((*rows, "fight", 0, "revision"), 10**90, "an id that Discord never gives"),
        ((*rows, "seat", 0, "key"), "ann", "an id that Discord never gives"),
        (("game", "log", 0, "faces"), {"6": [7]}, "higher than its die"),
    ]:
        await other("game import", file=as_file(edited(file, path, value)), refused=cause)
    assert await club.rows() == before


async def test_a_choice_that_cannot_be_played_is_closed_and_the_rest_goes_on(club):
    file = await mid_fight(club, "Warhammer")
    broken = edited(file, ("game", "rows", "wh.blow", 0, "parties"), [])
    other = club.stranger()
    assert "Closed as damaged: 1 fight or open choice" in await other("game import", file=as_file(broken))
    assert (await other("init next")).title == "Jörg Adler's turn"


async def play_on(gm, system):
    """Refusals are fine. The `club` fixture fails on any error."""
    turn = await gm("init show", refused=None)
    for label in turn.picks[:1]:
        card = await gm.pick(turn, label, refused=None)
        for button in card.buttons[:1]:
            await gm.click(card, button, refused=None)
    attack = "sr attack" if system == "Shadowrun" else "wh attack"
    await gm("init next", refused=None)
    await gm(attack, who=HERO[system], target="Foe", refused=None)
    await gm("char sheet", who=HERO[system], refused=None)
    for command in ("init next", "init next", "log show", "game rules", "init end"):
        await gm(command, refused=None)


@BOTH
async def test_an_edited_export_is_refused_or_still_plays(club, system):
    file = await mid_fight(club, system)
    file["game"]["log"] = file["game"]["log"][-1:]
    chance, spots, other = random.Random(1), places(file), club.stranger()
    imported = 0
    for _ in range(EDITS):
        damaged = edited(file, chance.choice(spots), chance.choice([..., ..., *ODD_VALUES]))
        before = await club.rows()
        if (await other("game import", file=as_file(damaged), refused=None)).refused:
            assert await club.rows() == before
            continue
        imported += 1
        await play_on(other, system)
        await other.click(await other("game delete"), "Delete for good")
    assert 0 < imported < EDITS


@BOTH
async def test_a_sheet_saved_in_one_fight_plays_in_another_game(club, system):
    await mid_fight(club, system)
    await club.gm("init next")
    await club.ann("sr attack" if system == "Shadowrun" else "wh attack", target="Foe", refused=None)
    file = await export(club.gm)
    other = club.stranger()
    await other("game create", name="Elsewhere", system=system)
    await other("npc import", file=as_file(file))
    await other("init start")
    for name in (HERO[system], "Foe"):
        await other("init add", name=name)
    assert (await other("init next")).title.endswith("'s turn")
    await play_on(other, system)


@pytest.mark.parametrize(
    ("system", "text", "cause"),
    [
        ("Shadowrun", '[weapons.Zap]\ndamage = "lots"', "weapons → Zap → damage: needs a damage code"),
        (
            "Shadowrun",
            '[weapons.Zap]\ndamage = "5M"\nskill = "Zapping"',
            "weapons → Zap → skill: there is no",
        ),
        ("Warhammer", "[spells.Zap]\ncost = -1", "spells → Zap → cost"),
        ("Warhammer", "[spells.Zap]\ncost = 1\ncolour = 2", "spells → Zap → colour"),
        ("Warhammer", '[careers.Cook]\nexits = ["Chef"]', "careers → Cook → exits: there is no “Chef”"),
        ("Warhammer", "[spells.Zap]\ncost = = 1", "line 2"),
        ("Warhammer", "# nothing", "no entries"),
        ("Warhammer", "x = " + "[" * 20_000, "nested too deeply"),
        ("Warhammer", "x = " + "9" * 50_000, "not valid TOML"),
        ("Warhammer", "x" + ".x" * 20_000 + " = 1", "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
async def test_a_packs_faults_are_named_and_it_changes_nothing(club, system, text, cause):
    await club.play(system)
    before = await club.rows()
    await club.gm("game pack", file=pack(text), refused=cause)
    assert await club.rows() == before


@BOTH
async def test_a_pack_cannot_vanish_from_under_a_character(club, system):
    await club.play(system)
    homebrew = sample(system, "pack.toml")
    await club.ann("game pack", file=pack(homebrew), refused="Only a GM")
    assert HOMEBREW[system] in await club.gm("game pack", file=pack(homebrew))
    await club.ann("char import", file=("hero.txt", sample(system, "block.txt").encode()))
    await club.ann("char add", item=HOMEBREW[system])
    before, needs = await club.rows(), f"{HERO[system]} needs {HOMEBREW[system]}"
    await club.gm("game pack", remove="pack", refused=needs)
    await club.gm("game pack", file=pack(homebrew.replace(HOMEBREW[system], "Other")), refused=needs)
    assert await club.rows() == before
    assert (await club.gm("game pack", file=pack(homebrew + "\n"))).title == "Replaced the pack pack"
    await club.ann("char remove", item=HOMEBREW[system])
    await club.gm("game pack", remove="pack")
    assert "None" in await club.gm("game pack")
