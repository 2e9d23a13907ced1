"""Drawing a maze: what the editor and the tutorial's building lesson have in common."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from door.base.errors import Refused
from door.term.canvas import Canvas
from door.term.layouts import in_latin, layout_hint
from door.term.mouse import Action, Mouse
from door.term.styles import Style
from door.term.tiles import Mark
from door.ui.boardview.board import Board
from door.ui.boardview.frame import draw_frame
from door.ui.boardview.layout import cell_size, is_narrow, one_under_other, side_by_side
from door.ui.building.editor_panel import LETTER_STYLES, editor_panel
from door.ui.toolkit.keytable import Reaction, crib_rows, cribs_of, key
from door.ui.toolkit.panel import BLANK, Panel, Row, line, padded, paragraph, row, with_foot
from door.ui.toolkit.prompts import Confirmation
from door.ui.toolkit.screen import Screen, Window
from door.ui.toolkit.text_line import ERASING_KEYS, erased
from engine.board import COLS, HOME_ROWS, ROWS
from engine.editor import Editor
from engine.generator import STYLES, generate, place_missing
from engine.setups import Sealing, Setup
from engine.survey import ways

_AS_CHARACTERS = {
    **{"enter": "\r", "tab": "\t", "home": "^", "end": "$"},  # noqa: PIE800
    **{"left": "h", "down": "j", "up": "k", "right": "l"},  # noqa: PIE800
}
_HOW_TO_COPY = " (to select, you may need Shift)"
_TABLE_ROWS, _KEYS_ROWS = 11, ROWS - HOME_ROWS


@lru_cache(maxsize=32)
def _way_marks(setup: Setup) -> dict[int, Mark]:
    walk, blasters_way = ways(setup) or ([], [])
    return dict.fromkeys(walk, Mark.ROUTE) | dict.fromkeys(blasters_way, Mark.PLACE)


class DrawingScreen(Screen):
    pastime = "drawing a maze"
    wants_mouse = True
    shows_ways = False

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.marked: list[int] = []  # until the next key
        self._dragged_from: Setup | None = None  # as it was when the button went down
        self._generated = secrets.randbelow(len(STYLES))

    @property
    def editor(self) -> Editor:
        raise NotImplementedError

    @property
    def is_ready(self) -> bool:
        """To play, so that the setup may not change."""
        return False

    def changed(self) -> None:
        """The setup is not what it was."""

    def check_unlocked(self) -> None:
        if self.is_ready:
            raise Refused("you are ready; s takes that back")

    def cribs(self) -> list[tuple[str, str]]:
        return cribs_of(
            sorted(self.bindings, key=lambda each: each.method not in vars(DrawingScreen))
        )

    def heading(self, columns: int) -> list[Row]:
        return []

    def messages(self, columns: int, height: int) -> list[Row]:
        return []

    def to_copy(self) -> tuple[str, ...]:
        """A heading, and lines that need the whole width, with no border beside them."""
        return ()

    def lay_out(self, canvas: Canvas) -> None:
        """In a narrow terminal the table goes under the keys, in place of beside the board."""
        self._canvas, self._army, self._to_copy = canvas, self.editor.setup.army, self.to_copy()
        if is_narrow(canvas):
            area, side, _ = one_under_other(canvas, _TABLE_ROWS)
            height = area.rows
        else:
            height = HOME_ROWS * cell_size(canvas)[1] + _KEYS_ROWS
            area, side, _ = side_by_side(canvas, height, has_log=False)
        if self._to_copy and canvas.has_borders:  # a browser shows them by itself
            left = area.left - 1
            title, *lines = self._to_copy
            if canvas.cols - left > len(title + _HOW_TO_COPY):
                title += _HOW_TO_COPY
            rows = [
                line(title, Style.GOOD),
                *(x for each in lines for x in paragraph(each, canvas.cols - left - 1)),
            ]
            top = min(max(area.top + height, side.top + side.height) + 1, canvas.rows - len(rows))
            Panel(canvas, top, left, len(rows), canvas.cols - left).show(rows)
            height = min(height, top - area.top - min(area.top, 1))
            side = side._replace(height=min(side.height, top - side.top))
        self._board = Board(canvas, self._army, area._replace(rows=HOME_ROWS, is_in_play=False))
        draw_frame(canvas, area, height, None if is_narrow(canvas) else ("YOUR HOME", ""))
        home, columns = HOME_ROWS * area.cell_height, COLS * area.cell_width
        self._below = Panel(canvas, area.top + home, area.left, height - home, columns, fenced=True)
        self._side = Panel(canvas, *side)
        self._crib, self._was_ready = crib_rows(self.cribs(), columns), self.is_ready
        self._tabled: tuple[object, list[Row]] = (None, [])

    def draw(self) -> None:
        editor, side = self.editor, self._side
        is_stale = (self._to_copy, self._was_ready) != (self.to_copy(), self.is_ready)
        if is_stale or editor.setup.army is not self._army:
            self._canvas.clear()
            self.lay_out(self._canvas)
            side = self._side
        marks = _way_marks(editor.setup) if self.shows_ways else {}
        marks = marks | {editor.cell: Mark.CURSOR} | dict.fromkeys(self.marked, Mark.STRUCK)
        self._board.draw(editor.setup.cells.encode(), marks)
        heading = self.heading(side.columns)
        if self._tabled[0] != (tabled := (editor.setup.cells, editor.held, len(heading))):
            room = side.height - len(heading)
            is_of_1985 = self._canvas.medium.is_of_1985
            start = "start" if self.window.display.is_touch else "s"
            verdict = "Complete." if self.is_ready else f"Complete: {start} when ready."
            table = editor_panel(editor.setup, editor.held, side.columns, room, is_of_1985, verdict)
            self._tabled = tabled, table
        side.show(padded(heading + self._tabled[1], side.height))
        self._draw_below(editor)

    def _draw_below(self, editor: Editor) -> None:
        below = self._below
        where = f"row {editor.row}, column {editor.col}".ljust(19)
        where += f"typed: {editor.typed}" if editor.typed else "the enemy comes from below"
        held = editor.held
        hint = f" ({held.role}). Drag lays"
        hint += " it" if self.window.display.is_touch else "; right erases"
        holding = row("Holding ", (held.char, Style.SELECTED), hint)
        top = [line(where, Style.DIM), holding, *self._crib, BLANK]
        status = self.status_rows(below.columns)
        foot = self.messages(below.columns, max(below.height - len(top), 2)) + status
        below.show(with_foot(top, foot, below.height))
        self._board.point(editor.cell)
        if (column := self.prompt_column) is not None:
            below.point(below.height - 1, column)

    def label_at(self, row: int, col: int) -> str | None:
        return self._below.label_at(row, col, (Style.KEY,))

    def pointed(self, mouse: Mouse) -> Reaction:
        if mouse.is_wheel:
            return None
        editor, cell = self.editor, self._board.nearest_cell(mouse.row, mouse.col)
        if mouse.action is Action.PRESS:
            self.marked, self._dragged_from = [], None
            char = self._side.label_at(mouse.row, mouse.col, LETTER_STYLES) or ""
            if kind := editor.setup.army.find(char):
                editor.held = kind
            elif self._board.cell_at(mouse.row, mouse.col) == cell:
                editor.point_at(cell)
                self._dragged_from = editor.setup
        since = self._dragged_from
        if mouse.action is Action.RELEASE:
            self._dragged_from = None
        if since and (cell != editor.cell or (mouse.is_right and mouse.action is Action.PRESS)):
            with self.editing():
                editor.drag_to(cell, since, erases=mouse.is_right)
        return None

    def meant_key(self, key: str) -> str:
        meant = in_latin(key) if self.editor.awaits_kind else super().meant_key(key)
        if meant != in_latin(key):  # so it was a capital, and here some of those lay walls
            self.window.say("Is Caps Lock on? With it, h j k l lay runs.", Style.WARNING)
        return meant

    def press(self, key: str) -> Reaction:
        self.marked, self._dragged_from, key = [], None, self.meant_key(key)
        is_part_of_command = self.takes_as_text(key) or key in ERASING_KEYS
        if not is_part_of_command and key not in _DRAWING_KEYS:
            self.editor.typed = ""  # any other key ignores a count
        return super().press(key)

    def takes_as_text(self, key: str) -> bool:
        return self.editor.awaits_kind and len(key) == 1

    @contextmanager
    def editing(self) -> Iterator[Editor]:
        self.check_unlocked()
        editor = self.editor
        before = editor.setup.cells
        try:
            yield editor
        except Sealing as refusal:
            self.marked = refusal.cells
            raise
        finally:
            if editor.setup.cells != before:
                self.changed()

    @key(*"hjkl ", "left", "down", "up", "right", help="move; so do the arrows and Space",
         crib="move", label="hjkl")  # fmt: skip
    @key(*"yubn", help="move up-left, up-right, down-left, down-right", label="yubn")
    @key("enter", "-", help="to the start of the next row, or of the last", label="Enter -")
    @key("tab", "^", "$", "home", "end", help="to a tab stop, the left, the right", label="Tab ^ $")
    @key("p", help="hold the object that you type next, and put it here", crib="put *", label="p*")
    @key(".", help="put the held object here", crib="again")
    @key(*"HJKLYUBN", help="lay a run of the held object", crib="lay a run", label="HJKL")
    @key("x", help="erase, and step right", crib="erase")
    @key(*"0123456789", help="a count for the next key: 5L lays five", label="0-9")
    @key("f", help="mirror left to right", crib="flip")
    def typed(self, key: str) -> Reaction:
        char = _AS_CHARACTERS.get(key, key)
        if not char.isascii():
            raise Refused(layout_hint(key))
        with self.editing() as editor:
            if len(char) > 1 or (editor.awaits_kind and char != key):
                editor.typed = ""
                return super().typed(key)
            if char in "HJKLYUBN" and editor.held.takes_orders and not editor.awaits_kind:
                wall = editor.setup.army.kinds[0].char
                text = (
                    f"You hold {editor.held.char}, so that moved it. z undoes; p{wall} for walls."
                )
                self.window.say(text, Style.WARNING)
            editor.press(char)
        return None

    @key(*ERASING_KEYS, "esc")
    def edit_command(self, key: str) -> None:
        self.editor.typed = "" if key == "esc" else erased(self.editor.typed, key)

    @key("z", help="undo", crib="undo")
    def undo(self) -> None:
        with self.editing() as editor:
            editor.undo()

    @key("Z", help="redo", crib="redo")
    def redo(self) -> None:
        with self.editing() as editor:
            editor.redo()

    @key("g", help="generate a maze; again for another style", crib="generate a maze")
    def generate(self) -> None:
        self._generated += 1
        style = list(STYLES)[self._generated % len(STYLES)]
        with self.editing() as editor:
            editor.replace(generate(editor.setup.army, secrets.randbits(32), style))
        self.window.say(f"A new maze: {style}. g for another, z to undo.")

    @key("m", help="place the missing men", crib="place missing men")
    def place_missing(self) -> None:
        with self.editing() as editor:
            editor.replace(place_missing(editor.setup, secrets.randbits(32)))

    @key("c", help="clear the setup", crib="clear")
    def ask_to_clear(self) -> None:
        self.check_unlocked()
        self.window.ask(Confirmation("Clear the setup?", self._clear))

    def _clear(self) -> None:
        with self.editing() as editor:
            editor.replace(Setup(editor.setup.army))


_DRAWING_KEYS = {each for b in DrawingScreen.bindings if b.method == "typed" for each in b.keys}
