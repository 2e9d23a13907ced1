"""The board between its borders. It tells the canvas's painter of each cell that changes."""

from collections.abc import Mapping
from functools import lru_cache

from door.term.canvas import Canvas
from door.term.strokes import STRIDE
from door.term.tiles import Mark, Thing, Tile
from engine.board import CELLS, COLS, HOME_ROWS, ROWS, flagged
from engine.objects import Army
from engine.view import EMPTY, ENEMY, FOG

PANEL_COLUMNS = 29
WIDE_COLUMNS = 2 * COLS + 3 + PANEL_COLUMNS
NO_MARKS: Mapping[int, Mark] = {}
_AS_FLAGS = b"\0" + b"\1" * 255


@lru_cache(maxsize=64)
def _tiles(army: Army) -> list[Tile]:
    """For each byte of `View.cells`. Where a man and a wall look alike, both are the man."""
    tiles = [Tile(Thing.FOG if code == FOG else Thing.GROUND) for code in range(256)]
    for kind in sorted(army.kinds, key=lambda kind: not kind.is_wall):
        is_wall, shown = kind.is_wall and not kind.takes_orders, kind.shown.strip() or kind.char
        thing = Thing.GOAL if kind.is_goal else Thing.WALL if is_wall else Thing.MAN
        tiles[ord(kind.char)] = Tile(thing, kind.char)
        tiles[ord(shown) + ENEMY] = Tile(thing, shown, is_theirs=True)
    return tiles


class Board:
    def __init__(self, canvas: Canvas, army: Army, rows: int = ROWS) -> None:
        """It may be given fewer rows than it has, and then leaves the last out."""
        self.cell_width = 2 if canvas.cols >= WIDE_COLUMNS else 1
        self.right_border = 1 + COLS * self.cell_width
        self.has_room_beside = canvas.cols >= self.right_border + 2 + PANEL_COLUMNS
        self.rows, self._canvas, self._tiles = rows, canvas, _tiles(army)
        self._painter = canvas.painter(self.cell_width)
        self._bits, self._marks = int.from_bytes(bytes([EMPTY]) * CELLS), NO_MARKS
        for row in range(rows):
            border = "+" if row in (HOME_ROWS - 1, ROWS - HOME_ROWS) else "|"
            canvas.put(row, 0, border)
            canvas.put(row, self.right_border, border)

    def point(self, cell: int) -> None:
        row, col = divmod(cell, COLS)
        self._canvas.cursor = row * STRIDE + 1 + col * self.cell_width if row < self.rows else None

    def cell_at(self, row: int, col: int) -> int | None:
        is_inside = row < self.rows and 0 < col < self.right_border
        return self.nearest_cell(row, col) if is_inside else None

    def nearest_cell(self, row: int, col: int, rows: int = ROWS) -> int:
        return min(row, rows - 1) * COLS + min(max(col - 1, 0) // self.cell_width, COLS - 1)

    def draw(self, cells: bytes, marks: Mapping[int, Mark] = NO_MARKS) -> None:
        before, self._bits = self._bits, int.from_bytes(cells)
        due = {*flagged((before ^ self._bits).to_bytes(CELLS).translate(_AS_FLAGS))}
        due.update(dict(marks.items() ^ self._marks.items()))
        self._marks, tiles, end = marks, self._tiles, self.rows * COLS
        changed = {cell: tiles[cells[cell]] for cell in due if cell < end}
        for cell in marks.keys() & changed:
            changed[cell] = changed[cell]._replace(mark=marks[cell])
        self._painter.paint(changed.items())
