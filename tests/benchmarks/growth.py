"""Memory and disk over 100,000 actions at 32 tables."""

import os
from itertools import cycle

from tests.benchmarks.plays import PLAYS
from tests.benchmarks.rates import both_bots
from tests.benchmarks.rig import TABLES, heading, megabytes, show

ACTIONS = int(os.environ.get("ACTIONS", 100_000))
STAGES = 5


def _stored(bot):
    """Bytes of the file that are in use, and entries in the journal other than those of /undo."""
    return bot.query(
        "SELECT (page_count - freelist_count) * page_size, (SELECT count(*) - sum(undone) FROM journal) "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )[0]


async def main(quick):
    """Every play in rotation, at 16 tables of each game. Set-up between turns is not counted."""
    plays, played, first = cycle(PLAYS), 0, None
    async with both_bots(1 if quick else TABLES // 2) as (real, bare):
        heading("Actions", "Our MB", "Bare MB", "Ratio", "Database MB", "Bytes an action since the first row")
        for stage in range(1, STAGES + 1):
            while played < stage * (100 if quick else ACTIONS) // STAGES:
                play = next(plays)
                count = len((await real.turn(play)).interactions)
                await bare.turn(play.kind, count)
                played += count
            ours, theirs, (size, entries) = megabytes(real.bot), megabytes(bare.bot), _stored(real.bot)
            first = first or (size, entries)  # by now every undo window is full
            each = (size - first[0]) // (entries - first[1]) if entries > first[1] else ""
            show(played, f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}", f"{size / 1e6:.0f}", each)
