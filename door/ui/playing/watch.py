"""Watching: anybody's statistics, a side that is open to me, or the whole board."""

from door.lobby.watching import WatchersTalk, Watching
from door.matches.state import Phase
from door.matches.viewers import Spectator
from door.model.news import News
from door.term.canvas import Canvas
from door.term.styles import Style
from door.ui.boardview.banner import band
from door.ui.boardview.commentary import Commentary
from door.ui.boardview.scene import Caption, Picture, Scene
from door.ui.boardview.table_of_1985 import stats_rows
from door.ui.newsfeed import news_rows
from door.ui.toolkit.keytable import Reaction, crib_rows, key
from door.ui.toolkit.pages import Subpage
from door.ui.toolkit.panel import BLANK, Row, line, paragraph
from door.ui.visitor import Visitor

_TALK_ROWS, _SHORT_TALK_ROWS = 5, 2


class WatchScreen(Subpage):
    title = "Watching"
    about = (
        "Anybody may see a match's statistics. A player who presses ^F can let you, or everybody, "
        "see what they see. When both sides are open, or the event is, you see the whole board, "
        "can switch sides, and can talk to the other watchers, which the players do not hear."
    )
    pastime = "watching"
    is_on_the_wall = False  # shown by `Following`, where nobody need be at the keys

    def __init__(self, me: Visitor, spectator: Spectator, watching: Watching | None = None) -> None:
        """Without `watching`, it is a match that nobody else can look at."""
        super().__init__(me.window)
        self.me, self._watching = me, watching
        self._talk: WatchersTalk | None = None
        self._spectator, self._match = spectator, spectator.match
        self._side = spectator.side
        self._commentary: Commentary | None = None
        self._was_whole = spectator.sees_whole_board
        spectator.follow(me.window.touch)

    @property
    def may_idle(self) -> bool:  # type: ignore[override]
        return self.is_on_the_wall or self._match.phase is Phase.RUNNING

    def hidden(self) -> None:
        self._listen_to(None)

    def _talk_on_offer(self) -> WatchersTalk | None:
        return self._watching.talk_of(self._spectator) if self._watching else None

    def _listen_to(self, talk: WatchersTalk | None) -> None:
        if self._talk:
            self._talk.changes.readers.discard(self.window.touch)
        self._talk, self.me.client.room = talk, talk.room if talk else None
        if talk:
            talk.changes.readers.add(self.window.touch)

    def closed(self) -> None:
        self._spectator.follow(None)

    def hear(self, news: News) -> None:
        if news.who not in self._match.names:  # such as leave to watch, which shows for itself
            super().hear(news)

    def lay_out(self, canvas: Canvas) -> None:
        super().lay_out(canvas)
        if self._side is not None:
            match = self._match
            name, other = match.names[self._side], match.names[1 - self._side]
            caption = Caption((f"{name} v {other}", name), match.turn_seconds, (name, other))
            self._scene = Scene(canvas, match.terms.army, caption)

    def draw(self) -> None:
        # Asked anew for each frame, as leave to watch can be taken back.
        side, view = self._spectator.side, self._spectator.view
        if (talk := self._talk_on_offer()) is not self._talk:
            self._listen_to(talk)
        is_whole = self._spectator.sees_whole_board
        if (side, is_whole) != (self._side, self._was_whole):
            self._side, self._was_whole, self._commentary = side, is_whole, None
            self.canvas.clear()
            self.lay_out(self.canvas)
        if view is None:
            super().draw()
            return
        scene, self._commentary = self._scene, self._commentary or Commentary(view)
        self._commentary.follow(view)
        columns = scene.columns
        keys = ("v", "side" if is_whole else ""), ("t", "talk" if talk else ""), ("q", "back")
        log = self._commentary.log(scene.log_columns) if scene.log_rows else []
        latest = [] if scene.log_rows else self._commentary.latest_rows(columns)
        foot = [*self._talk_rows(), *latest, *self._state(columns)]
        foot += self.status_rows(columns) or crib_rows([*keys, ("?", "help")], columns)
        scene.draw(Picture(view, self._commentary.marks), foot, self.prompt_column, log=log)

    def label_at(self, row: int, col: int) -> str | None:
        panel = self.panel if self._side is None else self._scene.panel
        return panel.label_at(row, col, (Style.KEY,))

    def _talk_rows(self) -> list[Row]:
        height = _SHORT_TALK_ROWS if self._scene.is_under else _TALK_ROWS
        heard = self._talk.room.heard_by(self.me.account)[-height:] if self._talk else []
        return news_rows((news for _, news in heard), self._scene.columns)[-height:]

    def body(self) -> list[Row]:
        match = self._match
        return [
            line(f"{' v '.join(match.names)}, turn {match.turn}", Style.BOLD),
            line(f"{match.terms}.", Style.DIM),
            BLANK,
            *stats_rows(*self._spectator.stats, (match.names[0], match.names[1])),
            BLANK,
            *self._state(self.columns),
            *paragraph(
                "The mazes are secret. A player can let you in with ^F.", self.columns, Style.DIM
            ),
        ]

    def _state(self, columns: int) -> list[Row]:
        match = self._match
        if match.is_announced and (outcome := match.outcome):
            verdict = band(outcome.verdict(match.names, match.raid), columns)
            return verdict + paragraph(self._spectator.reason, columns)
        if match.phase is Phase.RUNNING:
            return [line(f"{len(match.watchers)} watching", Style.DIM)]
        return [line("Starting..." if match.phase is Phase.STARTING else "Paused.", Style.WARNING)]

    @key("v", "tab", help="switch sides, when both are open", label="v")
    def switch_sides(self) -> None:
        self._spectator.switch_sides()

    @key(
        "t", "^T", help="talk: to the watchers, when both sides are open", label="t", menu="t talk"
    )
    def talk(self) -> Reaction:
        self._listen_to(self._talk_on_offer())
        return super().talk()
