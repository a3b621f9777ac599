import pytest

ROAD = "01-15 Rain; 16-95 2d6 wolves and 1d4x10 crows; 96–00 A troll"
PACK = b'[tables.Omens]\ndice = "2d6"\nrows = [[7, "A crow"], [12, "A comet"]]\n'


@pytest.fixture(params=["Shadowrun", "Warhammer"])
async def game(club, request):
    await club.play(request.param)


async def test_a_gms_table_is_secret_until_a_roll_is_revealed(club, game):
    assert "96–100 A troll" in await club.gm("table add", name="Ambush", rows=ROAD)
    club.script(16, 3, 4, 2)
    card = await club.gm("table roll", name="ambush")
    assert card.private and card.title == "7 (2d6) wolves and 20 (1d4x10) crows" and "16 on d100" in card
    await club.ann("table roll", name="Ambush", refused="no table")
    seen = [(await club.ann(command)).text for command in ("table list", "log show")]
    assert "Ambush" not in str([*seen, await club.ann.suggestions("table roll", "name")])
    assert not (await club.gm.click(card, "Reveal")).private


async def test_a_pasted_table_can_be_shared_replaced_and_removed(club, game):
    form = await club.gm("table add", name="Weather", shared=True)
    await club.gm.submit(form, {"Rows": "| d6 | Sky |\n|--|--|\n| 1-4 | Rain |\n| 5-6 | Fog |"})
    club.script(5)
    card = await club.ann("table roll", name="Weather")
    assert card.title == "Fog" and not card.private
    assert "1–4 Rain" in await club.ann("table list", name="Weather")
    await club.ann("table remove", name="Weather", refused="Only a GM")
    assert "Replaced" in await club.gm("table add", name="weather", rows="Sun; Hail")
    await club.gm("table remove", name="Weather")
    await club.gm("undo")
    assert (await club.gm("table roll", name="Weather", faces="2")).title == "Hail"


async def test_a_gap_changes_nothing(club, game):
    before = await club.rows()
    await club.gm("table add", name="Road", rows="1-2 Rain; 4-6 Fog", refused="gap at 3")
    assert await club.rows() == before


async def test_a_packs_table_is_for_gms(club, game):
    await club.gm("game pack", file=("omens.toml", PACK))
    club.script(4, 4)
    assert (await club.gm("table roll", name="Omens")).title == "A comet"
    await club.ann("table roll", name="Omens", refused="no table")


async def test_anyone_rolls_on_warhammers_own(club):
    await club.play("Warhammer")
    club.script(11)
    assert (await club.ann("table roll", name="Warrior careers: Man")).title == "Labourer"
    pack = PACK.replace(b"Omens", b"Disorders")
    await club.gm("game pack", file=("omens.toml", pack), refused="roll a d100")


async def test_a_first_row_that_may_be_a_title_is_pointed_out(club):
    await club.play("Warhammer")
    form = await club.gm("table add", name="Road")
    card = await club.gm.submit(form, {"Rows": "Weather\nRain\nFog"})
    assert "If “Weather” is a title" in card and "colon" in card
    for rows in ("Weather:\nRain\nFog", "- Rain\n- Fog", "1 Rain\n2 Fog"):
        card = await club.gm.submit(await club.gm("table add", name="Road"), {"Rows": rows})
        assert "2 rows" in card and "title" not in card
