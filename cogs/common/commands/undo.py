"""/undo and /redo. They ask first when they might surprise, and tell the table concerned."""

from bot.engine import AnyScene, next_change, restore
from bot.store import Change, Entry, priors
from cogs.common.cards import Card, Notice, Style, Veiled, clip, question
from cogs.common.commands.init.turn_card import standing_card
from cogs.common.commands.log import actor
from cogs.common.framework import command, open_choices, route
from cogs.common.framework.turn_controls import carry_on
from rules import RuleError, bold, channel, counted, small, user
from rules.common.play.choice import Choice, Step
from rules.common.state import Audience, Fight, Row


@command(None, "Take back the last change in this game.")
async def undo(scene: AnyScene) -> Card:
    return await _ask_or_carry_out(scene, "undo")


@command(None, "Put back what /undo took.")
async def redo(scene: AnyScene) -> Card:
    return await _ask_or_carry_out(scene, "redo")


async def _ask_or_carry_out(scene: AnyScene, verb: str) -> Card:
    change = await next_change(scene, verb)
    latest, done = change.latest, "made" if verb == "undo" else "undone"
    cautions = []
    if _elsewhere(scene, latest):
        cautions.append(f"It was {done} in {channel(latest.channel)}.")
    if latest.actor != scene.user and (latest.by_gm or latest.actor in scene.table.game.gms):
        cautions.append(f"It was {done} by another GM, {actor(latest)}.")
    if verb == "undo" and (rolls := await priors.later_rolls(scene.engine.db, change.action)):
        cautions.append(f"It came before {counted(rolls, 'later roll')}, which will stand.")
    if not cautions:
        return await _carry_out(scene, change)
    lines = [bold(clip(change.action.summary, 200)), *cautions, small("Nothing has changed yet.")]
    button = confirm.button(f"{verb.title()} it", verb, latest.interaction, style=Style.DANGER)
    return question(f"{verb.title()} this?", lines, button)


@route("undo.confirm")
async def confirm(scene: AnyScene, verb: str, id: str) -> Card:
    change = await next_change(scene, verb)
    if str(change.latest.interaction) != id:
        raise RuleError(f"That is no longer the change to {verb}, so nothing changed. Use /{verb} again.")
    return await _carry_out(scene, change)


def _elsewhere(scene: AnyScene, entry: Entry) -> bool:
    return entry.channel not in (0, scene.call.places[0])


async def _carry_out(scene: AnyScene, change: Change) -> Card:
    """The table is told no more than it saw of the action. Where the GM's card is private, by a notice."""
    action, restored = change.action, await restore(scene, change)
    here = (action.channel, action.access_channel) if _elsewhere(scene, action) else scene.call.places
    fights = {row.key: row for row in restored if isinstance(row, Fight)}
    fight = next((fights[str(place)] for place in here if str(place) in fights), None)
    notices = []
    if action.audience != Audience.GM:
        public = _public_card(scene, action, fight, restored)
        if not (_elsewhere(scene, action) or (fight and fight.hidden_turn)):
            return public
        notices.append(Notice(public, action.channel or scene.call.places[0]))
    scene.restrict(Audience.GM)
    card = _heading(scene, action, clip(action.summary, 200))
    card.private, card.notices = True, notices
    if _elsewhere(scene, action):
        card.lines.append(f"It was made in {channel(action.channel)}.")
        if fight and fight.hidden_turn:
            card.lines.append("It is now a hidden turn there, which /init show there gives you.")
    else:
        _offer_again(scene, card, action, fight, restored)
    scene.involved.update(action.characters.split())
    return card


def _heading(scene: AnyScene, action: Entry, what: str) -> Card:
    title, verb = ("Redone", "put back") if action.undone else ("Undone", "took back")
    whose = "their own action" if action.actor == scene.user else f"an action by {actor(action)}"
    return Card(f"{title}: {what}", [f"{user(scene.user)} {verb} {whose}."])


def _public_card(scene: AnyScene, action: Entry, fight: Fight | None, restored: list[Row]) -> Card:
    if action.audience == Audience.ACTOR_AND_GM:
        card = _heading(scene, action, "a private action")
        card.lines.append(Veiled("", action.summary))
        return card
    scene.involved.update(action.characters.split())
    card = _heading(scene, action, clip(action.summary, 200))
    _offer_again(scene, card, action, fight, restored)
    return card


def _offer_again(
    scene: AnyScene, card: Card, action: Entry, fight: Fight | None, restored: list[Row]
) -> None:
    """The cards of what came back have since been edited or buried, so this one carries their buttons."""
    if fight:
        standing = standing_card(scene, fight, hidden=card.private and fight.hidden_turn is not None)
        card.lines += [bold(standing.title), small(standing.about), *standing.lines]
        card.controls, card.pings, card.gm_button = standing.controls, standing.pings, False
        return
    table = scene.table
    choices = [row for row in restored if isinstance(row, Choice) and (card.private or scene.is_public(row))]
    choices = [choice for choice in choices if choice.waits] or choices
    if len(choices) == 1:
        card.lines.append(f"Open again: {open_choices.summary_of(table, choices[0])}")
        open_choices.offer(scene, card, Step(choices[0], choices[0].options(table)))
    elif choices:  # their buttons would look alike
        card.lines.append(f"Open again: {counted(len(choices), 'exchange')}")
        open_choices.call_on(scene, card, [o.who for c in choices if c.waits for o in c.options(table)])
        card.controls.append(open_choices.reopen_menu(table, "Answer one…", choices))
    if not _elsewhere(scene, action):  # a result may have taken the turn card's place
        for key in action.characters.split():
            carry_on(scene, card, key)
