from tests.loopback.interaction import Refusal


async def test_a_portrait_that_discord_refuses_does_not_cost_the_sheet(discord, server):
    await server.play("Warhammer")
    await server.ann("char new", name="Vex", template="Soldier")
    await server.ann("char set", field="Portrait", value="https://example.org/vex.png")
    shown = await server.ann("char sheet")
    discord.fail(Refusal(400, 50035))
    bare = await server.ann("char sheet")
    assert (bare.text, bare.buttons) == (shown.text, shown.buttons)
    assert [any(part["type"] == 11 for part in card.parts) for card in (shown, bare)] == [True, False]
