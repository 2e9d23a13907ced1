"""A cell of the screen as one integer, so that rows are compact and compare at C speed.

The low bits hold the character, and the top byte the style. A blank that looks like any other is
always `BLANK`, whatever its style, so equal looks are equal numbers.
"""

import re
from array import array
from functools import lru_cache
from operator import ne
from typing import NamedTuple

from door.term.styles import Style
from door.term.widths import cut

STYLE_SHIFT = 24
CHAR_MASK = (1 << 21) - 1
BLANK = ord(" ")
SECOND_HALF = 0  # the character in the right cell of a wide one
SHORTEST_MOVE = 4  # bytes; a smaller gap is cheaper to write again than to jump
_HAS_MARKS = 1 << 23  # combining characters, which a cell has no room to name
_RUN = re.compile(rb"\x01(?:\x00{0,%d}\x01)*" % (SHORTEST_MOVE - 1))  # of cells that differ

# Where a stroke starts, its text, and where it leaves the cursor, if terminals agree on that.
Stroke = tuple[int, str, int | None]


class Patch(NamedTuple):
    """What to write over some cells. All its callers share it, and none may change it."""

    cells: "array[int]"
    strokes: tuple[Stroke, ...]
    only_wipes: bool


@lru_cache(maxsize=8192)  # players see much the same figures and words, in much the same order
def ascii_patch(under: bytes, text: str, style: Style, shows_on_blanks: bool) -> Patch:
    """`under` is the cells as they are, and the text is cut to as many."""
    old, look = array("I", under), style << STYLE_SHIFT
    blank = look | BLANK if shows_on_blanks else BLANK
    text = text[: len(old)]
    new = [blank if code == BLANK else look | code for code in text.encode()]
    runs = _RUN.finditer(bytes(map(ne, old, new)))
    strokes: list[Stroke] = [
        (run.start(), text[run.start() : run.end()], run.end()) for run in runs
    ]
    return _patch(new, strokes, shows_on_blanks)


def unicode_patch(under: bytes, chars: list[str], style: Style, shows_on_blanks: bool) -> Patch:
    """Not cached: with a stroke for each character, a cache of players' talk would be huge."""
    old, look = array("I", under), style << STYLE_SHIFT
    blank = look | BLANK if shows_on_blanks else BLANK
    chars = cut(chars, len(old))
    new = [blank if char == " " else look | _code(char) for char in chars]
    strokes = [
        (at, char, at + 1 if _is_plain(char) else None)
        for at, char in enumerate(chars)
        if char and (new[at] != old[at] or new[at] & _HAS_MARKS)
    ]
    return _patch(new, strokes, shows_on_blanks)


def _patch(new: list[int], strokes: list[Stroke], shows_on_blanks: bool) -> Patch:
    only_wipes = not (shows_on_blanks or any(stroke[1].strip(" ") for stroke in strokes))
    return Patch(array("I", new), tuple(strokes), only_wipes)


def _code(char: str) -> int:
    if len(char) == 1:
        return ord(char)
    return ord(char[0]) | _HAS_MARKS if char else SECOND_HALF


def _is_plain(char: str) -> bool:
    """Terminals disagree on the width of the rarer characters."""
    return len(char) == 1 and (char < "\u0300" or "\u2500" <= char < "\u25a0")
