"""A round by taps stays within its targets. These are seeded counts, not timings."""

from statistics import mean

import pytest

from tests.benchmarks.taps import BATTLES, Cost, costs


@pytest.mark.parametrize("system", BATTLES)
async def test_a_round_meets_its_targets(system):
    cost = Cost(*map(mean, zip(*await costs(system, 10), strict=True)))
    assert all(count <= most for count, most in zip(cost, BATTLES[system].target, strict=True)), cost
