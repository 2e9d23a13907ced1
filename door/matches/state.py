"""What anybody may know of a live match. Front ends are given no more of it than this."""

import math
from collections import Counter
from enum import StrEnum, auto

from door.base.common import Common
from door.matches.kinds import KIND_RULES
from door.matches.outcome import Outcome
from door.matches.pauses import Pauses
from door.matches.seat import Seat
from door.model.games import Award
from door.model.spec import MatchSpec
from door.model.terms import PACES


class Phase(StrEnum):
    STARTING = auto()  # what each side first sees is being worked out
    QUEUED = auto()  # at the gate, on a full server
    RUNNING = auto()
    PAUSED = auto()
    WAITING = auto()  # for somebody who is away
    COUNTDOWN = auto()  # after either of those
    ENDING = auto()  # the result is being stored
    UNSAVED = auto()  # that has failed, and is tried again
    OVER = auto()


class MatchState:
    def __init__(self, id: int, spec: MatchSpec, common: Common, turn_seconds: float) -> None:
        self.id, self.terms, self.disclosure = id, spec.terms, spec.disclosure
        self.kind, self.rules = spec.kind, KIND_RULES[spec.kind]
        self.raid, self.event, self.has_bot = spec.raid, spec.event, spec.has_bot
        self.names = tuple(player.name for player in spec.players)
        self.watchers: Counter[int] = Counter()  # how many screens each account watches it on
        first, second = (
            Seat(each, common.clock, common.limits.orders, self.rules) for each in spec.players
        )
        self.seats = first, second
        self.pauses = Pauses(self.seats, common.clock)
        self.turn_seconds = turn_seconds * PACES[spec.terms.pace]
        self.turn, self.started = 0, common.clock.date()
        self.fast_until = 0  # the turn up to which the clock runs fast
        self.phase = Phase.COUNTDOWN  # which is over already, so a new match starts at once
        self.outcome: Outcome | None = None
        self.awards: list[Award] = []
        self._clock = common.clock
        self._due = 0.0  # of the next turn, or of the countdown's end

    @property
    def is_announced(self) -> bool:
        """Whether the players may be told the outcome."""
        return self.phase in (Phase.UNSAVED, Phase.OVER)

    @property
    def date_without_stops(self) -> float:
        """When it would have reached this turn, had nothing ever held up its clock."""
        return self.started + self.turn * self.turn_seconds

    @property
    def is_fast(self) -> bool:
        return self.turn < self.fast_until

    @property
    def countdown(self) -> int:
        return max(math.ceil(self._due - self._clock.now() - 0.01), 1)
