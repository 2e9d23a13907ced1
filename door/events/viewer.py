"""An event as one person may see it."""

from collections.abc import Callable

from door.base.clock import Clock
from door.events.entrant import Entrant, Status
from door.events.live import LiveEvent
from door.events.standings import Ranked
from door.lobby.client import Client
from door.lobby.watching import Listed, listed
from door.model.accounts import Account
from door.model.events import EventState, EventSummary
from door.model.news import News
from door.model.terms import Terms


class EventViewer:
    def __init__(self, event: LiveEvent, account: Account | None, clock: Clock) -> None:
        self._event, self._account, self._clock = event, account, clock

    @property
    def summary(self) -> EventSummary:
        return self._event.summary._replace(players=len(self._event.standings.ranked))

    @property
    def terms(self) -> Terms:
        return self._event.terms

    @property
    def state(self) -> EventState:
        return self._event.state

    @property
    def seconds_left(self) -> float:
        """Until it starts or, once it has, until it ends."""
        summary = self._event.summary
        until = summary.starts if self.state is EventState.UPCOMING else summary.ends
        return max(until - self._clock.date(), 0)

    @property
    def ranking(self) -> list[Ranked]:
        return self._event.ranking

    @property
    def is_organiser(self) -> bool:
        return self._account is not None and self._account.id == self._event.organiser

    @property
    def is_removed(self) -> bool:
        return self._entrant is not None and self._entrant.score.is_removed

    @property
    def is_admitted(self) -> bool:
        """Whether the viewer needs no code, or has given it."""
        is_known = self.is_organiser or self._entrant is not None
        return (is_known or not self._event.summary.needs_code) and not self.is_removed

    @property
    def code(self) -> str | None:
        """Only the organiser is told it."""
        return self._event.code if self.is_organiser else None

    def status_of(self, client: Client) -> Status | None:
        """None unless this is the line on which the viewer takes part."""
        entrant = self._entrant
        return entrant.status if entrant and entrant.client is client else None

    def games_in_play(self) -> list[Listed]:
        """The best first: the one whose players have the most points between them."""
        games = sorted(
            (game for game in self._event.games.values() if not game.match.outcome),
            key=lambda game: -sum(each.score.points for each in game.entrants if each),
        )
        return [listed(game.match, self._account) for game in games]

    def talk(self) -> list[tuple[float, News]]:
        account = self._account
        return self._event.room.heard_by(account) if account and self.is_admitted else []

    def attend(self, client: Client, reader: Callable[[], None]) -> None:
        """Have `reader` called after each change, and the line's talk go to the event."""
        self._event.changes.readers.add(reader)
        client.room = self._event.room if self.is_admitted else None

    def stop_attending(self, client: Client, reader: Callable[[], None]) -> None:
        self._event.changes.readers.discard(reader)
        client.room = None

    @property
    def _entrant(self) -> Entrant | None:
        return self._event.standings.entrants.get(self._account.id) if self._account else None
