"""Warhammer's rows of format version 1, as today's."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common import limits
from rules.common.files.upgrade import Json, add_effects, add_money, remarks, take
from rules.common.state import DAY, JsonRows
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.conditions import Condition
from rules.warhammer.character import Names, WhEvent, trappings
from rules.warhammer.combat.defence import PARRIES

_Parries = Literal["when desperate", "always", "never"]
_Pennies = Annotated[int, Field(ge=0)]
_Injuries = Annotated[list[Json], Field(max_length=limits.ITEMS)]


def upgrade(rows: JsonRows, content: Catalogue) -> None:
    for sheet in rows["character"].values():
        add_money(rows, sheet, take(sheet, "pennies", _Pennies, 0))
        injuries = take(sheet, "injuries", _Injuries, [])
        add_effects(rows, sheet, [_effect(sheet["key"], injury) for injury in injuries])
        _count_trappings(content, sheet)
        sheet["defence"] = PARRIES[take(sheet, "parries", _Parries, "when desperate")]
    for attack in rows["wh.blow"].values():
        attack["outcome"] = None  # one that had an outcome was over, and so was not stored
        attack["strike"] = strike = take(attack, "strike", Json, {})
        _amounts_first(strike, "force")
        _checks(strike, "check", "confirm")
        _checks(attack, "defence", "confirm")
        remarks(attack, "notes")
    for test in (*rows["wh.test"].values(), *rows["wh.ordeal"].values()):
        test["attempt"] = attempt = take(test, "attempt", Json, {})
        _amounts_first(attempt, "offers")
        _checks(attempt, "check")
        remarks(test, "notes")
    for key, death in rows["wh.death"].items():
        cause = take(death, "cause", str, "")
        death["cause"] = {"about": key, "what": WhEvent.KILLED_BY, "values": {"text": cause}}


def _amounts_first(row: Json, field: str) -> None:
    row[field] = [(amount, why) for why, amount in take(row, field, list[tuple[str, int]], [])]


def _checks(row: Json, *fields: str) -> None:
    for field in fields:
        if check := take(row, field, Json | None, None):
            _amounts_first(check, "terms")
            row[field] = check


def _effect(key: str, injury: Json) -> Json:
    """What was left of one that lasted weeks was in days."""
    left, partner = take(injury, "left", int, 0), take(injury, "partner", str, "")
    own = {field: injury.pop(field) for field in ("location", "modifier") if field in injury}
    condition = Condition.model_validate(injury)
    effect = condition.lasting(left, None)
    if condition.until == "weeks":
        effect = effect.but(left=left * DAY)
    holder = key if partner and condition.state == "holding" else partner
    return effect.model_dump(exclude_defaults=True) | own | {"source": partner, "link": holder}


def _count_trappings(content: Catalogue, sheet: Json) -> None:
    """Whatever named a weapon by a count, as `2 pistols`, now names it without."""
    counted: dict[str, trappings.Trapping] = {}
    renamed: dict[str | None, str] = {}
    for text in take(sheet, "trappings", Names, ()):
        name, item = trappings.read(content, text)
        renamed[text] = name = trappings.held_as(counted, name) or name
        if held := counted.get(name):
            item = held.but(count=min(limits.ITEM_COUNT, held.count + item.count))
        counted[name] = item
    tally = take(sheet, "bout", Json, {})
    loading = take(tally, "loading", Json, {})
    tally["loading"] = {renamed.get(name, name): left for name, left in loading.items()}
    wielding = take(sheet, "wielding", str | None, None)
    sheet |= {"trappings": counted, "tally": tally, "wielding": renamed.get(wielding, wielding)}
