"""The cards and buttons of open choices, for every game."""

from collections.abc import Callable
from typing import Any

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, Style, Tone
from cogs.common.framework.buttons import route
from rules.common.play.choice import Choice, H, Option, Step, decide
from rules.dice.odds import percent
from rules.errors import RuleError
from rules.markup import user

_DRAWERS: dict[str, tuple[type[Choice], Callable[[Any, Any], Card]]] = {}


def draws(model: type[H]) -> Callable[[Callable[[Any, H], Card]], Callable[[Any, H], Card]]:
    """Register the function that draws a choice, open or over, from the scene and the choice alone."""

    def register(drawer: Callable[[Any, H], Card]) -> Callable[[Any, H], Card]:
        _DRAWERS[model.kind] = (model, drawer)
        return drawer

    return register


def card_of(scene: AnyScene, step: Step[Any]) -> Card:
    return offer(scene, _DRAWERS[step.choice.kind][1](scene, step.choice), step)


def offer(scene: AnyScene, card: Card, step: Step[Any], apart: bool = False) -> Card:
    """Add a choice's buttons to a card, and call on whoever it waits for.

    `apart` is for a card about something else: the buttons say whose they are, and leave it unedited.
    """
    button = (choose_apart if apart else choose).button
    choice: Choice = step.choice
    for option in step.options:
        label = option.label if option.chance is None else f"{option.label} · {percent(option.chance)}"
        if apart:
            label += f" · {scene.table.character(option.who).name}"
        style = Style.MAIN if option.usual else Style.PLAIN
        card.controls.append(button(label, choice.kind, choice.key, choice.revision, option.id, style=style))
    if step.options and choice.waits:
        card.tone = Tone.WAITING
        for key in dict.fromkeys(option.who for option in step.options):
            character = scene.table.character(key)
            player = user(character.owner) if character.owner else "GM"
            card.lines.append(f"Waiting for {character.name} ({player})")
            if character.owner and character.owner != scene.user:
                card.pings.append(character.owner)
    return card


def enter(scene: AnyScene, choice: Choice) -> None:
    """Make the scene about this choice and as secret as it is, if the caller may see it."""
    if not scene.may_see(choice):
        raise RuleError("That is not open to you.")
    scene.restrict(choice.audience)
    for key in choice.parties:
        scene.involve(scene.table.character(key))


def take(scene: AnyScene, choice: Choice, option: Option) -> Card:
    """Answer a choice, by button or by command."""
    enter(scene, choice)
    scene.require_control(scene.table.character(option.who))
    return card_of(scene, decide(scene.table, choice, option, scene.dice))


def _open(scene: AnyScene, kind: str, key: str) -> Choice:
    choice = scene.table.get(_DRAWERS[kind][0], key)
    if choice is None or not scene.may_see(choice):
        raise RuleError("That is already settled, so nothing changed. /log show has the result.")
    return choice


@route("choose")
def choose(scene: AnyScene, kind: str, key: str, revision: str, id: str) -> Card:
    choice = _open(scene, kind, key)
    if str(choice.revision) == revision:
        for option in choice.options(scene.table):
            if option.id == id:
                return take(scene, choice, option)
    return Card(
        "That button is out of date",
        ["Things have moved on since it was drawn, so nothing changed."],
        tone=Tone.BAD,
        controls=[reopen.button("Show it as it stands", handle(choice))],
        private=True,
        fresh=True,
    )


@route("choose.apart")
def choose_apart(scene: AnyScene, kind: str, key: str, revision: str, id: str) -> Card:
    card = choose(scene, kind, key, revision, id)
    card.fresh = True
    return card


def handle(choice: Choice) -> str:
    """What `reopen` takes."""
    return f"{choice.kind}/{choice.key}"


@route("reopen")
def reopen(scene: AnyScene, handle: str) -> Card:
    """Draw an open choice again, for when its card has scrolled away or never arrived."""
    choice = _open(scene, *handle.split("/"))
    enter(scene, choice)
    step = Step(choice, choice.options(scene.table))
    card = card_of(scene, step)
    if not step.options and choice.waits:
        scene.table.delete(choice)  # the sheets have changed, and there is nothing left to decide
    card.fresh = True
    return card
