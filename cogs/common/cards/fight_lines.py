"""The order of a fight, as players and GMs each may see it."""

from cogs.common.cards.card import Line, veil
from cogs.common.cards.events import in_words, secret_if
from rules import bold
from rules.common.play import turns
from rules.common.play.effects import of_fight
from rules.common.state import Character, Effect, Fight
from rules.common.table import AnyTable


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
    effects = timed_effects(table, fight)
    lines, acting = [], turn and turn.who
    for key in [key for key in (*counts, *done) if key in combatants]:
        combatant, character = combatants[key], table.character(key)
        when = ", ".join(counts.get(key, ())) or ("holding" if combatant.waiting else "done")
        head = f"{'▶ ' if key == acting else ''}{bold(character.name)} ({when})"
        states = " · surprised" if combatant.surprised else ""
        states += " · holding" if combatant.waiting and key in counts else ""
        states += "".join(f" · {effect.name}" for effect in effects if effect.on == key)
        lines.append(secret_if(character, health_line(table, character, head, states)))
    return lines
