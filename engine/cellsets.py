"""Sets of cells as integers, in which bit n is cell n."""

from collections.abc import Iterable
from functools import lru_cache

from engine.board import CELLS, COLS, HOME_CELLS, ROWS

BOARD = (1 << CELLS) - 1
HOME = (1 << HOME_CELLS) - 1
ENEMY_HOME = HOME << CELLS - HOME_CELLS

_ALONE = [1 << cell for cell in range(CELLS)]
_FIRST_COLUMN = sum(1 << row * COLS for row in range(ROWS))
_BUT_FIRST_COLUMN = BOARD ^ _FIRST_COLUMN
_BUT_LAST_COLUMN = BOARD ^ _FIRST_COLUMN << COLS - 1


def cell_set(cells: Iterable[int]) -> int:
    """The set of these cells, which must all differ."""
    return sum(map(_ALONE.__getitem__, cells))


def rows(first: int, last: int) -> int:
    return (1 << (last + 1) * COLS) - (1 << first * COLS)


def beside(cells: int) -> int:
    """The cells one step from any of these."""
    sideways = (cells & _BUT_LAST_COLUMN) << 1 | (cells & _BUT_FIRST_COLUMN) >> 1
    return sideways | cells << COLS & BOARD | cells >> COLS


def near(cells: int, steps: int, through: int = BOARD) -> int:
    """These cells, and those within so many steps of them."""
    for _ in range(steps):
        cells |= beside(cells) & through
    return cells


def reachable(cells: int, through: int) -> int:
    """These cells, and all that can be walked to from them."""
    while (grown := cells | beside(cells) & through) != cells:
        cells = grown
    return cells


def rooms(cells: int) -> int:
    """Those of these cells that are part of a square of four, and so of no corridor or door."""
    pairs = cells & cells >> 1 & _BUT_LAST_COLUMN
    corners = pairs & pairs >> COLS
    tops = corners | corners << 1
    return tops | tops << COLS


BESIDE = tuple(beside(1 << cell) for cell in range(CELLS))


class Layer:
    """The cells of a changing map that hold one of some bytes. Asking again costs little."""

    __slots__ = ("_board", "_cells", "_digits", "_table")

    def __init__(self, codes: frozenset[int]) -> None:
        self._table = _digit_table(codes)
        self._board, self._digits, self._cells = b"", b"", 0

    def on(self, board: bytes) -> int:
        if board is not self._board:
            self._board, digits = board, board.translate(self._table)
            if digits != self._digits:
                self._digits, self._cells = digits, int(digits[::-1], 2)
        return self._cells


@lru_cache(maxsize=256)
def _digit_table(codes: frozenset[int]) -> bytes:
    return bytes(b"01"[code in codes] for code in range(256))
