"""A cell of the screen as one integer, so that rows are compact and compare at C speed.

The low bits hold the character, and the top byte the style. A blank that looks like any other is
always `BLANK`, whatever its style, so equal looks are equal numbers.
"""

from array import array
from functools import lru_cache

from door.term.styles import Style
from door.term.widths import cells

STYLE_SHIFT = 24
HAS_MARKS = 1 << 23  # combining characters follow, which the canvas keeps apart
CHAR_MASK = (1 << 21) - 1
BLANK = ord(" ")
SECOND_HALF = 0  # the character in the right cell of a wide one

Marks = tuple[tuple[int, str], ...]  # offsets, and the combining characters at each


@lru_cache(maxsize=4096)
def encoded(
    text: str, style: Style, shows_on_blanks: bool, only_ascii: bool
) -> tuple["array[int]", Marks]:
    """The cells of a text, which all its callers share and none may change."""
    marks: Marks = ()
    if not (text.isascii() and text.isprintable()):
        found = cells(text)
        if only_ascii:
            found = [cell[0] if cell and cell[0].isascii() else "?" for cell in found]
        marks = tuple((at, cell[1:]) for at, cell in enumerate(found) if len(cell) > 1)
        text = "".join(cell[:1] or chr(SECOND_HALF) for cell in found)
    look = style << STYLE_SHIFT
    blank = look | BLANK if shows_on_blanks else BLANK
    codes = array("I", [blank if code == BLANK else look | code for code in map(ord, text)])
    for at, _ in marks:
        codes[at] |= look | HAS_MARKS
    return codes, marks
