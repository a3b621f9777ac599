"""An interaction as plain values, and what its result leaves in the journal."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.common.state import Audience


@dataclass(slots=True)
class Call:
    interaction: int
    at: int
    """Unix seconds."""
    user: int
    server: int | None
    places: tuple[int, ...]
    """The channel, then its parent if it is a thread."""
    access_channel: int
    """The channel whose readers can read this one: a public thread's parent, or else itself."""
    category: int | None = None
    """The channel's category, or for a thread its parent's."""
    is_admin: Callable[[], bool] = lambda: False
    roles: Callable[[], Collection[int]] = tuple
    can_read: Callable[[int], bool] = lambda channel: False
    """Whether the caller can read a channel; no if in doubt. All three are asked only when they matter."""
    roles_known: bool = True
    """False while Discord has not described the server to the bot. `roles` is then empty."""
    audience: Audience = Audience.EVERYONE
    faces: str | None = None
    label: str | None = None
    typed: Sequence[str] = ()
    """A command's options as typed, which anyone can read on a public response."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """For autocomplete, those that have been typed so far."""
    slow: bool = False
    """It was deferred, so its reply is private whatever the card says."""

    def has_role(self, among: Collection[int]) -> bool:
        return bool(among) and not set(among).isdisjoint(self.roles())


@dataclass(slots=True, kw_only=True)
class Outcome:
    """What the journal keeps of a result."""

    audience: Audience = Audience.ACTOR_AND_GM
    summary: str = ""
    text: str = ""
    gm_text: str = ""
