"""Who is in a fight: starting one, joining, leaving, surprise and timed effects."""

from collections.abc import Sequence

from rules.common import limits
from rules.common.initiative import Score
from rules.common.state.character import Character
from rules.common.state.fight import Combatant, Effect, Fight, Turn
from rules.common.state.notes import Note
from rules.common.table import AnyTable
from rules.dice import notation
from rules.dice.source import Dice
from rules.errors import RuleError

MAX_INITIATIVE = 200


def current(table: AnyTable) -> Fight:
    if fight := table.fight:
        return fight
    raise RuleError("There is no fight in this channel. A GM starts one with /init start.")


def fighters(table: AnyTable, fight: Fight) -> list[Character]:
    return [table.character(key) for key in fight.combatants]


def holding(table: AnyTable, fight: Fight) -> list[Character]:
    """Those who have a delayed action to take."""
    return [table.character(key) for key, combatant in fight.combatants.items() if combatant.waiting]


def start(table: AnyTable) -> Fight:
    key = str(table.places[0])
    if table.get(Fight, key):
        raise RuleError("A fight is already on in this channel. See /init show, or close it with /init end.")
    return table.put(Fight(key=key, revision=table.stamp, public_revision=table.stamp))


def score(table: AnyTable, character: Character, formula: str | None, dice: Dice) -> Score:
    dice = dice.held_by(character.owner)
    if formula is None:
        return table.system.order.score(table, character, dice)
    total = notation.total(formula, dice)
    return Score(min(total, MAX_INITIATIVE), working="" if formula.isdigit() else formula, acts=total > 0)


def join(table: AnyTable, character: Character, formula: str | None, dice: Dice) -> Score:
    fight, order = current(table), table.system.order
    if character.key in fight.combatants:
        raise RuleError(f"{character.name} is already in this fight.")
    if table.fight_of(character):
        raise RuleError(f"{character.name} is already in a fight in another channel. Use /init remove there.")
    if len(fight.combatants) >= limits.COMBATANTS:
        raise RuleError(f"A fight holds {limits.COMBATANTS} combatants at most.")
    if not character.sheetless:
        order.join(table, character)
    rolled = score(table, table.character(character.key), formula, dice)
    count = rolled.total if rolled.acts else None
    # A latecomer has missed the counts that are already past.
    while count is not None and fight.acting and count > fight.acting.count:
        count = order.after(count)
    combatant = Combatant(
        formula=formula, score=rolled.total, working=rolled.working, ties=rolled.ties, count=count
    )
    table.put(fight.but(combatants={**fight.combatants, character.key: combatant}))
    return rolled


def without(fight: Fight, key: str) -> Fight:
    """The fight with one combatant gone. If it was their turn, it is nobody's until someone presses Next."""

    def vacated(turn: Turn | None) -> Turn | None:
        return turn.but(who="") if turn and turn.who == key else turn

    effects = (
        effect.but(until_turn_of=effect.on) if effect.until_turn_of == key else effect
        for effect in fight.effects
        if effect.on != key
    )
    return fight.but(
        combatants={other: combatant for other, combatant in fight.combatants.items() if other != key},
        effects=tuple(effects),
        turn=vacated(fight.turn),
        aside=vacated(fight.aside),
        interrupted=tuple(turn for turn in fight.interrupted if turn.who != key),
        unsaid=tuple(note for note in fight.unsaid if note.about != key),
        owed=tuple(turn for turn in fight.owed if turn.who != key),
    )


def member(table: AnyTable, character: Character) -> Fight:
    """This channel's fight, which `character` must be in."""
    fight = current(table)
    if character.key not in fight.combatants:
        raise RuleError(f"{character.name} is not in this fight. /init join brings them in.")
    return fight


def leave(table: AnyTable, character: Character, fight_over: bool = False) -> Sequence[Note]:
    """From any channel, since the fight's own may have been deleted or unbound."""
    table.put(without(table.fight_of(character) or member(table, character), character.key))
    return () if character.sheetless else table.system.order.leave(table, character, fight_over)


def surprise(
    table: AnyTable, unaware: Sequence[Character], dice: Dice
) -> tuple[Sequence[str], Sequence[Note]]:
    fight = current(table)
    for character in unaware:
        member(table, character)
    losers, notes = table.system.order.surprise(table, fight, unaware, dice)
    for key in losers:
        fight = fight.with_combatant(key, surprised=True)
    table.put(fight)
    return losers, notes


def add_effect(
    table: AnyTable, character: Character, name: str, rounds: int, by_player: bool = False
) -> Effect:
    """The effect runs from the turn now showing to the same combatant's turn `rounds` later."""
    fight = member(table, character)
    anchor = fight.turn.who if fight.turn and fight.turn.who in fight.combatants else character.key
    effect = Effect(
        name=name,
        on=character.key,
        until_round=max(fight.round, 1) + rounds,
        until_turn_of=anchor,
        by_player=by_player,
    )
    table.put(fight.checked(effects=(*fight.effects, effect)))
    return effect


def remove_effect(table: AnyTable, effect: Effect) -> None:
    fight = current(table)
    table.put(fight.but(effects=tuple(other for other in fight.effects if other != effect)))
