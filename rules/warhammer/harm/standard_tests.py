"""Characteristic tests and the standard tests."""

import re
from collections.abc import Iterable, Sequence
from typing import ClassVar, Self

from rules.common import names
from rules.common.play.choice import Choice, Option, Step, begin
from rules.common.state.events import Event, Note
from rules.common.state.model import Audience, Frozen
from rules.common.table import AnyTable
from rules.dice import notation
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.text import whole_number
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.catalogue.entries import StandardTest
from rules.warhammer.catalogue.names import skill_named
from rules.warhammer.character.sheet import Adventurer, WhTable
from rules.warhammer.harm import afflictions, criticals, insanity
from rules.warhammer.profile import LONG_NAMES, STATS, stat_named
from rules.warhammer.rolls import luck
from rules.warhammer.rolls.d100 import Check, Term, flat, term_of

TESTED = [stat for stat in STATS if stat not in ("M", "W", "A")]
ENDS_WITH_SCENE = "A fight is a new scene. For this to count in one, use /init start before the test."


class Attempt(Frozen):
    """A test that is ready to roll."""

    name: str
    check: Check
    offers: tuple[Term, ...] = ()
    """Bonuses that the character has, if the scene suits them."""
    veiled: bool = False
    """Its value comes from an NPC's figures."""


def number_in(text: str) -> int | None:
    """The value, if `text` is a plain number rather than a name."""
    if re.fullmatch(r"[+−-]?[0-9][0-9.,]*%?", text.strip()):
        return whole_number(text.strip().removesuffix("%"), "The value to roll under", 0, 1000)
    return None


def with_modifier(text: str) -> tuple[str, int]:
    """`WS+10` is WS, and a modifier of 10."""
    parts = re.fullmatch(r"(.*[^\s+−-])\s*([+−-]\s*[0-9]+)%?", text.strip())
    return (parts[1], whole_number(parts[2], "A modifier", -200, 200)) if parts else (text, 0)


def testable(book: Catalogue) -> list[str]:
    return [*TESTED, *book.tests, *(LONG_NAMES[stat] for stat in TESTED)]


def _test_for(book: Catalogue, sheet: Adventurer, skill: str) -> str:
    """A skill has no value of its own, so it stands for the one standard test that it helps."""
    if skill in book.tests:
        return skill
    helped = [name for name, test in book.tests.items() if skill in test.bonuses | test.offers]
    # `Hide (moving)` is a kind of Hide.
    helped = [name for name in helped if name.partition(" (")[0] not in set(helped) - {name}]
    if helped and not sheet.knows(skill):
        raise RuleError(
            f"That test needs the skill {skill}, and {sheet.name} does not have it. "
            f"Anyone may try stat:{helped[0]}."
        )
    sheet.require_skill(skill, "That test")
    if len(helped) == 1:
        return helped[0]
    choices = " or ".join(helped) or "a characteristic"
    raise RuleError(f"A skill has no value of its own. Give {choices} as stat, with skill:{skill}.")


def _standard(book: Catalogue, text: str) -> tuple[str, StandardTest]:
    name = (
        stat_named(text)
        or names.exact(text, book.tests)
        or names.find(text, testable(book), "characteristic or standard test", "Try WS, Fear or a number.")
    )
    if name in book.tests:
        return name, book.tests[name]
    stat = stat_named(name)
    if stat not in TESTED:
        raise RuleError(f"{name} is never tested. Choose from {', '.join(TESTED)}.")
    return name, StandardTest(of=(stat,))


def _opposition(table: WhTable, name: str, test: StandardTest, other: Adventurer | int | None) -> list[Term]:
    if isinstance(other, Adventurer):
        terms: list[Term] = [(other.alignment, test.alignments.get(other.alignment, 0))]
        if test.against:
            terms.insert(0, (f"their {test.against}", -term_of(table, other, test.against)[1]))
        hindrances = [(f"their {skill}", by) for skill, by in test.hindered_by.items() if other.has(skill)]
        return terms + sorted(hindrances, key=lambda term: term[1])[:1]
    if test.against and other is None:
        raise RuleError(
            f"{name} depends on the other party's {test.against}. Give target their name or that number."
        )
    return [(f"their {test.against}" if test.against else "difficulty", -(other or 0))]


def skills_in(book: Catalogue, sheet: Adventurer, text: str) -> list[str]:
    """The skills in a list with commas, each of which the character must have."""
    skills = [
        names.exact(typed, sheet.skills)
        or skill_named(book, typed)
        or names.find(typed, book.skills, "skill")
        for typed in filter(None, map(str.strip, text.split(",")))
    ]
    for skill in skills:
        sheet.require_skill(skill, "That test")
    return skills


def best_of(test: StandardTest, bonuses: Sequence[Term]) -> list[Term]:
    """The bonuses that count together: of any that exclude each other, the highest."""
    kept: list[Term] = []
    for bonus in sorted(bonuses, key=lambda bonus: -bonus[1]):
        kept += _beside(test, kept, [bonus])
    return sorted(kept, key=bonuses.index)


def _beside(test: StandardTest, counted: Sequence[Term], bonuses: Iterable[Term]) -> tuple[Term, ...]:
    """The bonuses that none of those already counted excludes."""
    return tuple(b for b in bonuses if not any(test.excludes(b[0], skill) for skill, _ in counted))


def _bonuses(
    book: Catalogue, sheet: Adventurer, test: StandardTest, skills: str
) -> tuple[list[Term], tuple[Term, ...]]:
    """Those that count, and those that are left to offer."""
    offers = {skill: by for skill, by in test.offers.items() if sheet.has(skill)}
    bonuses = [(skill, by) for skill, by in test.bonuses.items() if sheet.has(skill)]
    for named in skills_in(book, sheet, skills):
        skill = named if named in offers else named.partition(" (")[0]
        if skill in offers:
            bonuses.append((skill, offers.pop(skill)))
    counted = best_of(test, bonuses)
    return counted, _beside(test, counted, offers.items())


def attempt(
    table: WhTable,
    sheet: Adventurer,
    text: str,
    modifier: int = 0,
    skills: str = "",
    other: Adventurer | int | None = None,
) -> Attempt:
    """`skills` are those that the character is using: each must be on the sheet, and adds any bonus."""
    sheet.require_alive()
    book = table.content
    if not (stat_named(text) or names.exact(text, book.tests)) and (used := skill_named(book, text)):
        used = used if used in book.skills else used.partition(" (")[0]
        text, skills = _test_for(book, sheet, used), f"{used},{skills}"
    name, test = _standard(book, text)
    if test.needs_waking:
        sheet.require_awake(f"test {name}")
    terms = [term_of(table, sheet, stat) for stat in test.of]
    if test.base or not terms:
        terms.append((name if terms else "base", test.base))
    if test.needs and test.unskilled is None:
        sheet.require_skill(test.needs, name)
    elif test.needs and not sheet.has(test.needs):
        terms.append(("unskilled", test.unskilled or 0))
    bonuses, offers = _bonuses(book, sheet, test, skills)
    check = flat(table, *terms[0]).plus(
        *terms[1:], *bonuses, *_opposition(table, name, test, other), ("modifier", modifier)
    )
    about_npc = (
        isinstance(other, Adventurer)
        and other.npc
        and bool(test.against or test.hindered_by or test.alignments)
    )
    return Attempt(name=name, check=check, offers=offers, veiled=sheet.npc or about_npc)


class OpenTest(Choice):
    """A character's latest test, which a bonus or Luck may still save."""

    kind: ClassVar[str] = "wh.test"
    waits: ClassVar[bool] = False

    attempt: Attempt
    notes: tuple[Event, ...] = ()

    def _test(self, table: WhTable) -> StandardTest:
        return table.content.tests.get(self.attempt.name) or StandardTest()

    def rescues(self, table: AnyTable) -> list[Option]:
        sheet: Adventurer = table.character(self.parties[0])
        check, veiled = self.attempt.check, self.attempt.veiled
        if check.passed or sheet.gm_plays or sheet.life != "alive" or self.audience is Audience.GM:
            return []
        best = check.plus(*best_of(self._test(table), self.attempt.offers))
        if not (veiled or best.passed or (luck.may_try(sheet) and luck.would_save(best))):
            return []
        options = [
            Option(f"use{n}", f"{skill} fits · {by:+}", sheet.key)
            for n, (skill, by) in enumerate(self.attempt.offers)
        ]
        # Against an NPC's figure, offering Luck only when it would help would give the figure away.
        if luck.may_try(sheet) and (not check.thrown if veiled else luck.would_save(check)):
            options.append(
                Option(
                    "luck", "Luck: −10 on the roll", sheet.key, chance=None if veiled else luck.holds(sheet)
                )
            )
        return options

    def options(self, table: AnyTable) -> Sequence[Option]:
        return self.rescues(table)

    def answer(self, table: AnyTable, option: Option, dice: Dice) -> Self:
        check, offers = self.attempt.check, list(self.attempt.offers)
        if option.id != "luck":
            taken = offers.pop(int(option.id.removeprefix("use")))
            check, offers = check.plus(taken), list(_beside(self._test(table), [taken], offers))
        elif luck.spend(table, table.character(option.who), dice):
            check = luck.lowered(check)
        else:
            return self.but(notes=(Note(option.who, luck.RUN_OUT),))
        return self.but(attempt=self.attempt.but(check=check, offers=tuple(offers)))

    def summary(self, table: AnyTable) -> str:
        return f"{table.character(self.parties[0]).name} tests {self.attempt.name}"


class CostlyTest(OpenTest):
    """A test whose failure costs something, such as Terror. The cost waits while a rescue is possible."""

    kind: ClassVar[str] = "wh.ordeal"
    waits: ClassVar[bool] = True

    paid: bool = False

    def options(self, table: AnyTable) -> Sequence[Option]:
        sheet: Adventurer = table.character(self.parties[0])
        if self.paid or self.attempt.check.passed or sheet.life != "alive":
            return ()
        return [*self.rescues(table), Option("accept", "Accept the failure", sheet.key, usual=True)]

    def answer(self, table: AnyTable, option: Option, dice: Dice) -> Self:
        if option.id != "accept":
            return super().answer(table, option, dice)
        key, test = option.who, self._test(table)
        dice = dice.held_by(table.character(key).owner)
        notes = [*self.notes, *afflictions.afflict(table, key, test.conditions, dice)]
        if any(c.until == "fight" for c in test.conditions) and not afflictions.in_fight(table, key):
            notes.append(Note(key, ENDS_WITH_SCENE))
        if test.insanity:
            notes += insanity.gain_points(table, key, max(0, notation.total(test.insanity, dice)), dice)
        if test.wounds:
            harm = criticals.hurt(table, key, max(0, notation.total(test.wounds, dice)), dice)
            sheet = table.character(key)
            figures = f"Loses {harm.lost}: Wounds {sheet.wounds}/{sheet.full('W')}."
            notes += [Note(key, f"{sheet.name} is hurt.", figures), *harm.notes]
        return self.but(paid=True, notes=tuple(notes))


def own_key(table: WhTable, sheet: Adventurer) -> str:
    """For a choice that replaces the character's last. One that its player cannot see leaves theirs alone."""
    own_secret = table.audience is Audience.ACTOR_AND_GM and table.actor == sheet.owner
    return sheet.key if table.audience is Audience.EVERYONE or own_secret else f"{sheet.key}-{table.audience}"


def roll(
    table: WhTable, sheet: Adventurer, ready: Attempt, dice: Dice, others: Sequence[Adventurer] = ()
) -> Step[OpenTest]:
    rolled = ready.but(check=ready.check.rolled(dice.held_by(sheet.owner)))
    parties = (sheet.key, *(other.key for other in others))
    if ready.name in table.content.tests and table.content.tests[ready.name].hurts:
        if rolled.check.passed:
            overcome = {condition.name for condition in table.content.tests[ready.name].conditions}
            table.put(sheet.without(*(injury for injury in sheet.injuries if injury.name in overcome)))
        return begin(table, CostlyTest(parties=parties, attempt=rolled), dice)
    return begin(table, OpenTest(key=own_key(table, sheet), parties=parties, attempt=rolled), dice)


def contest(aggressor_passed: bool, defender_passed: bool) -> bool | None:
    """Whether the aggressor wins an opposed test. It takes a tie; None if both fail."""
    return aggressor_passed if aggressor_passed or defender_passed else None
