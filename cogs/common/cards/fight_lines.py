"""The order of a fight, as players and GMs each may see it."""

from collections.abc import Iterable

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, Line, Veiled, veil
from cogs.common.cards.events import event_lines, in_words, secret_if
from rules.common.play import turns
from rules.common.play.effects import of_fight
from rules.common.state.character import Character
from rules.common.state.effects import Effect
from rules.common.state.events import Event
from rules.common.state.fight import Fight
from rules.common.table import AnyTable
from rules.markup import bold, small, user


def health_of(table: AnyTable, character: Character) -> tuple[str, str]:
    """A word for how hurt it is, and the figures."""
    return in_words(table, table.system.health(table, character))


def health_line(table: AnyTable, character: Character, before: str, after: str = "") -> Line:
    """`before`, then figures or, for an NPC, a word for how hurt it is."""
    if character.sheetless:
        return before + after
    word, figures = health_of(table, character)
    return veil(character, f"{before} · {figures}{after}", f"{before} · {word}{after}")


def timed_effects(table: AnyTable, fight: Fight) -> list[Effect]:
    return [effect for effect in of_fight(table, fight) if effect.lasts == "rounds"]


def order_lines(table: AnyTable, fight: Fight) -> list[Line]:
    """One line a combatant: whoever acts now, those still to act with their counts, then the rest."""
    combatants, turn = fight.combatants, fight.turn
    counts: dict[str, list[str]] = {turn.who: [str(turn.count)]} if turn else {}
    for key, count in turns.upcoming(table, fight):
        counts.setdefault(key, []).append(str(count))
    done = sorted(combatants.keys() - counts, key=lambda key: (-combatants[key].score, key))
    effects: dict[str, str] = {}
    for effect in timed_effects(table, fight):
        effects[effect.on] = f"{effects.get(effect.on, '')} · {effect.name}"
    lines, acting = [], turn and turn.who
    for key in [*counts, *done]:
        if (combatant := combatants.get(key)) is None:
            continue
        character = table.character(key)
        when = ", ".join(counts.get(key, ())) or ("holding" if combatant.waiting else "done")
        head = f"{'▶ ' if key == acting else ''}{bold(character.name)} ({when})"
        states = " · surprised" if combatant.surprised else ""
        states += " · holding" if combatant.waiting and key in counts else ""
        lines.append(secret_if(character, health_line(table, character, head, states + effects.get(key, ""))))
    return lines


def turn_card(scene: AnyScene, fight: Fight, notes: Iterable[Event] = (), hidden: bool = False) -> Card:
    """Whose turn it is, what has just happened, and the order. `hidden` is a hidden combatant's turn."""
    table = scene.table
    order = table.system.order
    turn = fight.hidden_turn if hidden else fight.turn
    card = Card("A fight begins", about="Join, and the GM presses Begin", fresh=True)
    if fight.round and turn:
        card.about = f"{order.round_word} {fight.round} · {order.count_word} {turn.count}"
        if turn.who in fight.combatants:
            actor = scene.involve(table.character(turn.who))
            card.title = f"{actor.name}'s turn"
            if player := table.player_of(actor):
                card.lines.append(f"{user(player)}, you're up.")
                card.pings.append(player)
        else:
            card.title = "Between turns"
    card.lines += event_lines(table, notes)
    card.lines += order_lines(table, fight.but(turn=turn) if hidden else fight)
    if fight.skipped_hidden_turns:
        owed = ", ".join(table.character(turn.who).name for turn in fight.skipped_hidden_turns[:10])
        card.lines.append(Veiled("", small(f"Hidden turns that your next press of Next plays: {owed}")))
    return card
