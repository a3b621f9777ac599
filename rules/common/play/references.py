"""Rows say whom they name and what is left of them without those, so that no row outlives its subject."""

from collections.abc import Collection

from rules.common.state.model import Row
from rules.common.state.rows import Rows


def _leave(rows: Rows, row: Row, left: Row | None) -> None:
    if left is None:
        rows.delete(row)
    elif left != row:
        rows.put(left)


def drop_characters(rows: Rows, gone: Collection[str], only: tuple[type[Row], ...] = (Row,)) -> None:
    for row in rows.every():
        if isinstance(row, only) and any(key in gone for key in row.characters()):
            _leave(rows, row, row.without_characters(gone))


def drop_member(rows: Rows, member: int) -> None:
    for row in rows.every():
        _leave(rows, row, row.without_member(member))
