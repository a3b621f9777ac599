"""/luck: faces rolled against faces expected."""

from bot.engine import AnyScene
from bot.store import journal
from cogs.common.cards import Card, bar
from cogs.common.commands.log import reader_of
from cogs.common.framework import access, command
from rules import bold, code, counted, small
from rules.dice import fairness

LATEST_ROLLS = 2000
_KINDS_SHOWN = 3
_SUSPECT = 0.001


def _verdict(usual: float | None) -> str:
    if usual is None:
        return "Too few to judge yet."
    if usual < _SUSPECT:
        return "Unusual: fair dice stray this far less than 1 time in 1,000."
    if usual < 0.05:
        return f"A streak: fair dice stray this far about 1 time in {round(1 / usual)}."
    return "As even as fair dice usually are."


@command(None, "See whether the dice have been fair.", path=access.view, everyone="The whole table's rolls")
async def luck(scene: AnyScene, everyone: bool = False) -> Card:
    whole_table = everyone and scene.in_game
    actor = None if whole_table else scene.user
    rolls = await journal.latest_rolls(scene.engine.db, await reader_of(scene), actor, LATEST_ROLLS)
    counts = await journal.face_counts(scene.engine.db, rolls)
    card = Card("No rolls yet", about="This table's dice" if whole_table else "Your dice", private=True)
    tests = []
    for sides in sorted(counts, key=lambda sides: -sum(counts[sides].values()))[:_KINDS_SHOWN]:
        bands = fairness.bands(sides, counts[sides])
        tests.append(fairness.how_usual(bands))
        most = max(band.rolled for band in bands)
        card.lines.append(f"{bold(f'd{sides}')} · {sum(counts[sides].values())} rolled")
        card.lines.append(code(f"{'Face':<18} Got    Due"))
        for band in bands:
            faces = str(band.low) if band.low == band.high else f"{band.low}-{band.high}"
            drawn = bar(round(10 * band.rolled / most), 10, "█░")
            card.lines.append(code(f"{faces:<6} {drawn} {band.rolled:>4} {band.expected:>6.1f}"))
        card.lines.append(_verdict(tests[-1]))
    if judged := [usual for usual in tests if usual is not None]:
        card.title = "An unusual run" if min(judged) < _SUSPECT else "The dice look fair"
    elif tests:
        card.title = "Too few rolls to tell"
    if counts:
        last = counted(len(rolls), "roll")
        card.lines.append(small(f"From the last {last} that you can see whole, without typed dice."))
    return card
