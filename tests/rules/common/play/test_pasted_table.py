from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import RuleError
from rules.common.play.campaign.pasted_table import read
from rules.common.state.chart import rolls_of

ROAD = ("d100", ((15, "Rain"), (95, "2d6 wolves, hungry"), (100, "A troll")))
LIST = ("d3", ((1, "Rain"), (2, "2d6 wolves, hungry"), (3, "A troll")))


@pytest.mark.parametrize(
    "text",
    [
        "01-15 Rain\n16-95 2d6 wolves, hungry\n96–00 A troll",
        "01-15: Rain; 16-95: 2d6 wolves, hungry; 96-100: A troll;",
        "On the road\n01-15 Rain; 16-95 2d6 wolves, hungry; 96+ A troll",
        "Road\r\n\r\nRoll\tWhat\r\n1 - 15\tRain\t\r\n\t\r\n16 - 95\t2d6 wolves, hungry\r\n96 - 0\tA troll",
        "## Road\n| d% | What |\n|:-:|---|\n"
        "| **01–15** | Rain |\n| 16–95 | 2d6 wolves, hungry |\n| 96–00 | A troll |",
        'Roll,Result\n1-15,Rain\n,\n16-95,"2d6 wolves, hungry"\n96-100,A troll',
        '"Roll";"Result"\n"1-15";"Rain"\n"16-95";"2d6 wolves, hungry"\n"96-100";"A troll"',
        'Result,Roll\nRain,1-15\n"2d6 wolves, hungry",16-95\nA troll,96-00',
        'Result,Roll\nRain,1-15\n"2d6 wolves,\nhungry",16-95\nA troll,96-00',
        "Rain; 1-15\n2d6 wolves, hungry; 16-95\nA troll; 96+",
        "```\n- 96 to 00 - A troll\n- 01 to 15 - Rain\n- 16 to 95 - 2d6 wolves, hungry\n```",
    ],
)
def test_ranges(text):
    chart = read(text)
    assert (chart.dice, chart.rows) == ROAD


@pytest.mark.parametrize(
    "text",
    [
        "Rain\n2d6 wolves, hungry\nA troll",
        "Rain\n\n2d6 wolves, hungry\n\nA troll",
        "Rain; 2d6 wolves, hungry; A troll",
        "On the way:\nRain; 2d6 wolves, hungry; A troll",
        "On the way\n\nRain\n2d6 wolves, hungry\nA troll",
        "On the way\n- Rain\n- 2d6 wolves, hungry\n- A troll",
        "road\nRain\n2d6 wolves, hungry\nA troll",
        "| What |\n|---|\n| Rain |\n| 2d6 wolves, hungry |\n| A troll |",
        "1. Rain\n2) 2d6 wolves, hungry\n3 A troll",
        "1.Rain\n2.2d6 wolves, hungry\n3.A troll",
        "What\tRoll\nRain\t1\n2d6 wolves, hungry\t2\nA troll\t3",
        "1.0\tRain\n2.0\t2d6 wolves, hungry\n3.0\tA troll",
        "1. Rain\n1. 2d6 wolves, hungry\n1. A troll",
    ],
)
def test_lists(text):
    chart = read(text, "Road")
    assert (chart.dice, chart.rows) == LIST


@pytest.mark.parametrize(
    ("text", "dice", "last"),
    [
        ("2-6 a; 7 b; 8-12 c", "2d6", "c"),
        ("11-36 a; 41-66 b", "d66", "b"),
        ("001-500 a; 501-000 b", "d1000", "b"),
        ("1-9 a; 0 b", "d10", "b"),
        ("d7\n1-3 a\n4-7 b", "d7", "b"),
        ("1-3 a; 4-6 rain; then fog", "d6", "rain; then fog"),
        ("Rain\nFog\n3 orcs", "d3", "3 orcs"),
        ("Rain\nFog\nSun\n3 orcs\n2 elves", "d5", "2 elves"),
        ("Rain\t1-4\n3 orcs\t5-6", "d6", "3 orcs"),
        ("Rain,1-4,wet\nFog,5-6,dim", "d6", "Fog · dim"),
        ("Gold 1,000\nGold 2,500", "d2", "Gold 2,500"),
        ("1 Orcs, 3\n2 Elves, 4", "d2", "Elves, 4"),
        ("1 Lose 1 tooth\n2 Lose 2 teeth", "d2", "Lose 2 teeth"),
        ("1,000 crowns\n2,500 crowns", "d2", "2,500 crowns"),
        ("1\tOrcs\t2d6\n2\tElves\t1d4", "d2", "Elves · 1d4"),
    ],
)
def test_the_dice_follow_from_the_rows(text, dice, last):
    chart = read(text)
    assert (chart.dice, chart.rows[-1][1]) == (dice, last)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("01-15 a; 21-00 b", "gap at 16–20"),
        ("01-15 a; 16-95 b", "gap at 96–100"),
        ("05-15 a; 16-00 b", "gap at 1–4"),
        ("d6\n1 a\n2 b\n3 c\n4 d\n5 e", "gap at 6"),
        ("01-20 a; 15-00 b", "overlap at 15–20"),
        ("1\ta\t3\tc\n2\tb\t4\td", "side by side"),
        ("1. a    4. d\n2. b    5. e\n3. c", "side by side"),
        ("01-25 a 51-75 c\n26-50 b 76-00 d", "side by side"),
        ("d6,Sky,,d4,Foe\n1-3,a,,1,c\n4-6,b,,2-4,d", "side by side"),
        ("1-3 a; 6-4 b", "cannot roll 6–4"),
        ("1-2 a\nb\n3-6 c", "“b” has no number"),
        ("1-2 a\n3-6", "no result"),
        ("00-49 a; 50-99 b", "start at 1"),
        ("01-15 Rain 16-00 Fog", "semicolons"),
        (" ; ; ", "that has 0"),
        ("a;" * 201, "that has 201"),
    ],
)
def test_a_fault_is_named(text, why):
    with pytest.raises(RuleError, match=why):
        read(text)


PIECES = [*'\n\n\r\t|;,"-–+.: 0126a\0', "00", "d6", "2d6", "d66", "**", "```", "---", "1-3 a\n", "4-6 b\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_a_whole_table_or_a_refusal(text):
    with suppress(RuleError):
        chart = read(text)
        assert all(chart.read(roll) for roll in rolls_of(chart.dice))
