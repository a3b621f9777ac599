"""The built wheel, installed in an environment of its own and run away from the checkout."""

import re
import subprocess
import sys
import tomllib
import venv

import pytest

from tests.loopback.api import Discord
from tests.loopback.process import ROOT, Process
from tests.loopback.server import Server


def pinned():
    return (ROOT / "constraints.txt").read_text()


def lowest():
    """Each dependency at its floor. What those need in turn is the newest, as a user would get it."""
    if sys.version_info[:2] != (3, 11):
        pytest.skip("the lowest versions have wheels for the lowest Python")
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    floors = [re.match(r"([\w.-]+)>=([\d.]+)", dependency) for dependency in dependencies]
    assert all(floors), "every dependency needs a floor"
    return "\n".join(f"{floor[1]}=={floor[2]}" for floor in floors)


def install(folder, constraints):
    (folder / "constraints.txt").write_text(constraints)
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    (wheel,) = folder.glob("*.whl")
    venv.create(folder / "venv")
    programs = next(path for path in (folder / "venv/bin", folder / "venv/Scripts") if path.is_dir())
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--constraint", folder / "constraints.txt", wheel], check=True)
    return programs / "closecall"


def help_of(program, command):
    return subprocess.check_output([program, *command, "--help"], cwd=program.parent, encoding="utf-8")


@pytest.mark.parametrize("versions", [pinned, lowest])
async def test_the_installed_wheel_plays_both_games(tmp_path, versions):
    program = install(tmp_path, versions())
    async with Discord() as discord, Process(discord, tmp_path, [str(program)]) as bot:
        bot.environment["PYTHONPATH"] = ""
        for command in ([], ["run"], ["demo"], ["check"], ["backup"]):
            assert "Usage" in help_of(program, command)
        club = Server(discord)
        await bot.start()
        assert (await club.ann("roll", dice="2d6+1", faces="3 4")).title == "8"
        for system, template, command, options in [
            ("Shadowrun", "Detective", "sr test", {"pool": "Firearms", "faces": "5 5 2 2 2 2"}),
            ("Warhammer", "Soldier", "wh test", {"stat": "WS", "faces": "1"}),
        ]:
            await club.play(system)
            await club.ann("char new", name="Vex", template=template)
            assert (await club.gm(command, who="Vex", **options)).title in ("2 successes", "Success")
            await club.ann("char sheet", who="Vexx", refused="Did you mean Vex")
            await club.gm("npc add", template=template, name="Foe")
            await club.gm("init start", party=True)
            await club.gm("init add", name="Foe")
            assert "Foe" in await club.ann(command.replace("test", "attack"), target="Foe")
            await club.gm("game unbind")
        for arguments in (["check"], ["backup", tmp_path / "copy"]):
            status, output = await bot.command(*arguments)
            assert status == 0, output
        assert await bot.stop() == 0
    assert not bot.errors
