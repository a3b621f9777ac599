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

CAPPED_SECONDS = 60
_BETWEEN_ROLLS = 0.005


def _peak_megabytes(bot):
    status = Path(f"/proc/{bot.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 / 1e6 for line in status if line.startswith("VmHWM"))


async def _send(server, name, case):
    for number, (command, options) in enumerate(case.steps, 1):
        answer = await server.gm(command, refused=None, **options)
        assert answer.refused == (case.refused and number == len(case.steps)), (name, answer)


async def _watch(discord, bot, name, case):
    """Returns the other server's longest wait, and the most processor time that the bot used during one."""
    server, neighbour = Server(discord), Server(discord)
    await server.join()
    await neighbour.join()
    if case.system:
        await server.play(case.system)
    await neighbour.ann("roll", dice="d6")
    start, wait, work = time.perf_counter(), 0, 0
    sending = asyncio.create_task(_send(server, name, case))
    while not sending.done():
        before = processor_seconds(bot)
        roll = await neighbour.ann("roll", dice="d6")
        wait, work = max(wait, roll.result.seconds), max(work, processor_seconds(bot) - before)
        await asyncio.sleep(_BETWEEN_ROLLS)
    await sending
    return time.perf_counter() - start, wait, work


async def main(quick):
    """Each file gets a process of its own, except in a quick run. ONLY=Pack picks files by name."""
    cases = hostile.cases(0.01 if quick else 1).items()
    chosen = [(name, make) for name, make in cases if os.environ.get("ONLY", "") in name]
    heading(
        "File", "Answer", "Seconds", "Longest wait elsewhere, ms", "By CPU time, ms", "Peak MB", "Of resting"
    )
    for batch in [chosen] if quick else [[one] for one in chosen]:
        async with rig() as (discord, bot):
            await bot.start()
            cap(bot, CAPPED_SECONDS)
            resting = megabytes(bot)
            for name, make in batch:
                case = make()
                gc.disable()  # the stand-in's own pauses would count as the bot's
                try:
                    seconds, wait, work = await _watch(discord, bot, name, case)
                finally:
                    gc.enable()
                peak = _peak_megabytes(bot)
                times = f"{seconds:.1f}", f"{wait * 1e3:.0f}", f"{work * 1e3:.0f}"
                show(
                    name,
                    "Refused" if case.refused else "Taken",
                    *times,
                    f"{peak:.0f}",
                    f"{peak / resting:.2f}",
                )
