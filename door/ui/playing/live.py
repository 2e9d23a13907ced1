"""One side's live view of a match: the board, the panel and the news, without the keys."""

from door.matches.state import Phase
from door.matches.viewers import Participant
from door.model.news import Topic
from door.term.canvas import Canvas
from door.term.styles import Style
from door.ui.boardview.commentary import Commentary
from door.ui.boardview.scene import Caption, Scene
from door.ui.newsfeed import news_rows
from door.ui.playing.fast_clock import FastClock
from door.ui.playing.order_help import crib
from door.ui.preferences import preference_option
from door.ui.toolkit.keytable import key
from door.ui.toolkit.panel import Row, line, paragraph
from door.ui.toolkit.prompts import Option
from door.ui.toolkit.screen import Screen
from door.ui.visitor import Visitor
from engine.view import View

_NEWS_SECONDS = 8
_TALK_ROWS = 6


class LiveScreen(Screen):
    def __init__(self, me: Visitor, participant: Participant) -> None:
        super().__init__(me.window)
        self.me = me
        self.participant, self.match, self.side = participant, participant.match, participant.side
        self.commentary, self.doings = Commentary(self.view), participant.doings()
        self.fast_clock = FastClock(participant, self.commentary, self.window.clock)
        participant.follow(self.match_changed)

    @property
    def view(self) -> View:
        return self.participant.view

    @property
    def is_occupied(self) -> bool:
        """Whether the player is in the midst of something, or cannot see the board."""
        return bool(self.window.prompt) or self.window.screen is not self

    def closed(self) -> None:
        self.participant.follow(None)

    def match_changed(self) -> None:
        view, commentary = self.view, self.commentary
        if commentary.follow(view):
            self.window.ring()
        if view.turn % 2 != self.side or len(view.men) != len(self.doings):  # my men have acted
            self.doings = self.participant.doings()
            commentary.report(self.doings)
        may_speed_up = self.me.account.preferences.fast_clock and not self.is_occupied
        self.fast_clock.follow(self.doings, may_speed_up)
        self.window.touch()

    def titles(self) -> tuple[str, ...]:
        me, other = self.match.names[self.side], self.match.names[1 - self.side]
        return f"{me} v {other}", f"v {other}", other

    def lay_out(self, canvas: Canvas) -> None:
        match = self.match
        keys = crib(match.terms.is_typed, not self.participant.opponent.is_person)
        caption = Caption(self.titles(), None if match.raid else match.turn_seconds, crib=keys)
        self.scene = Scene(canvas, match.terms.army, caption)

    def control_options(self) -> list[Option]:
        options = super().control_options()
        if not self.participant.opponent.is_person:
            options.append(preference_option(self.me, "fast_clock"))
        return options

    def label_at(self, row: int, col: int) -> str | None:
        return self.scene.panel.label_at(row, col, (Style.KEY,))

    def state_rows(self, columns: int) -> list[Row]:
        """Why the clock is not running as usual, if it is not."""
        if self.match.phase is Phase.QUEUED:
            return paragraph("Waiting for room on the server.", columns, Style.WARNING)
        return [line(">> Fast; any key slows it.", Style.GOOD)] if self.match.is_fast else []

    def log(self) -> list[Row]:
        """What has happened and what was said, for a scene that has room for it."""
        rows, columns = self.scene.log_rows, self.scene.log_columns
        if not rows:
            return []
        told = (news for _, news in self.me.feed.items if news.topic is not Topic.SEATED)
        return self.commentary.log(columns) + news_rows(told, columns)[-(rows // 2) :]

    def news(self, columns: int) -> list[Row]:
        """The latest of that, for one that has not."""
        log, now = self.me.feed.items, self.window.clock.now()
        if self.scene.log_rows:
            return []
        if self.window.prompt and self.window.prompt.is_lasting:  # talking, so show what was said
            talk = news_rows((news for _, news in log if news.topic is Topic.TALK), columns)
            return talk[-_TALK_ROWS:]
        if not log or now - log[-1][0] > _NEWS_SECONDS:
            return []
        fresh = [news for at, news in log if now - at <= _NEWS_SECONDS]
        return news_rows([news for news in fresh if news.topic is not Topic.SEATED][-2:], columns)

    @key("tab", help="against the computer: run the clock fast, even in a fight")
    def run_fast(self) -> None:
        self.fast_clock.toggle(self.doings)
