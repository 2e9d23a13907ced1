"""Tetris, on the screen."""

import secrets

from door.rankings.scores import Scores
from door.term.canvas import Canvas
from door.term.styles import Style
from door.ui.sidegames.sidegame import SideGame
from door.ui.toolkit.keytable import crib_rows, key
from door.ui.toolkit.panel import BLANK, Panel, Row, line, row, with_foot
from door.ui.visitor import Visitor
from engine.sidegames import tetris
from engine.sidegames.tetris import COLS, ROWS, Cell, Tetris

MAX_TICKS = 20  # a second; a faster game falls several rows in a tick
_COLUMNS = 40
_CRIB = {"j": "left", "l": "right", "k": "turn", "Space": "drop"}
_CRIB |= {"p": "pause", "q": "leave", "?": "help"}


def _block(shape: int | None) -> tuple[str, Style]:
    return ("  ", Style.PLAIN) if shape is None else ("[]", Style(Style.BLOCK_0 + shape))


class TetrisScreen(SideGame):
    name = "tetris"
    title = "Tetris"
    about = (
        "As in BSD: a shape that comes to rest scores 1, and a drop 1 a row. Full rows vanish and "
        "score nothing. The table ranks by score times level."
    )
    levels = tetris.LEVELS
    default_level = tetris.DEFAULT_LEVEL
    sizes = ((_COLUMNS, 23),)

    def __init__(self, me: Visitor, scores: Scores, level: int) -> None:
        super().__init__(me, scores, level)
        self.game = Tetris(level, secrets.randbits(32))
        self._owed = 0.0  # seconds that have passed without their fall

    @property
    def score(self) -> int:
        return self.game.score

    @property
    def is_over(self) -> bool:
        return self.game.over

    def delay(self) -> float:
        return max(self.game.fall_microseconds / 1e6, 1 / MAX_TICKS)

    def tick(self) -> None:
        self._owed += self.delay()
        while not self.game.over and self._owed >= (fall := self.game.fall_microseconds / 1e6):
            self._owed -= fall
            self.game.fall()

    def lay_out(self, canvas: Canvas) -> None:
        self._canvas, self._left = canvas, min((canvas.cols - _COLUMNS) // 2, 20)
        for at in range(ROWS):
            canvas.put(at + 1, self._left, f"|{' ' * 2 * COLS}|")
        canvas.put(ROWS + 1, self._left, f"+{'-' * 2 * COLS}+")
        left = self._left + 2 * COLS + 3
        self.panel = Panel(canvas, 1, left, ROWS + 1, min(canvas.cols - left, 36))
        self._drawn: dict[Cell, int] = {}

    def draw(self) -> None:
        cells = self.game.cells()
        for down, right in sorted({cell for cell, _ in cells.items() ^ self._drawn.items()}):
            shape = cells.get((down, right))
            self._canvas.put(down + 1, self._left + 1 + 2 * right, *_block(shape))
        self._drawn = cells
        messages = self.message_rows(self.panel.columns)
        self.panel.show(with_foot(self._side_rows(), messages, self.panel.height))
        self._canvas.cursor = None
        if (column := self.prompt_column) is not None:
            self.panel.point(self.panel.height - 1, column)

    def _side_rows(self) -> list[Row]:
        coming, crib = self.game.next_cells(), crib_rows(_CRIB.items(), self.panel.columns)
        if not self.wants_mouse:  # a browser's buttons would stretch the rows of the well
            crib = [line(f"{label:6}{text}", Style.DIM) for label, text in _CRIB.items()]
        return [
            line(f"Score {self.score}", Style.BOLD),
            line(f"Level {self.level}"),
            BLANK,
            line("Next", Style.DIM),
            *(row(*(_block(coming.get((down, at))) for at in range(4))) for down in range(2)),
            BLANK,
            *crib,
        ]

    @key("j", "l", "left", "right", help="move left, right; so do the arrows", label="j l")
    def move(self, key: str) -> None:
        if self.is_running:
            self.game.move(-1 if key in ("j", "left") else 1)

    @key("k", "up", help="turn")
    def turn(self) -> None:
        if self.is_running:
            self.game.turn()

    @key(" ", "down", help="drop")
    def drop(self) -> None:
        if self.is_running:
            self.game.drop()
