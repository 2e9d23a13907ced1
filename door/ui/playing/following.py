"""Showing the best game in play, and then the next, for a screen on the wall."""

from collections.abc import Callable

from door.base.clock import Alarm
from door.lobby.watching import Listed, Watching
from door.matches.state import MatchState, Phase
from door.ui.playing.watch import WatchScreen
from door.ui.toolkit.screen import Screen
from door.ui.visitor import Visitor

_ENDED_SECONDS = 5  # for which a result stays up
_STALLED_SECONDS = 20  # for which a game that is not running does
_HOME_SECONDS = 3  # between two games, for a look at the standings


class Following:
    def __init__(self, me: Visitor, watching: Watching, games: Callable[[], list[Listed]]) -> None:
        """`games` lists those to choose from, the best first."""
        self.is_on = False
        self._me, self._window, self._watching, self._games = me, me.window, watching, games
        self._alarm = Alarm(me.window.clock)
        self._home: Screen | None = None
        self._shown: tuple[WatchScreen, MatchState] | None = None
        self._still_seconds = 0

    def come_home(self, home: Screen) -> None:
        """`home`, which games are shown over, is on top. Leaving a game ends the following."""
        if self._shown:
            self.stop()
        self._home = home if self.is_on else None

    def toggle(self) -> None:
        if self.is_on:
            self.stop()
        else:
            self.is_on, self._home = True, self._window.screen
            self._look()

    def stop(self) -> None:
        self.is_on, self._home, self._shown = False, None, None
        self._alarm.cancel()

    def _look(self) -> None:
        if not self.is_on:
            return
        delay = 1
        if self._shown is None:
            if self._window.screen is self._home and not self._window.prompt:
                self._show_best()
        elif self._window.screen is self._shown[0] and self._has_had_its_time(self._shown[1]):
            self._shown, delay = None, _HOME_SECONDS
            self._window.back()
        self._alarm.set(delay, lambda: self._window.post(self._look))

    def _show_best(self) -> None:
        if best := next((each for each in self._games() if each.is_running), None):
            spectator = self._watching.game(best.id, self._me.account)
            screen = WatchScreen(self._me, spectator, self._watching)
            screen.is_on_the_wall = True
            self._shown, self._still_seconds = (screen, spectator.match), 0
            self._window.show(screen)

    def _has_had_its_time(self, match: MatchState) -> bool:
        self._still_seconds = 0 if match.phase is Phase.RUNNING else self._still_seconds + 1
        return self._still_seconds >= (_ENDED_SECONDS if match.outcome else _STALLED_SECONDS)
