"""/game pace: play by post. `cogs/common/alarms.py` keeps the time."""

from bot.engine import AnyScene
from cogs.common.cards import Card, Notice
from cogs.common.commands.groups import GAME
from cogs.common.framework import command
from rules import RuleError, counted, small
from rules.common.state.game import Hours, Pace


def _card(pace: Pace, game: str) -> Card:
    if not (pace.nudge or pace.default):
        return Card("No deadlines", ["The bot reminds nobody, and waits for every defence."], game)
    card = Card("Play by post", about=game)
    if pace.nudge:
        card.lines.append(f"After {counted(pace.nudge, 'hour')}: one reminder")
    if pace.default:
        card.lines.append(f"After {counted(pace.default, 'hour')}: the usual defence")
        card.lines.append(small("It never spends points or accepts a death."))
    return card


@command(
    GAME,
    "Play by post: remind whoever is waited for, and later defend for them.",
    nudge="Hours until one reminder; 0 for never",
    default="Hours until the usual defence is taken; 0 for never",
)
def pace(scene: AnyScene, nudge: Hours | None = None, default: Hours | None = None) -> Card:
    table = scene.table
    old = table.get(Pace) or Pace()
    if nudge is None and default is None:
        card = _card(old, table.game.name)
        card.private = True
        return card
    scene.require_gm("set its pace")
    new = Pace(
        nudge=old.nudge if nudge is None else nudge, default=old.default if default is None else default
    )
    if 0 < new.default <= new.nudge:
        raise RuleError(
            f"The reminder comes after {counted(new.nudge, 'hour')}, and the usual defence must come later. "
            "Raise default, or lower nudge."
        )
    if new.nudge or new.default:
        table.put(new)
    else:
        table.delete(old)
    # The table is told as it will be reminded, so the GM learns now if the bot may not post here.
    told = _card(new, table.game.name)
    return Card("The pace is set", told.lines, private=True, on_record=True, notices=[Notice(told)])
