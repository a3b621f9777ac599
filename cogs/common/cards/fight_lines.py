"""The order of a fight, as players and GMs each may see it."""

from collections.abc import Sequence

from cogs.common.cards.card import Line, veil
from cogs.common.cards.events import in_words, secret_if
from rules import bold
from rules.common.play import naming, turns
from rules.common.play.combatants import is_dead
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


def group_name(members: Sequence[Character]) -> str:
    """`Rat 1–4`, or `Rat 1, 3`."""
    stems = {naming.stem(member.name) for member in members}
    if len(members) < 2 or len(stems) > 1 or any(member.name in stems for member in members):
        return ", ".join(member.name for member in members)
    numbers = sorted(int(member.name.rpartition(" ")[2]) for member in members)
    unbroken = numbers[-1] - numbers[0] == len(numbers) - 1
    return f"{stems.pop()} {f'{numbers[0]}–{numbers[-1]}' if unbroken else ', '.join(map(str, numbers))}"


def timed_effects(table: AnyTable, fight: Fight) -> list[Effect]:
    return [effect for effect in of_fight(table, fight) if effect.lasts in ("rounds", "scene")]


def order_lines(table: AnyTable, fight: Fight) -> list[Line]:
    """A line for each of the living: who acts now, those still to act with their counts, then the rest."""
    combatants, turn = fight.combatants, fight.turn
    counts: dict[str, list[str]] = {key: [str(turn.count)] for key in turn.actors} if turn else {}
    for key, count in turns.upcoming(table, fight):
        counts.setdefault(key, []).append(str(count))
    done = sorted(combatants.keys() - counts, key=lambda key: (-combatants[key].score, key))
    effects = timed_effects(table, fight)
    lines, acting = [], turn.actors if turn else ()
    for key in [
        key for key in (*counts, *done) if key in combatants and not is_dead(table, table.character(key))
    ]:
        combatant, character = combatants[key], table.character(key)
        when = ", ".join(counts.get(key, ())) or ("holding" if combatant.waiting else "done")
        head = f"{'▶ ' if key in acting else ''}{bold(character.name)} ({when})"
        states = " · surprised" if combatant.surprised else ""
        states += " · holding" if combatant.waiting and key in counts else ""
        states += "".join(f" · {effect.title}" for effect in effects if effect.on == key)
        lines.append(secret_if(character, health_line(table, character, head, states)))
    return lines
