"""How dice, and the Karma that can change them, look on a card."""

from collections.abc import Mapping, Sequence

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, Line, Veiled, veil
from cogs.common.cards.events import event_lines
from cogs.common.framework import open_choices
from rules.common.play.choice import Step
from rules.markup import bold, small
from rules.shadowrun.character.sheet import Runner, SrTable
from rules.shadowrun.rolls.karma import pool_line
from rules.shadowrun.rolls.open_roll import OpenRoll
from rules.shadowrun.rolls.roll import Roll
from rules.shadowrun.rolls.team_karma import Vote
from rules.text import counted


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def verdict(roll: Roll) -> str:
    if roll.disaster:
        return "Disaster: all ones"
    if roll.avoided:
        return "Failure, disaster avoided"
    return successes(roll.successes) if roll.successes else "Failure"


def faces(roll: Roll) -> str:
    """Successes in bold, with pool dice set apart."""
    shown = [bold(total) if total >= roll.tn else str(total) for total in roll.totals]
    if roll.pool_dice:
        shown.insert(roll.count - roll.pool_dice, "· pool")
    return " ".join(shown)


def roller(scene: AnyScene, roll: Roll) -> Runner | None:
    return scene.table.character(roll.who) if roll.who else None


def roll_lines(scene: AnyScene, roll: Roll, heading: str = "") -> list[Line]:
    """The dice, then the working. Players do not see dice that would give an NPC away."""
    runner = roller(scene, roll)
    rest = f" · {roll.dice_line}" if roll.dice_line else ""
    if roll.rerolls:
        rest += f" · {counted(roll.rerolls, 'reroll')}"
    if roll.bought:
        rest += f" · {successes(roll.bought)} bought"
    full = f"{faces(roll)}\n{small(roll.tn_line + rest)}"
    head = f"{heading}: {bold(verdict(roll))}" if heading else ""
    if runner and runner.npc:
        return [head, Veiled("", full)]
    return [head, Veiled(small(roll.veiled + rest), full) if roll.veiled else full]


def _pool_lines(table: SrTable, gamble: OpenRoll, also: Mapping[str, Sequence[str]]) -> list[Line]:
    """One line for each roller, with what they have left."""
    rollers = [who for who in dict.fromkeys(roll.who for roll in gamble.rolls) if who]
    lines: list[Line] = []
    for who in rollers:
        runner, left = table.character(who), also.get(who, ())
        if runner.karma_pool or not runner.npc:
            left = [pool_line(runner), *left]
        if left:
            whose = f"{runner.name}: " if len(rollers) > 1 else ""
            lines.append(veil(runner, small(whose + " · ".join(left))))
    return lines


def finish(
    scene: AnyScene, card: Card, gamble: OpenRoll, also: Mapping[str, Sequence[str]] | None = None
) -> Card:
    """Close a card with what has landed, what each roller has left, and any vote that a roll waits for."""
    table = scene.table
    card.lines += event_lines(table, gamble.report)
    card.lines += _pool_lines(table, gamble, also or {})
    for who in () if gamble.landed else gamble.parties:
        vote = table.get(Vote, who)
        if vote and vote.back_to == open_choices.handle(gamble):
            card.lines.append(f"{vote.summary(table)}. A majority must agree.")
            open_choices.offer(scene, card, Step(vote, vote.options(table)[:4]), apart=True)
            break  # a card has room for one vote
    return card
