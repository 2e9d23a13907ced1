"""The play screen's layout, shared by play, lessons, watching, replays and casts."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from door.screens.field.board import NO_MARKS, Board
from door.screens.field.roll import MenTable, stats_rows, unordered_rows
from door.screens.frame.panel import Panel, Row, Span, padded, with_foot
from door.tables import minutes
from door.term.canvas import Canvas
from door.term.styles import Style
from engine.board import ROWS
from engine.objects import Army
from engine.view import View

_TABLE_ROWS = 13
_PANE_FROM_ROWS, _MAX_PANE_ROWS = 30, 14
_MAX_PANEL_COLUMNS = 44


class Scene:
    """The foot is the bottom of the panel, or in a tall terminal a pane below the board."""

    def __init__(
        self, canvas: Canvas, army: Army, heads: tuple[str, str] = ("YOU", "ENEMY")
    ) -> None:
        self.board = Board(canvas, army)
        left = self.board.right_border + 2
        self.columns = min(canvas.cols - left, _MAX_PANEL_COLUMNS)
        self.has_pane = canvas.rows >= _PANE_FROM_ROWS
        self._canvas, self._heads = canvas, heads
        self._height = min(canvas.rows, ROWS + _MAX_PANE_ROWS) if self.has_pane else ROWS
        self._panel = self.foot = Panel(canvas, 0, left, self._height, self.columns)
        self._walls = unordered_rows(army.kinds) if self.has_pane else []
        if self.has_pane:
            canvas.put(ROWS, 0, "+" + "-" * (left - 3) + "+")
            self.foot = Panel(canvas, ROWS + 1, 1, self._height - ROWS - 1, left - 3)
        self._table_rows = _TABLE_ROWS + (self._height - ROWS + 2 if self.has_pane else 0)
        self.men = MenTable(self._table_rows, self.columns)
        self._drawn: tuple[View | None, str, Sequence[int]] = (None, "", ())
        self._above: object = None  # what the rows above the foot were last made of
        self._stats: list[Row] = []
        self._table: list[Row] = []

    def heading(self, names: str, turn: int, turn_seconds: float) -> Row:
        clock = _clock(turn, turn_seconds)
        room = self.columns - len(clock[0])
        return (names[: min(room, self.columns - 15)].ljust(room), clock[1]), clock

    def draw_view(
        self,
        view: View,
        addressed: str = "",
        struck: Sequence[int] = (),
        pins: Mapping[int, Style] = NO_MARKS,
    ) -> None:
        before, was_addressed, was_struck = self._drawn
        if view is before and addressed == was_addressed and struck is was_struck:
            return
        self._drawn = view, addressed, struck
        if self.men.follow(view.men, addressed) or not before:
            table = (self.men.rows + self._walls)[: self._table_rows]
            self._table = padded(table, max(len(table), _TABLE_ROWS))
        if not before or view.mine is not before.mine or view.theirs is not before.theirs:
            self._stats = stats_rows(view.mine, view.theirs, self._heads)
        marks = self.men.marks
        if pins or struck:
            marks = {**pins, **marks, **dict.fromkeys(struck, Style.FLASH)}
        self.board.draw(view.cells, marks)

    def draw_text(
        self, heading: Row, foot: list[Row], cursor: int | None, cover: list[Row] | None = None
    ) -> None:
        """`cover` replaces the tables, and `cursor` is a column of the foot's last row."""
        above = heading, cover or self._table, self._stats, len(foot)
        if above == self._above and not self.has_pane and len(foot) < ROWS:
            self._panel.show(foot, ROWS - len(foot))
        else:
            self._above = above
            rows = [heading, *cover] if cover else [heading, *self._table, *self._stats]
            if self.has_pane:
                self._panel.show(padded(rows, self._height))
                self.foot.show(with_foot([], foot, self.foot.height))
            else:
                self._panel.show(with_foot(rows, foot, ROWS))
        if cursor is None:
            self._canvas.cursor = None
        else:
            self.foot.point(self.foot.height - 1, cursor)


@lru_cache(maxsize=2048)
def _clock(turn: int, turn_seconds: float) -> Span:
    return f" {minutes(turn * turn_seconds)}  turn {turn}", Style.PLAIN
