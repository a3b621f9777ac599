"""/table: random tables."""

from bisect import bisect
from typing import Annotated

from pydantic import Field

from bot.engine import AnyScene
from cogs.common.cards import Box, Card, Reply, clip, paged, tag_of
from cogs.common.framework import access, command, group, route
from rules import RuleError, bold, counted, small
from rules.common import names
from rules.common.play.campaign import pasted_table, random_tables
from rules.common.play.campaign.random_tables import RandomTable, Rollable
from rules.common.state import Audience
from rules.common.state.chart import Chart, rolls_of

TABLE = group("table", "Random tables")

_ROWS_SHOWN = 12
_NAME = "The table's name"


def _rollable(scene: AnyScene) -> dict[str, Rollable]:
    return random_tables.rollable(scene.table, scene.is_gm)


def _own(scene: AnyScene) -> dict[str, RandomTable]:
    scene.require_gm("change its tables")
    return random_tables.own(scene.table)


def _find(scene: AnyScene, text: str) -> tuple[str, Rollable]:
    tables = _rollable(scene)
    name = names.find(text, tables, "table", "/table list shows them.")
    return name, tables[name]


def _about(chart: Chart, shared: bool) -> str:
    return f"{chart.dice} · {counted(len(chart.rows), 'row')} · {'for everyone' if shared else 'GMs only'}"


def _rows(chart: Chart) -> list[str]:
    rolls = rolls_of(chart.dice)
    lows = [rolls[0], *(rolls[bisect(rolls, top)] for top, _ in chart.rows[:-1])]
    return [
        f"{bold(pasted_table.span(low, top))} {text}"
        for low, (top, text) in zip(lows, chart.rows, strict=True)
    ]


@route("table.paste")
def paste(scene: AnyScene, readers: str, name: str, rows: str) -> Card:
    """The card shows how the rows were read, in private."""
    scene.require_gm("change its tables")
    scene.restrict(Audience.GM)
    new = RandomTable(name=name, chart=pasted_table.read(rows, name), shared=readers == "all")
    verb = "Replaced" if random_tables.keep(scene.table, new) else "Added"
    lines = [clip(line, 100) for line in _rows(new.chart)]
    if len(lines) > _ROWS_SHOWN:
        lines[_ROWS_SHOWN - 3 : -2] = [small("… /table list shows every row")]
    if title := pasted_table.possible_title(rows, name):
        lines.append(f"If “{clip(title, 40)}” is a title, add the table again with a colon after it.")
    return Card(f"{verb} the table {new.name}", list(lines), _about(new.chart, new.shared), private=True)


@command(
    TABLE,
    "Add a random table, or replace one.",
    name=_NAME,
    rows="Such as 1-3 Rain; 4-5 Fog; 6 2d6 wolves. Without it, a box opens to paste into",
    shared="Let players read it and roll on it",
)
def add(
    scene: AnyScene,
    name: Annotated[str, Field(max_length=80)],
    rows: Annotated[str, Field(max_length=4000)] | None = None,
    shared: bool = False,
) -> Reply:
    scene.require_gm("change its tables")
    readers = "all" if shared else "gm"
    if rows:
        return paste(scene, readers, name, rows)
    help = "Ranges, a list, Markdown or cells from a spreadsheet"
    box = Box(
        "Rows", help=help, example="01-60 Nothing\n61-95 A pedlar\n96-00 2d6 wolves", required=True, long=True
    )
    return paste.form("A random table", [Box("Name", name, required=True), box], readers)


@command(TABLE, "Roll on a table.", rolls=True, complete={"name": _rollable}, name=_NAME)
def roll(scene: AnyScene, name: str) -> Card:
    """A roll on a table that is for GMs is private, with a Reveal button."""
    name, (chart, shared) = _find(scene, name)
    if not shared:
        scene.restrict(Audience.GM)
    rolled, text = random_tables.roll(chart, scene.dice)
    card = Card(text, about=f"{name} · {rolled} on {chart.dice}")
    if len(text) > 80:
        card.title, card.lines = "From the table", [text]
    if chart.mark:
        card.lines.append(small(f"This table is marked {chart.mark}."))
    return card


@route("table.list", access.view)
def table_page(scene: AnyScene, page: str) -> Card:
    lines = [f"{bold(name)} {_about(*each)}" for name, each in _rollable(scene).items()]
    card = Card("Random tables", [] if lines else ["None yet. A GM adds one with /table add."], private=True)
    return paged(card, lines, page, table_page)


@route("table.rows", access.view)
def rows_page(scene: AnyScene, which: str, page: str) -> Card:
    for name, (chart, shared) in _rollable(scene).items():
        if tag_of(name) == which:
            card = Card(name, about=_about(chart, shared), private=True)
            return paged(card, _rows(chart), page, rows_page, which)
    raise RuleError("That table is no longer there. /table list shows the rest.")


@command(
    TABLE,
    "List the tables, or read one.",
    called="list",
    path=access.view,
    complete={"name": _rollable},
    name="A table to read",
)
def list_tables(scene: AnyScene, name: str | None = None) -> Card:
    return rows_page(scene, tag_of(_find(scene, name)[0]), "0") if name else table_page(scene, "0")


@command(TABLE, "Remove a table.", complete={"name": _own}, name=_NAME)
def remove(scene: AnyScene, name: str | None = None) -> Card:
    tables = _own(scene)
    if not name:
        raise RuleError("Say which table to remove, with name. /table list shows them.")
    gone = tables[names.find(name, tables, "table from /table add", "A pack's tables go with their pack.")]
    scene.restrict(Audience.GM)
    scene.table.delete(gone)
    return Card(f"Removed the table {gone.name}", [small("/undo puts it back.")], private=True)
