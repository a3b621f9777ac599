"""The turn card and its menus in fights of 16 and of 100, at 8 tables."""

from tests.benchmarks.plays import in_a_fight
from tests.benchmarks.rates import TURNS, compare_all
from tests.benchmarks.tables import SYSTEMS, USUAL


async def main(quick):
    plays = [play for system in SYSTEMS for play in in_a_fight(system)]
    for combatants in (16,) if quick else (16, 100):
        print(f"\n{combatants} combatants\n")
        size = USUAL._replace(characters=24 + combatants, combatants=combatants)
        await compare_all(plays, 1 if quick else 8, 2 if quick else TURNS, size)
