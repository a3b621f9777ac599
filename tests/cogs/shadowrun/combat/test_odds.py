async def test_odds_need_no_game_and_change_nothing(club):
    card = await club.ann("sr odds", pool="8", tn=9)
    assert card.title == "61% to succeed" and card.private
    assert (await club.ann("sr odds", pool="8", against="6", against_tn=5)).title == "91% to win"
    assert (await club.ann("sr odds", pool="100", tn=2)).title == ">99.9% to succeed"
    assert (await club.ann("sr odds", pool="100", tn=100)).title == "<0.1% to succeed"
    await club.ann("sr odds", refused="Give a pool")
    assert await club.rows() == []


async def test_a_player_learns_nothing_of_an_npc(run):
    async def cards():
        return [
            (await run.ann("sr odds", target="Ganger")).text,
            (await run.ann("sr odds", target="Ganger", weapon="Katana")).text,
            (await run.ann("sr odds", pool="Stealth", against="Intelligence", target="Ganger")).text,
        ]

    before = await cards()
    for field in ("Body", "Intelligence", "Ballistic", "Threat Rating", "Armed Combat", "Physical"):
        await run.gm("char set", field=field, value="+3", who="Ganger")
    assert await cards() == before
    await run.ann("sr odds", pool="Firearms", who="Ganger", refused="Only a GM may do that for Ganger")


async def test_a_whole_attack_for_a_gm(run):
    before = await run.rows()
    card = await run.gm("sr odds", who="Marrow", target="Ganger", range="extreme")
    # Five dice at TN 7 all fail 40.2% of the time, and one Threat die cannot beat a success.
    assert card.private and "Miss      ████░░░░░░    40%" in card and "Deadly" in card
    melee = await run.ann("sr odds", target="Wisp", weapon="Katana")
    assert "Wisp is hit (Physical)" in melee and "Marrow is hit (Stun)" in melee
    assert await run.rows() == before


async def test_a_pool_beside_a_target_is_never_ignored(run):
    await run.ann("sr odds", pool="5", target="Wisp", refused="come from the sheet")
    assert "Wisp · Katana" in await run.ann("sr odds", pool="armed combat", target="Wisp")
    assert "Wisp · Ares Predator" in await run.ann("sr odds", pool="Firearms", target="Wisp")
