"""The sheet."""

from collections import Counter
from collections.abc import Iterable, Mapping

from cogs.common.cards.card import GAP, bar, section
from rules.common.state.ledger import ledger_of
from rules.markup import bold, code, small
from rules.warhammer.building import advancement
from rules.warhammer.building.editing import money
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.gear import equipment
from rules.warhammer.hit_location import Location
from rules.warhammer.profile import STATS, Stat, step

_PARTS: dict[str, Location] = {"head": "head", "body": "body", "arms": "left arm", "legs": "left leg"}


def describe(table: WhTable, sheet: Adventurer) -> str:
    race = table.content.races.get(sheet.race or "")
    word = race.adjective if race and race.adjective else sheet.race
    return " ".join(filter(None, [word, sheet.career])) or "Adventurer"


def tallied(items: Iterable[str]) -> dict[str, str]:
    """Each item once, and how to show it: `Knife ×2`."""
    return {item: f"{item} ×{count}" if count > 1 else item for item, count in Counter(items).items()}


def profile_lines(rows: Mapping[str, Mapping[Stat, object]]) -> list[str]:
    """Labelled rows under the characteristics, five at a time: a phone fits 29 fixed-width letters."""
    width, lines = max(map(len, rows)), []
    for some in (STATS[:5], STATS[5:10], STATS[10:]):
        layout = f"{{:<{width}}}" + "{:>4}" * len(some)
        lines.append(code(layout.format("·", *some)))
        for label, row in rows.items():
            if not row.keys().isdisjoint(some):
                lines.append(code(layout.format(label, *[row.get(stat, "-") for stat in some])))
    return lines


def _profiles(table: WhTable, sheet: Adventurer) -> list[str]:
    scheme = advancement.current(table.content, sheet).scheme
    rows: dict[str, Mapping[Stat, object]] = {}
    if scheme or sheet.advances:
        rows["Starter"] = sheet.starter
        rows["Scheme"] = {stat: f"+{by}" for stat, by in scheme.items()}
        rows["Taken"] = {stat: f"+{n * step(stat)}" for stat, n in sheet.advances.items() if n}
    rows["Current"] = current = {stat: sheet.full(stat) for stat in STATS}
    if lowered := {s: now for s in STATS if (now := equipment.rating(table, sheet, s)) != current[s]}:
        rows["Lowered"] = lowered
    return profile_lines(rows)


def _arms(table: WhTable, sheet: Adventurer) -> list[str]:
    book = table.content
    held, _ = equipment.in_hand(book, sheet)
    shown = tallied(sheet.trappings)
    weapons = [
        shown[name]
        + (" (in hand)" if name == held else "")
        + (f" ({'/'.join(map(str, weapon.ranges))} yd)" if weapon.ranges else "")
        + ("" if equipment.is_trained(sheet, weapon) else " (untrained)")
        for name, weapon in equipment.weapons(book, sheet).items()
    ]
    parts = {part: str(equipment.cover(book, sheet, place)) for part, place in _PARTS.items()}
    return section("Weapons", weapons) + section("Armour", (f"{part} {n}" for part, n in parts.items()))


def sheet_lines(table: WhTable, sheet: Adventurer) -> list[str]:
    book, most = table.content, sheet.full("W")
    career, race, move = advancement.current(book, sheet), book.races.get(sheet.race or ""), sheet.rating("M")
    weapons = equipment.weapons(book, sheet)
    points = [f"Fate {sheet.fate}", f"EP {ledger_of(table, sheet).balance}", f"Insanity {sheet.insanity}"]
    facts = [sheet.alignment, f"age {sheet.age}" if sheet.age else "", sheet.career_class or ""]
    facts.append(f"night vision {race.night_vision} yd" if race and race.night_vision else "")
    return [
        *([bold(sheet.life[0].upper() + sheet.life[1:])] if sheet.life != "alive" else []),
        f"Wounds {sheet.wounds}/{most} {bar(sheet.wounds, most) if most <= 20 else ''}".strip(),
        " · ".join(points),
        *([f"Magic Points {sheet.magic}/{sheet.magic_points}"] if sheet.magic_points else []),
        *_profiles(table, sheet),
        *([bold("Injuries"), *(injury.describe() for injury in sheet.injuries)] if sheet.injuries else []),
        *section("Disorders", sheet.disorders),
        GAP,
        *_arms(table, sheet),
        *section("Skills", sheet.skills),
        *section("Spells", sheet.spells),
        *section("Trappings", tallied(name for name in sheet.trappings if name not in weapons).values()),
        *section("Money", [money(sheet.pennies)]),
        *section("Career path", sheet.careers, " → "),
        *section("Exits", career.exits),
        *([small(f"This career's entry is {career.mark}. {career.note or ''}")] if career.mark else []),
        small(" · ".join(filter(None, facts))),
        small(f"Yards a round: {move * 2} cautious, {move * 4} standard, {move * 16} running"),
    ]
