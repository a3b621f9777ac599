import pytest

from rules.errors import RuleError
from rules.shadowrun.damage import Level, read_boxes, read_code, stage_damage
from rules.shadowrun.rolls.roll import plain, target_number
from rules.shadowrun.rolls.success_test import number_of_dice, time_taken
from tests.rules.shadowrun.bench import faces


@pytest.mark.parametrize(
    ("count", "tn", "thrown", "totals", "successes"),
    [
        (2, 4, "5 1", (5, 1), 1),
        (3, 4, "6 2 4", (6, 2, 4), 2),
        (1, 6, "6", (6,), 1),
        (1, 7, "6 1", (7,), 1),
        (4, 7, "6 2 1 3 6 3", (8, 1, 3, 9), 2),
        (1, 12, "6 6", (12,), 1),
        (2, 14, "6 6 1 6 6 2", (13, 14), 1),
        (2, 1, "1 1", (1, 1), 2),
    ],
)
def test_sixes_go_on_until_the_target_is_met(count, tn, thrown, totals, successes):
    dice = faces(thrown)
    roll = plain(count, [(tn, "")]).thrown(dice)
    assert (roll.totals, roll.successes, roll.disaster, list(dice.waiting)) == (totals, successes, False, [])


@pytest.mark.parametrize(("thrown", "disaster"), [("1 1 1", True), ("1 1 2", False)])
def test_only_all_ones_is_a_disaster(thrown, disaster):
    assert plain(3, [(4, "")]).thrown(faces(thrown)).disaster is disaster


@pytest.mark.parametrize(
    ("asked", "modifier", "tn"), [(4, -5, 2), (2, -1, 2), (1, 0, 1), (1, 2, 3), (4, 2, 6)]
)
def test_modifiers_stop_at_two(asked, modifier, tn):
    assert target_number([(asked, ""), (modifier, "modifier")]) == tn


def test_staging_truncates_toward_zero():
    staged = [stage_damage(Level.MODERATE, net).name[0] for net in range(-5, 8)]
    assert "".join(staged) == "NNLLMMMSSDDDD"


def test_timed_tasks_round_to_the_nearest_unit():
    assert [time_taken(10, successes) for successes in (1, 3, 4, 30)] == [10, 3, 3, 1]


def test_amounts_and_codes():
    assert [read_boxes(text) for text in ("M", "s stun", "3", "Deadly")] == [
        (3, False),
        (6, True),
        (3, False),
        (10, False),
    ]
    assert str(read_code("6s stun")) == "6S Stun" and read_code("(S+2)M")[::3] == (2, True)
    assert read_code("9X") is None


@pytest.mark.parametrize("text", ["0", "-3", "101", "9" * 90, "2.5", "?"])
def test_a_pool_has_bounds(text):
    with pytest.raises(RuleError, match="1 to 100"):
        number_of_dice(text)
