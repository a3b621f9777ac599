"""Which responses are private with the card posted apart, and what a call and a form carry."""

import discord
import pytest

from cogs.common.framework.interactions import caller, errors
from tests.access.stage import Stage
from tests.docs import reference

SR, WH = "Shadowrun", "Warhammer"


@pytest.mark.parametrize(
    ("system", "command", "options", "secret"),
    [
        (WH, "init surprise", {"who": "Lurker, Vex"}, "Lurker"),
        (SR, "init add", {"name": "Guard", "initiative": "9+3d6"}, "3d6"),
        (SR, "sr test", {"pool": "13", "who": "Thug"}, "13"),
        (SR, "sr damage", {"amount": "3", "who": "Thug"}, "3/10"),
        (SR, "sr damage", {"amount": "S", "who": "Thug"}, "6/10"),
        (WH, "wh test", {"stat": "WS", "modifier": 17, "who": "Thug"}, "17"),
        (WH, "wh test", {"stat": "WS", "faces": "87 55", "who": "Thug"}, "55"),
    ],
)
async def test_a_gms_secret_options_get_a_private_response(club, system, command, options, secret):
    await Stage().set(club, system)
    card = await club.gm(command, **options)
    assert card.result.response.ephemeral and card.apart and not card.private
    assert secret not in card.text.replace(str(club.ann.id), "")
    assert club.channel.history(viewer=club.ann.actor)[-1].interaction_metadata is None


async def test_an_encounters_name_stays_private_and_the_posted_cards_buttons_work(club):
    await club.play(WH)
    await club.gm("npc add", template="Orc", encounter="Rooftop ambush")
    card = await club.gm("init start", encounter="Rooftop ambush")
    assert card.apart and "Rooftop" not in card
    await club.restart()
    assert (await club.gm.click(card, "Begin")).title == "Orc's turn"


async def test_a_blind_rolls_dice_and_label_stay_private(club):
    await club.play(WH)
    card = await club.ann("roll", dice="d100", label="Picking Bob's pocket", secret="the GM alone")
    assert card.apart and card.title == "A blind roll"
    assert "Picking Bob's pocket" in await club.gm.click(card, "GM view")


@pytest.mark.parametrize("name", ["🐺", "???", "Surprise"])
async def test_a_hidden_name_stays_private_with_no_letters_or_as_a_word_of_the_card(club, name):
    await Stage().set(club, WH)
    await club.gm("char set", who="Lurker", field="Name", value=name)
    assert (await club.gm("init surprise", who=f"Vex, {name}")).apart


@pytest.mark.parametrize(
    ("system", "who", "command", "options"),
    [
        (WH, "owner", "wh attack", {"target": "thu", "modifier": 10}),
        (WH, "owner", "wh test", {"stat": "WS", "modifier": -10, "label": "Showing off"}),
        (SR, "owner", "sr test", {"pool": "6", "tn": 5}),
        (SR, "owner", "sr attack", {"target": "Thug"}),
        (WH, "gm", "wh attack", {"target": "Vex", "who": "Thug"}),
        (SR, "gm", "sr attack", {"target": "Vex", "who": "Thug"}),
        (SR, "gm", "sr test", {"pool": "Body", "who": "Thug"}),
        (WH, "gm", "wh test", {"stat": "WS", "who": "Thug"}),
        (WH, "gm", "roll", {"dice": "2d6+3", "label": "Weather"}),
        (WH, "gm", "wh award", {"amount": 100, "who": "Vex, Kit"}),
        (WH, "gm", "init next", {}),
    ],
)
async def test_ordinary_play_is_one_call(club, system, who, command, options):
    stage = await Stage().set(club, system)
    before = len(club.env.http_requests)
    card = await stage.people[who](command, **options)
    assert not card.private and len(club.env.http_requests) == before + 1, card


async def test_where_the_bot_may_not_post_a_button_does(club):
    await Stage().set(club, WH)
    quiet = {club.bot.user: discord.PermissionOverwrite(send_messages=False)}
    channel = club.guild.create_text_channel("quiet", overwrites=quiet)
    gm, ann = club.gm.at(channel), club.ann.at(channel)
    await club.gm("init end")
    await gm("game bind", game="Warhammer night")
    await ann("char add", item="Sword")
    club.script(1, 4)
    held = await gm("wh attack", who="Thug", target="Vex", modifier=17)
    assert held.private and "needs the Send Messages permission" in held
    assert [p["label"] for p in held.parts if p["type"] == 2 and not p["disabled"]] == ["Post it"]
    assert not [request for request in club.env.http_requests if f"{channel.id}/messages" in request.path]

    await club.restart()
    card = await gm.click(held, "Post it")
    assert not card.private and club.pinged() == [club.ann.id]
    assert held.markdown.startswith(card.markdown + "\n") and card.buttons == held.buttons[:-1]
    assert "Waiting for Vex" in card
    await ann.click(card, "Parry")
    assert "Waiting for Vex" not in card


async def test_a_card_that_is_cut_still_pings_whom_it_waits_for(club):
    await club.play(SR)
    await club.ann("char new", name="Marrow", template="Street Samurai")
    await club.bob("char new", name="Wisp", template="Street Mage")
    crowd = "Guard" + "*" * 29  # each star is escaped, so the card outgrows one message
    for number in range(1, 20):
        await club.bob("char new", name=f"{crowd} {number}", template="Street Samurai")
    card = await club.gm("sr cast", spell="Sleep", who="Wisp", target=f"{crowd}, Marrow", faces="6 " * 9)
    assert "Read all" in card.buttons and club.ann.id in club.pinged()
    assert all(f"<@{id}>" in card for id in club.pinged())
    await club.gm.click(card, "Buy a success (Wisp)")
    assert card.text.endswith(f"…\nWaiting for <@{club.bob.id}>") and not club.pinged()


async def test_each_opening_of_a_form_has_its_own_id_and_outlives_a_restart(club):
    await club.play(WH)
    first, second = await club.ann("char import"), await club.ann("char import")
    assert first.form["custom_id"] != second.form["custom_id"]
    await club.restart()
    sheet = "Newt M4 WS31 BS28 S3 T3 W7 I36 A1 Dex30 Ld27 Int33 Cl35 WP29 Fel31"
    assert (await club.ann.submit(first, {"Sheet": sheet})).title == "Imported Newt"


async def test_discord_py_stores_no_view(club):
    await club.play(WH)
    await club.gm.click(await club.gm("init start"), "Join", refused=None)
    await club.ann("char import")
    store = club.bot._connection._view_store
    assert not (store._views or store._modals or store._synced_message_views)


async def test_commands_declare_where_they_work(club):
    declared = {command["name"]: command for command in reference.declared(club.bot)}
    assert all(command["integration_types"] == [0] for command in declared.values())
    assert all(command["contexts"] in ([0], [0, 1]) for command in declared.values())
    assert [declared[name]["contexts"] for name in ("roll", "sr", "init")] == [[0, 1], [0, 1], [0]]


async def test_a_call_knows_its_category_and_what_its_caller_can_read(club, monkeypatch):
    calls = []
    monkeypatch.setattr(errors, "call_of", lambda asked: calls.append(caller.call_of(asked)) or calls[-1])
    category = club.guild.create_category("Games")
    hall = club.guild.create_text_channel("hall", category=category)
    shut = {club.ann.actor: discord.PermissionOverwrite(view_channel=False)}
    den = club.guild.create_text_channel("den", overwrites=shut)
    backend = club.env.backend
    threads = {
        "open": backend.create_thread(hall.id, "open", club.gm.id),
        "private": backend.create_thread(hall.id, "private", club.gm.id, type=12),
        "in den": backend.create_thread(den.id, "in den", club.gm.id),
    }
    await club.env.settle()
    await club.ann.at(hall.threads[0])("roll", dice="d6")
    await club.ann("roll", dice="d6")
    in_thread, outside = calls
    assert (in_thread.category, in_thread.access_channel) == (category.id, hall.id)
    assert (outside.category, outside.access_channel) == (None, club.channel.id)
    places = {"hall": hall.id, "den": den.id, "gone": 1} | {name: t.id for name, t in threads.items()}
    assert [name for name, id in places.items() if outside.can_read(id)] == ["hall", "open"]
