"""Talk between opponents, and the lobby's common chat."""

from collections import deque

from door.clock import Clock
from door.errors import Refused
from door.lobby.lines import Line
from door.lobby.roster import Roster
from door.metrics import Metrics
from door.news import News, Topic
from door.rates import Buckets
from engine.text import clean

MAX_TALK = 200
_CHAT_LINES = 50


class Talk:
    def __init__(self, roster: Roster, clock: Clock, lines_a_minute: int, metrics: Metrics) -> None:
        self.chat: deque[tuple[float, News]] = deque(maxlen=_CHAT_LINES)
        self._roster, self._clock, self._metrics = roster, clock, metrics
        self._allowance = Buckets(clock, lines_a_minute, 60)

    def listener_of(self, line: Line) -> str:
        """Whom a line talks to just now."""
        if line.place and not line.named:
            return line.place.match.names[1 - line.place.side]
        return line.named.name if line.named else "the lobby"

    def say(self, line: Line, words: str) -> None:
        name, text = line.account.name, clean(words, MAX_TALK)
        if not text:
            return
        if not self._allowance[line.account.id].take():
            self._metrics.refused("talk")
            raise Refused("you are talking too fast; wait a few seconds")
        news, audience = News(Topic.TALK, text, name), self._audience(line)
        if audience is None:
            self.chat.append((self._clock.now(), news))
            self._roster.bulletin.changed()
            return
        for listener in (line, *audience):
            if not listener.account.ignores(name):
                listener.tell(news)
        if not audience:
            line.tell(News(Topic.NOTICE, f"{self.listener_of(line)} cannot hear you."))

    def _audience(self, line: Line) -> list[Line] | None:
        if line.place and not line.named:
            other = line.place.match.seats[1 - line.place.side].occupant
            return [other] if isinstance(other, Line) else []
        if line.pairing:
            return [line.pairing.line] if line.pairing.line else []
        if line.challenge:
            return [
                each for each in self._roster.lines_of(line.challenge.target.id) if each != line
            ]
        return None
