"""A spirit is a character that serves its summoner, with figures that come from its Force."""

from typing import Any

from rules.common import names
from rules.common.play import roster
from rules.errors import RuleError
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.catalogue.entries import ATTRIBUTES, MAX_RATING, Boost, SpiritKind
from rules.shadowrun.character.sheet import Runner, SrTable
from rules.shadowrun.character.stats import Stats


def spirit_sheet(content: Catalogue, kind: SpiritKind, name: str, force: int, services: int) -> Runner:
    modifiers = content.spirits[kind].modifiers
    ratings: dict[str, Any] = {
        a.lower(): max(1, min(force + modifiers.get(a, 0), MAX_RATING)) for a in ATTRIBUTES
    }
    spirit = Runner(name=name, archetype=kind, force=force, services=services, karma_pool=0, **ratings)
    faster = force + modifiers.get("Reaction", 0) - Stats(content, spirit).reaction
    return spirit.checked(adjustments={kind: Boost(adds={"Reaction": faster})}) if faster else spirit


def serving(table: SrTable, master: Runner) -> dict[str, Runner]:
    """By name."""
    return {servant.name: servant for servant in table.servants(master) if servant.force}


def use_service(table: SrTable, master: Runner, text: str | None) -> Runner:
    """The spirit, with the services that it still owes. With none left it departs."""
    bound = serving(table, master)
    if not bound:
        raise RuleError(f"No spirit serves {master.name}. Call one with /sr summon.")
    if text is None and len(bound) > 1:
        raise RuleError(f"Say which spirit: {', '.join(bound)}.")
    spirit = bound[names.find(text, bound, "spirit") if text else next(iter(bound))]
    spirit = table.put(spirit.but(services=max(0, spirit.services - 1)))
    if not spirit.services:
        roster.dismiss(table, spirit)
    return spirit
