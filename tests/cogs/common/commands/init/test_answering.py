"""Answering and undoing a card of several shots, and what More leaves out."""

from tests.cogs.common.commands.init.conftest import turn_of

HIT, MISS = (5, 5, 5, 5), (1, 2, 3, 3)


async def two_hits(club):
    """Four successes each with a 6L pistol, which Marrow resists with Body 8 at TN 2."""
    turn = await turn_of(club, "Ganger")
    club.script(*HIT, *HIT, *MISS * 4)
    return await club.gm.pick(turn, "Marrow")


async def test_one_tap_accepts_all_the_wounds_that_karma_could_change(alley):
    card = await two_hits(alley)
    assert "Accept" not in card.buttons
    alley.script(*[2, 2, 2, 2, 1, 1, 1, 1] * 2)
    await alley.ann.click(card, "No pool dice")
    assert card.buttons == ["Accept", "Marrow decides", "Next", "Working"]
    await alley.bob.click(card, "Accept", refused="No blow on that card waits for you")
    await alley.ann.click(card, "Accept")
    assert "Marrow · Physical 2/10" in card and "Waiting" not in card


async def test_a_blow_that_was_answered_alone_is_no_longer_shown_as_a_hit(alley):
    card = await two_hits(alley)
    alley.script(*[5] * 23)
    await alley.ann.click(await alley.ann.pick(card, "Ganger 1 → Marrow"), "Resist")
    await alley.ann.click(card, "All pool dice")
    assert card.text.split("\n")[1:3] == [
        "Ganger 1 → Marrow: settled on another card",
        "Ganger 1 → Marrow: No damage",
    ]


async def test_more_lists_the_usual_attack_once(alley):
    picks = (await alley.ann.click(await turn_of(alley, "Marrow"), "More")).picks
    assert [pick for pick in picks if "Predator" in pick or "short" in pick] == ["Ares Predator, short range"]
    assert "Uzi III, burst" in picks and "At medium range" in picks


async def test_an_undone_volley_can_be_made_again_from_the_undo_card(alley):
    await two_hits(alley)
    undone = await alley.gm("undo")
    alley.script(*MISS * 6)
    again = await alley.gm.pick(undone, "Marrow")
    assert again.title == "Ganger 1–3: 6 attacks" and "Next" in undone.buttons


async def test_undo_offers_the_blow_that_waits_and_not_an_old_test(alley):
    alley.script(5, 1, 2, 3, 3)
    await alley.ann("sr test", pool="Perception")
    turn = await turn_of(alley, "Ganger")
    alley.script(*HIT, *MISS * 5)
    await alley.ann.click(await alley.gm.pick(turn, "Marrow"), "All pool dice")
    assert "Open again: Ganger 1 shoots at Marrow" in await alley.gm("undo")
