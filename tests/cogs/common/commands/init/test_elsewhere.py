import discord


async def fight_in(club, name, foe, **options):
    gm = club.gm.at(club.guild.create_text_channel(name, **options))
    await gm("game bind", game="Warhammer night")
    await gm("init start")
    await gm("init add", name=foe)
    await gm("init next")
    return gm


async def test_another_channel_shows_the_fights_that_the_member_can_read(club):
    await club.play("Warhammer")
    shut = {
        club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        club.gm.actor: discord.PermissionOverwrite(view_channel=True),
    }
    nothing = (await club.ann("init show")).text
    den = await fight_in(club, "den", "Skeleton", overwrites=shut)
    assert (await club.ann("init show")).text == nothing

    yard = await fight_in(club, "yard", "Orc")
    await yard("init add", name="Goblin", hidden=True)
    card = await club.ann("init show")
    assert card.private and card.title == "A fight is on"
    assert f"<#{yard.channel.id}> Round 1 · Orc's turn" in card
    assert not any(secret in card for secret in ("Goblin", "Skeleton", "Wounds", "/7"))

    card = await club.gm("init show")
    assert card.title == "2 fights are on" and f"<#{den.channel.id}>" in card and "Goblin" in card
