"""The sheet at the table, its menus, its portrait and /party."""

import json
from textwrap import wrap

import pytest

GAMES = {
    "Shadowrun": ("Street Samurai", "Ganger", "Body", "sr test", "pool", [5, 5, *[2] * 6]),
    "Warhammer": ("Soldier", "Orc", "Cool", "wh test", "stat", [12]),
}
LINK = "https://example.org/vex.png"


@pytest.fixture
def vex(club):
    async def make(system):
        await club.play(system)
        await club.ann("char new", name="Vex", template=GAMES[system][0])
        return await club.ann("char sheet")

    return make


@pytest.mark.parametrize("system", GAMES)
async def test_a_sheet_opens_within_a_phones_screen(vex, system):
    sheet = await vex(system)
    assert sum(len(wrap(line, 40)) for line in sheet.text.split("\n")[2:]) <= 20
    assert "Gear" in sheet.buttons and "Notes" not in sheet.buttons


async def test_the_current_profile_is_two_rows_of_seven(club):
    await club.play("Warhammer")
    typed = "Newt M4 WS31 BS28 S3 T3 W7 I36 A1 Dex30 Ld27 Int33 Cl35 WP29 Fel31"
    await club.gm("npc import", file=("newt.txt", typed.encode()))
    rows = [line.split() for line in (await club.gm("char sheet", who="Newt")).text.split("\n")[4:8]]
    assert [len(row) for row in rows] == [7] * 4
    assert [n + v for n, v in zip(rows[0] + rows[2], rows[1] + rows[3], strict=True)] == typed.split()[1:]


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("who", ["Vex", "Foe", "Lurker"])
async def test_the_menu_gives_the_typed_tests_card(club, vex, system, who):
    _, npc, test, command, option, faces = GAMES[system]
    await vex(system)
    await club.gm("npc add", template=npc, name="Foe")
    await club.gm("npc add", template=npc, name="Lurker", hidden=True)
    club.script(*faces)
    typed = await club.gm(command, who=who, **{option: test})
    expected = typed.text, typed.buttons
    sheet = await club.gm("char sheet", who=who)
    club.script(*faces)
    picked = await club.gm.pick(sheet, test)
    assert (picked.text, picked.buttons) == expected
    assert picked.private == (who == "Lurker") and sheet.title == who


@pytest.mark.parametrize("system", GAMES)
async def test_only_its_player_or_a_gm_rolls_from_a_sheet(club, vex, system):
    await vex(system)
    assert not (await club.bob("char sheet", who="Vex")).picks
    shared = await club.ann("char sheet", share=True)
    await club.bob.pick(shared, GAMES[system][2], refused="Only Vex's player")
    await club.bob.click(shared, "All tests", refused="Only Vex's player")
    assert not (await club.ann.pick(shared, GAMES[system][2])).private and shared.title == "Vex"


async def test_every_one_of_many_skills_is_reached_at_any_target_number(club, vex):
    await vex("Shadowrun")
    skills = [f"Etiquette (Gang {n})" for n in range(70)]
    for skill in skills:
        await club.gm("char set", who="Vex", field=skill, value="2")
    card = await club.ann.click(await club.ann("char sheet"), "All tests")
    await club.ann.pick(card, "TN 7")
    first = card.picks
    await club.ann.click(card, "More")
    assert {*skills, "Willpower", "Biotech"} <= {*first, *card.picks}
    assert "TN 7" in await club.ann.pick(card, "Willpower")


async def test_every_warhammer_test_rolls_or_asks_what_it_needs(club, vex):
    await vex("Warhammer")
    for skill in ("Heraldry", "Haggle", "Charm", "Concealment Urban", "Pick Lock"):
        await club.ann("char add", item=skill, refused=None)
    card = await club.ann.click(await club.ann("char sheet"), "All tests")
    await club.ann.pick(card, "Modifier -10")
    tests = [name for name in card.picks if "odifier" not in name]
    assert len(tests) > 45 and {"Terror", "Understand Language", "Heraldry", "Pick Lock"} <= set(tests)
    for name in tests:
        club.script(1)
        result = await club.ann.pick(card, name)
        if result.form:
            opposed = "Against" in str(result.form)
            result = await club.ann.submit(result, {"Against": "20"} if opposed else {})
        assert not result.private and "10 modifier" in result, name
    assert "10 Haggle" in await club.ann.pick(card, "Haggle")
    asked = await club.ann.pick(card, "Heraldry")
    assert "Vex · Int\n" in await club.ann.submit(asked, {"Which": "Intelligence"})


async def test_a_stale_pick_changes_nothing(club, vex):
    await vex("Warhammer")
    await club.ann("char add", item="Haggle")
    card = await club.ann.click(await club.ann("char sheet"), "All tests")
    await club.ann("char remove", item="Haggle")
    before = await club.rows()
    await club.ann.pick(card, "Haggle", refused="no longer has")
    assert await club.rows() == before


def pictures(card):
    return [part["media"]["url"] for part in card.parts if part["type"] == 11]


@pytest.mark.parametrize("system", GAMES)
async def test_a_portrait_is_shown_and_travels_in_a_file(club, vex, system):
    text = (await vex(system)).text
    for bad in ("a picture", "http://example.org/a.png", "https://example.org/" + "a" * 500):
        await club.ann("char set", field="Portrait", value=bad, refused="link to a picture")
    await club.bob("char set", who="Vex", field="Portrait", value=LINK, refused="Vex's player")
    await club.ann("char set", field="Portrait", value=LINK)
    sheet = await club.ann("char sheet")
    assert pictures(sheet) == [LINK] and sheet.text == text
    saved = await (await club.ann("char export")).file()
    assert json.loads(saved)["characters"][0]["sheet"]["portrait"] == LINK
    await club.ann("char set", field="Portrait", value="none")
    assert pictures(await club.ann("char sheet")) == []
    other = club.stranger()
    await other("game create", name="Next", system=system)
    await other("char import", file=("vex.json", saved))
    assert pictures(await other("char sheet", who="Vex")) == [LINK]


@pytest.mark.parametrize(
    ("system", "values", "lines"),
    [
        (
            "Shadowrun",
            {"Physical": "3", "Nuyen": "1500"},
            "Vex · Physical 3/10\nKarma Pool 1/1 · 1,500¥ · Dazed",
        ),
        (
            "Warhammer",
            {"W": "7", "Wounds": "5", "Fate": "2", "GC": "3"},
            "Vex · Wounds 5/7\nFate 2 · 3 GC · Dazed",
        ),
    ],
)
async def test_the_party_at_a_glance(club, vex, system, values, lines):
    await vex(system)
    await club.bob("char new", name="Kit", template=GAMES[system][0])
    await club.gm("npc add", template=GAMES[system][1], name="Foe")
    for field, value in values.items():
        await club.gm("char set", who="Vex", field=field, value=value)
    await club.gm("init start", party=True)
    await club.gm("init effect", who="Vex", name="Dazed", rounds=2)
    card = await club.bob("party")
    assert lines in card and "Kit · " in card and "Foe" not in card and card.private
    assert "purse" not in card
    amount = {"Shadowrun": "100¥", "Warhammer": "1 GC"}[system]
    await club.ann("money pay", amount=amount, to="purse")
    shared = await club.bob("party", share=True)
    assert f"Party purse · {amount}" in shared and not shared.private
