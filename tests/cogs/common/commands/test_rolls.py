import pytest

from tests.club import Answer


async def test_a_roll_needs_no_game_and_takes_one_call(club):
    before = len(club.env.http_requests)
    club.script(3, 5)
    card = await club.ann("roll", dice="2d6+3", label="damage")
    assert card.title == "11" and "damage" in card and not card.private
    assert len(club.env.http_requests) == before + 1


async def test_a_roll_works_in_a_direct_message(club):
    club.script(17)
    assert Answer(await club.env.create_user("cat").slash("roll", dice="d20"), None).title == "17"


async def test_typed_faces_come_first_and_the_card_says_so(club):
    club.script(1)
    card = await club.ann("roll", dice="3d6", faces="6 2")
    assert card.title == "9" and "2 faces typed" in card
    await club.ann("roll", dice="3d6", faces="7", refused="a d6 cannot show")
    await club.ann("roll", dice="3d6", faces="six", refused="not a die face")


@pytest.mark.parametrize(
    ("label", "sent"),
    [
        ("a`b`", r"a\`b\`"),
        ("@everyone", "@\u200beveryone"),
        ("<@&123>", "\\<@\u200b&123>"),
        ("[x](https://example.org)", r"\[x](https://example.org)"),
        ("a\n# big", "a # big"),
        ("\ufdd4@1\ufdd5", "@\u200b1"),
    ],
)
async def test_a_label_is_only_text(club, label, sent):
    card = await club.ann("roll", dice="d6", label=label)
    assert sent in card.markdown and club.pinged() == []


async def test_macros_belong_to_one_member_and_outlive_a_restart(club):
    await club.ann("macro save", name="Sword", dice="1d6+4")
    await club.restart()
    club.script(2)
    assert (await club.ann("roll", dice="sword")).title == "6"
    assert await club.ann.suggestions("roll", "dice", "sw") == ["Sword"]
    assert "1d6+4" in await club.ann("macro list")
    assert await club.bob.suggestions("roll", "dice", "sw") == []
    await club.ann("roll", dice="swrod", refused="saved roll Sword")
    await club.ann("macro delete", name="sword")
    assert "None yet" in await club.ann("macro list")


async def test_a_macro_is_checked_when_saved(club):
    await club.ann("macro save", name="bad", dice="4d6 kk3", refused="")
    await club.ann("macro save", name="d20", dice="1d6", refused="itself dice notation")
    assert await club.rows() == []


async def test_a_long_list_of_macros_has_pages(club):
    for number in range(70):
        await club.ann("macro save", name=f"spell {number}", dice="1d6")
    card = await club.ann("macro list")
    assert "spell 69" not in card
    assert "spell 69" in await club.ann.click(card, "More")


@pytest.mark.parametrize(
    ("dice", "faces", "title", "shown"),
    [
        ("1d20+3[str]+1d4[bless]", (10, 2), "15", "[10] + 3 str + [2] bless = 15"),
        ("1d20 + 3 [Str] + 1d4[{x}] to hit [a]", (10, 2), "15", "to hit [a]\n[10] + 3 Str + [2] {x}"),
        ("1d100 vs 45", (45,), "Success", "45 or less"),
        ("1d100 vs 45 # lock", (46,), "Failure", "lock"),
        ("1d20+5 vs 15", (9,), "Failure", "15 or more"),
        ("1d20 vs 2 goblins", (9,), "9", "vs 2 goblins"),
        ("1d100 # vs 45", (9,), "9", "vs 45"),
        ("2W6+3", (1, 2), "6", "2d6 + 3"),
        ("k100", (77,), "77", "1d100"),
        ("2k6 + W4", (1, 2, 3), "6", "2d6 + 1d4"),
        ("4d10 t8 k3", (1, 8, 9, 2), "2 successes", "keep highest 3"),
    ],
)
async def test_other_tables_notation(club, dice, faces, title, shown):
    club.script(*faces)
    card = await club.ann("roll", dice=dice)
    assert card.title == title and shown in card


@pytest.fixture
async def gerta(club):
    await club.play("Warhammer")
    await club.ann("char new", name="Gerta", template="Soldier")
    await club.gm("npc add", template="Orc")
    for field, value in (("S", "3"), ("WS", "40")):
        await club.gm("char set", who="Gerta", field=field, value=value)
    await club.ann("macro save", name="sword", dice="1d6+S # slash")
    await club.ann("macro save", name="pool", dice="2d6")


@pytest.mark.parametrize(
    ("dice", "title", "shown"),
    [
        ("1d6+S", "7", "Gerta\n[4] + 3 S = 7"),
        ("1d6 + strength", "7", "3 Strength"),
        ("d100<=WS", "Success", "[4] against 40 WS\n"),
        ("d100 <= Weapon Skill - 39 hit", "Failure", "against 40 Weapon Skill − 39 = 1"),
        ("1d6+S # raw -S", "7", "raw -S"),
        ("1d6 Strength", "4", "Strength"),
        ("sword", "7", "slash"),
        ("sword+2", "9", "([4] + 3 S) sword + 2 = 9"),
        ("Sword*2", "14", "sword × 2"),
        ("pool>=4", "2 successes", "counting dice"),
    ],
)
async def test_a_roll_reads_the_sheet_and_saved_rolls(club, gerta, dice, title, shown):
    club.script(4, 4)
    card = await club.ann("roll", dice=dice)
    assert card.title == title and shown in card and not card.private


async def test_a_roll_reads_a_runners_boosted_attribute(club):
    await club.ann("roll", dice="1d6+Strength", refused="no game")
    await club.play("Shadowrun")
    await club.ann("char new", name="Marrow", template="Street Samurai")
    club.script(1)
    assert "[1] + 7 Str + 9 Reaction = 17" in await club.ann("roll", dice="d6+str+Reaction")


async def test_a_name_that_cannot_be_read_is_refused(club, gerta):
    await club.ann("macro save", name="hit", dice="d100<=WS")
    await club.ann("roll", dice="hit+2", refused="only be rolled alone")
    await club.ann("roll", dice="1d6+Sx", refused="stops being dice notation")
    await club.ann("roll", dice="6d6[fire]>=4", refused="label last")
    await club.ann("macro save", name="loop", dice="loop+1", refused="not dice notation")
    await club.bob("roll", dice="1d6+S", refused="no character")


async def test_a_roll_keeps_an_npcs_figures_secret(club, gerta):
    await club.ann("roll", dice="1d6+S", who="Orc", refused="Only a GM")
    card = await club.gm("roll", dice="1d6+Toughness", who="Orc")
    assert card.private and "Toughness" in card
    assert "Toughness" not in await club.ann("log show") and "Orc · " not in await club.ann("log show")
