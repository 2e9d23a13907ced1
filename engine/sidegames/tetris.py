"""Tetris as BSD plays it: shapes score, rows do not, and every fall is a little quicker."""

from random import Random
from typing import NamedTuple

from engine.errors import NotAllowed

Cell = tuple[int, int]  # (row, col), from the top left of the well
Offsets = tuple[Cell, ...]

ROWS = 20
COLS = 10
LEVELS = range(1, 10)
DEFAULT_LEVEL = 2
_ENTRY = (0, 4)
_SPEEDUP = 3000


def _positions(count: int, *around_centre: Cell) -> tuple[Offsets, ...]:
    """A shape's positions, each a quarter turn counter-clockwise from the one before."""
    positions = [((0, 0), *around_centre)]
    while len(positions) < count:
        positions.append(tuple((-right, down) for down, right in positions[-1]))
    return tuple(positions)


SHAPES = (
    _positions(2, (-1, -1), (-1, 0), (0, 1)),  # Z
    _positions(2, (-1, 0), (-1, 1), (0, -1)),  # S
    _positions(4, (0, -1), (0, 1), (1, 0)),  # T
    _positions(1, (-1, -1), (-1, 0), (0, -1)),  # O
    _positions(4, (0, -1), (0, 1), (1, -1)),  # L
    _positions(4, (0, -1), (0, 1), (1, 1)),  # J
    _positions(2, (0, -1), (0, 1), (0, 2)),  # I
)


class _Piece(NamedTuple):
    shape: int
    row: int
    col: int
    turns: int = 0

    def cells(self) -> list[Cell]:
        positions = SHAPES[self.shape]
        offsets = positions[self.turns % len(positions)]
        return [(self.row + down, self.col + right) for down, right in offsets]


class Tetris:
    """One game. The caller keeps the time, calling `fall` every `fall_microseconds`."""

    ROWS = ROWS
    COLS = COLS

    def __init__(self, level: int, seed: int) -> None:
        if level not in LEVELS:
            raise NotAllowed(f"the level must be from {LEVELS[0]} to {LEVELS[-1]}")
        self.level = level
        self.fall_microseconds = 1_000_000 // level
        self.score = 0
        self.over = False
        self._dice = Random(seed)
        self._pile: dict[Cell, int] = {}  # shapes may stick out above the well, on rows below 0
        self._piece = self._draw()
        self._next = self._draw()

    def move(self, step: int) -> None:
        """Go one column left (-1) or right (1), if there is room."""
        self._become(self._piece._replace(col=self._piece.col + step))

    def turn(self) -> None:
        self._become(self._piece._replace(turns=self._piece.turns + 1))

    def drop(self) -> None:
        """Go all the way down. The shape comes to rest only with the next fall."""
        while self._descend():
            self.score += 1

    def fall(self) -> None:
        if self.over:
            return
        self.fall_microseconds -= self.fall_microseconds // _SPEEDUP
        if not self._descend():
            self._come_to_rest()

    def cells(self) -> dict[Cell, int]:
        """The pile and the falling shape inside the well, each cell with its shape's number."""
        falling = {} if self.over else dict.fromkeys(self._piece.cells(), self._piece.shape)
        return {cell: shape for cell, shape in (self._pile | falling).items() if cell[0] >= 0}

    def next_cells(self) -> dict[Cell, int]:
        """The next shape, within 2 rows and 4 columns from (0, 0)."""
        cells = self._next.cells()
        top, left = min(row for row, _ in cells), min(col for _, col in cells)
        return {(row - top, col - left): self._next.shape for row, col in cells}

    def _draw(self) -> _Piece:
        return _Piece(self._dice.randrange(len(SHAPES)), *_ENTRY)

    def _descend(self) -> bool:
        return self._become(self._piece._replace(row=self._piece.row + 1))

    def _become(self, piece: _Piece) -> bool:
        if self.over or not self._fits(piece):
            return False
        self._piece = piece
        return True

    def _fits(self, piece: _Piece) -> bool:
        return all(
            row < ROWS and 0 <= col < COLS and (row, col) not in self._pile
            for row, col in piece.cells()
        )

    def _come_to_rest(self) -> None:
        self._pile |= dict.fromkeys(self._piece.cells(), self._piece.shape)
        self.score += 1
        self._clear_full_rows()
        self._piece, self._next = self._next, self._draw()
        self.over = not self._fits(self._piece)

    def _clear_full_rows(self) -> None:
        touched = {row for row, _ in self._piece.cells()}
        full = [row for row in touched if all((row, col) in self._pile for col in range(COLS))]
        self._pile = {
            (row + sum(gone > row for gone in full), col): shape
            for (row, col), shape in self._pile.items()
            if row not in full
        }
