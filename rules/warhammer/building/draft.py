"""Guided creation. The sheet is replayed from a draft, which keeps every pick and every face rolled.

Each pick comes before the rolls that depend on it, and then stands.
"""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from pydantic import Field

from rules.common.play.choice import Revised
from rules.common.state.character import CharacterName
from rules.common.state.model import Name
from rules.dice.source import Dice
from rules.warhammer.building import advancement, creation
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.character.sheet import Adventurer
from rules.warhammer.profile import Alignment

Faces = Annotated[tuple[Annotated[int, Field(ge=1, le=100)], ...], Field(max_length=10_000)]


class Draft(Revised):
    """Keyed by its player's user id. A player has one, so starting again finds the same rolls."""

    kind: ClassVar[str] = "wh.draft"

    name: CharacterName
    race: Name | None = None
    mature: bool = False
    alignment: Alignment | None = None
    career_class: Name | None = None
    variant: Name | None = None
    faces: Annotated[dict[str, Faces], Field(max_length=2000)] = Field(default_factory=dict)
    """By step, such as `Dwarf/Warrior/career`."""


@dataclass(slots=True)
class Progress:
    """As far as the picks so far go."""

    draft: Draft
    sheet: Adventurer | None = None
    skill_count: int = 0
    classes: list[str] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    """The rolled career's variants, while one is still to be chosen."""
    career: str = ""
    """As rolled."""
    career_roll: int = 0
    initial_skills: tuple[str, ...] = ()
    chances: list[creation.Chance] = field(default_factory=list)
    pennies: int = 0

    def dice(self, step: str, source: Dice) -> Dice:
        """Dice that repeat what this step has rolled before, and note anything new."""
        position = 0

        def draw(sides: int) -> int:
            nonlocal position
            faces = self.draft.faces.get(step, ())
            if position == len(faces):
                faces = (*faces, source.roll(sides))
                self.draft = self.draft.but(faces={**self.draft.faces, step: faces})
            position += 1
            return (faces[position - 1] - 1) % sides  # a pack may have changed the die since

        return Dice(draw)


def replay(content: Catalogue, draft: Draft, source: Dice) -> Progress:
    progress, race = Progress(draft), draft.race
    if race is None or race not in content.races:
        return progress

    def dice(*step: object) -> Dice:
        return progress.dice("/".join(map(str, (race, *step))), source)

    sheet = creation.born(content, race, dice("profile"))
    age = creation.roll_age(content, race, draft.mature, dice("age", draft.mature))
    progress.sheet = sheet = sheet.but(age=age, alignment=draft.alignment or sheet.alignment)
    progress.skill_count = count = creation.skill_count(content, race, age, dice("count"))
    progress.classes = creation.open_classes(content, race, sheet.starter)
    chosen = draft.career_class
    if chosen is None or chosen not in progress.classes:
        return progress
    racial = creation.racial_skills(content, race, dice("racial"))
    sheet = creation.with_initial_skills(content, sheet, chosen, count, racial, dice(chosen, "skills"))
    progress.initial_skills = sheet.skills
    progress.career, progress.career_roll = creation.roll_career(
        content, race, chosen, dice(chosen, "career")
    )
    sheet, class_money = creation.equipped(content, sheet, content.classes[chosen].kit, dice(chosen, "kit"))
    forms = advancement.forms_of(content, progress.career)
    if len(forms) > 1 and draft.variant not in forms:
        progress.forms = forms
        return progress
    form = draft.variant if draft.variant in forms else forms[0]
    progress.sheet, career_money, progress.chances = creation.with_first_career(
        content, sheet, form, dice(chosen, "chances")
    )
    progress.pennies = class_money + career_money
    return progress
