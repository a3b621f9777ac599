import pytest


@pytest.fixture
async def blow(club, hero):
    """The orc hits Gerta, who can dodge, parry or use her shield. `faces` follow its roll to hit."""
    await hero(club.ann, "Gerta", "Dodge Blow", "Shield")
    await hero(club.bob, "Brokk", I=30)
    await club.gm("init start", party=True)
    await club.gm("init add", name="Orc")
    await club.gm("init next")

    async def strike(*faces, who="Orc", target="Gerta"):
        await club.gm("char set", who=who, field="Attacks used", value="0")
        club.script(16, *faces)
        return await club.gm("wh attack", who=who, target=target)

    return strike


@pytest.mark.parametrize(
    ("way", "said"),
    [
        ("usual", "Dodge fails"),
        ("dodge", "Dodge fails"),
        ("parry", "Parry fails"),
        ("shield", "Shield parry"),
    ],
)
async def test_a_standing_defence_is_made_unasked(club, blow, way, said):
    await club.ann("char orders", defence=way)
    card = await blow(99, 3)
    assert card.title == "Hit on the body: 2 Wounds" and said in card
    assert "Waiting" not in card and not club.pinged()


async def test_a_way_that_is_spent_gives_way_to_the_usual_one(club, blow):
    await club.ann("char orders", defence="parry")
    assert "Parry fails" in await blow(99, 1)
    assert "Dodge fails" in await blow(99, 1)
    assert (await blow(2)).title == "Hit on the body: 1 Wound"


async def test_parries_and_orders_are_one_setting(club, blow):
    await club.ann("char set", field="Parries", value="never")
    assert "Gerta: Never parry" in await club.ann("char orders")
    await club.ann("char orders", defence="parry")
    assert "Parry fails" in await blow(99, 1)
    assert "parry → when desperate" in await club.ann("char set", field="Parries", value="ask")
    assert "Waiting for Gerta" in await blow()


async def test_an_npc_keeps_its_orders_to_itself(club, blow):
    assert (await club.gm("char orders", who="Orc", defence="parry")).private
    assert "Parry" in await blow(99, 1, who="Gerta", target="Orc")
    await club.ann("char orders", who="Orc", refused="Only a GM")


@pytest.mark.parametrize("orders", [{"defence": "take"}, {"defence": "take", "away": True}])
async def test_a_killing_blow_still_asks_about_fate(club, blow, orders):
    await club.ann("char orders", **orders)
    await club.gm("char set", who="Gerta", field="Wounds", value="0")
    card = await blow(5, 100)
    assert any(label.startswith("Spend a Fate Point") for label in card.buttons)
    assert club.pinged() == ([] if "away" in orders else [club.ann.id])
    assert "Fate 2" in await club.ann("char sheet")


async def test_someone_away_is_not_asked_and_comes_back_with_one_command(club, blow):
    assert "Gerta: The usual defence · away" in await club.ann("char orders", away=True)
    card = await blow(99, 3)
    assert "Dodge fails" in card and "Wounds 5/7" in card and not club.pinged()
    assert "Gerta: Ask each time" in await club.ann("char orders", away=False)
    assert "Waiting for Gerta" in await blow() and club.pinged() == [club.ann.id]


async def test_away_belongs_to_the_player_and_not_to_the_sheet(club, blow):
    await club.ann("char orders", away=True, defence="shield")
    saved = await (await club.ann("char export")).file()
    await club.bob("char import", file=("gerta.json", saved), name="Twin")
    assert (await club.bob("char orders", who="Twin")).text.endswith("Twin: Shield")
    await club.ann("char give", to=club.bob.actor)
    assert "away" not in await club.bob("char orders", who="Gerta")


async def test_a_gm_orders_the_party_and_bad_orders_change_nothing(club, blow):
    card = await club.gm("char orders", who="party", defence="usual")
    assert "Gerta: The usual defence" in card and "Brokk: The usual defence" in card
    before = await club.rows()
    await club.ann("char orders", who="party", away=True, refused="Only Brokk's player")
    await club.ann("char orders", defence="half", refused="ask, usual, dodge, parry, shield, take")
    await club.gm("char orders", who="Gerta, Orc", away=True, refused="already play Orc")
    assert await club.rows() == before


async def test_the_gm_plays_the_turn_of_someone_away(club, blow):
    await club.bob("char orders", away=True)
    assert (await club.gm("init next")).title == "Brokk's turn" and not club.pinged()
    club.script(99)
    assert "Brokk attacks Orc" in await club.gm("wh attack", target="Orc")
    assert "Wounds 7/7" in await club.ann("char sheet", who="Brokk")


@pytest.mark.parametrize("orders", [{"defence": "dodge"}, {"away": True}])
async def test_orders_answer_a_blow_that_waits(club, blow, orders):
    asked = await blow()
    await club.ann("char orders", defence="ask")
    await club.bob("char orders", defence="take")
    club.script(99, 3)
    card = await club.ann("char orders", **orders)
    assert card.title == "Hit on the body: 2 Wounds" and "Dodge fails" in card and not card.private
    await club.ann.click(asked, "Dodge", refused="already settled")
