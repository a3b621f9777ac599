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
