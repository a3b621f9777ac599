"""Nothing stays open by accident, and the turn shown is the turn played."""

import pytest

HIT = [5] * 4


@pytest.fixture
async def street(club):
    """It is Vex's turn, and the Ganger's next."""
    await club.play("Shadowrun")
    await club.gm("game rules", rule="Knockdown", value="off")
    await club.ann("char new", name="Vex", template="Street Samurai")
    await club.gm("npc add", template="Ganger")
    await club.gm("init start")
    await club.gm("init add", name="Vex", initiative="9")
    await club.gm("init add", name="Ganger", initiative="8")
    await club.gm("init next")
    return club


async def wounding_shot(club):
    """Three successes against none stage a Predator's Moderate to Serious, and Karma could do better."""
    club.script(6, 6, 6, *[1] * 20)
    card = await club.ann("sr attack", target="Ganger", weapon="Ares Predator", using="Firearms")
    club.script()
    assert card.title == "Serious wound to Ganger" and "Accept" in card.buttons
    return card


@pytest.mark.parametrize("command", ["init next", "init delay"])
async def test_passing_the_turn_accepts_what_the_actor_left_open(street, command):
    await wounding_shot(street)
    turn = await street.ann(command)
    assert "Badly hurt" in turn and "Vex shoots at Ganger" not in turn.picks
    assert "Physical 6/10" in await street.gm("char sheet", who="Ganger")


async def test_a_result_accepted_on_the_way_to_a_hidden_turn_is_still_told(street):
    await street.gm("init add", name="Lurker", initiative="9", hidden=True)
    await wounding_shot(street)
    assert (await street.gm("init next")).title == "Lurker's turn"
    assert "Ganger is badly hurt" in str(street.channel.history(viewer=street.bob.actor)[-1].components)


async def test_passing_the_turn_leaves_another_players_defence_to_them(street):
    await street.ann("init next")
    street.script(*HIT)
    await street.gm("sr attack", target="Vex")
    assert "Ganger shoots at Vex" in (await street.gm("init next")).picks


async def test_the_end_of_a_fight_settles_the_rest(street):
    await street.gm("init add", name="Ganger", count=2)
    street.script(*HIT)
    attack = await street.gm("sr attack", who="Ganger 1", target="Vex")
    street.script(*[1] * 30)
    over = await street.gm("init end")
    assert "Ganger 1 → Vex: Serious wound" in over and not over.picks
    assert "Physical 0/10" not in await street.ann("char sheet")
    assert "Ganger 1" not in await street.gm("npc list")
    await street.ann.click(attack, "Resist", refused="already settled")


@pytest.fixture
async def field(club):
    await club.play("Warhammer")
    await club.gm("npc add", template="Human", name="Gerta")
    await club.gm("char give", who="Gerta", to=club.ann.actor, for_good=True)
    await club.gm("fate give", who="Gerta", amount=1)
    await club.gm("npc add", template="Human", name="Thug")
    await club.gm("init start")
    await club.gm("init add", name="Thug", initiative="50")
    await club.gm("init add", name="Gerta", initiative="40")
    return club


async def test_only_a_death_outlasts_the_fight(field):
    await field.gm("wh damage", who="Gerta", amount=99, sudden_death=True, faces="99")
    over = await field.gm("init end")
    assert (await field.ann.click(over, "Spend a Fate Point")).title == "Gerta cheats death"


@pytest.mark.parametrize("faces", ["20 4", "20 41 4"])
@pytest.mark.parametrize("answer", ["Parry", "Take the blow"])
async def test_a_gms_typed_dice_keep_their_meaning_whatever_the_player_chooses(field, faces, answer):
    blow = await field.gm("wh attack", who="Thug", target="Gerta", faces=faces)
    field.script(99)  # her parry, if she tries one
    result = await field.ann.click(blow, answer)
    assert "Damage 7" in result  # the typed 4, and S 3
    assert ("Parry fails: 99" in result) == (answer == "Parry")


async def test_whoever_a_held_action_fells_loses_the_interrupted_turn(field):
    await field.gm("init add", name="Third", initiative="30")
    await field.gm("init next")
    assert (await field.gm("init delay")).title == "Gerta's turn"
    await field.gm("init act", who="Thug")
    await field.gm("wh damage", who="Gerta", amount=99, sudden_death=True, faces="99")
    assert (await field.gm("init next")).title == "Third's turn"


async def test_revealing_someone_on_their_hidden_turn_shows_that_turn(field):
    await field.gm("init add", name="Lurker", initiative="45", hidden=True)
    await field.gm("init next")
    assert (await field.gm("init next")).private
    shown = await field.gm("init reveal", who="Lurker")
    assert not shown.private and shown.title == (await field.ann("init show")).title == "Lurker's turn"
    assert (await field.gm.click(shown, "Next")).title == "Gerta's turn"


async def test_a_turn_owed_to_someone_since_revealed_is_played_in_the_open(field):
    await field.gm("init add", name="Lurker", initiative="35", hidden=True)
    await field.gm("init next")
    await field.gm("init next")
    assert (await field.ann("init next")).title == "Thug's turn"
    await field.gm("init reveal", who="Lurker")
    turn = await field.gm("init next")
    assert turn.title == "Lurker's turn" and not turn.private


async def test_a_player_ends_only_their_own_effects(field):
    await field.gm("init effect", name="Blinded", who="Gerta")
    await field.ann("init effect", name="Blinded", rounds=0, refused="Only a GM")
    await field.ann("init effect", name="Aiming")
    assert (await field.ann("init effect", name="Aiming", rounds=0)).title == "Aiming ends for Gerta"
