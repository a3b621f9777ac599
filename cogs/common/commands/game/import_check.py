"""Trying out the fight and open choices of an imported game, since a file can be edited.

Their models check each value, and playing shows whether the rules still take them. Any error but a
`RuleError` is the bot's own, and is logged.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.engine import AnyScene, Scene
from cogs.common.cards import Card, show
from cogs.common.commands.init.turn_card import passage_card, standing_card
from cogs.common.framework import open_choices
from rules import RuleError
from rules.common.files.export_format import FiledGame
from rules.common.play import turns
from rules.common.play.choice import Choice
from rules.common.state import Fight, Row, State
from rules.dice.source import Dice

# At or above any figure that play gives, and low enough that trying one out is quick.
_LARGEST_IN_A_FIGHT, _LARGEST_IN_A_CHOICE = 10_000, 100_000
_IDS = {"revision", "public_revision", "actor"}


def close_unplayable(scene: AnyScene, game: FiledGame) -> int:
    """Returns how many of the file's are closed, counting those that could not be read."""
    table = scene.table
    models = scene.engine.models[table.system.name]
    state = {kind: {row.key: row for row in table.all(model)} for kind, model in models.items()}
    rows = [row for rows in state.values() for row in rows.values() if isinstance(row, Choice | Fight)]
    for row in sorted(rows, key=lambda row: isinstance(row, Fight)):  # a turn card lists the choices
        largest = _LARGEST_IN_A_FIGHT if isinstance(row, Fight) else _LARGEST_IN_A_CHOICE
        if _largest(row.model_dump(mode="json", exclude=_IDS)) > largest or not plays(scene, state, row):
            table.delete(row)
            del state[row.kind][row.key]
    kinds = [kind for kind in game.rows if issubclass(models[kind], Choice | Fight)]
    return sum(len(game.rows[kind]) - len(state[kind]) for kind in kinds)


def _largest(value: object) -> int:
    if isinstance(value, dict | list):
        return max(map(_largest, value.values() if isinstance(value, dict) else value), default=0)
    return abs(value) if isinstance(value, int) else 0


def plays(scene: AnyScene, state: State, row: Row) -> bool:
    call = replace(scene.call, places=(int(row.key),)) if isinstance(row, Fight) else scene.call

    def attempt(move: Callable[[AnyScene], Card]) -> None:
        stage: AnyScene = Scene(scene.engine, call, scene.server, scene.scope, state)
        stage.dice = Dice(lambda sides: sides // 2)
        with suppress(RuleError):
            show(stage, move(stage))

    try:
        if isinstance(row, Fight):
            attempt(partial(standing_card, fight=row, hidden=bool(row.hidden_turn)))
            attempt(_play_a_round)
        elif isinstance(row, Choice):
            open_choices.summary_of(scene.table, row)
            attempt(lambda stage: open_choices.reopen(stage, open_choices.handle(row)))
            for option in row.options(scene.table):
                attempt(partial(open_choices.take, choice=row, option=option))
    except RuleError:
        return False
    return True


def _play_a_round(stage: AnyScene) -> Card:
    passage = turns.advance(stage.table, stage.dice, by_gm=True)
    for _ in passage.fight.combatants:
        passage = turns.advance(stage.table, stage.dice, by_gm=True)
    return passage_card(stage, passage)
