"""Every command, button and autocomplete, tried as admin, GM, owner, another player and a stranger.

A command or route that cases.py does not list fails the first test.
"""

import pytest

from cogs.common.framework.buttons import ROUTES
from tests.access.cases import BUTTONS, COMMANDS, KEEPERS, SR, WH, prepare, registered
from tests.access.stage import SECRETS, Stage, id_on


async def test_the_tables_list_everything(club):
    assert registered(club).keys() == COMMANDS.keys()
    assert ROUTES.keys() == BUTTONS.keys()


async def try_as_everyone(stage, case, attempt):
    """The allowed succeed; the rest are refused and change nothing. A stranger never reaches this server."""
    club = stage.club
    for role, member in stage.people.items():
        async with stage.taken_back():
            before = await club.rows()
            answer = await attempt(role, member)
            after = await club.rows()
        shown = "" if answer is None else str(answer.parts)
        if answer and not answer.form and answer.message.attachments:
            shown += (await answer.file()).decode()
        if role == "stranger":
            ours = [row for row in before if b"Abroad" not in row[3]]
            assert all(row in after for row in ours)
            assert not [word for word in ("Kit", *SECRETS) if word in shown and word not in str(case.options)]
            continue
        refused = answer is None or answer.refused
        assert refused == (role not in case.allowed), (role, answer)
        assert not refused or after == before
        if role != "gm" and case.allowed != KEEPERS and "file" not in case.options:
            assert not [word for word in SECRETS if word in shown and word not in str(case.options)], role


@pytest.mark.parametrize("name", COMMANDS)
async def test_command(club, name):
    case = COMMANDS[name]
    stage, _ = await prepare(club, case)
    options = dict(case.options)
    if options.get("file") == "game export":
        options["file"] = ("game.json", await (await club.gm("game export")).file())
    free = await club.thread() if case.in_thread else club.guild.create_text_channel("free")

    async def attempt(role, member):
        if name not in member.actor.available_commands(member.channel):
            return None  # Discord itself hides it; the next test goes further
        if (case.free_channel or case.in_thread) and role != "stranger":
            member = member.at(free)
        someone = member if role == "stranger" else club.bob
        people = {option: someone.actor for option in ("member", "to") if options.get(option) == "other"}
        return await member(name, refused=None, **options | people)

    await try_as_everyone(stage, case, attempt)


async def test_admin_commands_check_for_themselves(club):
    """A server can override Discord's default, and show the command to anyone."""
    (server,) = [command for command in await club.bot.tree.fetch_commands() if command.name == "server"]
    club.guild.set_command_permissions(server, {club.ann.actor: True})
    await club.ann("server settings", creators="everyone", refused="Manage Server")


@pytest.mark.parametrize("name", BUTTONS)
async def test_button(club, name):
    case = BUTTONS[name]
    stage, card = await prepare(club, case)
    if reach := case.options.get("reach"):
        id = await reach(club.ann, card)
    else:
        id = case.options.get("id") or id_on(card, name)
    await try_as_everyone(stage, case, lambda role, member: stage.press(member, id))


@pytest.mark.parametrize("system", [SR, WH])
async def test_autocomplete(club, system):
    stage = await Stage().set(club, system)
    await club.gm("char add", item="Plotter's Ring", who="Thug")
    offered = {role: set() for role in stage.people}
    for name, command in registered(club).items():
        options = {option["name"]: option for option in command.get("options", ())}
        for option in (option for option in options if options[option].get("autocomplete")):
            others = {o: "Thug" for o in ("who", "target") if o in options and o != option}
            for role, member in stage.people.items():
                for typed, filled in (("", {}), ("Lurkr", {}), ("Plot", others)):
                    offered[role].update(await member.suggestions(name, option, typed, **filled))
    assert {*SECRETS, "Vex", "Thug", "Plotter's Ring"} <= offered.pop("gm")
    assert not {"Vex", "Kit", "Thug", f"{system} night"} & offered["stranger"]
    assert {"Vex", "Thug"} <= offered["owner"]
    for role, names in offered.items():
        assert not [name for name in names if any(secret in name for secret in SECRETS)], role
