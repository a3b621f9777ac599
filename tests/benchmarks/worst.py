"""The worst file of each kind, under a cap on memory, while another server keeps rolling."""

import asyncio
import gc
import os
import time
from pathlib import Path

from tests.benchmarks import hostile
from tests.benchmarks.rig import heading, megabytes, processor_seconds, rig, show
from tests.faults.test_limits import cap
from tests.loopback.server import Server

_CAPPED_SECONDS = 180
_SETTLING_SECONDS = 3
"""Start-up ends with one full collection of garbage, two seconds after connecting."""
_BETWEEN_ROLLS = 0.005


def _reset_peak(bot):
    Path(f"/proc/{bot.pid}/clear_refs").write_text("5")


def _peak_megabytes(bot):
    status = Path(f"/proc/{bot.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 / 1e6 for line in status if line.startswith("VmHWM"))


async def _send(server, case):
    for number, (command, options) in enumerate(case.steps, 1):
        await server.gm(command, refused=number == len(case.steps) and case.refused, **options)


async def _watch(discord, bot, case):
    """Returns the other server's longest wait, and the most processor time that the bot used during one."""
    server, neighbour = Server(discord), Server(discord)
    await server.join()
    await neighbour.join()
    if case.system:
        await server.play(case.system)
    await neighbour.ann("roll", dice="d6")
    start, wait, work = time.perf_counter(), 0, 0
    sending = asyncio.create_task(_send(server, case))
    while not sending.done():
        before = processor_seconds(bot)
        roll = await neighbour.ann("roll", dice="d6")
        wait, work = max(wait, roll.result.seconds), max(work, processor_seconds(bot) - before)
        await asyncio.sleep(_BETWEEN_ROLLS)
    await sending
    return time.perf_counter() - start, wait, work


async def main(quick):
    """One process takes them all, so that whatever a file leaves behind counts against the next."""
    cases = hostile.cases(0.01 if quick else 1)
    async with rig() as (discord, bot):
        await bot.start()
        await asyncio.sleep(0 if quick else _SETTLING_SECONDS)
        cap(bot, _CAPPED_SECONDS)
        resting = megabytes(bot)
        heading("File", "Answer", "Seconds", "Longest wait, ms", "By CPU time, ms", "Peak MB", "Of resting")
        for name in (name for name in cases if os.environ.get("ONLY", "") in name):
            case = cases[name]()
            _reset_peak(bot)
            gc.disable()  # the stand-in's own pauses would count as the bot's
            try:
                seconds, wait, work = await _watch(discord, bot, case)
            finally:
                gc.enable()
            peak, answer = _peak_megabytes(bot), "Taken" if case.refused is False else "Refused"
            times = f"{seconds:.1f}", f"{wait * 1e3:.0f}", f"{work * 1e3:.0f}"
            show(name, answer, *times, f"{peak:.0f}", f"{peak / resting:.2f}")
