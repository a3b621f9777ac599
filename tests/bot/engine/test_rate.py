import pytest

from bot.rate import RateLimit
from rules.errors import RuleError


def test_each_member_has_their_own_count_and_it_starts_again_each_minute():
    clock = [600.0]
    limit = RateLimit(2, lambda: clock[0])
    for user in (1, 1, 2):
        limit.spend(user)
    clock[0] = 645
    with pytest.raises(RuleError, match="again in 15 s"):
        limit.spend(1)
    clock[0] = 660
    limit.spend(1)


async def test_the_refusal_reaches_the_member(club):
    await club.restart(rate_limit=1)
    await club.ann("roll", dice="d6")
    await club.ann("roll", dice="d6", refused="over 1 actions")
    await club.bob("roll", dice="d6")
