import pytest

from tests.cogs.warhammer.conftest import hero as hero


@pytest.fixture
async def ambush(club, hero):
    """Gerta (I 50) and Brokk (I 45), both WS 40 and T 3, against four Goblins (I 20, WS 25, S 3)."""
    await hero(club.ann, "Gerta", "Bow", I=50)
    await hero(club.bob, "Brokk", I=45)
    await club.gm("init start", party=True)
    await club.gm("init add", name="Goblin", count=4)
    return club


@pytest.fixture
async def alley(club):
    """Marrow, a Street Samurai, acts in phase 9. Three Gangers act in phase 8."""
    await club.play("Shadowrun")
    await club.gm("game rules", rule="Knockdown", value="off")
    await club.ann("char new", name="Marrow", template="Street Samurai")
    await club.gm("init start")
    await club.gm("init add", name="Marrow", initiative="9")
    await club.gm("init add", name="Ganger", count=3, initiative="8")
    return club


async def turn_of(club, name):
    for _ in range(20):
        if (card := await club.gm("init next")).title.startswith(name):
            return card
    raise AssertionError(f"{name} never had a turn")


def prompts(card):
    return [part["placeholder"] for part in card.parts if part["type"] == 3]
