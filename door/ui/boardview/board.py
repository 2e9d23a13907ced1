"""The board, which tells the canvas's painter of each cell that changes."""

from collections.abc import Mapping
from functools import lru_cache

from door.term.canvas import Canvas
from door.term.strokes import STRIDE
from door.term.tiles import Area, Mark, Thing, Tile
from engine.board import COLS, differences
from engine.objects import Army, Kind
from engine.view import ENEMY, FOG

Lives = Mapping[int, tuple[int, int]]  # by cell: what is left, and all

NO_MARKS: Mapping[int, Mark] = {}
NO_LIVES: Lives = {}


@lru_cache(maxsize=64)
def tiles_of(army: Army) -> list[Tile]:
    """For each byte of `View.cells`."""
    masonry = next((kind for kind in army.kinds if kind.role == "wall"), None)

    def tile(char: str, alike: list[Kind], is_theirs: bool) -> Tile:
        """A disguise works: what may be a wall is one, and a goal is one only if it must be."""
        if masonry in alike:
            thing = Thing.WALL
        elif all(kind.is_goal for kind in alike):
            thing = Thing.GOAL
        elif any(kind.is_wall and not (kind.fights or kind.blasts) for kind in alike):
            thing = Thing.LETTERED_WALL
        else:
            thing = Thing.MAN
        roles = {kind.role for kind in alike}
        return Tile(thing, char, is_theirs, roles.pop() if len(roles) == 1 else "")

    tiles = [Tile(Thing.GROUND)] * 256
    tiles[FOG] = Tile(Thing.FOG)
    for kind in army.kinds:
        tiles[ord(kind.char)] = tile(kind.char, [kind], is_theirs=False)
        shown = kind.shown.strip() or kind.char  # the unseen show as themselves once the fog lifts
        alike = [each for each in army.kinds if each.shown == shown] or [kind]
        tiles[ord(shown) + ENEMY] = tile(shown, alike, is_theirs=True)
    return tiles


class Board:
    def __init__(self, canvas: Canvas, army: Army, area: Area) -> None:
        """The area may have fewer rows than the board, and then the last are left out."""
        self.area, self._canvas, self._tiles = area, canvas, tiles_of(army)
        self._painter = canvas.painter(area)
        self.shows_life = self._painter.shows_life
        self._cells, self._marks, self._lives = b"", NO_MARKS, NO_LIVES

    def point(self, cell: int) -> None:
        area, (row, col) = self.area, divmod(cell, COLS)
        down, right = row * area.cell_height, col * area.cell_width + (area.cell_width - 1) // 2
        offset = (area.top + down) * STRIDE + area.left + right
        self._canvas.cursor = offset if row < area.rows else None

    def cell_at(self, row: int, col: int) -> int | None:
        down, right = self._in_cells(row, col)
        return down * COLS + right if 0 <= down < self.area.rows and 0 <= right < COLS else None

    def nearest_cell(self, row: int, col: int) -> int:
        down, right = self._in_cells(row, col)
        return max(min(down, self.area.rows - 1), 0) * COLS + min(max(right, 0), COLS - 1)

    def _in_cells(self, row: int, col: int) -> tuple[int, int]:
        area = self.area
        return (row - area.top) // area.cell_height, (col - area.left) // area.cell_width

    def draw(
        self, cells: bytes, marks: Mapping[int, Mark] = NO_MARKS, lives: Lives = NO_LIVES
    ) -> None:
        before, self._cells, due = self._cells, cells, list[int]()
        if cells != before:
            due = differences(before, cells) if before else [*range(len(cells))]
        if marks != self._marks or lives != self._lives:
            changes = marks.items() ^ self._marks.items(), lives.items() ^ self._lives.items()
            due = [*{*due, *(cell for each in changes for cell, _ in each)}]
            self._marks, self._lives = marks, lives
        tiles, end, changed = self._tiles, self.area.rows * COLS, []
        for cell in due:
            if cell < end:
                tile = tiles[cells[cell]]
                if cell in marks or cell in lives:
                    tile = Tile(*tile[:4], marks.get(cell), lives.get(cell))
                changed.append((cell, tile))
        if changed:
            self._painter.paint(changed)
