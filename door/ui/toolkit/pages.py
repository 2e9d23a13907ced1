"""Screens that are rows of text: a page, a page that scrolls, and a list to choose from."""

from typing import Generic, TypeVar

from door.model.news import News, Topic
from door.term.canvas import Canvas
from door.term.mouse import Action, Mouse
from door.term.styles import Style
from door.term.widths import fit
from door.ui.tables import Table
from door.ui.toolkit.display import DEFAULT_SIZE
from door.ui.toolkit.keytable import Reaction, crib_rows, cribs_of, key
from door.ui.toolkit.panel import BLANK, Panel, Row, line, paragraph, row, with_foot
from door.ui.toolkit.screen import Screen, Window
from door.ui.toolkit.targets import Meaning, clickable, extents, meaning_at

T = TypeVar("T")

_MAX_COLUMNS, _MAX_ROWS = 100, 40
_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1, "home": -(10**6), "end": 10**6}
_PAGES = {"pgup": -1, "b": -1, "pgdown": 1, " ": 1}


class Page(Screen):
    """Centred in a large terminal, with a crib of its keys at the foot."""

    wants_mouse = True
    foot_top = 0  # on the canvas, as last drawn

    def lay_out(self, canvas: Canvas) -> None:
        columns, height = min(canvas.cols, _MAX_COLUMNS) - 2, min(canvas.rows, _MAX_ROWS)
        top, left = (canvas.rows - height) // 2, (canvas.cols - columns) // 2
        self.canvas, self.panel = canvas, Panel(canvas, top, left, height, columns)
        self.columns, self._corner = columns, (top, left)
        self._rows: list[Row] = []  # as last drawn
        self._crib = crib_rows(self.crib_entries(), columns)
        self.room = height - len(self._crib) - 3  # rows between the heading and the status

    def crib_entries(self) -> list[tuple[str, str]]:
        return cribs_of(self.bindings)

    @property
    def is_narrow(self) -> bool:
        return self.window.display.canvas.cols < DEFAULT_SIZE[0]

    def heading(self) -> list[Row]:
        rule = "*" * (self.columns - len(self.title) - 5)
        return [
            row(("*** ", Style.DIM), (self.title, Style.ACCENT), (f" {rule}", Style.DIM)),
            BLANK,
        ]

    def body(self) -> list[Row]:
        raise NotImplementedError

    def draw(self) -> None:
        status = self.status_rows(self.columns)
        foot = [*(status or [BLANK]), *self._crib]
        self._rows = with_foot(self.heading() + self.body(), foot, self.panel.height)
        self.foot_top = self._corner[0] + self.panel.height - len(foot)
        self.panel.show(self._rows)
        self.canvas.cursor = None
        if (column := self.prompt_column) is not None:
            self.panel.point(self.panel.height - len(self._crib) - 1, column)

    def label_at(self, row: int, col: int) -> str | None:
        return self.panel.label_at(row, col, (Style.KEY,))

    def targets(self) -> list[tuple[int, int, int]]:
        top, left = self._corner
        found = enumerate(map(extents, self._rows), top)
        return [(at, left + column, width) for at, each in found for column, width in each]

    def meaning_under(self, mouse: Mouse) -> Meaning | None:
        at, column = mouse.row - self._corner[0], mouse.col - self._corner[1]
        return meaning_at(self._rows[at], column) if 0 <= at < len(self._rows) else None

    def pointed(self, mouse: Mouse) -> Reaction:
        if mouse.is_wheel:
            return self.wheeled(mouse, 1 if mouse.action is Action.WHEEL_DOWN else -1)
        meaning = self.meaning_under(mouse) if mouse.action is Action.PRESS else None
        return None if meaning is None or mouse.is_right else self.clicked(meaning)

    def clicked(self, meaning: Meaning) -> Reaction:
        return self.press(str(meaning))

    def wheeled(self, mouse: Mouse, step: int) -> Reaction:
        return None

    def hear(self, news: News) -> None:
        if news.topic is not Topic.CHALLENGE:  # the banner shows those
            self.window.say(str(news))


class Subpage(Page):
    @key("q", "esc", help="go back", crib="back", label="q")
    def back(self) -> Reaction:
        self.window.back()
        return None


class Scroller(Subpage):
    position = 0

    def last_position(self) -> int:
        raise NotImplementedError

    def wheeled(self, mouse: Mouse, step: int) -> Reaction:
        return self.scroll("down" if step > 0 else "up")

    @key("up", "down", "k", "j", "home", "end", help="up and down; also j and k", label="Arrows")
    @key("pgup", "pgdown", "b", " ", help="a page on; b goes a page back", label="Space")
    def scroll(self, key: str) -> Reaction:
        step = _STEPS.get(key) or _PAGES[key] * (self.room - 1)
        return self.move_to(self.position + step)

    def move_to(self, position: int) -> Reaction:
        self.position = max(min(position, self.last_position()), 0)
        return None


class Pager(Scroller):
    def lay_out(self, canvas: Canvas) -> None:
        super().lay_out(canvas)
        self._text = self.text()

    def text(self) -> list[Row]:
        raise NotImplementedError

    def last_position(self) -> int:
        return len(self._text) - self.room + 1

    def body(self) -> list[Row]:
        rows = self._text[self.position : self.position + self.room]
        if self.position + len(rows) < len(self._text):
            percent = 100 * (self.position + self.room) // len(self._text)
            rows[-1] = clickable(line(f"-- {percent}%: Space for more --", Style.DIM), " ")
        return rows


class TextPage(Pager):
    def __init__(self, window: Window, title: str, lines: list[str]) -> None:
        super().__init__(window)
        self.title, self._lines = title, lines

    def text(self) -> list[Row]:
        return [each for text in self._lines for each in paragraph(text, self.columns) or [BLANK]]


class Chooser(Scroller, Generic[T]):
    """A click chooses a row, and a click on the chosen one is Enter."""

    when_empty = ""
    opens_at_a_click = False  # for a list that does nothing else with its rows
    is_enter_for_rows = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.items: list[T] = []
        self._lines = Table()

    def fill(self, items: list[T], table: Table) -> None:
        self.items, self._lines = items, table
        self.position = max(min(self.position, len(items) - 1), 0)

    @property
    def chosen(self) -> T | None:
        return self.items[self.position] if self.items else None

    def last_position(self) -> int:
        return len(self.items) - 1

    def clicked(self, meaning: Meaning) -> Reaction:
        if isinstance(meaning, str):
            return self.press(meaning)
        if meaning != self.position and not self.opens_at_a_click:
            return self.move_to(meaning)
        self.position = min(meaning, self.last_position())
        return self.press("enter") if self.is_enter_for_rows else None

    def list_rows(self, height: int, columns: int) -> list[Row]:
        if not self.items:
            return paragraph(self.when_empty, columns, Style.DIM)
        first = self.position - self.position % (height - 1)
        head, *lines = self._lines.within(columns - 2)
        rows = [line(f"  {head}", Style.DIM)]
        for at, text in enumerate(lines[first : first + height - 1], first):
            mark, style = ("> ", Style.SELECTED) if at == self.position else ("  ", Style.PLAIN)
            rows.append(clickable(line(fit(mark + text, columns), style), at))
        return rows

    def body(self) -> list[Row]:
        return self.list_rows(self.room, self.columns)
