"""Giving orders on the play screen: what a match and a lesson have in common."""

import re

from door.errors import Refused, sentence
from door.lobby.lines import Place
from door.news import Topic
from door.screens.field.commentary import Commentary, happening_row
from door.screens.field.scene import Scene
from door.screens.frame.keytable import Reaction, help_rows, key
from door.screens.frame.newsfeed import news_rows
from door.screens.frame.panel import BLANK, Row, line, padded, paragraph
from door.screens.frame.prompts import EDITING_KEYS, edited
from door.screens.frame.screen import Screen
from door.screens.frame.visit import Visit
from door.term.canvas import Canvas
from door.term.styles import Style
from door.term.widths import tail
from engine.errors import NotAllowed, Unreadable
from engine.narration import describe
from engine.orders import read_order
from engine.view import View

_MAX_TYPED = 120
_NEWS_SECONDS = 8
_HELP_ROWS, _TALK_ROWS = 19, 6
_ARROWS = {"left": "H", "down": "J", "up": "K", "right": "L"}
_UNFINISHED_COMMAND = re.compile("(?<=.)[0-9]*[fFbB]?$")
_ORDERS_HELP = (
    ("hjkl", "a step left, down, up, right; 3l is three"),
    ("HJKL", "go on for ever"),
    ("fa", "fight anyone beside him; fj only down"),
    ("bj", "blast the wall below"),
    ("aJL", "down, else right"),
    ("afaJ", "fight, else go down. Without fa, he runs past enemies"),
    ("ybjJ", "blast through, even your own walls"),
    ("a", "stand and fight"),
)


class Commanding(Screen):
    def __init__(self, visit: Visit, place: Place) -> None:
        super().__init__(visit)
        self.place, self.match, self.side = place, place.match, place.side
        self.commentary = Commentary(self.view)
        self.order = ""
        self._addressed = ""  # the last man, whom the arrows send
        self._meaning = ("", Style.PLAIN)
        self._help_page: int | None = None
        names = self.match.names
        self._names = f"{names[self.side]} v {names[1 - self.side]}"
        self.match.observers.append(self.match_changed)

    @property
    def view(self) -> View:
        return self.match.view(self.side)

    def closed(self) -> None:
        self.match.observers.remove(self.match_changed)

    def match_changed(self) -> None:
        if self.commentary.follow(self.view):
            self.visit.ring()
        self.visit.touch()

    def lay_out(self, canvas: Canvas) -> None:
        self.scene = Scene(canvas, self.match.terms.army)
        if len(self._names) > self.scene.columns - 15:
            self._names = f"v {self.match.names[1 - self.side]}"

    def draw(self) -> None:
        self.draw_view()
        foot, cursor = self.foot(self.scene.foot.columns)
        heading = self.scene.heading(self._names, self.match.turn, self.match.turn_seconds)
        self.scene.draw_text(heading, foot, cursor, self._help_rows() or self.cover())

    def draw_view(self) -> None:
        self.scene.draw_view(self.view, self.highlighted(), self.commentary.struck)

    def highlighted(self) -> str:
        kind = self.match.terms.army.find(self.order[:1])
        return kind.char if kind else self._addressed

    def cover(self) -> list[Row] | None:
        return None

    def state_rows(self, columns: int) -> list[Row]:
        """Why the clock is stopped, if it is."""
        return []

    def foot(self, columns: int) -> tuple[list[Row], int | None]:
        rows = self.news(columns) + self.state_rows(columns)
        if self.visit.prompt:
            rows += self.status_rows(columns)
            return rows, self.prompt_column(rows)
        text, style = self.visit.note if self.visit.note[0] else self._meaning
        meaning = paragraph(text, columns, style) or [BLANK]
        latest = BLANK if self.scene.has_pane else self.commentary.latest
        if latest and len(meaning) > 1 and not (self.order or self.visit.note[0]):
            meaning = meaning[:1]  # the order has been given, so events matter more
        # While he types, a second row of meaning takes the place of all but grave events.
        if latest and (len(meaning) == 1 or latest[0][1] is Style.ALERT):
            rows.append(latest)
        typed = "> " + tail(self.order, columns - 11)
        hint = ("? help", Style.DIM) if self._is_help_key("?") else ("F1 help", Style.DIM)
        entry = ((typed.ljust(columns - len(hint[0]) - 1), Style.PLAIN), hint)
        return [*rows, *meaning, entry], len(typed)

    def news(self, columns: int) -> list[Row]:
        log, now = self.visit.log, self.hub.clock.now()
        if self.scene.has_pane:
            told = (news for _, news in log if news.topic is not Topic.SEATED)
            talk = news_rows(told, columns)[-self.scene.foot.height // 3 :]
            events = [happening_row(each, f"{turn:4}  ") for turn, each in self.commentary.history]
            return events + talk
        if self.visit.prompt and self.visit.prompt.is_lasting:  # talking, so show what was said
            talk = news_rows((news for _, news in log if news.topic is Topic.TALK), columns)
            return talk[-_TALK_ROWS:]
        if not log or now - log[-1][0] > _NEWS_SECONDS:
            return []
        fresh = [news for at, news in log if now - at <= _NEWS_SECONDS]
        return news_rows([news for news in fresh if news.topic is not Topic.SEATED][-2:], columns)

    def takes_as_text(self, key: str) -> bool:
        return key == "?" and not self._is_help_key(key)

    def _is_help_key(self, key: str) -> bool:
        kind = self.match.terms.army.find(key)
        return not (kind and kind.takes_orders)

    @key(*EDITING_KEYS)
    def typed(self, key: str) -> Reaction:
        order = edited(self.order, key, _MAX_TYPED) if key.isascii() else self.order
        if order == self.order:
            self.visit.ring()
        self.order, self._meaning = order, self._explain(order)
        return None

    @key("enter", " ", help="give the order; so does Space", label="Enter")
    def give_order(self) -> Reaction:
        text, self.order = self.order, ""
        if text:
            self._meaning = ("", Style.PLAIN)
            order = self.match.order(self.side, text)
            self._addressed, self._meaning = order.kind.char, (describe(order), Style.PLAIN)
        return None

    @key(*_ARROWS, help="send the last man running", label="Arrows")
    def run(self, key: str) -> Reaction:
        if not self.order:
            men = (self.view.man(self._addressed), *self.view.men)
            runner = next((man for man in men if man and man.kind.moves), None)
            if runner is None:
                raise Refused("none of your men can move")
            self.order = runner.kind.char
        self.order += _ARROWS[key]
        return self.give_order()

    @key("esc", help="drop the order")
    def drop_order(self) -> None:
        self.order, self._meaning, self._help_page = "", ("", Style.PLAIN), None

    def help(self) -> None:
        """In the panel, as nothing may cover the board."""
        page = 0 if self._help_page is None else self._help_page + 1
        self._help_page = page if page < len(self._help_pages()) else None

    def _help_pages(self) -> list[list[Row]]:
        columns = self.scene.columns
        intro = paragraph("Type a man's letter, his commands, then Enter.", columns)
        keys = help_rows(((each.label, each.help) for each in self.bindings), columns)
        rest = [keys[at : at + _HELP_ROWS] for at in range(0, len(keys), _HELP_ROWS)]
        return [intro + help_rows(_ORDERS_HELP, columns), *rest]

    def _help_rows(self) -> list[Row] | None:
        if self._help_page is None:
            return None
        pages = self._help_pages()
        page = min(self._help_page, len(pages) - 1)
        more = line(f"Help {page + 1}/{len(pages)}: ? more, Esc ends", Style.ACCENT)
        return [more, *padded(pages[page], _HELP_ROWS)]

    def _explain(self, text: str) -> tuple[str, Style]:
        if not text:
            return "", Style.PLAIN
        whole = _UNFINISHED_COMMAND.sub("", text, count=1)
        try:
            order = read_order(self.match.terms.army, whole)
        except (Unreadable, NotAllowed) as error:
            return sentence(error), Style.WARNING
        if self.view.man(order.kind.char) is None:
            return f"{order.kind.char} is not on the board.", Style.WARNING
        if whole != text and not order.program:
            return f"{order.kind.char}: ...", Style.PLAIN
        return describe(order), Style.PLAIN
