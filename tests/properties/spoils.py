"""Moves that reach what chance alone seldom does: a purchase's rolls, the purse and a looted body."""

from tests.properties import steward, words

_FELLED = {"Shadowrun": ("Ganger", "Stun", "10"), "Warhammer": ("Orc", "Status", "dead")}


async def press_on(players, card):
    """Any few of a card's controls, by either player."""
    club, pick = players.club, players.random.choice
    for _ in range(3):
        if card.refused or not (parts := [part for part in card.parts if "custom_id" in part]):
            return
        part = pick(parts)
        await players.press(pick([club.ann, club.bob]), card, part, players.picks(part))


async def go_shopping(players):
    club, amounts = players.club, words.MONEY[players.system][:-1]
    await players.slash(club.gm, "money give", amount=amounts[3])
    for who, to in (({}, "Party purse"), ({"who": "Party purse"}, "party")):
        await players.slash(club.ann, "money pay", amount=players.random.choice(amounts[:3]), to=to, **who)
    await press_on(players, await players.slash(club.ann, "gear buy", item="Arrow", count=3))
    await players.command("gear give", club.ann)


async def rob_a_body(players):
    gm, name = players.club.gm, players.names.fresh()
    template, field, value = _FELLED[players.system]
    await players.slash(gm, "npc add", template=template, name=name)
    await players.slash(gm, "money give", amount=words.MONEY[players.system][0], who=name)
    await players.slash(gm, "char set", field=field, value=value, who=name)
    if players.chance(0.5):
        await press_on(players, await players.slash(gm, "gear loot", who=name))
        return
    await players.slash(gm, "init start")
    await players.slash(gm, "init add", name=name)
    if "Loot the fallen" in (card := await players.slash(gm, "init end")).buttons:
        await press_on(players, await steward.press(players, players.club.ann, card, "Loot"))
