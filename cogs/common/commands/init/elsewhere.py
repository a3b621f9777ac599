"""A game's fights, as seen from its other channels."""

from bot.engine import AnyScene
from cogs.common.cards import GAP, Card, Line
from cogs.common.cards.card import as_seen
from cogs.common.cards.fight_lines import order_lines
from cogs.common.cards.pages import paged
from cogs.common.framework import access, route
from rules import bold, channel, counted, small
from rules.common.state import Fight
from rules.common.table import AnyTable


def _standing(table: AnyTable, fight: Fight) -> list[Line]:
    heading = "Gathering"
    if fight.round:
        heading = f"{table.system.order.round_word} {fight.round}"
    if fight.turn and fight.turn.who in fight.combatants:
        heading += f" · {table.character(fight.turn.who).name}'s turn"
    return [f"{channel(int(fight.key))} {bold(heading)}", *order_lines(table, fight), GAP]


@route("init.elsewhere", access.view)
def fights_elsewhere(scene: AnyScene, page: str = "00") -> Card:
    """Those in channels that the caller can read. It is private, since not everyone here may read them."""
    table = scene.table
    fights = [fight for fight in table.all(Fight) if scene.call.can_read(int(fight.key))]
    if not fights:
        return Card("No fight in this channel", ["A GM starts one with /init start."], private=True)
    title = "A fight is on" if len(fights) == 1 else f"{counted(len(fights), 'fight')} are on"
    lines = [line for fight in fights for line in _standing(table, fight)]
    lines[-1] = small("Turns are taken in the fight's own channel.")
    card = Card(title, private=True, fresh=page == "00")
    return paged(card, as_seen(lines, scene.is_gm), page, fights_elsewhere)
