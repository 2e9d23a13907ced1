"""One side of a match: who plays it, who is looking, and what they have asked for."""

from typing import Any, Protocol

from door.base.clock import Clock, Stopwatch
from door.base.rates import Bucket
from door.matches.kinds import KindRules
from door.model.news import News
from door.model.spec import Player
from door.sessions.connection import LinkReport

COUNTDOWN_SECONDS = 3


class Occupant(Protocol):
    is_program: bool

    def tell(self, news: News) -> None: ...

    def watch_link(self, report: LinkReport | None) -> None: ...

    def unseat(self) -> None:
        """Another connection has taken the seat."""


class Seat:
    def __init__(
        self, player: Player, clock: Clock, orders_a_second: int, rules: KindRules
    ) -> None:
        self.player = player
        self.occupant: Occupant | None = None
        self.is_silent = False  # occupied, but its link does not answer
        self.order_allowance = Bucket(clock, 3 * orders_a_second, orders_a_second)
        self.request_allowance = Bucket(clock, 20, 0.2)  # each may ring the other's bell
        self.friends: set[int] = set()  # accounts that may watch from this side
        self.shows_maze = False  # to an opponent who walked out
        self.is_open = False  # whether anybody may
        self.offers_draw = False
        self.wants_pause = False
        self.pauses_left = rules.pauses
        self.came_back = False  # since the match began to wait
        self.is_returning = False  # back, but play has not gone on yet
        self.absence = Stopwatch(clock)
        self._earlier_absence = 0.0
        self._clock, self._rules = clock, rules

    @property
    def is_person(self) -> bool:
        return self.player.account is not None

    @property
    def is_present(self) -> bool:
        return not self.is_person or (self.occupant is not None and not self.is_silent)

    @property
    def grace(self) -> float:
        """Seconds more that this player may stay away before the other can claim the game."""
        allowed = min(self._rules.absence, self._rules.absence_in_all - self._earlier_absence)
        return max(allowed - self.absence.seconds, 0)

    def count_absence(self, counts: bool) -> None:
        if self.is_present and (self.absence.seconds or self.absence.is_running):
            # The countdown is charged too, or leaving and coming back could stall a game for ever.
            self._earlier_absence += self.absence.seconds + COUNTDOWN_SECONDS
            self.absence, self.is_returning = Stopwatch(self._clock), True
        self.absence.run(counts and not self.is_present)

    def tell(self, news: News) -> None:
        if self.occupant:
            self.occupant.tell(news)

    def state(self) -> dict[str, Any]:
        return {
            "friends": sorted(self.friends),
            "is_open": self.is_open,
            "offers_draw": self.offers_draw,
            "wants_pause": self.wants_pause,
            "pauses_left": self.pauses_left,
            "came_back": self.came_back,
            "absence": self.absence.seconds,
            "earlier_absence": self._earlier_absence,
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.friends, self.is_open = set(state["friends"]), state["is_open"]
        self.offers_draw, self.wants_pause = state["offers_draw"], state["wants_pause"]
        self.pauses_left, self.came_back = state["pauses_left"], state["came_back"]
        self.absence = Stopwatch(self._clock, state["absence"])
        self._earlier_absence = state["earlier_absence"]
