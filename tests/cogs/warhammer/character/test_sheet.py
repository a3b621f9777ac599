from rules.warhammer.building.editing import fields_of
from rules.warhammer.character.sheet import Adventurer
from tests.rules.warhammer.bench import Bench
from tests.sheets import whole_sheet

WORDS = {
    "Race": ("elf", "Wood Elf"),
    "Alignment": ("chaos", "Chaotic"),
    "Class": ("rogue", "Rogue"),
    "Career": ("soldier", "Soldier"),
    "Career path": ("Servant, Scribe", "Servant, Scribe"),
    "Weapon": ("sword", "Sword"),
    "Parries": ("never", "never"),
    "Care": ("stable", "stable"),
    "Status": ("dead", "dead"),
    "Wounds": ("-2", "5"),
    "GC": ("3", "3 GC"),
    "Shillings": ("-1", "2 GC 19/-"),
    "Pennies": ("+18", "3 GC 0/6"),
    **dict.fromkeys(["Dodges used", "Weapon dropped", "Shield dropped"], ("1", "1")),
}


async def test_every_field_can_be_set(club, hero):
    await hero(club.ann, "Gerta")
    for field in fields_of(Bench(), Adventurer()):
        typed, stored = WORDS.get(field, ("5", "5"))
        card = await club.gm("char set", who="Gerta", field=field, value=typed)
        assert card.title.endswith(f"→ {stored}"), field
        await club.ann("char set", field=field, value="9" * 90, refused="")
    await club.restart()
    assert "Servant → Scribe" in await whole_sheet(club.ann)


async def test_changes_by_an_amount(club, hero):
    await hero(club.ann, "Gerta")
    assert (await club.ann("char set", field="weapon skill", value="+2")).title == "WS 40 → 42"
    await club.ann("char set", field="Wounds", value="8", refused="0 to 7")
    await club.ann("char set", field="Pennies", value="-1", refused="Gerta has only 0 GC")
    await club.ann("char set", field="GC", value="lots", refused="whole number")


async def test_adding_and_removing(club, hero):
    await hero(club.ann, "Gerta", "Grudge (axe)", "injury: Limp", "spell: Hex", "a teapot")
    await club.ann("char add", item="very strong")
    await club.ann("char add", item="Very Strong", refused="no ranks")
    sheet = await club.ann("char sheet")
    assert all(words in sheet for words in ("Sword (in hand), Grudge (axe)", "Limp: for good", "Spells Hex"))
    assert "S×10 40" in await club.ann("wh test", stat="S")
    for item in ("Very Strong", "Limp"):
        await club.ann("char remove", item=item)
    assert "S×10 30" in await club.ann("wh test", stat="S") and "Limp" not in await club.ann("char sheet")


async def test_awards_and_purchases_add_up(club, hero):
    await hero(club.ann, "Gerta", Career="Soldier")
    await hero(club.bob, "Brokk")
    await club.ann("wh award", amount=100, refused="Only a GM")
    assert "Brokk · EP 150" in await club.gm("wh award", amount=150, reason="The sewers")
    await club.gm("wh award", amount=-200, who="Gerta", refused="has 150")
    assert (await club.ann("char advance", buy="ws")).title == "WS 40 → 50"
    await club.ann("char advance", buy="BS", refused="has 50")
    sheet = await club.ann("char sheet")
    assert "EP 50" in sheet and "\n4   50  30" in sheet
    advances = await club.ann.click(sheet, "Advances")
    assert all(words in advances for words in ("Starter   4  40", "Scheme    - +10", "Current   4  50"))
    assert "+150 The sewers" in await club.ann.click(sheet, "Ledger")


async def test_a_sheet_of_zeros_can_be_played(club):
    await club.play("Warhammer")
    file = '{"format": "closecall", "system": "Warhammer", "characters": [{"sheet": %s}]}'
    blank = '{"name": "Blank", "trappings": {"an odd thing": {}}}'
    await club.ann("char import", file=("blank.json", (file % blank).encode()))
    await club.gm("init start", party=True)
    assert (await club.gm("init next")).title == "Blank's turn"
    assert "no roll can pass" in await club.ann("wh test", stat="WS")
    assert "Wounds 0/0" in await club.ann("char sheet")
    await club.ann("char advance")


async def test_the_profile_fits_a_phone(club):
    await club.play("Warhammer")
    card = await club.ann("char new", name="Otto", template="Soldier")
    for part in (card, await club.ann.click(card, "Advances")):
        rows = [line.strip("`") for line in part.markdown.split("\n") if line.startswith("`")]
        assert rows and max(map(len, rows)) <= 29


async def test_two_of_a_thing_are_counted_and_go_one_at_a_time(club, hero):
    await hero(club.ann, "Gerta", "Sword", "rope", "rope", "injury: Limp", "injury: Limp")
    sheet = await whole_sheet(club.ann)
    assert "Sword ×2 (in hand)" in sheet and "rope ×2" in sheet
    for item in ("Sword", "rope", "Limp"):
        await club.ann("char remove", item=item)
    sheet = await whole_sheet(club.ann)
    assert all(words in sheet for words in ("Sword (in hand)", "Trappings rope\n", "Limp: for good"))
