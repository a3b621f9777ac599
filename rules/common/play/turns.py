"""Passing turns. Every game counts down from the highest initiative; its `InitiativeRules` gives the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter

from rules.common.play import combatants, effects, naming, roster
from rules.common.play.choice import Choice, Step, settle, waiting
from rules.common.state.character import Character
from rules.common.state.events import Event, Happened, event
from rules.common.state.fight import Combatant, Fight, Turn
from rules.common.table import AnyTable
from rules.dice.source import Dice
from rules.errors import RuleError

IDLE_ROUNDS = 30
"""How many rounds may pass with nobody able to act before Next gives up."""


@dataclass(slots=True)
class Passage:
    """The fight after a press of Next, and what happened on the way."""

    fight: Fight
    notes: list[Event] = field(default_factory=list)
    settled: list[Step[Choice]] = field(default_factory=list)
    """What was left open, and has now been answered the usual way."""


def _rank(combatant: Combatant) -> tuple[int, ...]:
    return (combatant.count or 0, *combatant.ties)


def upcoming(table: AnyTable, fight: Fight) -> list[tuple[str, int]]:
    """Who acts at which count for the rest of this round, in order. Full ties go to whoever joined first."""
    slots, after = [], table.system.order.after
    for key, combatant in fight.combatants.items():
        count = combatant.count
        while count is not None:
            slots.append(((count, *combatant.ties), key))
            count = after(count)
    slots.sort(key=itemgetter(0), reverse=True)
    return [(t.who, t.count) for t in reversed(fight.interrupted)] + [(key, rank[0]) for rank, key in slots]


def advance(table: AnyTable, dice: Dice, by_gm: bool) -> Passage:
    """Pass to the next turn. Only a GM's press stops at a hidden combatant; a player's leaves it owed."""
    settled = _accept_for_actor(table, dice, by_gm)
    return _pass_on(table, combatants.current(table), settled, dice, by_gm)


def _accept_for_actor(table: AnyTable, dice: Dice, by_gm: bool) -> list[Step[Choice]]:
    fight = combatants.current(table)
    turn = fight.acting if by_gm else fight.turn
    if turn is None:
        return []
    left_open = [choice for choice in waiting(table) if turn.who in choice.parties]
    return [step for choice in left_open if (step := settle(table, choice, dice, turn.who))]


def _pass_on(table: AnyTable, fight: Fight, settled: list[Step[Choice]], dice: Dice, by_gm: bool) -> Passage:
    if not fight.combatants:
        raise RuleError("Nobody is in this fight yet. Use /init join or /init add.")
    passage = Passage(
        fight.but(hidden_turn=None, round=fight.round or 1, revision=table.stamp), settled=settled
    )
    while not (_take_put_off(table, passage, by_gm) or _take_next(table, passage, dice, by_gm)):
        if passage.fight.round > fight.round + IDLE_ROUNDS:
            raise RuleError("Nobody in this fight can act. Add someone, or close it with /init end.")
    return _stop(table, passage)


def _take_put_off(table: AnyTable, passage: Passage, by_gm: bool) -> bool:
    """Go back to a turn that is owed or was interrupted, if whoever has it can still act."""
    while turn := _put_off_turn(table, passage, by_gm):
        character = table.character(turn.who)
        if not character.sheetless and (why := table.system.out_of_action(table, character)):
            passage.notes.append(event(turn.who, Happened.LOST_TURN, why=why))
            continue
        if character.hidden:
            passage.fight = passage.fight.but(hidden_turn=turn)
        else:
            _show(passage, turn)
        return True
    return False


def _put_off_turn(table: AnyTable, passage: Passage, by_gm: bool) -> Turn | None:
    fight = passage.fight
    for index, turn in enumerate(fight.skipped_hidden_turns):
        if by_gm or not table.character(turn.who).hidden:
            passage.fight = fight.but(
                skipped_hidden_turns=fight.skipped_hidden_turns[:index]
                + fight.skipped_hidden_turns[index + 1 :]
            )
            return turn
    if fight.interrupted:
        passage.fight = fight.but(interrupted=fight.interrupted[:-1])
        return fight.interrupted[-1]
    return None


def _stop(table: AnyTable, passage: Passage) -> Passage:
    pending_public_events = passage.fight.pending_public_events
    if passage.fight.hidden_turn:
        news = [note for note in passage.notes if not table.character(note.about).hidden]
        passage.fight = passage.fight.but(pending_public_events=(*pending_public_events, *news))
    elif pending_public_events:
        passage.notes[:0] = pending_public_events
        passage.fight = passage.fight.but(pending_public_events=())
    table.put(passage.fight)
    return passage


def _show(passage: Passage, turn: Turn, **changes: object) -> None:
    passage.fight = passage.fight.but(
        turn=turn, hidden_turn=None, public_revision=passage.fight.revision, **changes
    )


def _take_next(table: AnyTable, passage: Passage, dice: Dice, by_gm: bool) -> bool:
    """Move on by one action or one round. True when play should stop there."""
    fight = passage.fight
    ready = [entry for entry in fight.combatants.items() if entry[1].count is not None]
    if not ready:
        _next_round(table, passage, dice)
        return False
    key, combatant = max(ready, key=lambda entry: _rank(entry[1]))
    turn = Turn(who=key, count=_rank(combatant)[0])
    after = table.system.order.after(turn.count)
    passage.fight = fight.with_combatant(key, count=after, waiting=False, surprised=False)
    passage.notes += effects.turn_comes(table, fight, key)
    character = table.character(key)
    if not _begin_turn(table, passage, character, combatant, dice):
        return False
    if not character.hidden:
        _show(passage, turn)
    elif by_gm:
        passage.fight = passage.fight.but(hidden_turn=turn)
    else:
        passage.fight = passage.fight.but(
            skipped_hidden_turns=(*fight.skipped_hidden_turns, turn)[-len(fight.combatants) * 4 :]
        )
        return False
    return True


def _begin_turn(
    table: AnyTable, passage: Passage, character: Character, combatant: Combatant, dice: Dice
) -> bool:
    if combatant.surprised:
        passage.notes.append(event(character.key, Happened.SURPRISED))
        return False
    if character.sheetless:
        return True
    start = table.system.order.begin_turn(table, character, dice.held_by(table.player_of(character)))
    effects.turn_taken(table, character.key)
    passage.notes += start.notes
    return start.acts


def _next_round(table: AnyTable, passage: Passage, dice: Dice) -> None:
    fight, order = passage.fight, table.system.order
    passage.notes += effects.round_ends(table, fight)
    fighters = combatants.fighters(table, fight)
    passage.notes += order.end_round(table, [c for c in fighters if not c.sheetless], dice.held_by(None))
    rerolled = {}
    for key, combatant in fight.combatants.items():
        rolled = combatants.score(table, table.character(key), combatant.formula, dice)
        rerolled[key] = combatant.but(
            score=rolled.total,
            working=rolled.working,
            ties=rolled.ties,
            count=rolled.total if rolled.acts else None,
            waiting=combatant.waiting and order.carries_delay and rolled.acts,
        )
    passage.fight = passage.fight.but(round=fight.round + 1, combatants=rerolled)


def allows_delay(table: AnyTable) -> bool:
    rule = table.system.order.delay_rule
    return rule is None or table.uses(rule)


def delay(table: AnyTable, dice: Dice, by_gm: bool) -> Passage:
    """Whoever is acting holds their action, and the turn passes."""
    fight = combatants.current(table)
    if not allows_delay(table):
        raise RuleError("This game's house rules allow no delayed actions. See /game rules.")
    turn = fight.acting if by_gm else fight.turn
    if turn is None or turn.who not in fight.combatants:
        raise RuleError("It is nobody's turn, so there is no action to delay. Press Next.")
    settled = _accept_for_actor(table, dice, by_gm)
    holding = combatants.current(table).with_combatant(turn.who, waiting=True, count=None)
    passage = _pass_on(table, table.put(holding), settled, dice, by_gm)
    passage.notes.insert(0, event(turn.who, Happened.HOLDS_ACTION))
    return passage


def act(table: AnyTable, character: Character) -> Passage:
    """Take a delayed action now, ahead of whoever is acting. The next one is counted from this count."""
    fight = combatants.member(table, character)
    combatant = fight.combatants[character.key]
    if not combatant.waiting:
        raise RuleError(f"{character.name} is not holding an action. /init delay holds one on their turn.")
    turn = Turn(who=character.key, count=fight.turn.count if fight.turn else combatant.score)
    count = table.system.order.after(turn.count)
    if count is not None and combatant.count is not None:
        count = min(count, combatant.count)  # carried over from the last round
    fight = fight.with_combatant(character.key, waiting=False, count=count).but(revision=table.stamp)
    if fight.hidden_turn and fight.hidden_turn.who in fight.combatants.keys() - {character.key}:
        fight = fight.but(skipped_hidden_turns=(fight.hidden_turn, *fight.skipped_hidden_turns))
    passage = Passage(fight, [event(character.key, Happened.TAKES_HELD_ACTION)])
    if character.hidden:
        passage.fight = fight.but(hidden_turn=turn)
    else:
        broken = [t for t in [fight.turn] if t and t.who in fight.combatants and t.who != character.key]
        _show(passage, turn, interrupted=(*fight.interrupted, *broken))
    return _stop(table, passage)


def reveal(table: AnyTable, characters: Sequence[Character]) -> Passage | None:
    """Show these to the players. If the GM is playing one's hidden turn, that turn becomes everyone's."""
    naming.come_into_view(table, characters)
    passage = None
    for fight in table.all(Fight):
        if fight.hidden_turn and fight.hidden_turn.who in {character.key for character in characters}:
            shown = Passage(fight.but(revision=table.stamp))
            _show(shown, fight.hidden_turn)
            passage = _stop(table, shown)
    return passage


def _settle_all(table: AnyTable, dice: Dice) -> list[Step[Choice]]:
    """What these fighters left open is answered the usual way, or else dropped. Only a death waits."""
    ending = set(combatants.current(table).combatants)
    ending.update(c.key for c in table.characters if c.temporary and not table.fight_of(c))
    settled = []
    for choice in waiting(table):
        if not (choice.urgent or ending.isdisjoint(choice.parties)):
            if step := settle(table, choice, dice):
                settled.append(step)
            table.delete(choice)
    return settled


def end(table: AnyTable, dice: Dice) -> Passage:
    settled = _settle_all(table, dice)
    passage = Passage(combatants.current(table), settled=settled)
    for key in passage.fight.combatants:
        passage.notes += combatants.leave(table, table.character(key), fight_over=True)
    effects.end(table, effects.of_fight(table, passage.fight))
    table.delete(passage.fight)
    passage.notes += table.system.order.end_fight(table)
    return passage


def sweep(table: AnyTable) -> None:
    """Remove characters that were made for a fight and that no fight or open exchange still needs."""
    needed = {key for choice in waiting(table) for key in choice.parties}
    needed.update(key for fight in table.all(Fight) for key in fight.combatants)
    roster.dismiss(table, *(c for c in table.characters if c.temporary and c.key not in needed))
