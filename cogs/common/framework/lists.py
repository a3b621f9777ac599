"""One command for several characters: each has it done in turn, and one card tells of them all."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.engine import AnyScene, Scene
from cogs.common.cards import Card, Notice, Pick, Tone, Veiled, health_line
from cogs.common.cards.card import as_seen
from cogs.common.framework import autocomplete, open_choices
from rules import bold
from rules.common.play.choice import Choice, Step, waiting
from rules.common.state import Audience, C, Character

WHO = "Names with commas, a group or party; by default you"
COMPLETE = {"who": autocomplete.several_of_mine}
_MOST_BUTTONS = 15
_A_MENU = 25


class _Done(NamedTuple):
    character: Character
    card: Card
    """As it would be for that character alone."""
    choice: Choice | None
    """What it left open."""

    @property
    def secret(self) -> bool:
        return self.character.hidden or self.card.private


def has_dice(amount: str) -> bool:
    """`2d6` is rolled anew for each character. `6D` is no dice."""
    return bool(re.search("d[0-9]", amount, re.I))


def for_each(
    scene: Scene[C, Any], characters: Sequence[C], title: str, act: Callable[[C], Card], health: bool = False
) -> Card:
    """`act` gives one character's card. With `health`, how each stands takes the place of their working.

    Any whom the players may not hear of are told of on a second, private card.
    """
    table = scene.table
    if len(characters) == 1:
        return act(scene.involve(characters[0]))
    if all(character.hidden for character in characters):
        scene.restrict(Audience.GM)
    cards = {character.key: act(table.character(character.key)) for character in characters}
    opened = {c.parties[0]: c for c in waiting(table) if c.revision == table.stamp}
    done = [_Done(table.character(key), card, opened.get(key)) for key, card in cards.items()]
    told = [each for each in done if not each.secret] or done
    for each in told:
        scene.involve(table.character(each.character.key))
    card = _together(scene, title, told, health)
    card.private = all(each.card.private for each in told)
    if told is not done and (secret := [each for each in done if each.secret]):
        aside = replace(_together(scene, title, secret, health), private=True)
        card.notices.append(Notice(aside))
        card.gm_button = any(isinstance(line, Veiled) for line in card.lines)
        card.details += [Veiled("", line) for line in as_seen(aside.details or aside.lines, by_gm=True)]
    return card


def _together(scene: AnyScene, title: str, done: Sequence[_Done], health: bool) -> Card:
    tones = {each.card.tone for each in done}
    card = Card(title, tone=tones.pop() if len(tones) == 1 else Tone.PLAIN)
    for character, own, choice in done:
        head = _headline(character, own.title)
        if own.tone is Tone.WAITING and not choice:  # a request, which a GM's answer will replace
            card.lines.append(head)
            card.notices.append(Notice(replace(own, pings=[] if card.notices else own.pings)))
        elif health:
            card.lines.append(health_line(scene.table, character, head))
            card.details += [head, *own.lines]
        else:
            card.lines += [head, *own.lines]
    _offer(scene, card, [each.choice for each in done if each.choice])
    return card


def _headline(character: Character, verdict: str) -> str:
    name = character.name
    return bold(name) + (verdict.removeprefix(name) if verdict.startswith(f"{name} ") else f": {verdict}")


def _offer(scene: AnyScene, card: Card, choices: Sequence[Choice]) -> None:
    """The usual answers as buttons, as far as they fit. A menu opens any choice that has more."""
    table, picks = scene.table, []
    for choice in choices:
        options = choice.options(table)
        shown, before = [option for option in options if option.usual] or options, len(card.controls)
        open_choices.offer(scene, card, Step(choice, shown), apart=True)
        if len(card.controls) > _MOST_BUTTONS:
            del card.controls[before:]
        if len(card.controls) - before < len(options):
            picks.append(Pick(open_choices.handle(choice), open_choices.summary_of(table, choice)))
    if picks:
        card.controls.append(open_choices.reopen.menu("All the options for…", picks[:_A_MENU]))
    if len(picks) > _A_MENU:
        card.lines.append("/init show lists the rest.")
