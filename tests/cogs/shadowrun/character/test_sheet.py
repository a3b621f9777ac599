import pytest

from tests.sheets import whole_sheet


async def test_the_sheet_shows_derived_values_and_both_tracks(run):
    await run.ann("sr damage", amount="M")
    await run.ann("sr damage", amount="L stun")
    card = await run.ann("char sheet")
    for line in (
        "Body 6 (8)",
        "Essence 0.1",
        "Initiative 9+3D6",
        "■■■□□□□□□□ Physical 3/10",
        "■□□□□□□□□□ Stun 1/10",
        "+3 TN",
    ):
        assert line in card


@pytest.mark.parametrize(
    ("field", "value", "change", "shown"),
    [
        ("bod", "-1", "Body 6 → 5 (7)", "Body 5 (7)"),
        ("Unarmed", "+2", "Unarmed Combat 6 → 8", "Unarmed Combat 8"),
        ("cars", "3", "Car 0 → 3", "Car 3"),
        ("Essence", "2.5", "Essence 0.1 → 2.5", "Set by hand (+2.4 Essence)"),
        ("Initiative dice", "4", "Initiative dice 3 → 4", "9+4D6"),
        ("Good Karma", "9", "Good Karma 0 → 9", "Good Karma 9"),
        ("Ares Predator rounds", "3", "Ares Predator rounds 15 → 3", "3/15"),
        ("Nuyen", "12,500¥", "→ 12500", "12,500¥"),
        ("Race", "ork", "Race Human → Ork", "low-light vision"),
        ("Threat Rating", "2", "Threat Rating 0 → 2", "Threat Rating 2"),
    ],
)
async def test_setting_values(run, field, value, change, shown):
    assert change in await run.gm("char set", field=field, value=value, who="Marrow")
    assert shown in await whole_sheet(run.ann)


async def test_bad_values_change_nothing(run):
    before = await run.rows()
    for field, value, why in [
        ("Body", "0", "1 to 100"),
        ("Firarms", "6", "Did you mean Firearms"),
        ("Magic", "6", "Check Talent"),
        ("Mana Bolt", "4", "mage or shaman"),
        ("Essence", "NaN", "0 to 12"),
        ("Combat Pool left", "1", "only in a fight"),
    ]:
        await run.ann("char set", field=field, value=value, refused=why)
    await run.ann("char add", item="Datajack", refused="below 0 is death")
    await run.ann("char add", item="Wired Reflexes", refused="which grade")
    assert await run.rows() == before


async def test_adding_and_removing_reports_what_it_moves(run):
    card = await run.bob("char add", item="wired reflexes I")
    assert "Essence 6 → 4" in card and "Magic 6 → 4" in card and "Initiative 3+1D6 → 5+2D6" in card
    assert "Magic 4 → 6" in await run.bob("char remove", item="Wired")
    assert "Armour 4/2 → 5/3" in await run.bob("char add", item="Armour jacket")
    assert "plain gear" in await run.bob("char add", item="Lucky coin x2")
    assert "Lucky coin ×2" in await whole_sheet(run.bob)


async def test_with_sheet_edits_off_clearing_boxes_waits_for_a_gm(run):
    await run.ann("sr damage", amount="S")
    assert "Physical 5/10" in await run.ann("sr heal", amount="1")
    await run.gm("game rules", rule="Players edit", value="off")
    request = await run.ann("sr heal", amount="all")
    assert "Physical 5/10" in await run.ann("char sheet")
    await run.ann.click(request, "Approve", refused="Only a GM")
    await run.gm.click(request, "Approve")
    assert "Physical 0/10" in await run.ann("char sheet")
