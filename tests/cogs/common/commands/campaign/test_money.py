"""/money and /gear. List prices: a sword 14 GC, an arrow 6s, an Armor Jacket 900¥."""

import json

import pytest

from tests.sheets import whole_sheet


async def seat(club, system, template, money):
    await club.play(system)
    for player, name in ((club.ann, "Vex"), (club.bob, "Kit")):
        await club.gm("npc add", template=template, name=name)
        await club.gm("char give", who=name, to=player.actor, for_good=True)
    if money:
        await club.gm("money give", amount=money)
    return club


@pytest.fixture
async def wh(club):
    return await seat(club, "Warhammer", "Human", "20 GC")


@pytest.fixture
async def sr(club):
    return await seat(club, "Shadowrun", "Ganger", "5k")


async def has(club, who):
    return (await club.gm("money show", who=who)).title.partition(" has ")[2]


@pytest.mark.parametrize(
    ("typed", "held"),
    [("3/6", "20 GC 3/6"), ("2 GC 4s", "22 GC 4/-"), ("2s6d", "20 GC 2/6"), ("2d6 GC", "27 GC")],
)
async def test_crowns_as_they_are_written(wh, typed, held):
    wh.script(3, 4)
    await wh.gm("money give", amount=typed)
    assert [await has(wh, "Vex"), await has(wh, "Kit")] == [held, held]


@pytest.mark.parametrize(
    ("typed", "held"),
    [("12k", "17,000¥"), ("1,500¥", "6,500¥"), ("1.5k", "6,500¥"), ("25", "5,025¥"), ("2d6x100", "5,700¥")],
)
async def test_nuyen_as_they_are_written(sr, typed, held):
    sr.script(3, 4)
    await sr.gm("money give", amount=typed, who="Vex")
    assert await has(sr, "Vex") == held


async def test_refusals_change_nothing(wh):
    before = await wh.rows()
    for amount in ("5", "-5 GC", "lots", "1.5 GC"):
        await wh.ann("money pay", amount=amount, refused="Write it like 2 GC 4s")
    await wh.ann("money pay", amount="21 GC", to="Kit", refused="Vex has only 20 GC")
    await wh.ann("money pay", amount="1 GC", to="Vex", refused="Name someone else")
    await wh.ann("money pay", amount="1 GC", who="purse", refused="purse has only 0 GC")
    await wh.ann("money give", amount="1 GC", who="Kit", refused="/money pay")
    await wh.ann("gear buy", item="Sword", count=2, refused="That takes 28 GC")
    await wh.ann("gear buy", item="Moonbeam Jar", refused="no priced item")
    await wh.ann("gear use", item="Hand Weapon", count=2, refused="only 1")
    await wh.ann("gear loot", refused="nothing to loot")
    assert await wh.rows() == before


async def test_a_split_loses_no_coin(sr):
    await sr.gm("money give", amount="1,001", split=True, reason="The Renraku job")
    assert [await has(sr, "Vex"), await has(sr, "Kit")] == ["5,501¥", "5,500¥"]
    assert "+501¥ The Renraku job" in await sr.ann("money show", who="Vex")


async def test_anyone_fills_the_purse_and_a_gm_lets_them_draw(wh):
    await wh.ann("money pay", amount="5 GC 1d", to="Party purse")
    asked = await wh.bob("money pay", amount="all", who="purse", to="party", reason="Shares")
    assert "Shares" in asked and await has(wh, "purse") == "5 GC 0/1"
    await wh.bob.click(asked, "Approve", refused="Only a GM")
    await wh.gm.click(asked, "Approve")
    assert [await has(wh, who) for who in ("Vex", "Kit", "purse")] == ["17 GC 10/-", "22 GC 10/-", "0 GC"]
    await wh.gm("undo")


async def test_a_new_characters_money_does_not_move_to_its_players_other_unasked(wh):
    await wh.ann("char new", name="Mule", template="Soldier")
    asked = await wh.ann("money pay", amount="all", to="Vex")
    assert "Approve" in asked.buttons and await has(wh, "Vex") == "20 GC"


async def test_a_gain_is_rolled_once_and_waits(wh):
    wh.script(6, 5)
    asked = await wh.ann("money give", amount="2d6 GC", reason="Busking")
    assert "11 GC" in asked and await has(wh, "Vex") == "20 GC"
    await wh.gm.click(asked, "Approve")
    assert await has(wh, "Vex") == "31 GC"


async def test_char_add_takes_money_as_money_and_says_that_gear_is_free(wh):
    await wh.gm.click(await wh.ann("char add", item="100 GC"), "Approve")
    assert await has(wh, "Vex") == "120 GC" and "100 GC" not in await whole_sheet(wh.ann, who="Vex")
    assert "free" in await wh.ann("char add", item="Sword")


async def test_a_ledger_names_no_hidden_payer(wh):
    await wh.gm("npc add", template="Orc", name="Lurker", hidden=True)
    await wh.gm("money give", amount="9 GC", who="Lurker")
    assert (await wh.gm("money pay", amount="2 GC", who="Lurker", to="Vex")).private
    assert "From someone" in await wh.ann("money show", who="Vex")


async def test_a_low_price_and_a_sale_wait_for_a_gm(wh):
    asked = await wh.ann("gear buy", item="sword", price="10 GC")
    assert "list 14 GC" in asked and "Sword" not in await whole_sheet(wh.ann, who="Vex")
    await wh.gm.click(asked, "Approve")
    first, second = [await wh.ann("gear sell", item="Sword") for _ in range(2)]
    assert await has(wh, "Vex") == "10 GC"
    await wh.gm.click(first, "Approve")
    await wh.gm.click(second, "Approve", refused="no gear of Vex's")
    assert await has(wh, "Vex") == "24 GC"


async def test_goods_that_are_not_found_are_not_bought(wh):
    bought = await wh.ann("gear buy", item="Sword")
    assert await has(wh, "Vex") == "6 GC"
    wh.script(61)  # common goods are in 60 hamlets of 100
    assert "not to be had" in await wh.ann.pick(bought, "Find it in a hamlet")
    assert await has(wh, "Vex") == "20 GC" and "Sword" not in await whole_sheet(wh.ann, who="Vex")
    await wh.ann.pick(bought, "Haggle", refused="no longer open")


@pytest.mark.parametrize("face", [1, 100])
async def test_no_roll_is_made_for_goods_that_have_gone(wh, face):
    await wh.ann("char add", item="Sword cane")
    bought = await wh.ann("gear buy", item="Sword")
    await wh.ann("char remove", item="Sword")
    wh.script(face)
    for roll in ("Find it in a hamlet", "Haggle"):
        await wh.ann.pick(bought, roll, refused="no longer has")
    assert list(wh.faces) == [face]


async def test_goods_that_joined_a_stack_go_back_from_it(wh):
    await wh.ann("char add", item="5 arrows")
    bought = await wh.ann("gear buy", item="Arrow", count=3)
    wh.script(100)
    assert "not to be had" in await wh.ann.pick(bought, "Find it in a hamlet")
    assert "5 arrows" in await whole_sheet(wh.ann, who="Vex")


async def test_a_count_may_lead_what_is_bought(wh):
    assert (await wh.ann("gear buy", item="5 arrows")).title == "Arrow ×5 bought for 1 GC 10/-"


async def test_a_bargain_is_rolled_once(wh):
    bought = await wh.ann("gear buy", item="Sword")
    wh.script(1)
    asked = await wh.ann.pick(bought, "Haggle")
    await wh.ann.pick(bought, "Haggle", refused="no longer open")
    await wh.gm.click(asked, "Approve")
    assert await has(wh, "Vex") == "7 GC 8/-"


async def test_negotiation_can_raise_the_price(sr):
    await sr.ann("char add", item="Negotiation 2")
    await sr.ann("char set", field="Willpower", value="4")
    bought = await sr.ann("gear buy", item="Armor Jacket")
    sr.script(1, 2, 1, 5, 5, 1)  # two dice and one of Threat, then the seller's three
    assert "costs 990¥" in await sr.ann.pick(bought, "Haggle with a seller rated 3")
    assert await has(sr, "Vex") == "4,010¥"


async def test_an_implant_is_not_paid_for_twice(sr):
    await sr.ann("gear buy", item="Datajack", count=2, refused="one at a time")
    await sr.ann("gear buy", item="Datajack")
    await sr.ann("gear buy", item="Datajack", refused="already has")


async def test_an_upgrade_that_is_not_found_leaves_the_old_grade(sr):
    await sr.gm("money give", amount="1m")
    await sr.ann("gear buy", item="Wired Reflexes 1")
    bought = await sr.ann("gear buy", item="Wired Reflexes 2")
    sr.script(*[1] * 5)
    await sr.ann.pick(bought, "Find it by a source with Etiquette 3")
    assert "Wired Reflexes 1" in await whole_sheet(sr.ann, who="Vex") and await has(sr, "Vex") == "950,000¥"


async def test_a_second_described_weapon_is_added(sr):
    for _ in range(2):
        await sr.ann("gear buy", item="Zip Gun 5L SA", price="50")
    assert (await weapons(sr, "Vex"))["Zip Gun"]["count"] == 2


async def weapons(club, who):
    file = json.loads(await (await club.gm("char export", who=who)).file())
    return file["characters"][0]["sheet"]["weapons"]


async def test_a_gun_changes_hands_as_it_is(sr):
    for player, item in ((sr.ann, "Zip Gun 5L SA 6 rounds x2"), (sr.ann, "Laser Sight on Zip Gun")):
        await player("char add", item=item)
    await sr.ann("sr attack", target="Kit", weapon="Zip Gun")
    own = (await weapons(sr, "Vex"))["Zip Gun"]
    await sr.ann("gear give", item="Zip Gun", to="Kit")
    assert "Zip Gun #2" in await sr.ann("gear give", item="Zip Gun", to="Kit")
    given = await weapons(sr, "Kit")
    assert not given["Zip Gun"].get("fittings") and given["Zip Gun"]["described"] == own["described"]
    assert [given["Zip Gun #2"][part] for part in ("fired", "fittings")] == [1, ["Laser Sight"]]
    assert "Zip Gun" not in await weapons(sr, "Vex")


async def test_the_fallen_leave_what_a_search_would_find(wh):
    await wh.gm("init start", party=True)
    await wh.gm("init add", name="Orc", count=3)
    await wh.gm("npc add", template="Orc", name="Lurker", hidden=True)
    await wh.gm("npc add", template="Orc", name="Boss")
    for name, item in (("Lurker", "Opal"), ("Boss", "Map"), ("Orc 1", "Bite"), ("Orc 3", "Ruby")):
        await wh.gm("char add", who=name, item=item)
    for name in ("Lurker", "Boss"):
        await wh.gm("init add", name=name)
    await wh.gm("money give", amount="1 GC 1d", who="Orc 1, Orc 3, Lurker")
    for name in ("Orc 1", "Orc 2", "Lurker", "Boss"):
        await wh.gm("char set", who=name, field="Status", value="dead")
    ended = await wh.gm("init end")
    assert "Map" in await whole_sheet(wh.gm, who="Boss")
    pile = await wh.ann.click(ended, "Loot")
    assert "Hand Weapon ×3" in pile and "Map" in pile
    assert not [word for word in ("Opal", "Ruby", "Bite", "Lurker") if word in pile]
    stale = await wh.bob("gear loot")
    await wh.ann.pick(pile, "Map", "Hand Weapon")
    await wh.bob.pick(stale, "Map", refused="already taken")
    await wh.ann.click(pile, "Split")
    await wh.bob.click(stale, "Split", refused="already been taken")
    assert "Hand Weapon ×2" in pile and "Map" in await whole_sheet(wh.ann, who="Vex")
    assert [await has(wh, "Vex"), await has(wh, "Kit")] == ["20 GC 10/1", "20 GC 10/-"]


async def test_a_swept_gangers_gun_can_be_fired_but_not_their_contacts_taken(sr):
    await sr.gm("init start", party=True)
    await sr.gm("init add", name="Ganger")
    for item in ("Contact", "Zip Gun 5L SA 6 rounds"):
        await sr.gm("char add", who="Ganger", item=item)
    await sr.gm("char set", who="Ganger", field="Stun", value="10")
    pile = await sr.ann.click(await sr.gm("init end"), "Loot")
    assert "Contact" not in pile and "5L" not in pile
    await sr.ann.pick(pile, "Zip Gun")
    await sr.ann("sr attack", target="Kit", weapon="Zip Gun")


async def test_shots_use_up_counted_arrows(wh):
    async def shoot(**options):
        wh.script(99)
        await wh.ann("wh attack", target="Kit", weapon="Bow", **options)

    for item in ("Bow", "arrows"):
        await wh.ann("char add", item=item)
    await shoot()
    await shoot()
    await wh.ann("char remove", item="arrows")
    await wh.ann("gear buy", item="arrows", count=2)
    await shoot()
    await shoot()
    await shoot(refused="no Arrow left")
    await wh.gm("game rules", rule="Count ammunition", value="off")
    await shoot()


async def test_reloading_uses_rounds_or_clips(sr):
    async def fire_and_reload(shots, **options):
        for _ in range(shots):
            sr.script(*[2] * 20)
            await sr.ann("sr attack", target="Kit", weapon="Zip Gun", range="extreme")
        return await sr.ann("sr reload", weapon="Zip Gun", **options)

    await sr.ann("char add", item="Zip Gun 5L SA 6 rounds")
    assert "6/6" in await fire_and_reload(1)
    await sr.ann("gear buy", item="Spare Clip")
    assert "Spare Clip: 0 left" in await fire_and_reload(1)
    await fire_and_reload(1, refused="no Spare Clip left")
    await sr.ann("gear buy", item="Regular Ammo", count=2)
    assert "5/6" in await fire_and_reload(2)
    await sr.ann("gear buy", item="Gel Ammo", count=10)
    assert "Gel Ammo: 4 left" in await fire_and_reload(0, ammunition="Gel")
    assert "5/6 Regular" in await fire_and_reload(0, ammunition="Regular")
