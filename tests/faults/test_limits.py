"""Past each stated limit the refusal names it, from a process that has little memory or time to waste."""

import json
import resource
from pathlib import Path

import pytest

from tests.faults.tables import seat
from tests.loopback.server import Server

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="caps are set with Linux's prlimit")

SPARE_BYTES = 200 * 2**20
SECONDS = 20
"""Of processor time, start-up included."""


def cap(bot, seconds=SECONDS):
    """The kernel ends the bot, or fails its allocations, if it goes past these."""
    status = Path(f"/proc/{bot.pid}/status").read_text().splitlines()
    used = next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmData"))
    resource.prlimit(bot.pid, resource.RLIMIT_DATA, (used + SPARE_BYTES,) * 2)
    resource.prlimit(bot.pid, resource.RLIMIT_CPU, (seconds,) * 2)


@pytest.fixture
def refuses(bot, server):
    cap(bot)

    async def check(member, command, limit, /, **options):
        before = bot.rows(), bot.journalled()
        await member(command, refused=limit, **options)
        assert (bot.rows(), bot.journalled()) == before

    return check


async def test_dice(server, refuses):
    for dice, limit in {
        "10001d6": "10,000",
        "9999999d999999": "10,000",
        "20x 501d6": "10,000",
        "1d1000001": "1,000,000",
        "10000d6ie2": "10,000",
        "21x 1d6": "20",
        "(" * 21 + "1d6" + ")" * 21: "20",
        "(" * 400 + "1d6" + ")" * 400: "20 deep",
        "1d6+" + "9" * 10: "9 digits",
        "9" * 400: "9 digits",
        "1d6" + "+1" * 100: "200",
        "1d6" + "*999999999" * 15: "15 digits",
    }.items():
        await refuses(server.ann, "roll", limit, dice=dice)
    await server.ann("roll", dice="10000d6")
    await server.ann("roll", dice="(" * 20 + "1d1000000" + ")" * 20)


async def test_names_and_files(server, refuses):
    await refuses(server.gm, "game create", "80", name="x" * 81, system="Warhammer")
    await seat(server, "Warhammer")
    await refuses(server.ann, "char new", "40", name="x" * 41, template="Soldier")
    await refuses(server.ann, "char add", "80", item="x" * 81)
    for command, size in {"npc import": 3_000_000, "game pack": 200_000, "game import": 10_000_000}.items():
        await refuses(server.gm, command, f"{size:,}", file=("big.txt", b" " * (size + 1)))
    await refuses(server.gm, "npc import", "100,000", file=("lines.txt", b"a\n" * 100_001))
    for command in ("npc import", "game import"):
        await refuses(server.gm, command, "", file=("deep.json", b'{"a":' * 500_000))
    await refuses(server.gm, "game pack", "", file=("deep.toml", b"a = " + b"[" * 190_000))
    for number in range(20):
        await server.gm("game pack", file=(f"{number}.toml", f'[skills."Knack {number}"]'.encode()))
    await refuses(server.gm, "game pack", "20", file=("more.toml", b"[skills.Knack]"))


async def test_what_a_sheet_holds(server, refuses):
    await seat(server, "Warhammer")
    file = json.loads(await (await server.ann("char export")).file())
    (filed,) = file["characters"]
    filed["sheet"] |= {"notes": ["n"] * 100, "trappings": {f"Thing {n}": {} for n in range(200)}}
    await server.ann("char import", file=("full.json", json.dumps(file).encode()), name="Full")
    await refuses(server.ann, "char set", "100", field="Note", value="One more")
    await refuses(server.ann, "char add", "200", item="One more thing")


async def test_characters(server, refuses):
    await server.play("Warhammer")
    for number in range(50):
        await server.ann("char new", name=f"Hero {number}", template="Soldier")
    await refuses(server.ann, "char new", "50", name="One more", template="Soldier")
    for _ in range(19):
        await server.gm("npc add", template="Orc", count=50)
    await refuses(server.gm, "npc add", "1000", template="Orc")
    await refuses(server.bob, "char new", "1000", name="One more", template="Soldier")


async def test_a_fight(server, refuses):
    await seat(server, "Shadowrun")
    await server.gm("init start")
    for name in ("Rat", "Bat"):
        await server.gm("init add", name=name, initiative="5", count=50)
    await refuses(server.ann, "init join", "100")
    for number in range(100):
        await server.gm("init effect", name=f"Hex {number}", who="Rat 1")
    await refuses(server.gm, "init effect", "100", name="One more", who="Rat 1")
    await server.gm("game rules", rule="Players type dice")
    for _ in range(100):
        await server.ann("sr damage", amount="6M")
    await refuses(server.ann, "sr damage", "100", amount="6M")


async def test_games_gms_and_macros(server, refuses):
    async def create(member, name):
        await member("game create", name=name, system="Warhammer")
        await member("game unbind")

    for number in range(10):
        await create(server.ann, f"Ann's {number}")
    await refuses(server.ann, "game create", "10 games", name="One more", system="Warhammer")
    for number in range(90):
        await create(server.admin, f"Game {number}")
    await refuses(server.admin, "game create", "100 games", name="One more", system="Warhammer")
    await server.ann("game bind", game="Ann's 0")
    for number in range(24):
        await server.ann("game gm", member=server.member(f"gm{number}"))
    await refuses(server.ann, "game gm", "25", member=server.bob)
    for number in range(100):
        await server.ann("macro save", name=f"roll {number}", dice="1d6")
    await refuses(server.ann, "macro save", "100", name="one more", dice="1d6")


async def test_a_members_rate(discord, bot):
    del bot.config["rate_limit"]
    server = Server(discord)
    await bot.start()
    cap(bot)
    played = 0
    while not (card := await server.ann("roll", dice="1d6", refused=None)).refused:
        played += 1
        assert played <= 2 * 120  # the count may start again once, as a minute turns
    assert played >= 120 and "120 actions in a minute" in card
    await server.bob("roll", dice="1d6")
    assert len(bot.journalled()) == played + 1
