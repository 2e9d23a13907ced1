"""A player in an event."""

from dataclasses import dataclass
from enum import StrEnum, auto

from door.lobby.client import Client
from door.model.events import EventScore
from door.model.news import News, Topic

_BOARD_SECONDS = 10  # for a person to take in the end of a game
_REST_SECONDS = 5  # after that, or after leaving the board sooner: time enough to sit out
_PROGRAM_REST_SECONDS = 2  # which bounds the games that two programs can have stored


class Status(StrEnum):
    WAITING = auto()
    BUILDING = auto()
    PLAYING = auto()
    SITTING_OUT = "sitting out"
    AWAY = auto()


@dataclass(eq=False)
class Entrant:
    score: EventScore  # as last stored
    client: Client | None = None  # the one that joined
    is_sitting_out: bool = False
    engagement: Status | None = None  # building or playing
    free_since: float = 0
    rests_until: float = 0
    times_left_out: int = 0

    @property
    def is_here(self) -> bool:
        return self.client is not None and self.client.listener is not None

    @property
    def status(self) -> Status:
        if self.engagement:
            return self.engagement
        if self.is_sitting_out:
            return Status.SITTING_OUT
        return Status.WAITING if self.is_here else Status.AWAY

    def can_be_paired(self, now: float) -> bool:
        client = self.client
        if client is None or self.status is not Status.WAITING or self.score.is_removed:
            return False
        return not (client.is_playing or client.named) and now >= self.rests_until

    def set_free(self, now: float) -> None:
        is_program = self.client is not None and self.client.is_program
        self.engagement, self.free_since = None, now
        self.rests_until = now + (_PROGRAM_REST_SECONDS if is_program else _REST_SECONDS)

    def look_at_client(self, now: float) -> None:
        if self.client is None or not self.is_here:
            self.client = None
        elif self.client.participant and not self.client.is_program:
            self.rests_until = min(now, self.free_since + _BOARD_SECONDS) + _REST_SECONDS

    def has_just_met(self, other: "Entrant") -> bool:
        mine, theirs = self.score, other.score
        return mine.last_opponent == theirs.account or theirs.last_opponent == mine.account

    def tell(self, topic: Topic, text: str, who: str = "") -> None:
        if self.client:
            self.client.tell(News(topic, text, who))
