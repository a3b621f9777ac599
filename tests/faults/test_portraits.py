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


def pictured(card):
    return any(part["type"] == 11 for part in card.parts)


async def test_setting_a_portrait_shows_whether_discord_takes_it(discord, server):
    await server.play("Warhammer")
    await server.ann("char new", name="Vex", template="Soldier")
    assert pictured(await server.ann("char set", field="Portrait", value="https://example.org/vex.png"))
    discord.fail(Refusal(400, 50035))
    bare = await server.ann("char set", field="Portrait", value="https://example.org/bad")
    assert bare.title == "Portrait set" and "If no picture shows" in bare and not pictured(bare)


async def test_nor_does_it_cost_a_card_posted_apart(server):
    await server.play("Warhammer")
    await server.ann("char new", name="Vex", template="Soldier")
    await server.ann("char set", field="Portrait", value="https://example.org/vex.png")
    server.channel.post_faults = [Refusal(400, 50035)]
    card = await server.gm("char sheet", who="Ve", share=True)
    assert card.apart and not card.private and card.title == "Vex" and not pictured(card)
