import pytest

PROFILE = {"M": 4, "WS": 40, "BS": 30, "S": 3, "T": 3, "W": 7, "I": 35, "A": 1}
PROFILE |= dict.fromkeys(["Dex", "Ld", "Int", "Cl", "WP", "Fel"], 30)


@pytest.fixture
async def hero(club):
    """Makes a character with PROFILE, Fate 2, a sword, and only the other things that a test names."""
    await club.play("Warhammer")

    async def make(player, name, *items, **values):
        await club.gm("npc add", template="Human", name=name)
        await club.gm("char give", who=name, to=player.actor, for_good=True)
        await player("char use", who=name)
        await player("char remove", item="Hand Weapon")
        for item in ("Sword", *items):
            await player("char add", item=item)
        for field, value in (PROFILE | {"Fate": 2} | values).items():
            await club.gm("char set", who=name, field=field, value=str(value))

    return make
