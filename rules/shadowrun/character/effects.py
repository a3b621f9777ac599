"""Spells that a magician keeps going, and what they lend to their targets."""

from collections.abc import Sequence

from rules.common import limits
from rules.common.state.events import Event, Note
from rules.shadowrun.catalogue.entries import Boost
from rules.shadowrun.character.sheet import Runner, SrTable, Sustained


def _label(spell: str) -> str:
    return f"{spell[: limits.ENTRY_NAME - 12]} (sustained)"


def sustain(table: SrTable, key: str, spell: str, on: Sequence[str]) -> Event:
    caster = table.character(key)
    table.put(caster.checked(sustaining=(*caster.sustaining, Sustained(spell=spell, on=tuple(on)))))
    if (known := table.content.spells.get(spell)) and known.adds:
        for target in map(table.character, on):
            table.put(
                target.checked(adjustments={**target.adjustments, _label(spell): Boost(adds=known.adds)})
            )
    return Note(key, f"{caster.name} sustains {spell}: +2 TN until /sr release.")


def drop(table: SrTable, key: str, held: Sustained) -> Event:
    caster = table.character(key)
    kept = list(caster.sustaining)
    kept.remove(held)
    table.put(caster.but(sustaining=tuple(kept)))
    label = _label(held.spell)
    for on in held.on:
        if (target := table.get(Runner, on)) and label in target.adjustments:
            table.put(target.but(adjustments={n: b for n, b in target.adjustments.items() if n != label}))
    return Note(key, f"{caster.name} stops sustaining {held.spell}.")


def drop_all(table: SrTable, key: str) -> list[Event]:
    return [drop(table, key, held) for held in table.character(key).sustaining]
