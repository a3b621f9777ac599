"""The order of a fight, as players and GMs each may see it."""

from collections.abc import Iterable

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, Line, Veiled, veil
from rules.common.play import turns
from rules.common.state.character import Character
from rules.common.state.fight import Fight
from rules.common.state.notes import Note
from rules.common.table import AnyTable
from rules.markup import bold, small, user


def secret_if(character: Character, line: Line) -> Line:
    """A line about a hidden combatant is for GMs alone."""
    if not character.hidden:
        return line
    return Veiled("", f"{line.gm if isinstance(line, Veiled) else line} (hidden)")


def note_lines(table: AnyTable, notes: Iterable[Note]) -> list[Line]:
    lines = []
    for note in notes:
        about = table.character(note.about)
        line = veil(about, f"{note.text} {note.figures}".lstrip(), note.text) if note.figures else note.text
        lines.append(secret_if(about, line))
    return lines


def health_line(table: AnyTable, character: Character, before: str, after: str = "") -> Line:
    """`before`, then figures or, for an NPC, a word for how hurt it is."""
    if character.sheetless:
        return before + after
    health = table.system.health(table, character)
    return veil(character, f"{before} · {health.figures}{after}", f"{before} · {health.word}{after}")


def order_lines(table: AnyTable, fight: Fight) -> list[Line]:
    """One line a combatant: whoever acts now, those still to act with their counts, then the rest."""
    combatants, turn = fight.combatants, fight.turn
    counts: dict[str, list[str]] = {turn.who: [str(turn.count)]} if turn else {}
    for key, count in turns.upcoming(table, fight):
        counts.setdefault(key, []).append(str(count))
    done = sorted(combatants.keys() - counts, key=lambda key: (-combatants[key].score, key))
    effects: dict[str, str] = {}
    for effect in fight.effects:
        effects[effect.on] = f"{effects.get(effect.on, '')} · {effect.name}"
    lines, acting = [], turn and turn.who
    for key in [*counts, *done]:
        if (combatant := combatants.get(key)) is None:
            continue
        character = table.character(key)
        when = ", ".join(counts.get(key, ())) or ("holding" if combatant.waiting else "done")
        head = f"{'▶ ' * (key == acting)}{bold(character.name)} ({when})"
        states = " · surprised" * combatant.surprised + " · holding" * (combatant.waiting and key in counts)
        lines.append(secret_if(character, health_line(table, character, head, states + effects.get(key, ""))))
    return lines


def turn_card(scene: AnyScene, fight: Fight, notes: Iterable[Note] = (), aside: bool = False) -> Card:
    """Whose turn it is, what has just happened, and the order. `aside` is a hidden combatant's turn."""
    table = scene.table
    order = table.system.order
    turn = fight.aside if aside else fight.turn
    card = Card("A fight begins", about="Join, and the GM presses Begin", fresh=True)
    if fight.round and turn:
        card.about = f"{order.round_word} {fight.round} · {order.count_word} {turn.count}"
        if turn.who in fight.combatants:
            actor = scene.involve(table.character(turn.who))
            card.title = f"{actor.name}'s turn"
            if actor.owner:
                card.lines.append(f"{user(actor.owner)}, you're up.")
                card.pings.append(actor.owner)
        else:
            card.title = "Between turns"
    card.lines += note_lines(table, notes)
    card.lines += order_lines(table, fight.but(turn=turn) if aside else fight)
    if fight.owed:
        owed = ", ".join(table.character(turn.who).name for turn in fight.owed[:10])
        card.lines.append(Veiled("", small(f"Hidden turns that your next press of Next plays: {owed}")))
    return card
