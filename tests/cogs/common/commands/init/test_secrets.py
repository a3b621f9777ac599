"""Secret rolls, NPC figures and hidden combatants."""

import pytest


async def test_a_secret_roll_is_the_rollers_and_the_gms_until_revealed(club):
    await club.play("Shadowrun")
    club.script(87)
    card = await club.ann("roll", dice="d100", label="sneak", secret="me and the GM")
    assert card.private and card.title == "87"
    assert "sneak" in await club.gm("log show") and "sneak" not in await club.bob("log show")
    revealed = await club.ann.click(card, "Reveal")
    assert not revealed.private and "87" in revealed
    assert "sneak" in await club.bob("log show")


async def test_a_blind_roll_is_the_gms_alone(club):
    await club.play("Shadowrun")
    club.script(87)
    stub = await club.ann("roll", dice="d100", label="listen", secret="the GM alone")
    assert stub.title == "A blind roll"
    for label in ("GM view", "Reveal"):
        await club.ann.click(stub, label, refused="GM's eyes")
    assert "listen" not in await club.ann("log show")
    assert b"listen" not in await (await club.ann("privacy export")).file()
    assert (await club.ann("luck")).title == "No rolls yet"
    assert (await club.gm.click(stub, "GM view")).text.startswith("87\n1d100 · listen")
    assert not (await club.gm.click(stub, "Reveal")).private


async def test_undoing_a_secret_action_does_not_tell_it(club):
    await club.play("Shadowrun")
    await club.ann("char new", name="Vex", template="Detective")
    await club.ann("sr test", pool="Stealth", label="betrayal", secret="me and the GM")
    card = await club.gm("undo")
    assert not card.private and "betrayal" not in card and "Vex" not in card


@pytest.fixture(params=[("Shadowrun", "Detective", "Mercenary"), ("Warhammer", "Soldier", "Orc")])
async def lurker(club, request):
    """Vex at 9, the hidden Lurker at 7, a Guard at 5."""
    system, hero, villain = request.param
    await club.play(system)
    await club.ann("char new", name="Vex", template=hero)
    await club.gm("npc add", template=villain, name="Lurker", hidden=True)
    await club.gm("init start")
    await club.gm("init add", name="Vex", initiative="9")
    assert (await club.gm("init add", name="Lurker", initiative="7")).private
    await club.gm("init add", name="Guard", initiative="5")
    return await club.gm("init next")


async def test_a_hidden_combatant_shows_nowhere(club, lurker):
    await club.gm("init effect", name="Invisible", who="Lurker")
    await club.gm("char set", field="Note", value="Invisible", who="Lurker")
    await club.gm("undo")
    card = await club.ann.click(lurker, "Next")
    assert card.title == "Guard's turn"
    await club.gm.click(card, "Next")
    await club.gm("init next")
    await club.ann.click(await club.ann("init show"), "Order")
    for command in ("char list", "game show", "log show", "privacy show"):
        await club.ann(command)
    await club.ann("char sheet", who="Lurkr", refused="There is no character")
    await club.gm("init end")
    seen = [
        m.content + str([part.to_dict() for part in m.components])
        for m in club.channel.history(viewer=club.ann.actor)
    ]
    seen += [(await (await club.ann(c)).file()).decode() for c in ("log export", "privacy export")]
    seen += await club.ann.suggestions("char sheet", "who", "lurk")
    assert len(seen) > 10 and not [text for text in seen if "Lurker" in text or "Invisible" in text]
    assert "Lurker" in (await (await club.gm("log export")).file()).decode()


async def test_a_hidden_name_is_refused_like_any_unknown_one_and_is_not_taken(club, lurker):
    unknown = await club.ann("char sheet", who="Zorkle", refused="")
    hidden = await club.ann("char sheet", who="Lurker", refused="")
    assert hidden.text == unknown.text.replace("Zorkle", "Lurker")
    await club.ann("char set", field="Name", value="Lurker")
    assert "Lurker 1" in await club.gm("npc list")


async def test_a_hidden_turn_that_a_player_passed_waits_for_the_gm(club, lurker):
    public = await club.ann.click(lurker, "Next")
    aside = await club.gm.click(public, "Next")
    assert aside.private and aside.title == "Lurker's turn"
    assert (await club.gm.click(public, "Next")).title == "Lurker's turn"
    assert (await club.gm.click(aside, "Next")).title == "Vex's turn"


async def test_the_public_card_still_works_during_a_hidden_turn(club, lurker):
    assert (await club.gm.click(lurker, "Next")).title == "Lurker's turn"
    assert (await club.ann("init show")).buttons == lurker.buttons
    assert (await club.ann.click(lurker, "Next")).title == "Guard's turn"


async def test_revealing_puts_them_in_the_order(club, lurker):
    assert not (await club.gm("init reveal", who="Lurker")).private
    assert (await club.ann.click(lurker, "Next")).title == "Lurker's turn"
    await club.gm("init reveal", who="Vex", hide=True, refused="has a player")


async def test_players_read_a_word_of_an_npcs_sheet(club):
    await club.play("Warhammer")
    await club.gm("npc add", template="Orc")
    assert (await club.ann("char sheet", who="Orc")).text == "Orc\nPlayed by the GM · unhurt"
    assert (await club.gm("char sheet", who="Orc", share=True)).private
    assert (await club.gm("char set", field="WS", value="50", who="Orc")).private
    assert "Orc" not in await club.ann("log show")


async def test_leaving_on_ones_turn_and_coming_back_hidden_names_nobody(club, lurker):
    await club.ann.click(lurker, "Next")
    await club.gm("char give", who="Vex")
    await club.gm("init next")
    assert (await club.gm("init next")).title == "Vex's turn"
    await club.gm("init remove", who="Vex")
    await club.gm("init add", name="Vex", initiative="1", hidden=True)
    assert (await club.bob("init show")).title == "Between turns"
    assert "Vex" not in await club.bob("init next", refused="Only a GM")


async def test_the_surprise_of_someone_hidden_cannot_be_revealed(club, lurker):
    card = await club.gm("init surprise", who="Lurker")
    assert card.private and "Reveal" not in card.buttons


async def test_an_old_button_tells_nothing_of_someone_now_hidden(club):
    await club.play("Warhammer")
    await club.ann("char new", name="Vex", template="Soldier")
    await club.gm("wh award", amount=100)
    sheet, asked = await club.ann("char sheet"), await club.ann("char delete")
    await club.ann("char give")
    await club.gm("init reveal", who="Vex", hide=True)
    await club.gm("char set", who="Vex", field="Name", value="Traitor")
    await club.ann.click(asked, "Delete", refused="no longer in this game")
    await club.ann.click(sheet, "Ledger", refused="no longer in this game")


async def test_undo_into_a_hidden_turn_can_be_played_on(club, lurker):
    await club.gm.click(await club.gm.click(lurker, "Next"), "Next")
    aside = await club.gm("undo")
    assert aside.private and "Lurker's turn" in aside
    assert "Lurker" not in str(
        [(message.content, message.components) for message in club.channel.history(viewer=club.ann.actor)]
    )
    assert (await club.gm.click(aside, "Next")).title == "Guard's turn"


async def test_a_hidden_turn_resumes_after_a_held_action(club, lurker):
    aside = await club.gm.click(lurker, "Delay")
    assert aside.title == "Lurker's turn" and "▶ Lurker (7)" in await club.gm("init show")
    await club.ann("init act")
    assert (await club.gm("init next")).title == "Lurker's turn"


async def test_deleting_a_character_tells_of_no_secret_exchange(club):
    await club.play("Shadowrun")
    await club.ann("char new", name="Vex", template="Street Samurai")
    await club.bob("char new", name="Wren", template="Street Samurai")
    club.script(5, *[1] * 30)
    shot = await club.ann("sr attack", target="Wren", secret="me and the GM")
    assert "Waiting for Vex" in shot
    card = await club.bob.click(await club.bob("char delete"), "Delete")
    assert card.text == "Wren is deleted"
