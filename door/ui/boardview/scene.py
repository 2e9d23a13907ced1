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
from door.term.widths import fit, whole_words, width
from door.ui.boardview.board import NO_LIVES, NO_MARKS, Board, Lives
from door.ui.boardview.frame import draw_frame
from door.ui.boardview.layout import Layout, cell_size, is_narrow, one_under_other, side_by_side
from door.ui.boardview.tables import Tables
from door.ui.tables import minutes
from door.ui.toolkit.keytable import crib_rows
from door.ui.toolkit.panel import (
    BLANK,
    FootedPanel,
    Panel,
    Row,
    beside,
    padded,
    row_width,
    with_foot,
)
from engine.board import ROWS
from engine.narration import is_hurt
from engine.objects import Army
from engine.tasks import Doing, on_programs
from engine.view import Man, View

LETTER_STYLES = _MINE, _HURT, _SELECTED = Style.MINE, Style.HURT, Style.SELECTED
_MARKS = {_HURT: Mark.HURT, _SELECTED: Mark.SELECTED}
_LONG_GAME = 100  # turns
_FOOT_ROWS, _SHORT_FOOT_ROWS = 3, 2  # that cover no table
_TALL_LOG_ROWS = 16
_crib_rows = lru_cache(maxsize=64)(crib_rows)


class Caption(NamedTuple):
    """What a scene says of its game."""

    titles: tuple[str, ...]  # the first that fits is shown, or else the first words of the last
    turn_seconds: float | None  # None where only the turns count
    heads: tuple[str, str] = ("YOU", "ENEMY")
    crib: tuple[tuple[str, str], ...] = ()


class Picture(NamedTuple):
    view: View
    fighting: Mapping[int, Mark] = NO_MARKS  # they hide any other marks
    selected: str = ""  # the men's characters
    pins: Mapping[int, Mark] = NO_MARKS
    doings: Sequence[Doing] | None = None  # for the view's men; by default, from their programs


class Scene:
    """The board, and a panel of tables with a foot that grows upwards over them.

    A large terminal has a log too: under the board, or beside the tallest board, above the foot.
    """

    def __init__(self, canvas: Canvas, army: Army, caption: Caption) -> None:
        self._canvas, self._army, self._caption = canvas, army, caption
        if is_narrow(canvas):
            self._lay_out(one_under_other(canvas, 0))
        else:
            self._lay_out(side_by_side(canvas, ROWS * cell_size(canvas)[1], has_log=True))

    def _lay_out(self, layout: Layout) -> None:
        canvas, caption, area = self._canvas, self._caption, layout.board
        self._layout, self.is_under, self.columns = layout, layout.is_under, layout.panel.columns
        self.board = Board(canvas, self._army, area)
        labels = None if self.is_under else caption.heads
        draw_frame(canvas, area, area.rows * area.cell_height, labels)
        self.panel = FootedPanel(canvas, *layout.panel)
        self._log = Panel(canvas, *layout.log, fenced=True) if layout.log else None
        self.log_rows, self.log_columns = (
            _TALL_LOG_ROWS if area.cell_height > 1 else 0,
            self.columns,
        )
        if layout.log:
            self.log_rows, self.log_columns = layout.log.height, layout.log.columns
        self.room = self.panel.height - (_SHORT_FOOT_ROWS if self.is_under else _FOOT_ROWS)
        self.room -= 0 if layout.log else self.log_rows
        men = sum(kind.takes_orders for kind in self._army.kinds)
        self._heading_rows = 1 if not self.is_under or 3 * (self.room - 1) >= men else 0
        self.room -= self._heading_rows
        crib = _crib_rows(caption.crib, self.columns)
        self._tables = Tables(self._army, caption.heads, crib, canvas, self.columns, self.room)
        self._rows = [BLANK] * self.room
        self._clock_length = 0
        self._title_columns = self.columns - len(text_of(_clock(_LONG_GAME, caption.turn_seconds)))
        self._picture: Picture | None = None
        self._styled: object = None  # what the men's styles were chosen from

    def draw(
        self,
        picture: Picture,
        foot: list[Row],
        cursor: int | None,
        cover: list[Row] | None = None,
        shows_men: bool = False,
        log: Sequence[Row] = (),
    ) -> None:
        """`cover` hides the tables, and `cursor` is a column of the foot's last row."""
        if self.is_under:
            layout = one_under_other(self._canvas, len(foot) + len(cover or ()))
            if layout != self._layout:
                self._canvas.clear()
                self._lay_out(layout)
        before, self._picture = self._picture, picture
        if picture != before:
            self._draw_picture(picture, before is None or before.view.turn != picture.view.turn)
        if cover and shows_men and not self.is_under:
            cover = self._tables.men_rows + cover
        if self._log:
            self._log.show(padded(log[-self.log_rows :], self.log_rows))
        elif log:
            foot = [*log[-self.log_rows :], BLANK, *foot]
        if not (self._heading_rows or cover):
            foot = self._with_turn(foot, picture.view.turn)
        covered = self.panel.height if self.is_under else self.panel.height - 1
        self.panel.show_foot(with_foot(cover, foot, covered) if cover else foot)
        if cursor is None:
            self._canvas.cursor = None
        else:
            self.panel.point(self.panel.height - 1, cursor)

    def _draw_picture(self, picture: Picture, is_new_turn: bool) -> None:
        view, fighting, selected, pins, doings = picture
        if self._styled != (now := (view.mine.total, selected)):
            self._styled, self._styles = now, [_style_of(man, selected) for man in view.men]
            self._marked = [(at, _MARKS[s]) for at, s in enumerate(self._styles) if s is not _MINE]
        marks = {**pins, **{view.men[at].cell: mark for at, mark in self._marked}, **fighting}
        # Colours first and plain text after, which takes the fewest changes of style.
        self.board.draw(view.cells, marks, _lives(view) if self.board.shows_life else NO_LIVES)
        if is_new_turn and self._heading_rows:
            self._draw_heading(view.turn)
        if doings is None:
            doings = on_programs(view)
        before, self._rows = self._rows, self._tables.rows(view, doings, self._styles)
        if before is not self._rows:
            for index in compress(count(), map(ne, before, self._rows)):
                self.panel.put(index + self._heading_rows, self._rows[index])

    def _with_turn(self, foot: list[Row], turn: int) -> list[Row]:
        """With no room for a heading, it ends the foot's first row, unless that is too full."""
        clock = _clock(turn, None)
        column = self.columns - len(text_of(clock))
        if len(foot) < _SHORT_FOOT_ROWS or row_width(foot[0]) > column:
            return foot
        return [beside(foot[0], (clock,), column), *foot[1:]]

    def _draw_heading(self, turn: int) -> None:
        clock = _clock(turn, self._caption.turn_seconds)
        if len(clock) != self._clock_length:
            self._clock_length, room = len(clock), self.columns - len(text_of(clock))
            # With room for the clock to grow, so that the title does not change as it does.
            titles, most = self._caption.titles, min(room, self._title_columns)
            fitting = (title for title in titles if width(title) <= most)
            self._title = span(fit(next(fitting, whole_words(titles[-1], room)), room), Style.BOLD)
        self.panel.put(0, (self._title, clock))


def _lives(view: View) -> Lives:
    copies = ((cell, life, view.army[chr(view.cells[cell])]) for cell, life in view.wounded_copies)
    men = ((man.cell, man.life, man.kind) for man in view.men if not man.kind.is_wall)
    return {cell: (life, kind.life) for cell, life, kind in (*copies, *men)}


def _style_of(man: Man, selected: str) -> Style:
    kind, _, life, _ = man
    if kind.char in selected:
        return _SELECTED
    return _HURT if life < kind.life and is_hurt(kind, life) else _MINE


@lru_cache(maxsize=2048)
def _clock(turn: int, turn_seconds: float | None) -> Span:
    time = "" if turn_seconds is None else f" {minutes(turn * turn_seconds)} "
    return span(f"{time} turn {turn}")
