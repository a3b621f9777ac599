"""The writes that a commit is made of."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.common import limits

UNDO_WINDOW = 100
"""How many of a game's latest changes can be undone: fewer past `limits.UNDO_BYTES`, but always one."""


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

_TRIM_PRIORS = Statement(
    "DELETE FROM priors WHERE scope = ?1 AND step <= (SELECT max(step) FROM ("
    "SELECT step, count(*) OVER newer AS steps, sum(sum(length(data))) OVER newer AS bytes "
    "FROM priors WHERE scope = ?1 GROUP BY step "
    "WINDOW newer AS (ORDER BY step DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)"
    ") WHERE steps >= ?2 OR bytes > ?3)"
)
_DROP_STALE_REDOS = Statement(
    "DELETE FROM priors WHERE scope = ?1 AND redoes NOTNULL "
    "AND step < (SELECT max(step) FROM priors WHERE scope = ?1 AND redoes ISNULL)"
)
_REVEAL = Statement("UPDATE journal SET audience = ? WHERE interaction = ?")
_DROP_PRIORS = Statement("DELETE FROM priors WHERE scope = ?")
_DROP_ROWS = Statement("DELETE FROM rows WHERE scope = ?")
_DROP_ENTRIES = Statement("DELETE FROM journal WHERE scope = ?")
_DROP_MEMBERS = Statement("DELETE FROM members WHERE scope = ?")
_SET = Statement("INSERT OR REPLACE INTO settings VALUES (?, ?)")


def trim_priors(scope: int) -> Write:
    return _TRIM_PRIORS, (scope, UNDO_WINDOW, limits.UNDO_BYTES)


def drop_stale_redos(scope: int) -> Write:
    """Those that a later change has put out of reach."""
    return _DROP_STALE_REDOS, (scope,)


def set_audience(entry: Entry, audience: str) -> Write:
    return _REVEAL, (audience, entry.interaction)


def drop_priors(scope: int) -> Write:
    return _DROP_PRIORS, (scope,)


def drop_scope(scope: int) -> list[Write]:
    return [(statement, (scope,)) for statement in (_DROP_PRIORS, _DROP_ROWS, _DROP_ENTRIES, _DROP_MEMBERS)]


def set_setting(name: str, value: str) -> Write:
    return _SET, (name, value)
