"""Files as users bring them, and ways to damage them."""

import copy
from pathlib import Path

from hypothesis import strategies as st

from rules.common.state.game import Game
from rules.common.table import Table

SAMPLES = Path(__file__).parent

ODD_VALUES = [None, True, "", "x", "9" * 90, -1, 0, 1, 99, 10**4, 10**9, 10**40, 1.5, [], {}, [[]], {"x": 1}]
_SCRAPS = [*'\n\n\n ,;:|\t"*#()[]-+/.0179éß٣²\x00', "---", "N/A", "Name: ", "Skills:", "9" * 30, "2D6", "```"]


def sample(system, name):
    return (SAMPLES / system.lower() / name).read_text("utf-8")


def bare_table(system):
    return Table(system, {Game.kind: {"": Game(name="Test", system=system.name)}}, 1)


def places(data, path=()):
    """The path of every value in some JSON."""
    steps = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    return [place for step in steps for place in [(*path, step), *places(data[step], (*path, step))]]


def edited(data, path, value):
    """A copy with `value` at `path`, or with nothing there if it is `...`."""
    node = data = copy.deepcopy(data)
    for step in path[:-1]:
        node = node[step]
    if value is ...:
        del node[path[-1]]
    else:
        node[path[-1]] = value
    return data


def edits_of(data):
    return st.builds(
        edited, st.just(data), st.sampled_from(places(data)), st.sampled_from([..., *ODD_VALUES])
    )


@st.composite
def mangled(draw, texts):
    """One of `texts`, with scraps and pieces of the others typed over parts of it."""
    text = draw(st.sampled_from(texts))
    pieces = [line + end for other in texts for line in other.splitlines() for end in ("", "\n")]
    for _ in range(draw(st.integers(1, 4))):
        at, cut = draw(st.integers(0, len(text))), draw(st.sampled_from([0, 0, 1, 3, 20]))
        text = text[:at] + draw(st.sampled_from(_SCRAPS) | st.sampled_from(pieces)) + text[at + cut :]
    return text
