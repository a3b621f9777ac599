"""The rows that undo and redo restore.

Undoing an action swaps its prior rows for the present ones and files them under the undo's own step, so what
can be redone lies above what can be undone. A new change goes above both, which ends redo at no cost.
"""

from dataclasses import dataclass

from bot.store import writes
from bot.store.database import Database
from bot.store.writes import Entry, Write

# It runs before the move's own rows and entry are stored.
_SWAP = (
    "UPDATE priors SET redoes = ?4, "
    "step = coalesce(?3, (SELECT max(step) + 1 FROM journal WHERE scope = ?1)), "
    "data = (SELECT data FROM rows WHERE scope = ?1 AND kind = priors.kind AND key = priors.key) "
    "WHERE scope = ?1 AND step = ?2"
)


@dataclass(frozen=True, slots=True)
class Change:
    """An action that is next to be undone or, if it is undone, redone."""

    action: Entry
    latest: Entry
    """The action itself, or the undo that took it back."""
    rows: list[tuple[str, str, bytes | None]]
    """What to restore, as (kind, key, data). No data deletes the row."""


async def next_change(db: Database, scope: int, redo: bool) -> Change | None:
    rows = await db.fetch(
        "SELECT step, redoes, kind, key, data FROM priors WHERE scope = ?1 AND (redoes NOTNULL) = ?2 "
        "AND step = (SELECT max(step) FROM priors WHERE scope = ?1 AND (?2 OR redoes ISNULL))",
        scope,
        redo,
    )
    if not rows:
        return None
    sql = "SELECT * FROM journal WHERE scope = ? AND step IN (?, ?) ORDER BY step"
    entries = await db.fetch(sql, scope, *rows[0][:2])
    return Change(Entry(*entries[0]), Entry(*entries[-1]), [row[2:] for row in rows])


async def later_rolls(db: Database, action: Entry) -> int:
    """Rolls since an action that still stand, less those that the last undo has already gone past."""
    sql = "SELECT redoes, step FROM priors WHERE scope = ? ORDER BY step DESC LIMIT 1"
    ((undone, undo),) = await db.fetch(sql, action.scope)
    sql = (
        "SELECT count(*) FROM journal WHERE scope = ? AND step > ? AND step NOT BETWEEN ? AND ? "
        "AND length(faces) > 2 AND NOT undone"
    )
    return int((await db.fetch(sql, action.scope, action.step, undone or undo, undo))[0][0])


def swap(change: Change) -> list[Write]:
    """What to commit with the restored rows, so that the change can be made to go the other way."""
    action = change.action
    step, redoes = (action.step, None) if action.undone else (None, action.step)
    return [
        (writes.DROP_STALE_REDOS, (action.scope,)),
        (_SWAP, (action.scope, change.latest.step, step, redoes)),
        ("UPDATE journal SET undone = ? WHERE interaction = ?", (not action.undone, action.interaction)),
    ]
