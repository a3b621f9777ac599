"""/undo asks when it would surprise and tells the table concerned; /redo puts back what it took."""

import discord
import pytest

from bot.engine import actions
from rules.common import limits
from tests.payloads import walk


def posted(channel):
    """The text of the latest message that everyone in a channel sees."""
    message = [m for m in channel.history() if not m.flags.ephemeral][-1]
    return message.content or "\n".join(
        part["content"] for part in walk([c.to_dict() for c in message.components]) if part["type"] == 10
    )


@pytest.fixture
async def game(club):
    await club.play("Warhammer")
    await club.ann("char new", name="Gerta", template="Soldier")
    return club


async def second_channel(club, **options):
    channel = club.guild.create_text_channel("annex", **options)
    await club.gm.at(channel)("game bind", game="Warhammer night")
    return channel


async def test_a_change_from_another_channel_is_asked_about_and_its_table_told(game):
    annex = await second_channel(game)
    before = await game.rows()
    await game.gm.at(annex)("wh award", amount=77)
    awarded = await game.rows()
    asked = await game.gm("undo")
    assert asked.private and "77" in asked and f"<#{annex.id}>" in asked
    assert await game.rows() == awarded
    assert (await game.gm.click(asked, "Undo it")).private
    assert await game.rows() == before
    assert "Undone" in posted(annex) and "77" in posted(annex)
    assert (await game.gm("redo")).private
    assert await game.rows() == awarded
    assert "Redone" in posted(annex) and "77" in posted(annex)


async def test_a_change_from_a_closed_channel_is_told_only_there(game):
    closed = {game.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    closed |= {who: discord.PermissionOverwrite(view_channel=True) for who in [game.gm.actor]}
    annex = await second_channel(game, overwrites=closed)
    await game.gm.at(annex)("wh award", amount=4321)
    await game.gm.click(await game.gm("undo"), "Undo it")
    await game.gm("redo")
    assert "4321" not in posted(game.channel).replace(",", "")
    assert b"4321" not in (await (await game.ann("log export")).file()).replace(b",", b"")


@pytest.mark.parametrize(("secret", "told"), [("me and the GM", True), ("the GM alone", False)])
async def test_the_other_table_is_told_no_secret(club, secret, told):
    await club.play("Shadowrun")
    await club.ann("char new", name="Vex", template="Detective")
    thread = await club.thread()
    await club.ann.at(thread)("roll", dice="d6")
    await club.gm.at(thread)("sr damage", who="Vex", amount="L", label="betrayal", secret=secret)
    await club.gm.click(await club.gm("undo"), "Undo it")
    assert ("Undone" in posted(thread)) == told
    assert not told or ("betrayal" not in posted(thread) and "Vex" not in posted(thread))


@pytest.mark.parametrize("by_role", [False, True])
async def test_another_gms_change_is_asked_about(game, by_role):
    role = game.guild.create_role("Referees")
    other = game.member("other", roles=[role])
    await game.gm("game gm", **({"role": role} if by_role else {"member": other.actor}))
    before = await game.rows()
    await other("wh award", amount=77)
    asked = await game.gm("undo")
    assert asked.private and f"<@{other.id}>" in asked
    done = await game.gm.click(asked, "Undo it")
    assert done.title.startswith("Undone") and not done.private and await game.rows() == before
    asked = await other("redo")
    assert asked.private and await game.rows() == before
    assert (await other.click(asked, "Redo it")).title.startswith("Redone")


async def test_later_rolls_are_asked_about_once(game):
    await game.gm("wh award", amount=11)
    await game.gm("wh award", amount=22)
    await game.ann("roll", dice="d6")
    await game.ann("roll", dice="d6", faces="4")
    asked = await game.gm("undo")
    assert "22" in asked and "2 later rolls" in asked
    await game.gm.click(asked, "Undo it")
    assert (await game.gm("undo")).title.startswith("Undone")


async def test_the_button_acts_only_on_the_change_that_it_named(game):
    await game.gm("wh award", amount=11)
    await game.ann("roll", dice="d6")
    first, second = await game.gm("undo"), await game.gm("undo")
    await game.gm("wh award", amount=22)
    await game.gm.click(first, "Undo it", refused="no longer the")
    await game.gm("undo")
    await game.gm.click(first, "Undo it")
    undone = await game.rows()
    await game.gm.click(second, "Undo it", refused="no longer the")
    assert await game.rows() == undone


async def test_redo_goes_forward_step_by_step_across_a_restart(game):
    states = [await game.rows()]
    for command, options in [
        ("wh award", {"amount": 11}),
        ("npc add", {"template": "Orc"}),
        ("npc remove", {"who": "Orc"}),
    ]:
        await game.gm(command, **options)
        states.append(await game.rows())
    await game.gm("redo", refused="nothing to redo")
    for _ in range(2):
        for state in states[-2::-1]:
            await game.gm("undo")
            assert await game.rows() == state
        await game.restart()
        await game.ann("redo", refused="Only a GM")
        for state in states[1:]:
            assert (await game.gm("redo")).title.startswith("Redone")
            assert await game.rows() == state
        await game.gm("redo", refused="nothing to redo")
    assert "· undone" not in (await (await game.gm("log export")).file()).decode()


async def test_a_new_change_ends_redo_for_good_but_a_roll_does_not(game):
    await game.gm("wh award", amount=11)
    await game.gm("undo")
    await game.ann("roll", dice="d6")
    await game.gm("redo")
    await game.gm.click(await game.gm("undo"), "Undo it")
    await game.gm("wh award", amount=22)
    await game.gm("redo", refused="nothing to redo")
    await game.gm("undo")
    assert "22" in (await game.gm("redo")).title
    await game.gm("redo", refused="nothing to redo")


async def test_what_can_no_longer_be_redone_takes_no_room_from_undo(game):
    for _ in range(60):
        await game.gm("wh award", amount=1)
    for _ in range(30):
        await game.gm("wh award", amount=2)
    for _ in range(30):
        await game.gm("undo")
    for _ in range(39):
        await game.gm("wh award", amount=3)
    for _ in range(32):
        await game.gm("roll", dice="d6")
    assert await game.db.fetch("SELECT count(DISTINCT step), count(redoes) FROM priors") == [(100, 0)]


async def test_large_changes_keep_fewer_steps_but_always_the_latest(game, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_BYTES", 1)
    monkeypatch.setattr(actions, "_LARGE_CHANGE", 1)
    for amount in (11, 22, 33):
        await game.gm("wh award", amount=amount)
    assert "33" in (await game.gm("undo")).title
    assert "22" in (await game.gm("undo")).title
    await game.gm("undo", refused="nothing left")


async def test_erasing_a_member_erases_what_redo_would_bring_back(game):
    await game.bob("char new", name="Brokk", template="Soldier")
    await game.gm("undo")
    asked = await game.bob("privacy forget")
    await game.bob.click(asked, asked.buttons[0])
    await game.gm("redo", refused="nothing to redo")
    assert not await game.db.fetch("SELECT 1 FROM priors WHERE instr(CAST(data AS TEXT), 'Brokk')")


@pytest.mark.parametrize(("system", "villain"), [("Shadowrun", "Mercenary"), ("Warhammer", "Orc")])
async def test_undo_into_a_hidden_turn_gives_the_gm_that_turn(club, system, villain):
    await club.play(system)
    await club.gm("npc add", template=villain, name="Lurker", hidden=True)
    await club.gm("init start")
    for name, initiative in (("Scout", "9"), ("Lurker", "7"), ("Guard", "5")):
        await club.gm("init add", name=name, initiative=initiative)
    for _ in range(3):
        await club.gm("init next")
    undone = await club.gm("undo")
    assert undone.private and "Lurker's turn" in undone
    assert "Undone" in posted(club.channel) and "Scout's turn" in posted(club.channel)
    assert "Lurker" not in posted(club.channel) and "Lurker" not in await club.ann("log show")
    assert (await club.gm.click(undone, "Next")).title == "Guard's turn"
    await club.gm("undo")
    assert "Scout's turn" in await club.gm("undo")
    redone = await club.gm("redo")
    assert redone.private and "Lurker's turn" in redone and "Redone" not in posted(club.channel)
