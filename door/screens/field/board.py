"""The board between its borders, drawn from a view's cells, a changed cell at a time."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import compress
from operator import ne
from struct import Struct

from door.screens.frame.panel import Span
from door.term.canvas import Canvas
from door.term.styles import Style
from engine.board import CELLS, COLS, HOME_ROWS, ROWS
from engine.objects import Army
from engine.view import EMPTY, ENEMY, FOG

PANEL_COLUMNS = 29
WIDE_COLUMNS = 2 * COLS + 3 + PANEL_COLUMNS
NO_MARKS: Mapping[int, Style] = {}
_MINE = Style.MINE
_ROW_STARTS = range(0, CELLS, COLS)
_rows_of = Struct(f"{COLS}s" * ROWS).unpack


@lru_cache(maxsize=64)
def _looks(army: Army, cell_width: int, fog: Span) -> list[Span]:
    """How each byte of `View.cells` is drawn. In wide cells walls are doubled, to look solid."""
    looks = [(" " * cell_width, Style.PLAIN)] * 256
    looks[FOG] = (fog[0] * cell_width, fog[1])
    # Where a man and a wall show the same character, both must look like the man.
    for kind in sorted(army.kinds, key=lambda kind: not kind.is_wall):
        is_masonry = kind.is_wall and not (kind.is_goal or kind.takes_orders)
        styles = (Style.PLAIN, Style.ENEMY_WALL) if is_masonry else (Style.MINE, Style.ENEMY)
        chars = kind.char, kind.shown.strip() or kind.char
        for char, owner, style in zip(chars, (0, ENEMY), styles, strict=True):
            text = char * cell_width if is_masonry else char.ljust(cell_width)
            looks[ord(char) + owner] = (text, style)
    return looks


class Board:
    def __init__(self, canvas: Canvas, army: Army) -> None:
        self.cell_width = 2 if canvas.cols >= WIDE_COLUMNS else 1
        self.right_border = 1 + COLS * self.cell_width
        self._canvas = canvas
        self._looks = _looks(army, self.cell_width, canvas.fog)
        self._cells = bytes([EMPTY]) * CELLS
        self._marks = NO_MARKS
        for row in range(ROWS):
            border = "+" if row in (HOME_ROWS - 1, ROWS - HOME_ROWS) else "|"
            canvas.put(row, 0, border)
            canvas.put(row, self.right_border, border)

    def position(self, cell: int) -> tuple[int, int]:
        return cell // COLS, 1 + cell % COLS * self.cell_width

    def draw(self, cells: bytes, marks: Mapping[int, Style] = NO_MARKS) -> None:
        """`marks` gives cells another style than their own."""
        due = _differences(cells, self._cells) if cells != self._cells else []
        if marks != self._marks:
            due += [cell for cell, _ in marks.items() ^ self._marks.items()]
        strokes = []
        for cell in due:
            text, style = self._looks[cells[cell]]
            style = marks.get(cell, style)
            # A change of style costs more than a move, and blanks need none: they go with my men.
            strokes.append((style or _MINE, cell, text, style))
        stamp, wide = self._canvas.stamp, self.cell_width
        for _, cell, text, style in sorted(strokes):
            stamp(cell // COLS, 1 + cell % COLS * wide, text, style)
        self._cells, self._marks = cells, marks


def _differences(new: bytes, old: bytes) -> list[int]:
    """Where two maps differ, found so that Python looks only at those cells."""
    found = []
    for start in compress(_ROW_STARTS, map(ne, _rows_of(new), _rows_of(old))):
        end = start + COLS
        bits = int.from_bytes(new[start:end]) ^ int.from_bytes(old[start:end])
        while bits:
            from_end = bits.bit_length() - 1 >> 3
            found.append(end - 1 - from_end)
            bits &= (1 << 8 * from_end) - 1
    return found
