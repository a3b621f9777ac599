"""The guided builder: race, class, kind of career, free advance."""

from typing import Any

from cogs.common.cards.card import GAP, Card, Pick, Style, Tone, section
from cogs.common.commands.char.sheet import welcome_card
from cogs.common.framework.buttons import route
from cogs.warhammer.character.sheet_card import profile_lines
from cogs.warhammer.shared import WhScene, tallied
from rules.common.play import roster
from rules.common.play.choice import claim, revise
from rules.common.state.dossier import with_money
from rules.errors import RuleError
from rules.markup import small, user
from rules.text import counted
from rules.warhammer.building import advancement, creation
from rules.warhammer.building.draft import Draft, Progress, replay
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.character import money
from rules.warhammer.character.sheet import Adventurer
from rules.warhammer.profile import ALIGNMENTS, LONG_NAMES, d100, step

_KEEP = "none"


def build(scene: WhScene, name: str) -> Card:
    draft = scene.table.get(Draft, str(scene.user))
    return _card(scene, draft.but(name=name) if draft else Draft(key=str(scene.user), name=name))


def _card(scene: WhScene, draft: Draft) -> Card:
    content = scene.table.content
    progress = replay(content, draft, scene.dice)
    scene.undoable = False  # a GM's /undo is for play, and each roll here is made once
    draft = revise(scene.table, progress.draft)
    if progress.sheet is None:
        card = _race_card(content, draft)
    elif progress.forms:
        card = _kind_card(content, draft, progress)
    elif not progress.sheet.careers:
        card = _class_card(content, draft, progress, progress.sheet)
    else:
        card = _career_card(content, draft, progress, progress.sheet)
    card.about, card.tone = f"{draft.name} · {card.about} · {user(int(draft.key))}", Tone.WAITING
    return card


def _race_card(content: Catalogue, draft: Draft) -> Card:
    picks = [
        Pick(
            f"{name}/{age}", f"{name}, {age}", " · ".join([*race.aliases, f"age {dice}", f"Fate {race.fate}"])
        )
        for name, race in content.races.items()
        for age, dice in (("young", race.young), ("mature", race.mature))
    ]
    card = Card("Choose a race", about="step 1 of 3")
    card.lines += [
        "The race sets the dice for your profile. Age changes how many skills you start with.",
        small("Each choice stands, since dice follow it. /char new picks up where you left off."),
    ]
    card.controls.append(pick.menu("Race and age", picks[:25], draft.key, draft.revision, "race"))
    return card


def _class_card(content: Catalogue, draft: Draft, progress: Progress, sheet: Adventurer) -> Card:
    card = Card("Choose a career class", about="step 2 of 3")
    card.lines += [
        f"{sheet.race}, age {sheet.age} · Fate {sheet.fate}",
        *profile_lines({"Rolled": sheet.starter}),
        f"{counted(progress.skill_count, 'initial skill')} (D4 and age)",
        "The class is your choice, and it stands. The career within it is rolled.",
    ]
    for name in content.classes:
        if name not in progress.classes:
            least = creation.minimums(content, sheet.race or "", name)
            needs = " and ".join(f"{stat} {n}" for stat, n in least.items())
            card.lines.append(small(f"Closed: {name}, which needs {needs or 'a career table'}"))
    alignments = [Pick(name, name, chosen=name == sheet.alignment) for name in ALIGNMENTS]
    card.controls.append(pick.menu("Alignment", alignments, draft.key, draft.revision, "alignment"))
    for name in progress.classes[:14]:
        index = list(content.classes).index(name)
        card.controls.append(pick.button(name, draft.key, draft.revision, "class", index, style=Style.MAIN))
    return card


def _rolls(content: Catalogue, draft: Draft, progress: Progress) -> list[str]:
    chart = content.chart(f"{draft.career_class} careers", draft.race or "")
    mark = f" ({chart.mark})" if chart and chart.mark else ""
    return [
        f"{draft.career_class} table{mark}: rolled {d100(progress.career_roll)}",
        f"Initial skills: {', '.join(progress.initial_skills) or 'none'}",
        *(
            f"{c.what} {c.percent}%: {d100(c.roll)}, {'yes' if c.roll <= c.percent else 'no'}"
            for c in progress.chances
        ),
    ]


def _kind_card(content: Catalogue, draft: Draft, progress: Progress) -> Card:
    card = Card(f"Which kind of {progress.career}?", about="step 2 of 3")
    card.lines += [*map(small, _rolls(content, draft, progress)), "The kind is your choice, and it stands."]
    forms = [Pick(form, form) for form in progress.forms[:25]]
    card.controls.append(pick.menu("Which kind", forms, draft.key, draft.revision, "variant"))
    return card


def _workings(content: Catalogue, sheet: Adventurer, pennies: int) -> list[str]:
    """Why the starter profile is above what was rolled, and where the money came from."""
    lines = [
        f"{skill}: {stat} +{by}"
        for skill in sheet.skills
        if skill in content.skills
        for stat, by in content.skills[skill].profile.items()
    ]
    career_class = content.classes.get(sheet.career_class or "")
    kit = [*(career_class.kit if career_class else ()), *advancement.current(content, sheet).trappings]
    if cash := [item for item in kit if item.endswith(" GC")]:
        lines.append(f"Money: rolled {money.written(pennies)} on {' + '.join(cash)}")
    return lines


def _career_card(content: Catalogue, draft: Draft, progress: Progress, sheet: Adventurer) -> Card:
    career = advancement.current(content, sheet)
    card = Card(f"Your career: {sheet.career}", about="step 3 of 3")
    card.lines += [
        *map(small, [*_rolls(content, draft, progress), *_workings(content, sheet, progress.pennies)]),
        *profile_lines(
            {"Starter": sheet.starter, "Scheme": {s: f"+{by}" for s, by in career.scheme.items()}}
        ),
        *section("Skills", sheet.skills),
        *section("Trappings", (tallied(name, item) for name, item in sheet.trappings.items())),
        *section("Money", [money.written(progress.pennies)]),
        *section("Exits", career.exits),
        GAP,
        "Take one free advance from the scheme, and you are ready to play.",
    ]
    advances = [
        Pick(stat, f"{stat} {sheet.full(stat)} → {sheet.full(stat) + step(stat)}", LONG_NAMES[stat])
        for stat in advancement.open_advances(content, sheet)
    ]
    picks = advances or [Pick(_KEEP, "Finish without one")]
    card.controls.append(finish.menu("Free advance", picks, draft.key, draft.revision))
    return card


def _own_draft(scene: WhScene, key: str, revision: str) -> Draft:
    if key != str(scene.user) and not scene.is_gm:
        raise RuleError("That is another player's character. Start your own with /char new.")
    return claim(scene.table, Draft, key, revision)


@route("wh.build")
def pick(scene: WhScene, key: str, revision: str, what: str, value: str) -> Card:
    draft = _own_draft(scene, key, revision)
    changes: dict[str, Any] = {what: value}
    if what == "race":
        race, _, age = value.rpartition("/")
        changes = {"race": race, "mature": age == "mature", "career_class": None}
    elif what == "class":
        changes = {"career_class": dict(enumerate(scene.table.content.classes)).get(int(value))}
    elif what == "back":  # on cards that an earlier release drew
        raise RuleError("That choice stands, since its dice are rolled. Carry on from this card.")
    return _card(scene, draft.checked(**changes))


@route("wh.finish")
def finish(scene: WhScene, key: str, revision: str, stat: str) -> Card:
    draft = _own_draft(scene, key, revision)
    table = scene.table
    progress = replay(table.content, draft, scene.dice)
    sheet = progress.sheet
    if sheet is None or not sheet.careers:
        return _card(scene, draft)  # a pack has taken away what was chosen
    for free in advancement.open_advances(table.content, sheet):
        if free == stat:
            sheet = advancement.advanced(sheet, free)
    table.delete(draft)
    return welcome_card(scene, roster.enrol(table, with_money(sheet, progress.pennies), draft.name, int(key)))
