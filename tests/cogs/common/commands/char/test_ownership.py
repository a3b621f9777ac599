"""Lending NPCs, handing over characters, and the quota of characters."""

import pytest


@pytest.fixture
async def lent(club):
    await club.play("Shadowrun")
    await club.gm("npc add", template="Ganger", name="Johnson")
    await club.gm("char set", who="Johnson", field="Note", value="Works for Aztechnology")
    await club.gm("char give", who="Johnson", to=club.ann.actor)
    return club


async def test_a_lent_npc_is_private_throughout(lent):
    borrowed = await lent.ann("char sheet")
    assert "Body" in borrowed and "Aztechnology" not in borrowed
    assert not [name for name in await lent.ann.suggestions("char remove", "item") if "Aztech" in name]
    for _ in ("lent", "taken back"):
        assert "Body" not in await lent.bob("char sheet", who="Johnson")
        assert (await lent.gm("char set", who="Johnson", field="Note", value="Will betray them")).private
        await lent.gm("char give", who="Johnson")


async def test_a_borrower_cannot_take_away_or_reward_an_npc(lent):
    for command, options in [
        ("char export", {}),
        ("char delete", {}),
        ("char give", {"to": lent.bob.actor}),
        ("char set", {"field": "Name", "value": "Mine"}),
        ("char set", {"field": "Nuyen", "value": "+5"}),
    ]:
        await lent.ann(command, refused="only lent to you", **options)
    await lent.ann("char give")


async def test_an_npc_given_for_good_is_a_player_character(lent):
    await lent.gm("char give", who="Johnson", to=lent.ann.actor, for_good=True)
    assert "Body" in await lent.bob("char sheet", who="Johnson")
    assert "Johnson" in await lent.bob("char list")


async def test_giving_to_a_player_who_has_a_character_offers_the_switch(club):
    await club.play("Shadowrun")
    await club.ann("char new", name="Vex", template="Detective")
    await club.bob("char new", name="Wisp", template="Street Mage")
    given = await club.bob("char give", to=club.ann.actor)
    assert "still go to Vex" in given
    await club.bob.click(given, "Play Wisp", refused="Wisp's player")
    await club.ann.click(given, "Play Wisp")
    assert (await club.ann("char sheet")).title == "Wisp"


@pytest.mark.parametrize("way_out", ["give", "erase"])
async def test_parting_with_characters_resets_no_quota(club, monkeypatch, way_out):
    monkeypatch.setattr("rules.common.limits.CHARACTERS_A_PLAYER", 1)
    await club.play("Shadowrun")
    await club.bob("char new", name="Wisp", template="Street Mage")
    await club.ann("char new", name="Vex", template="Detective")
    if way_out == "give":
        await club.ann("char give")
    else:
        await club.ann.click(await club.ann("privacy forget"), "Erase, but leave")
    await club.ann("char new", name="Vex 2", template="Detective", refused="/char clear")

    question = await club.gm("char clear")
    assert question.title == "Delete 1 character?" and "Wisp" not in question
    await club.gm.click(question, "Delete them")
    await club.ann("char new", name="Vex 2", template="Detective")


async def test_clearing_deletes_only_those_that_it_named(club):
    await club.play("Shadowrun")
    await club.ann("char new", name="Vex", template="Detective")
    question = await club.gm("char clear", member=club.ann.actor)
    await club.ann("char new", name="Rook", template="Detective")
    await club.gm.click(question, "Delete them", refused="have changed since")


async def test_giving_a_character_to_a_gm_does_not_name_the_npc_that_they_play(club):
    await club.play("Warhammer")
    await club.ann("char new", name="Gerta", template="Soldier")
    await club.gm("npc add", template="Orc", name="Lurker", hidden=True)
    await club.gm("char use", who="Lurker")
    card = await club.ann("char give", to=club.gm.actor)
    assert "Lurker" not in card and card.buttons == ["Play Gerta"]
