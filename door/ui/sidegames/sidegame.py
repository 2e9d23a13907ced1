"""What the side games share: a clock that stops when they do, pausing, and a score table."""

import asyncio
from collections.abc import Awaitable, Iterable
from typing import ClassVar

from door.base.clock import Alarm
from door.base.errors import Refused
from door.base.load import Shed
from door.model.news import News, Topic
from door.rankings.scores import Scores
from door.term.layouts import in_latin
from door.term.styles import Style
from door.ui.tables import scores_table
from door.ui.toolkit.keytable import Reaction, crib_rows, key
from door.ui.toolkit.pages import TextPage
from door.ui.toolkit.panel import Panel, Row, flowed, line
from door.ui.toolkit.prompts import Menu
from door.ui.toolkit.screen import Screen
from door.ui.visitor import Visitor

_WORTH_A_PAUSE = (Topic.CHALLENGE, Topic.ARRIVED, Topic.PAIRED)
_WHEN_OVER = ("Enter", "again"), ("s", "scores"), ("q", "leave")
_WHEN_PAUSED = ("p", "play on"), ("m", "menu"), ("q", "leave")


def keys_after(words: str, keys: Iterable[tuple[str, str]], columns: int) -> list[Row]:
    return flowed([line(f"{words}  ", Style.BOLD), *crib_rows(keys, columns)], columns)


class SideGame(Screen):
    name: ClassVar[str]  # its command, and its name in the store
    levels: ClassVar[range] = range(1, 2)
    default_level: ClassVar[int] = 1
    keeps_attention = True
    panel: Panel  # which has its keys and messages

    def __init__(self, me: Visitor, scores: Scores, level: int) -> None:
        super().__init__(me.window)
        self.me, self._scores, self.level = me, scores, level
        self.pastime = f"playing {self.title}"
        self.wants_mouse = me.window.display.is_terminal  # a browser then shows its own arrows
        self.is_paused = False
        self._verdict = "Game over."
        self._is_scored = False
        self._alarm = Alarm(me.window.clock)

    @property
    def score(self) -> int:
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        raise NotImplementedError

    @property
    def counts_for_table(self) -> bool:
        return True

    def delay(self) -> float:
        """Seconds until the next tick."""
        raise NotImplementedError

    def tick(self) -> None:
        raise NotImplementedError

    @property
    def is_running(self) -> bool:
        return not (self.is_paused or self.is_over)

    def shown(self) -> None:
        self.set_paused(self.is_paused)

    def hidden(self) -> None:
        self.set_paused(True)

    def closed(self) -> None:
        self._store_score()

    def set_paused(self, is_paused: bool) -> None:
        self.is_paused = is_paused
        if not self.is_running:
            self._alarm.cancel()
        elif not self._alarm.is_set:
            self._alarm.set(self.delay(), self._ring)

    def restart_clock(self) -> None:
        self._alarm.cancel()
        self.set_paused(self.is_paused)

    def hear(self, news: News) -> None:
        if news.topic in _WORTH_A_PAUSE:
            self.set_paused(True)
        if news.topic not in (Topic.CHALLENGE, Topic.PAIRED):  # the banner shows those
            way_back = " ^G goes back (or m g)." if news.topic is Topic.ARRIVED else ""
            self.window.say(f"{news}{way_back}")

    def press(self, key: str) -> Reaction:
        reaction = super().press(key)
        if self.window.prompt:
            self.set_paused(True)
        return reaction

    def message_rows(self, columns: int) -> list[Row]:
        rows: list[Row] = []
        if self.is_over:
            rows = keys_after(self._verdict, _WHEN_OVER, columns)
        elif self.is_paused:
            rows = keys_after("Paused.", _WHEN_PAUSED, columns)
        return rows + self.status_rows(columns)

    def label_at(self, row: int, col: int) -> str | None:
        return self.panel.label_at(row, col, (Style.KEY,))

    def _ring(self) -> None:
        if not self.fits(self.window.display.canvas):
            self.set_paused(True)
            return
        if Shed.SIDE_GAMES in self.window.load.shed:
            self.set_paused(True)
            self.window.say("The server is too busy for this just now.", Style.WARNING)
            self.window.touch()
            return
        self.tick()
        self.set_paused(False)
        if self.is_over:
            self.window.post(self._keep_score)
        self.window.touch()

    def _store_score(self) -> Awaitable[bool] | None:
        counts, self._is_scored = self.score and self.counts_for_table and not self._is_scored, True
        return (
            self._scores.add(self.me.account, self.name, self.level, self.score) if counts else None
        )

    async def _keep_score(self) -> None:
        stored = self._store_score()
        if stored is not None and await asyncio.shield(stored):
            self._verdict = "Game over. Your best yet!"

    @key("p", "^Z", "^P", help="pause, or play on", label="p")
    def toggle_pause(self) -> None:
        self.set_paused(not self.is_paused)

    @key("enter", help="play again, once the game is over")
    def again(self) -> None:
        if self.is_over:
            self.window.swap(type(self)(self.me, self._scores, self.level))

    @key("s", help="the score table")
    async def show_scores(self) -> None:
        best = await self._scores.top(self.name)
        if not best:
            raise Refused("there are no scores yet")
        page = TextPage(self.window, self.title, scores_table(best, len(self.levels) > 1))
        page.sizes, page.keeps_attention = self.sizes, True
        self.window.show(page)

    @key("m", help="a menu of what the control keys do")
    def open_menu(self) -> None:
        self.window.ask(Menu("", self.control_options()))

    @key("q", "esc", "^C", help="leave; the score so far counts", label="q")
    def interrupt(self) -> None:
        self.window.back()

    def typed(self, key: str) -> None:
        """A slip of the finger is not worth a bell here."""
        if not in_latin(key).isascii():
            super().typed(key)
