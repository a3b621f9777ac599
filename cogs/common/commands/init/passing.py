"""/init: running a fight turn by turn."""

from collections.abc import Iterable, Iterator

from bot.engine import AnyScene
from cogs.common.cards.card import GAP, Button, Card, Line, Notice, Pick, Style, Veiled, as_seen, veil
from cogs.common.cards.events import event_lines, in_words, secret_if
from cogs.common.cards.fight_lines import health_line, order_lines, timed_effects
from cogs.common.cards.pages import paged
from cogs.common.commands.groups import INIT
from cogs.common.framework import access, command, open_choices, route
from rules import RuleError, bold, counted, small, user
from rules.common.play import combatants, naming, roster, turns
from rules.common.play.choice import Choice, Step, waiting
from rules.common.state import Audience, Character, Event, Fight
from rules.common.table import AnyTable


def standing_card(scene: AnyScene, fight: Fight, notes: Iterable[Event] = (), hidden: bool = False) -> Card:
    """Whose turn it is, what has just happened, and the order. `hidden` is a hidden combatant's turn.

    A public one looks the same whether or not anyone is hidden.
    """
    table, order = scene.table, scene.table.system.order
    if hidden:
        scene.restrict(Audience.GM)
    turn = fight.hidden_turn if hidden else fight.turn
    card = Card("A fight begins", about="Join, and the GM presses Begin", private=hidden, fresh=True)
    if fight.round and turn:
        card.title = "Between turns"
        card.about = f"{order.round_word} {fight.round} · {order.count_word} {turn.count}"
        if turn.who in fight.combatants:
            actor = scene.involve(table.character(turn.who))
            card.title = f"{actor.name}'s turn"
            if player := table.player_of(actor):
                card.lines.append(f"{user(player)}, you're up.")
                card.pings.append(player)
    card.lines += event_lines(table, notes) + order_lines(table, fight.but(turn=turn) if hidden else fight)
    if fight.skipped_hidden_turns:
        owed = ", ".join(table.character(turn.who).name for turn in fight.skipped_hidden_turns[:10])
        card.lines.append(Veiled("", small(f"Hidden turns that your next press of Next plays: {owed}")))
    card.controls += _turn_buttons(table, fight, hidden)
    list_open(scene, card)
    card.gm_button = False
    return card


def _turn_buttons(table: AnyTable, fight: Fight, hidden: bool) -> Iterator[Button]:
    # Each card passes the turn that it shows: a hidden one by `revision`, a public one by `public_revision`.
    revision = f"a{fight.revision}" if hidden else fight.public_revision
    if fight.turn or hidden:
        yield next_turn.button("Next", fight.key, revision, style=Style.MAIN)
        if turns.allows_delay(table):
            yield delay_turn.button("Delay", fight.key, revision)
        # Someone always forgets to join before Begin. After one round, their absence is taken as meant.
        if fight.round == 1 and not hidden and not all(map(table.fight_of, roster.seated(table))):
            yield join_fight.button("Join", fight.key)
    else:
        yield join_fight.button("Join", fight.key, style=Style.GOOD)
        yield next_turn.button("Begin", fight.key, revision, style=Style.MAIN)
    for character in [c for c in combatants.holding(table, fight) if hidden or not c.hidden][:5]:
        yield act_now.button(f"{character.name} acts now", character.key)
    yield full_order.button("Details", "00")


def list_open(scene: AnyScene, card: Card) -> None:
    """Unfinished exchanges never block the fight, and stay in sight until they are settled."""
    table = scene.table
    choices_open = [c for c in waiting(table) if (scene.may_see(c) if card.private else scene.is_public(c))]
    if choices_open:
        card.lines.append(small(f"{counted(len(choices_open), 'exchange')} still open"))
        picks = [Pick(open_choices.handle(c), open_choices.summary_of(table, c)) for c in choices_open[:25]]
        card.controls.append(open_choices.reopen.menu("Open exchanges", picks))
    for choice in [choice for choice in choices_open if choice.urgent][-3:]:
        pinged = len(card.pings)
        card.lines.append(bold(open_choices.summary_of(table, choice)))
        open_choices.offer(scene, card, Step(choice, choice.options(table)), apart=True)
        if choice.revision != table.stamp:
            del card.pings[pinged:]  # its player is pinged only when it is new


def passage_card(scene: AnyScene, passage: turns.Passage) -> Card:
    hidden = passage.fight.hidden_turn is not None
    told = [step for step in passage.settled if hidden and scene.is_public(step.choice)]
    settled = _settled_lines(scene, [step for step in passage.settled if step not in told])
    card = standing_card(scene, passage.fight, passage.events, hidden)
    card.lines[:0] = settled
    # A hidden turn's card is private, so what the table saw begin has to end in a message of its own.
    card.notices += [Notice(open_choices.card_of(scene, step)) for step in told]
    return card


def _settled_lines(scene: AnyScene, settled: list[Step[Choice]]) -> list[Line]:
    """Each result as its own card gives it. Only GMs read one that was secret."""
    lines: list[Line] = []
    for step in settled:
        card = open_choices.card_of(scene, Step(step.choice, ()))
        result = [bold(card.title), small(card.about), *card.lines, GAP]
        scene.involved.update(key for key in step.choice.parties if not scene.table.character(key).hidden)
        lines += result if scene.is_public(step.choice) else [Veiled("", "\n".join(as_seen(result, True)))]
    return lines


def _may_pass(scene: AnyScene, key: str = "", revision: str = "") -> None:
    """A GM or whoever is acting. With `revision`, the turn must be the one that the button was drawn for."""
    fight = combatants.current(scene.table)
    # While a GM plays a hidden turn, the public card is spent for them but still good for its player.
    expected = f"a{fight.revision}" if scene.is_gm and fight.hidden_turn else str(fight.public_revision)
    if revision and (key, revision) != (fight.key, expected):
        raise RuleError("That turn has already passed, so nothing changed. /init show has the current one.")
    if fight.turn and fight.turn.who in fight.combatants:
        scene.require_control(scene.table.character(fight.turn.who))
    else:
        scene.require_gm("pass the turn when it is nobody's")


@route("init.next")
def next_turn(scene: AnyScene, key: str = "", revision: str = "") -> Card:
    fight = combatants.current(scene.table)
    if fight.hidden_turn and scene.is_gm and (key, revision) == (fight.key, str(fight.public_revision)):
        return standing_card(scene, fight, hidden=True)  # the GM has passed that turn, and is on a hidden one
    _may_pass(scene, key, revision)
    return passage_card(scene, turns.advance(scene.table, scene.dice, scene.is_gm))


@route("init.delay")
def delay_turn(scene: AnyScene, key: str = "", revision: str = "") -> Card:
    _may_pass(scene, key, revision)
    return passage_card(scene, turns.delay(scene.table, scene.dice, scene.is_gm))


@route("init.act")
def act_now(scene: AnyScene, key: str) -> Card:
    return passage_card(scene, turns.act(scene.table, scene.controlled(key)))


def joined_line(scene: AnyScene, character: Character, formula: str | None) -> Line:
    score = combatants.join(scene.table, character, formula, scene.dice)
    line = f"{character.name}: initiative {score.score}"
    if not score.working:
        return line
    return veil(character, f"{line} = {in_words(scene.table, score.working)[0]}", line)


def unveiled(scene: AnyScene, arrivals: list[Character]) -> list[Character]:
    """Whoever joins a fight unhidden is met by the players."""
    naming.come_into_view(scene.table, [character for character in arrivals if not character.hidden])
    return [scene.table.character(character.key) for character in arrivals]


def arrival_card(scene: AnyScene, arrivals: list[Character], formula: str | None = None) -> Card:
    """Bring characters into the fight. It is private if any is hidden."""
    arrivals = [scene.involve(character) for character in unveiled(scene, arrivals)]
    lines = [joined_line(scene, character, formula) for character in arrivals]
    who = f"{arrivals[0].name} joins" if len(arrivals) == 1 else f"{len(arrivals)} combatants join"
    return Card(f"{who} the fight", lines, fresh=True)


@route("init.join")
def join_fight(scene: AnyScene, key: str) -> Card:
    if combatants.current(scene.table).key != key:
        raise RuleError("That fight is over.")
    card = arrival_card(scene, [scene.who(None)])
    fight = combatants.current(scene.table)
    if fight.turn or scene.audience is not Audience.EVERYONE:
        return card
    gathering = standing_card(scene, fight)
    gathering.lines += [small(line) for line in card.lines if isinstance(line, str)]
    gathering.about, gathering.fresh = card.title, False
    return gathering


@route("init.order", access.view)
def full_order(scene: AnyScene, page: str) -> Card:
    """Everything in the order that the caller may see, in private."""
    table, fight = scene.table, combatants.current(scene.table)
    lines = order_lines(table, fight)
    for key, combatant in fight.combatants.items():
        if combatant.working:
            character = table.character(key)
            rolled = small(f"{character.name}: {combatant.score} = {in_words(table, combatant.working)[0]}")
            lines.append(secret_if(character, veil(character, rolled)))
    for effect in timed_effects(table, fight):
        on, anchor = table.character(effect.on), table.character(effect.until_turn_of)
        turn = "" if anchor.hidden else f", on {anchor.name}'s turn"
        when = f"{table.system.order.round_word.lower()} {effect.until_round}{turn}"
        lines.append(secret_if(on, small(f"{effect.name} on {on.name} ends in {when}")))
    for turn_owed in fight.skipped_hidden_turns:
        name = table.character(turn_owed.who).name
        lines.append(Veiled("", f"{name} is owed a turn from {turn_owed.count}. Your Next plays it."))
    card = Card("The order", private=True, fresh=page == "00")
    list_open(scene, card)
    return paged(card, as_seen(lines, scene.is_gm), page, full_order)


@command(INIT, "Pass to the next turn.", called="next", rolls=True, secrets=False)
def next_command(scene: AnyScene) -> Card:
    return next_turn(scene)


@command(INIT, "Hold this turn's action for later.")
def delay(scene: AnyScene) -> Card:
    return delay_turn(scene)


@command(INIT, "Take a held action now.")
def act(scene: AnyScene, who: str | None = None) -> Card:
    holding = combatants.holding(scene.table, combatants.current(scene.table))
    mine = [character for character in holding if scene.controls(character)]
    return act_now(scene, mine[0].key if not who and len(mine) == 1 else scene.anyone(who).key)


@command(INIT, "Show the order and any open exchanges.", path=access.view)
def show(scene: AnyScene) -> Card:
    if fight := scene.table.fight:
        card = standing_card(scene, fight, hidden=scene.is_gm and fight.hidden_turn is not None)
        card.pings.clear()
        return card
    card = Card("No fight in this channel", ["A GM starts one with /init start."], private=True)
    list_open(scene, card)
    return card


@command(INIT, "End the fight.")
def end(scene: AnyScene) -> Card:
    scene.require_gm("end a fight")
    table = scene.table
    passage = turns.end(table, scene.dice)
    fighters = combatants.fighters(table, passage.fight)
    card = Card("The fight is over", about=f"{table.system.order.round_word} {max(passage.fight.round, 1)}")
    card.lines += _settled_lines(scene, passage.settled)
    card.lines += [secret_if(c, health_line(table, c, c.name)) for c in fighters]
    card.lines += event_lines(table, passage.events)
    card.gm_button = any(c.npc and not c.hidden and not c.sheetless for c in fighters)
    list_open(scene, card)
    turns.sweep(table)
    return card
