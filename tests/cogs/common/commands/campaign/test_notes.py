import pytest

from rules.common import limits


@pytest.fixture(
    params=[("Shadowrun", "Detective", "Ganger"), ("Warhammer", "Soldier", "Orc")], ids=lambda p: p[0]
)
async def game(club, request):
    system, hero, foe = request.param
    await club.play(system)
    await club.ann("char new", name="Vex", template=hero)
    await club.gm("npc add", template=foe, name="Lurker", hidden=True)


async def all_that_is_read_by(member, *files):
    cards = [await member(command) for command in ("note list", "log show", "session recap")]
    cards.append(await member("note remove", refused=None))
    texts = [str(card.parts) for card in cards]
    for command, option in (("note add", "about"), ("note list", "about"), ("note remove", "note")):
        texts += await member.suggestions(command, option)
    for command in ("log export", "privacy export", *files):
        texts.append((await (await member(command)).file()).decode())
    return "\n".join(texts)


async def test_a_players_note_is_for_the_party_and_is_found_by_its_subject(club, game):
    card = await club.ann("note add", text="Owes us a favour", about="Old Hob")
    assert not card.private and "Old Hob · for the party" in card
    await club.bob("note add", text="Drinks at the Eel", about="old hob")
    await club.bob("note add", text="The bridge is out")
    listed = await club.bob("note list", about="hob")
    assert "favour" in listed and "Eel" in listed and "bridge" not in listed


async def test_a_gms_note_reaches_no_player(club, game):
    assert (await club.gm("note add", text="The heir is a fraud", about="Zanzibar")).private
    await club.gm("note add", text="Is a fraud too", about="Vex")
    undone = await club.gm("undo")
    assert undone.private and not undone.notices
    await club.gm("redo")
    read = await all_that_is_read_by(club.ann)
    assert "fraud" not in read and "Zanzibar" not in read
    await club.ann("note list", about="Zanzibar", refused="no subject")
    assert "fraud" in await club.gm("note list", about="Zanzibar")
    assert "fraud" not in await club.gm("session end")


async def test_a_gm_who_steps_down_leaves_their_notes_behind(club, game):
    await club.gm("note add", text="The heir is a fraud")
    await club.gm("game gm", member=club.bob.actor)
    await club.bob("game gm", member=club.gm.actor, remove=True)
    assert "fraud" not in await all_that_is_read_by(club.gm)
    assert "fraud" in await club.bob("note list")


async def test_a_note_for_its_author_is_kept_from_gms_too(club, game):
    await club.ann("note add", text="I took the ring", about="Zanzibar", visible="me")
    told = (await club.gm("undo")).text + (await club.gm("redo")).text
    told += await all_that_is_read_by(club.gm, "game export") + await all_that_is_read_by(club.bob)
    assert "the ring" not in told and "Zanzibar" not in told
    assert "the ring" in await club.ann("note list")
    assert b"the ring" in await (await club.ann("privacy export")).file()
    await club.ann("note remove", note="ring")
    assert "the ring" not in await all_that_is_read_by(club.gm)


async def test_a_player_can_write_to_the_gms(club, game):
    await club.ann("note add", text="I took the ring", visible="gm")
    assert "the ring" in await club.gm("note list") and "the ring" in await club.ann("note list")
    assert "the ring" not in await all_that_is_read_by(club.bob)


async def test_no_note_gives_away_someone_hidden(club, game):
    await club.gm("note add", text="Watches", about="Lurker", visible="party", refused="have not met")
    assert "lurker · for" in await club.ann("note add", text="A guess", about="lurker")


async def test_a_note_follows_a_new_name_and_outlasts_its_character(club, game):
    await club.bob("note add", text="Snores", about="vex")
    await club.ann("char set", field="Name", value="Wren")
    assert "Wren\nSnores" in await club.bob("note list", about="Wren")
    await club.ann.click(await club.ann("char delete"), "Delete")
    assert "Snores" in await club.bob("note list")


async def test_only_its_author_or_a_gm_removes_a_note(club, game):
    await club.ann("note add", text="The bridge is out")
    await club.bob("note remove", note="bridge", refused="no notes")
    await club.gm.pick(await club.gm("note remove"), "The bridge")
    assert "None yet" in await club.ann("note list")


async def test_erasing_takes_private_notes_and_the_name_off_shared_ones(club, game):
    await club.ann("note add", text="I took the ring", visible="me")
    await club.ann("note add", text="The bridge is out")
    assert "2 notes" in await club.ann("privacy show")
    await club.ann.click(await club.ann("privacy forget"), "Erase, with")
    stored = str(await club.rows())
    assert "the ring" not in stored and str(club.ann.id) not in stored
    assert "The bridge is out\nA former member" in await club.bob("note list")


async def test_a_player_has_a_limit(club, game, monkeypatch):
    monkeypatch.setattr(limits, "NOTES_A_PLAYER", 1)
    await club.ann("note add", text="One")
    await club.ann("note add", text="Two", refused="/note remove")
    await club.bob("note add", text="Two")
