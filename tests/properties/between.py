"""Moves that chance alone seldom makes: a group check played out, and time passing."""

from tests.properties import steward

_TESTS = {"Shadowrun": ("Perception", "Body", "3"), "Warhammer": ("Fear", "Terror", "I")}


async def call_for_rolls(players):
    club, pick = players.club, players.random.choice
    others = [c.name for c in players.watch.all("character") if players.chance(0.03 if c.hidden else 0.2)]
    options = {"test": pick(_TESTS[players.system]), "who": ", ".join(["party", *others])}
    options |= {"secret": "the GM alone"} if players.chance(0.3) else {}
    card = await players.slash(club.gm, "ask", **options)
    if "Roll" in card.buttons:
        await steward.press(players, pick([club.ann, club.bob]), card, "Roll")
    for member in (club.ann, club.bob, club.gm, club.gm, club.gm):
        if buttons := [p for p in card.parts if p["type"] == 2 and p["custom_id"].startswith("check.")]:
            await players.press(member, card, pick(buttons))


async def let_time_pass(players):
    await steward.wind_up(players)
    await players.slash(players.club.gm, "init end")
    span = players.random.choice(["5 min", "8 hours", "3 days", "365d"])
    await players.slash(players.club.gm, "time pass", span=span)
