"""Where the board, the panel and the log go: together, in the middle of the terminal."""

from typing import NamedTuple

from door.term.canvas import Canvas
from door.term.tiles import Area
from door.ui.toolkit.display import DEFAULT_SIZE
from engine.board import COLS, ROWS

_CELLS = {(3, 2): (178, 50), (2, 1): (128, 24)}  # each size, and the terminal that it needs
_BORDERS = 2
_MOST_PANEL_COLUMNS = 36
_MOST_PHONE_ROWS = 48
_FEWEST_LOG_ROWS, _MOST_LOG_ROWS = 4, 7


class Box(NamedTuple):
    top: int
    left: int
    height: int
    columns: int


class Layout(NamedTuple):
    board: Area
    panel: Box
    log: Box | None = None  # under the board, where a terminal has rows to spare

    @property
    def is_under(self) -> bool:
        """Whether the panel is under the board, as on a phone, and not beside it."""
        return self.panel.left < self.board.left


def cell_size(canvas: Canvas) -> tuple[int, int]:
    for size, (cols, rows) in _CELLS.items():
        if cols <= canvas.cols and rows <= canvas.rows and not canvas.medium.is_of_1985:
            return size
    return 1, 1


def side_by_side(canvas: Canvas, height: int, has_log: bool) -> Layout:
    """For a frame with so many rows of the terminal within it."""
    cell = cell_size(canvas)
    framed = COLS * cell[0] + _BORDERS
    columns = min(canvas.cols - framed - 1, _MOST_PANEL_COLUMNS)
    left, spare = (canvas.cols - framed - 1 - columns) // 2, canvas.rows - height - _BORDERS
    log_rows = min(spare, _MOST_LOG_ROWS) if has_log and spare >= _FEWEST_LOG_ROWS else 0
    top = (spare - log_rows) // 2 + 1 if spare >= 0 else 0
    return Layout(
        Area(top, left + 1, ROWS, *cell),
        Box(top, left + framed + 1, height + 1 + log_rows if log_rows else height, columns),
        Box(top + height + 1, left + 1, log_rows, framed - _BORDERS) if log_rows else None,
    )


def one_under_other(canvas: Canvas, panel_rows: int) -> Layout:
    """If the panel needs more rows than the board leaves, the board gives up its last."""
    height, framed = min(canvas.rows, _MOST_PHONE_ROWS), COLS + _BORDERS
    top, left = (canvas.rows - height) // 2, (canvas.cols - framed) // 2
    rows = max(min(ROWS, height - panel_rows), 0)
    return Layout(Area(top, left + 1, rows), Box(top + rows, left, height - rows, framed))


def is_narrow(canvas: Canvas) -> bool:
    return canvas.cols < DEFAULT_SIZE[0]
