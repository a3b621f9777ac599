"""How skills narrow one another."""

from collections.abc import Sequence
from typing import Literal

from rules.common.state import remembered
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.catalogue.entries import Skill
from rules.shadowrun.catalogue.names import split

Tier = Literal["general", "concentration", "specialization", "language"]
_SPECIAL = Skill()


def skill_entry(content: Catalogue, skill: str) -> Skill:
    return content.skills.get(split(skill)[0], _SPECIAL)


def tier(content: Catalogue, skill: str) -> Tier:
    detail, known = split(skill)[1], skill_entry(content, skill)
    if known.language:
        return "language"
    if not detail or known.by_topic:
        return "general"
    return "concentration" if detail in known.concentrations else "specialization"


@remembered
def lineage(content: Catalogue, skill: str) -> Sequence[str]:
    """The skill, then each broader one that covers it."""
    general, detail = split(skill)
    if tier(content, skill) in ("general", "language"):
        return [skill]
    weapon = content.weapons.get(detail)
    above = weapon.concentration if weapon else detail.rpartition(": ")[0]
    return [skill, f"{general} ({above})", general] if above else [skill, general]
