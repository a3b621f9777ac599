"""What befalls a character as the rules play out."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Note:
    """Something that befell a character as turns passed, in plain words that include its name."""

    about: str
    """The character's key. Players never see a note about a hidden one."""
    text: str
    figures: str = ""
    """Numbers to show after the text. An NPC's are shown to GMs only."""
