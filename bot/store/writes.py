"""The writes that a commit is made of."""

from dataclasses import dataclass
from typing import NamedTuple

UNDO_WINDOW = 100
"""How many of a game's latest changes can always be undone."""


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    sql: str
    row: str = ""
    """For an insert whose `sql` has a {} for many rows: the placeholders of one."""


Write = tuple[Statement, tuple[object, ...]]


class Entry(NamedTuple):
    """One action in the journal. The migrations explain the columns."""

    interaction: int
    scope: int
    step: int
    at: int
    actor: int
    audience: str
    characters: str
    faces: bytes
    summary: str
    text: str
    gm_text: str
    undone: int = 0
    channel: int = 0
    access_channel: int = 0
    by_gm: int = 0


ADD_ENTRY = Statement("INSERT INTO journal VALUES {}", "(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)")
ADD_PRIOR = Statement("INSERT INTO priors (scope, step, kind, key, data) VALUES {}", "(?,?,?,?,?)")
PUT_ROW = Statement(
    "INSERT INTO rows VALUES {} ON CONFLICT (scope, kind, key) DO UPDATE SET data = excluded.data",
    "(?,?,?,?)",
)
ADD_MEMBER = Statement("INSERT OR IGNORE INTO members VALUES {}", "(?,?)")
DELETE_ROW = Statement("DELETE FROM rows WHERE scope = ? AND kind = ? AND key = ?")

# Not DISTINCT: with that, SQLite 3.40 gives the oldest step for an offset past the end, in place of null.
_TRIM_PRIORS = Statement(
    "DELETE FROM priors WHERE scope = ?1 AND step <= (SELECT step FROM priors WHERE scope = ?1 "
    f"GROUP BY step ORDER BY step DESC LIMIT 1 OFFSET {UNDO_WINDOW})"
)
_DROP_STEP = Statement("DELETE FROM priors WHERE scope = ? AND step = ?")
_MARK_UNDONE = Statement("UPDATE journal SET undone = 1 WHERE interaction = ?")
_REVEAL = Statement("UPDATE journal SET audience = ? WHERE interaction = ?")
_DROP_PRIORS = Statement("DELETE FROM priors WHERE scope = ?")
_DROP_ROWS = Statement("DELETE FROM rows WHERE scope = ?")
_DROP_ENTRIES = Statement("DELETE FROM journal WHERE scope = ?")
_DROP_MEMBERS = Statement("DELETE FROM members WHERE scope = ?")
_SET = Statement("INSERT OR REPLACE INTO settings VALUES (?, ?)")


def trim_priors(scope: int) -> Write:
    return _TRIM_PRIORS, (scope,)


def undone(entry: Entry) -> list[Write]:
    return [(_DROP_STEP, (entry.scope, entry.step)), (_MARK_UNDONE, (entry.interaction,))]


def set_audience(entry: Entry, audience: str) -> Write:
    return _REVEAL, (audience, entry.interaction)


def drop_priors(scope: int) -> Write:
    return _DROP_PRIORS, (scope,)


def drop_scope(scope: int) -> list[Write]:
    return [(statement, (scope,)) for statement in (_DROP_PRIORS, _DROP_ROWS, _DROP_ENTRIES, _DROP_MEMBERS)]


def set_setting(name: str, value: str) -> Write:
    return _SET, (name, value)
