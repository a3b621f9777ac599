"""Marking where a session starts and ends."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.common.state import Name, Row
from rules.common.table import AnyTable


class Session(Row):
    """The latest one, under the empty key. The journal has the others."""

    kind: ClassVar[str] = "session"

    number: Annotated[int, Field(ge=0)] = 0
    title: Name | None = None
    state: Literal["open", "ended", "ended unstarted"] = "ended"
    ends_the_last: bool = False
    """The one before it was still open when it started."""


def latest(table: AnyTable) -> Session:
    return table.get(Session) or Session()


def start(table: AnyTable, title: str | None) -> Session:
    last = latest(table)
    return table.put(
        Session(number=last.number + 1, title=title, state="open", ends_the_last=last.state == "open")
    )


def end(table: AnyTable) -> Session:
    session = latest(table)
    if session.state == "open":
        return table.put(session.but(state="ended"))
    return table.put(Session(number=session.number + 1, state="ended unstarted"))
