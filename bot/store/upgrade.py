"""Rewriting each game's rows, and its undo history, in a newer format."""

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from pydantic_core import to_json

from rules import RuleError

log = logging.getLogger(__name__)

Name = tuple[str, str]
"""A row's kind and key."""
Upgrade = Callable[[Iterable[Mapping[Name, bytes]]], Iterator[Mapping[Name, object]]]
"""From states of one game to the same states in the new format. It knows the games, as the store does not."""


def upgrade_games(db: sqlite3.Connection, upgrade: Upgrade) -> None:
    for (scope,) in db.execute("SELECT scope FROM rows WHERE kind = 'game'").fetchall():
        _upgrade_game(db, scope, upgrade)


def _states(
    rows: Mapping[Name, bytes], steps: Iterable[Mapping[Name, bytes]]
) -> Iterator[Mapping[Name, bytes]]:
    """The game as it stands, and then as each undo would leave it."""
    yield rows
    for priors in steps:
        rows = {name: data for name, data in {**rows, **priors}.items() if data is not None}
        yield rows


def _upgrade_game(db: sqlite3.Connection, scope: int, upgrade: Upgrade) -> None:
    """One old row may become several, so a step's priors are what differs between two upgraded states."""
    stored = db.execute("SELECT kind, key, data FROM rows WHERE scope = ?", (scope,))
    rows = {(kind, key): data for kind, key, data in stored}
    steps: dict[int, dict[Name, bytes]] = defaultdict(dict)
    for step, kind, key, data in db.execute(
        "SELECT step, kind, key, data FROM priors WHERE scope = ? ORDER BY step DESC", (scope,)
    ):
        steps[step][kind, key] = data
    states, lost = upgrade(_states(rows, steps.values())), "Its rows are left as they were"
    try:
        after = next(states)
        db.execute("DELETE FROM priors WHERE scope = ?", (scope,))
        db.execute("DELETE FROM rows WHERE scope = ?", (scope,))
        db.executemany(
            "INSERT INTO rows VALUES (?,?,?,?)", ((scope, *name, to_json(row)) for name, row in after.items())
        )
        lost = "It plays on, and /undo stops at the damage"
        for (step, priors), before in zip(steps.items(), states, strict=True):
            db.executemany(
                "INSERT INTO priors (scope, step, kind, key, data) VALUES (?,?,?,?,?)",
                (
                    (scope, step, *name, to_json(before[name]) if name in before else None)
                    for name in {**after, **before, **priors}
                    if name in priors or (before.get(name),) != (after.get(name),)  # a tuple tries `is` first
                ),
            )
            after = before
    except (ValueError, RuleError):
        log.exception("Game %d is damaged. %s. The backup from before the upgrade holds it all.", scope, lost)
