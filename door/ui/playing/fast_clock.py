"""When the clock of a game against the computer runs fast. It goes by the player's view alone."""

from collections.abc import Sequence

from door.base.clock import Clock
from door.matches.viewers import Participant
from door.ui.boardview.commentary import Commentary
from door.ui.playing.lookout import Lookout
from engine.board import HOME_CELLS
from engine.cellsets import HOME, near
from engine.chart import Chart
from engine.tasks import Activity, Doing

# Seconds for which it does not speed up by itself.
_AFTER_KEY = 2
_AFTER_KEY_WITH_IDLE_MEN = 5  # whose orders may be next
_AFTER_NEWS = 5  # or danger

_DANGER_STEPS = 6  # a fort's guard comes for a man within five
_LAST_TURNS = 100  # of a raid, which a fast clock does not run into unannounced
_STILL_TURNS = 4  # with nobody at work, after which a raid's turns are not spent


class FastClock:
    """Tab runs it until there is news. By itself it is more careful, and never runs in danger."""

    def __init__(self, participant: Participant, commentary: Commentary, clock: Clock) -> None:
        self._participant, self._match = participant, participant.match
        self._commentary, self._clock = commentary, clock
        self._chart = Chart(self._match.terms.army)
        self._lookout: Lookout | None = None
        self._is_by_key = self._has_orders = False
        self._key_time = self._news_time = 0.0
        self._work_turn = 0

    def toggle(self, doings: Sequence[Doing]) -> None:
        self._participant.set_fast(not self._match.is_fast)
        self._is_by_key, self._key_time = self._match.is_fast, self._clock.now()
        self._look_afresh(doings)

    def slow(self) -> None:
        """The player has pressed a key or a button."""
        self._is_by_key, self._key_time = False, self._clock.now()
        if self._match.is_fast:
            self._participant.set_fast(False)

    def order_given(self, doings: Sequence[Doing]) -> None:
        if not self._participant.opponent.is_person:
            self._has_orders = True
            self._look_afresh(doings)

    def follow(self, doings: Sequence[Doing], may_speed_up: bool) -> None:
        """After each turn."""
        if self._lookout is None or self._match.outcome:
            return
        was_fast, news = self._match.is_fast, self._news(self._lookout, doings)
        if self._is_in_danger() or news:
            self._news_time = self._clock.now()
        self._is_by_key = self._is_by_key and was_fast and not news
        is_unattended = self._has_orders and self._needs_nobody(doings)
        is_fast = self._is_by_key or (may_speed_up and is_unattended)
        if is_fast != was_fast and (was_fast or self._participant.may_run_fast):
            self._participant.set_fast(is_fast)
        if was_fast and news:
            self._commentary.explain_stop(news)

    def _look_afresh(self, doings: Sequence[Doing]) -> None:
        view = self._participant.view
        if self._lookout is None:
            self._chart.look(view)
        self._lookout = Lookout(view, doings, self._commentary.blow_turn, self._lookout)

    def _news(self, lookout: Lookout, doings: Sequence[Doing]) -> str:
        view, raid = self._participant.view, self._match.raid
        news = lookout.news(view, doings, self._commentary.blow_turn)
        if raid and raid.turns - view.turn == _LAST_TURNS:
            return f"{_LAST_TURNS} turns are left."
        return news

    def _is_in_danger(self) -> bool:
        """Whether the player may need every turn from now on."""
        chart, view = self._chart, self._participant.view
        before, foes_before = chart.view, chart.foes & ~chart.their_goals
        chart.look(view)
        if view.mine.total != before.mine.total:
            return True
        mine, foes = chart.men | chart.my_goals, chart.foes & ~chart.their_goals
        armed = chart.showing(chart.legend.armed_foes)
        if armed and near(mine, _DANGER_STEPS, chart.open) & armed:
            return True
        if self._match.raid:  # where an enemy moves only to attack
            return foes != foes_before
        is_home = [man.cell < HOME_CELLS for man in view.men if man.kind.fights]
        return bool(foes & HOME) and 2 * sum(is_home) <= len(is_home)  # the army may be recalled

    def _needs_nobody(self, doings: Sequence[Doing]) -> bool:
        view, now = self._participant.view, self._clock.now()
        movers = [pair for pair in zip(view.men, doings, strict=True) if pair[0].kind.moves]
        busy = [man for man, doing in movers if doing.activity is Activity.BUSY]
        if any(man.program for man in busy):
            self._work_turn = view.turn
        if self._match.raid and view.turn - self._work_turn > _STILL_TURNS:
            return False  # men on guard would only wait, and a raid is scored by its turns
        rest = _AFTER_KEY if len(busy) == len(movers) else _AFTER_KEY_WITH_IDLE_MEN
        return bool(busy) and now >= max(self._news_time + _AFTER_NEWS, self._key_time + rest)
