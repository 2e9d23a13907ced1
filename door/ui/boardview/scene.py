"""The play screen's layout, shared by play, lessons, watching, replays and casts."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from door.term.canvas import Canvas
from door.term.spans import Span, span, text_of
from door.term.styles import Style
from door.term.tiles import Mark
from door.ui.boardview.board import NO_MARKS, Board
from door.ui.boardview.tables import Tables
from door.ui.tables import minutes
from door.ui.toolkit.keytable import crib_rows
from door.ui.toolkit.panel import BLANK, FootedPanel, Panel, Row, with_foot
from engine.board import ROWS
from engine.narration import is_hurt
from engine.objects import Army
from engine.tasks import Doing, on_programs
from engine.view import Man, View

LETTER_STYLES = _MINE, _HURT, _SELECTED = Style.MINE, Style.HURT, Style.SELECTED
_PANE_FROM_ROWS, _MAX_ROWS = 30, 48
_MAX_PANEL_COLUMNS = 44
_CLOCK_COLUMNS = 15  # at least
_FOOT_ROWS, _SHORT_FOOT_ROWS = 3, 2  # that cover no table
_crib_rows = lru_cache(maxsize=64)(crib_rows)


class Caption(NamedTuple):
    """What a scene says of its game, and how."""

    titles: tuple[str, ...]  # the first that fits is shown, or else the start of the last
    turn_seconds: float
    heads: tuple[str, str] = ("YOU", "ENEMY")
    is_of_1985: bool = False
    crib: tuple[tuple[str, str], ...] = ()


class Picture(NamedTuple):
    view: View
    struck: Sequence[int] = ()
    selected: str = ""  # the men's characters
    pins: Mapping[int, Mark] = NO_MARKS
    doings: Sequence[Doing] | None = None  # for the view's men; by default, from their programs


class Scene:
    """The panel is beside the board, or in a narrow terminal under it.

    The foot is the bottom of the panel, or in a large terminal a pane below the board.
    """

    def __init__(self, canvas: Canvas, army: Army, caption: Caption) -> None:
        self._canvas, self._army, self._caption = canvas, army, caption
        self._lay_out(ROWS)

    def _lay_out(self, board_rows: int) -> None:
        canvas, caption = self._canvas, self._caption
        self.board = board = Board(canvas, self._army, board_rows)
        self.is_under = not board.has_room_beside
        self.has_pane = board.has_room_beside and canvas.rows >= _PANE_FROM_ROWS
        bottom = min(canvas.rows, _MAX_ROWS) if self.has_pane or self.is_under else ROWS
        top, left = (board_rows, 0) if self.is_under else (0, board.right_border + 2)
        self.columns = canvas.cols if self.is_under else min(canvas.cols - left, _MAX_PANEL_COLUMNS)
        self.panel = FootedPanel(canvas, top, left, bottom - top, self.columns)
        self.foot: Panel = self.panel
        self.room = self.panel.height - (_SHORT_FOOT_ROWS if self.is_under else _FOOT_ROWS)
        if self.has_pane:
            canvas.put(ROWS, 0, "+" + "-" * (left - 3) + "+")
            self.foot = Panel(canvas, ROWS + 1, 1, bottom - ROWS - 1, left - 3, fenced=True)
            self.room = self.panel.height
        men = sum(kind.takes_orders for kind in self._army.kinds)
        self._heading_rows = 1 if not self.is_under or 3 * (self.room - 1) >= men else 0
        self.room -= self._heading_rows
        crib = _crib_rows(caption.crib, self.columns)
        self._tables = Tables(
            self._army, caption.heads, crib, caption.is_of_1985, self.columns, self.room
        )
        self._rows = [BLANK] * self.room
        self._clock_length = 0
        self._picture: Picture | None = None
        self._styled: object = None  # what the men's styles were chosen from

    def draw(
        self,
        picture: Picture,
        foot: list[Row],
        cursor: int | None,
        cover: list[Row] | None = None,
        shows_men: bool = False,
    ) -> None:
        """`cover` hides the tables, and `cursor` is a column of the foot's last row."""
        if self.is_under:
            self._make_room(len(foot) + len(cover or ()))
        before, self._picture = self._picture, picture
        if picture != before:
            self._draw_picture(picture, before is None or before.view.turn != picture.view.turn)
        if cover and shows_men and not self.is_under:
            cover = self._tables.men_rows + cover
        covered = self.panel.height if self.is_under else self.panel.height - 1
        if self.has_pane:
            self.panel.show_foot(with_foot(cover, [], covered) if cover else [])
            self.foot.show(with_foot([], foot, self.foot.height))
        else:
            self.panel.show_foot(with_foot(cover, foot, covered) if cover else foot)
        if cursor is None:
            self._canvas.cursor = None
        else:
            self.foot.point(self.foot.height - 1, cursor)

    def _make_room(self, rows: int) -> None:
        """What does not fit under the board, such as a menu, takes the board's last rows."""
        board_rows = max(min(ROWS, min(self._canvas.rows, _MAX_ROWS) - rows), 0)
        if board_rows != self.board.rows:
            self._canvas.clear()
            self._lay_out(board_rows)

    def _draw_picture(self, picture: Picture, is_new_turn: bool) -> None:
        view, struck, selected, pins, doings = picture
        if self._styled != (now := (view.mine.total, selected)):
            self._styled, self._styles = now, [_style_of(man, selected) for man in view.men]
            self._marked = {at: Mark[s.name] for at, s in enumerate(self._styles) if s is not _MINE}
        marks = {cell: pins[cell] for cell in pins.keys() - {man.cell for man in view.men}}
        marks |= {view.men[at].cell: mark for at, mark in self._marked.items()}
        marks |= dict.fromkeys(struck, Mark.STRUCK)
        # Colours first and plain text after, which takes the fewest changes of style.
        self.board.draw(view.cells, marks)
        if is_new_turn and self._heading_rows:
            self._draw_heading(view.turn)
        if doings is None:
            doings = on_programs(view)
        before, self._rows = self._rows, self._tables.rows(view, doings, self._styles)
        if before is not self._rows:
            for index in compress(count(), map(ne, before, self._rows)):
                self.panel.put(index + self._heading_rows, self._rows[index])

    def _draw_heading(self, turn: int) -> None:
        clock = _clock(turn, self._caption.turn_seconds)
        if len(clock) != self._clock_length:
            self._clock_length, room = len(clock), self.columns - len(text_of(clock))
            titles = self._caption.titles
            most = min(room, self.columns - _CLOCK_COLUMNS)
            fitting = (title for title in titles if len(title) <= most)
            self._title = span(next(fitting, titles[-1])[:room].ljust(room))
        self.panel.put(0, (self._title, clock))


def _style_of(man: Man, selected: str) -> Style:
    kind, _, life, _ = man
    if kind.char in selected:
        return _SELECTED
    return _HURT if life < kind.life and is_hurt(kind, life) else _MINE


@lru_cache(maxsize=2048)
def _clock(turn: int, turn_seconds: float) -> Span:
    return span(f" {minutes(turn * turn_seconds)}  turn {turn}")
