"""What must be written to turn one run of spans into another.

An offset is `row * STRIDE + col`. Rows are wide enough for the distance between two offsets to tell
the way from one to the other.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import ne

from door.term.spans import parts_of
from door.term.styles import SHOW_ON_BLANKS, Style
from door.term.widths import cells, cut

STRIDE = 512
LOST = 2**20  # as a stroke's width: terminals disagree on where it leaves the cursor
_SHORTEST_MOVE = 4  # bytes; a smaller gap is cheaper to write again than to jump
_RUN = re.compile(rb"\x01(?:\x00{0,%d}\x01)*" % (_SHORTEST_MOVE - 1))  # of cells that differ

Stroke = tuple[Style, int, str, int]  # its style, offset, text, and how far it moves the cursor
_Part = tuple[Sequence[str], Style]  # a string a cell; empty for the rest of a wide one


def strokes(
    old: str, new: str, room: int, wipe: str, only_ascii: bool = False
) -> tuple[Stroke, ...]:
    """With offsets from the spans' start. `wipe`, if allowed, blanks the rest of the line."""
    parts = _parts(new, room, only_ascii)
    before, after = _looks(_parts(old, room, only_ascii)), _looks(parts)
    vacated = max(len(before) - len(after), 0)
    wipes = wipe and vacated >= _SHORTEST_MOVE
    before += [" "] * (len(after) - len(before))
    differences = bytes(map(ne, before, after if wipes else after + [" "] * vacated))
    found, start = [], 0
    for chars, style in [*parts, (" " * vacated, Style.PLAIN)]:
        for at, text, width in _runs(chars, differences[start : start + len(chars)]):
            found.append((style, start + at, text, LOST if start + at + width == room else width))
        start += len(chars)
    if wipes:
        found.append((Style.PLAIN, len(after), wipe, 0))
    return tuple(found)


# Players see much the same figures and words, in much the same order. Other scripts take a stroke
# for each character, so a cache of players' talk would be huge.
ascii_strokes = lru_cache(maxsize=4096)(strokes)


def _parts(spans: str, room: int, only_ascii: bool) -> list[_Part]:
    parts: list[_Part] = []
    for text, style in parts_of(spans):
        if room > 0:
            chars = text[:room] if text.isascii() else cut(_spelled(text, only_ascii), room)
            parts.append((chars, style))
            room -= len(chars)
    return parts


def _spelled(text: str, only_ascii: bool) -> list[str]:
    chars = cells(text)
    if only_ascii:
        return [char[0] if char and char[0].isascii() else "?" for char in chars]
    return chars


def _looks(parts: list[_Part]) -> list[str]:
    """A string for each cell up to the last that shows, equal where two cells look alike."""
    looks: list[str] = []
    for chars, style in parts:
        mark, unseen = chr(style), None if style in SHOW_ON_BLANKS else " "
        looks += [char if char == unseen else mark + char for char in chars]
    while looks and looks[-1] == " ":
        looks.pop()
    return looks


def _runs(chars: Sequence[str], differences: bytes) -> Iterator[tuple[int, str, int]]:
    """Where each stroke starts in a part, with its text and its width."""
    if isinstance(chars, str):
        for run in _RUN.finditer(differences):
            start, end = run.span()
            yield start, chars[start:end], end - start
    else:
        for at, differs in enumerate(differences):
            if differs and chars[at]:
                yield at, chars[at], 1 if _is_plain(chars[at]) else LOST


def _is_plain(char: str) -> bool:
    """Terminals disagree on the width of the rarer characters."""
    return len(char) == 1 and (char < "\u0300" or "\u2500" <= char < "\u25a0")
