"""Reading a random table as a GM pastes it."""

import csv
import re
from bisect import bisect
from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from rules.common import limits, names
from rules.common.state.chart import D66, Chart, rolls_of
from rules.errors import RuleError
from rules.text import clean, unfenced

_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
_BETWEEN_CELLS = " · "
_RANGE = r"([0-9]{1,4})(?: ?(?:[-‐‑‒–—−]|to) ?([0-9]{1,4})|(\+))?"
_NUMBERED = re.compile(rf"[(\[]?{_RANGE}%?(?:[.:)\]](?![0-9]+\b)|[-–—=](?![0-9])| |$)(?: ?[-–—:=·] )?(.*)")
_DELIMITED = re.compile(rf' *(?:"[^"]*"|{_RANGE}|\w*d[0-9%]+|)([,;])(?![0-9]{{3}}\b)', re.IGNORECASE)
_NUMBER_CELL = re.compile(rf"(?<=\S) *(?:\t|;|(?<![0-9]),|,(?![0-9]{{3}}\b)) *\"?({_RANGE})\"? *(?=[,;\t]|$)")
_STARTS_WITH_NUMBER = re.compile(rf"\W*{_RANGE}(?!\w)")
_SECOND_NUMBER = re.compile(rf" {_RANGE}[.:)]? (?=\S)")
_SECOND_NUMBER_CELL = re.compile(rf" · {_RANGE}\.? · ")
_QUOTED_CELL = re.compile(r'(?<![^,;\t\n])"(?:[^"]|"")*"(?![^,;\t\r\n])')
_BULLET = re.compile(r"^[-*+•–—] ")
_RULE = re.compile(r"[-–—=_:·+,; ]*")
_DICE = re.compile(r"\b(?:1|([2-9]))?d([1-9][0-9]{0,3}\b|%)", re.IGNORECASE)
_TITLE = re.compile(r"#+ .*|.*:|[0-9]?d[0-9%]+", re.IGNORECASE)


class _Row(NamedTuple):
    low: int
    top: int | None
    """None for `96+`."""
    text: str


def read(text: str, name: str = "") -> Chart:
    """`name` helps to tell a title from a plain list's first row."""
    headings, lines = _split(text, name)
    if (first := _first_numbered(lines)) is not None:
        headings, rows = headings + lines[:first], _numbered(lines[first:])
    else:
        rows = [_Row(number, number, line) for number, line in enumerate(lines, 1)]
    if not 2 <= len(rows) <= limits.TABLE_ROWS:
        raise RuleError(
            f"A table needs 2 to {limits.TABLE_ROWS} rows, and that has {len(rows)}. "
            f"Put semicolons between them, "
            "or leave rows out to get a box that takes one on each line."
        )
    if long := next((row.text for row in rows if len(row.text) > limits.NOTE), None):
        raise RuleError(f"A row holds {limits.NOTE:,} letters at most. Shorten “{long[:40]}…”.")
    if _side_by_side(rows):
        raise RuleError(
            "That looks like two tables side by side, as the rows have a second run of numbers. "
            "Put the right half under the left, or add each as a table of its own."
        )
    rows.sort(key=lambda row: row.low)
    dice = _named_dice(headings) or _implied_dice(rows)
    return Chart(dice=dice, rows=_covering(rows, dice))


def possible_title(text: str, name: str) -> str | None:
    """The first row of a plain list on several lines, if nothing shows whether it is a row or a title."""
    headings, lines = _split(text, name)
    raw = unfenced(text).strip()
    is_marked = headings or _first_numbered(lines) is not None or _BULLET.match(raw)
    return lines[0] if "\n" in raw and not is_marked else None


def _side_by_side(rows: list[_Row]) -> bool:
    """A second run of numbers carries on from the first, or starts again at 1 in cells of its own."""
    after = max(row.top or row.low for row in rows) + 1
    runs = (_run(rows, _SECOND_NUMBER, after), _run(rows, _SECOND_NUMBER_CELL, 1))
    return max(runs) >= max(2, len(rows) / 2)


def _run(rows: list[_Row], number: re.Pattern[str], low: int) -> int:
    """How many rows from the top have such a number, each following on from the last."""
    for count, row in enumerate(rows):
        found = next((match for match in number.finditer(row.text) if int(match[1]) == low), None)
        if not found:
            return count
        low = int(found[2] or found[1]) + 1
    return len(rows)


def _numbers_first(raw: list[str]) -> list[str]:
    """`Rain,1-15` as `1-15,Rain`, if the rows have their numbers in a later cell and not at the start."""
    rows = [line for line in raw if not _RULE.fullmatch(_plain(line))]
    rows = list(dropwhile(lambda line: not _NUMBER_CELL.search(line), rows))
    leading = all(_STARTS_WITH_NUMBER.match(line) for line in rows)
    if len(rows) < 2 or leading or not all(map(_NUMBER_CELL.search, rows)):
        return raw
    return [_number_first(line) for line in raw]


def _number_first(line: str) -> str:
    if not (cell := _NUMBER_CELL.search(line)):
        return line
    delimiter = next(sign for sign in "\t;," if sign in cell[0])
    return f"{cell[1]}{delimiter}{line[: cell.start()]}{line[cell.end() :]}"


def _first_numbered(lines: list[str]) -> int | None:
    """None for a plain list, in which a few rows may start with a count: `3 orcs`."""
    numbers = {
        index: int(match[1]) for index, line in enumerate(lines) if (match := _NUMBERED.fullmatch(line))
    }
    if len(numbers) < 2:
        return None
    first = min(numbers)
    headings = first if numbers[first] == 1 else 0
    half_are_numbered = 2 * len(numbers) >= len(lines) - headings
    return first if half_are_numbered else None


def _split(text: str, name: str) -> tuple[list[str], list[str]]:
    """What is plainly a title or a header, and the lines after it."""
    text = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " ").replace("\r", ""), text)
    raw = _numbers_first((unfenced(text) if "\n" in text else text).strip().splitlines())
    lines = [_plain(line) for line in raw]
    filled = [index for index, line in enumerate(lines) if not _RULE.fullmatch(line)]
    start = 0
    for place, index in enumerate(filled[:-1]):
        if _NUMBERED.fullmatch(lines[index]):
            break
        underlined = "--" in raw[index + 1] and _RULE.fullmatch(lines[index + 1])
        # A blank line sets a title apart, unless there is one after every row.
        apart = place == 0 and filled[1] > index + 1 and filled[-1] - filled[1] < 2 * (len(filled) - 2)
        named = names.fold(lines[index]) == names.fold(name)
        over_bullets = not _BULLET.match(raw[index]) and all(
            _BULLET.match(raw[i]) for i in filled[place + 1 :]
        )
        if underlined or apart or over_bullets or (named and not place) or _TITLE.fullmatch(lines[index]):
            start = place + 1
    headings, body = [lines[index] for index in filled[:start]], [lines[index] for index in filled[start:]]
    numbered = [line for line in body if _NUMBERED.fullmatch(line)]
    rows_share_a_line = body and numbered == body[-1:] and _NUMBERED.fullmatch(body[-1].split("; ")[-1])
    if len(body) == 1 or rows_share_a_line:
        body[-1:] = _between_semicolons(raw[filled[-1]])
    return headings, body


def _plain(line: str) -> str:
    """Without Markdown, and with the cells of a table's row joined, its number first."""
    delimited = _DELIMITED.match(line)
    delimiter = delimited[4] if delimited else next((sign for sign in "\t|" if sign in line), None)
    cells = next(csv.reader([line], delimiter=delimiter)) if delimiter else [line]
    cells = list(filter(None, (clean(cell.replace("**", "").replace("`", "")) for cell in cells)))
    number = next((cell for cell in cells if re.fullmatch(rf"{_RANGE}(\.0+)?", cell)), None)
    if number and not _NUMBERED.fullmatch(cells[0]):
        cells.remove(number)
        cells.insert(0, number.partition(".")[0])
    return _BULLET.sub("", _BETWEEN_CELLS.join(cells)).rstrip("; ")


def _between_semicolons(line: str) -> list[str]:
    """Among numbered rows, a semicolon that no number follows is part of its row."""
    pieces = list(filter(None, map(_plain, line.split(";"))))
    if sum(1 for piece in pieces if _NUMBERED.fullmatch(piece)) < 2 or not _NUMBERED.fullmatch(pieces[0]):
        return pieces
    rows: list[str] = []
    for piece in pieces:
        rows.append(piece if _NUMBERED.fullmatch(piece) else f"{rows.pop()}; {piece}")
    return rows


def _numbered(lines: list[str]) -> list[_Row]:
    rows = []
    for line in lines:
        if not (match := _NUMBERED.fullmatch(line)):
            raise RuleError(f"“{line[:60]}” has no number, though other rows do. Number it or take it out.")
        if not (text := match[4].strip()):
            raise RuleError(f"The row “{line}” has no result. Write one, such as Nothing.")
        rows.append(_Row(int(match[1]), None if match[3] else int(match[2] or match[1]), text))
    if all(row[:2] == (1, 1) for row in rows):  # Markdown numbers such a list itself
        return [_Row(number, number, row.text) for number, row in enumerate(rows, 1)]
    if any(row.low == 0 and row.top != 0 for row in rows):
        raise RuleError("Dice start at 1, and 00 means 100. Number the rows from 1, as in 01-15.")
    highest = max(max(row.low, row.top or 0) for row in rows)
    zero = 10 ** len(str(highest))  # 0 is 10 on a d10, and 00 is 100 on a d100
    return [_Row(row.low or zero, zero if row.top == 0 else row.top, row.text) for row in rows]


def _named_dice(headings: list[str]) -> str | None:
    found = next(filter(None, map(_DICE.search, reversed(headings))), None)
    return f"{found[1] or ''}d{found[2].replace('%', '100')}" if found else None


def _implied_dice(rows: list[_Row]) -> str:
    """A list may be of any length, but ranges that stop short of a real die have lost a row."""
    low, top = rows[0].low, max(row.top or row.low for row in rows)
    if (low, top) == (11, 66):
        return D66
    if 2 <= low <= 4 and top in (low * 4, low * 6, low * 8, low * 10):
        return f"{low}d{top // low}"
    if all(row.low == row.top for row in rows):
        return f"d{top}"
    return f"d{next((sides for sides in _USUAL_SIDES if sides >= top), top)}"


def _covering(rows: list[_Row], dice: str) -> tuple[tuple[int, str], ...]:
    """Each row's top and text, if every roll has exactly one row."""
    rolls, faults = rolls_of(dice), []
    reached = rolls[0] - 1
    for low, stated, text in rows:
        top = stated or rolls[-1]
        if low > top or low not in rolls or top not in rolls:
            faults.append(f"{dice} cannot roll {span(low, top)} (“{text[:30]}”)")
        elif low <= reached:
            faults.append(f"two rows overlap at {span(low, min(top, reached))}")
        else:
            faults += _gap(rolls[bisect(rolls, reached) : rolls.index(low)])
        reached = max(reached, low, top)
    faults += _gap(rolls[bisect(rolls, reached) :])
    if faults:
        raise RuleError(
            f"Read as a {dice} table, {'; '.join(faults[:5])}. Mend the numbers, "
            "or name other dice in a heading, such as 2d6."
        )
    return tuple((row.top or rolls[-1], row.text) for row in rows)


def _gap(missed: Sequence[int]) -> list[str]:
    return [f"there is a gap at {span(missed[0], missed[-1])}"] if missed else []


def span(low: int, top: int) -> str:
    return str(low) if low == top else f"{low}–{top}"
