"""Finding entries by the names that people type."""

import re
from collections.abc import Mapping

from rules.common.names import fold
from rules.common.state.content import index_of, remembered
from rules.common.state.entry import Entry
from rules.warhammer.catalogue.catalogue import Catalogue


@index_of(Catalogue)
def _spellings(content: Catalogue) -> dict[str, dict[str, str]]:
    """For each kind of entry, the name that each folded name or alias stands for."""

    def index(entries: Mapping[str, Entry]) -> dict[str, str]:
        aliases = {fold(alias): name for name, entry in entries.items() for alias in entry.aliases}
        return aliases | {fold(name): name for name in entries}

    gear = index({**content.weapons, **content.armour})
    return {kind: index(getattr(content, kind)) for kind in ("races", "skills", "effects")} | {"gear": gear}


def effect_named(content: Catalogue, text: str) -> str | None:
    return _spellings(content)["effects"].get(fold(text))


def race_named(content: Catalogue, text: str) -> str | None:
    """`Human` is `Man`, and `Elf` is `Wood Elf`."""
    return _spellings(content)["races"].get(fold(text))


def race_before(content: Catalogue, text: str) -> tuple[str | None, str]:
    """`Elf Hunter` is a Wood Elf, and `hunter` is left over."""
    for spelling, race in _spellings(content)["races"].items():
        if f"{fold(text)} ".startswith(f"{spelling} "):
            return race, fold(text).removeprefix(spelling).strip()
    return None, text


def skill_named(content: Catalogue, text: str) -> str | None:
    """The skill as a sheet stores it: `silent move: rural` is `Silent Move Rural`. None if it is unknown.

    A known skill may have a speciality of the player's own: `Ride - horse` is `Ride (horse)`.
    """
    index = _spellings(content)["skills"]
    if found := index.get(fold(text)):
        return found
    parts = re.fullmatch(r"(.+?)\s*(?:[(:]|\s[-–—]\s)\s*(.+?)\)?", text.strip()[:200])
    if parts and (base := index.get(fold(parts[1]))):
        return f"{base} ({parts[2]})"
    return None


@remembered
def counts_as(content: Catalogue, trapping: str) -> str | None:
    """The weapon or armour that a trapping is: `2 daggers`, `bow with 12 arrows`, `Grudge (axe)`."""
    index = _spellings(content)["gear"]
    for part in (trapping, *re.split(r"[()]| with | and | & ", trapping)):
        name = re.sub(r"^(an?|the|[0-9]+ ?x?) | x ?[0-9]+$", "", fold(part))
        if found := index.get(name) or index.get(name.removesuffix("s")):
            return found
    return None


def trapping_named(content: Catalogue, text: str) -> str | None:
    """A weapon or armour as a sheet stores it: `sword` is `Sword`. None for any other trapping.

    Words that say more than the catalogue's name are kept, and still count as that gear.
    """
    found = counts_as(content, text)
    return found and (found if fold(text) == fold(found) else text)
