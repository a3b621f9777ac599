"""Where every face comes from."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable
from itertools import count

from rules.errors import RuleError

Draw = Callable[[int], int]
"""Given n, an unbiased number from 0 to n - 1."""


def _shown(face: int, sides: int) -> int | None:
    """Ten-sided dice show their highest face as 0, and percentile dice as 00."""
    if face == 0 and sides in (10, 100):
        return sides
    return face if 1 <= face <= sides else None


class Dice:
    """Serves typed faces first, then drawn ones, and remembers what it served."""

    def __init__(self, draw: Draw, faces: Iterable[int] = (), typist: int | None = None) -> None:
        """`typist` is the player who typed `faces`; None when they count for everyone, as a GM's do."""
        self._draw = draw
        self._typed_for: Collection[int | None] = () if typist is None else (typist,)
        self._kept = False
        self.waiting = deque(faces)
        self.typed: list[int] = []
        self.drawn: dict[int, list[int]] = {}
        """Faces drawn so far, by the die's number of sides."""

    def resume(self, faces: Iterable[int], owner: int | None) -> None:
        """Serve faces that a GM typed earlier for a character of `owner`. They roll for no other player."""
        self.waiting.extend(faces)
        self._typed_for, self._kept = (None, owner), True

    def roll(self, sides: int) -> int:
        # Whoever typed a kept face is not here to mend it, so one that this die cannot show is passed over.
        while self._kept and self.waiting and _shown(self.waiting[0], sides) is None:
            self.waiting.popleft()
        if self.waiting:
            typed = self.waiting.popleft()
            if (face := _shown(typed, sides)) is None:
                raise RuleError(f"Typed face {len(self.typed) + 1} is {typed}, which a d{sides} cannot show.")
            self.typed.append(face)
        else:
            face = self._draw(sides) + 1
            self.drawn.setdefault(sides, []).append(face)
        return face

    def rolls(self, count: int, sides: int) -> list[int]:
        return [self.roll(sides) for _ in range(count)]

    def held_by(self, owner: int | None) -> "Dice":
        """The dice for a character of `owner`: a player's typed faces never roll for anyone else."""
        return self.untyped() if self.waiting and self._typed_for and owner not in self._typed_for else self

    def sharing(self, thrown: list[int]) -> "Dice":
        """Dice that show the faces in `thrown`, and add to them from these once they run out."""
        places = count()

        def draw(sides: int) -> int:
            if (place := next(places)) == len(thrown):
                thrown.append(self.roll(sides))
            return thrown[place] - 1

        return Dice(draw)

    def untyped(self) -> "Dice":
        """The same source, leaving typed faces for another roll."""
        untyped = Dice(self._draw)
        untyped.drawn = self.drawn
        return untyped


def read_faces(text: str) -> list[int]:
    """Physical dice as thrown, such as `6 2 4` or `6, 2, 4`."""
    words = re.findall(r"[^\s,;]+", text)
    for word in words:
        if not re.fullmatch(r"[0-9]{1,7}", word):
            raise RuleError(f"“{word[:20]}” is not a die face. Type the faces as numbers, such as 6 2 4.")
    return [int(word) for word in words]
