"""The matches that can be watched, kept up to date."""

from door.base.clock import Alarm
from door.lobby.watching import EXHIBITIONS, Watching
from door.term.styles import Style
from door.ui.playing.following import Following
from door.ui.playing.watch import WatchScreen
from door.ui.tables import table
from door.ui.toolkit.keytable import key
from door.ui.toolkit.pages import Chooser
from door.ui.toolkit.panel import Row, paragraph
from door.ui.visitor import Visitor


class WatchListScreen(Chooser[int | tuple[str, str]]):
    title = "Watch"
    about = WatchScreen.about
    opens_at_a_click = True

    def __init__(self, me: Visitor, watching: Watching) -> None:
        super().__init__(me.window)
        self.me, self._watching = me, watching
        self._following = Following(me, watching, lambda: watching.listing(me.account))
        self._alarm = Alarm(me.window.clock)

    @property
    def may_idle(self) -> bool:  # type: ignore[override]
        return self._following.is_on

    def shown(self) -> None:
        self._following.come_home(self)
        self._refresh()

    def hidden(self) -> None:
        self._alarm.cancel()

    def closed(self) -> None:
        self._following.stop()

    def _refresh(self) -> None:
        if self.window.screen is not self:
            return
        matches, chosen = self._watching.listing(self.me.account), self.chosen
        rows: list[tuple[object, ...]] = [
            (" v ".join(each.names), each.visibility.name.lower(), each.turn, each.watchers or "")
            for each in matches
        ]
        rows += [(" v ".join(pair), "everything", "", "") for pair in EXHIBITIONS]
        items: list[int | tuple[str, str]] = [*(match.id for match in matches), *EXHIBITIONS]
        if chosen in items and (self.position or isinstance(chosen, int)):
            self.position = items.index(chosen)  # the choice stays on its match as rows move
        heads = "MATCH", "YOU SEE", "TURN", "WATCHING"
        self.fill(items, table(heads, rows, ("WATCHING", "TURN")))
        self._alarm.set(1, lambda: self.window.post(self._refresh))

    def status_rows(self, columns: int) -> list[Row]:
        waiting = "Waiting for a game to follow; f stops." if self._following.is_on else ""
        return paragraph(waiting, columns, Style.WARNING) + super().status_rows(columns)

    @key("enter", help="watch it", crib="watch")
    def open(self) -> None:
        chosen, account = self.chosen, self.me.account
        self._following.stop()
        self._refresh()  # the list is fresh, if the chosen match has ended
        if isinstance(chosen, int):
            spectator = self._watching.game(chosen, account)
        elif chosen:
            spectator = self._watching.exhibition(chosen, account)
        self.window.show(WatchScreen(self.me, spectator, self._watching))

    @key("f", help="follow the best game in play, and then the next", crib="follow the best")
    def follow(self) -> None:
        self._following.toggle()
