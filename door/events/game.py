"""A match of an event, in which nobody is waited for long."""

from collections.abc import Mapping, Sequence

from door.base.clock import Clock
from door.events.entrant import Entrant
from door.lobby.client import Client
from door.matches.match import Match
from door.matches.outcome import How, Outcome
from door.model.news import News, Topic

NO_SHOW_SECONDS = 20  # of play, for a player who has sent nothing since being paired


class EventGame:
    def __init__(
        self,
        match: Match,
        entrants: Sequence[Entrant | None],
        clock: Clock,
        inputs: Mapping[Client, int],
    ) -> None:
        """`entrants` are by side. `inputs` is how much each client had sent when it was paired."""
        self.match, self.entrants = match, entrants
        self._clock, self._inputs = clock, dict(inputs)
        self._began = self._attended = clock.now()
        for side in self._no_shows():
            text = f"Are you there? Do anything within {NO_SHOW_SECONDS} seconds, or you forfeit."
            match.seats[side].tell(News(Topic.ALERT, text))

    def client_of(self, side: int) -> Client | None:
        occupant = self.match.seats[side].occupant
        return occupant if isinstance(occupant, Client) else None

    def absentees(self) -> list[Entrant]:
        """Those who should not be paired again until they ask for it."""
        silent = (side for side, seat in enumerate(self.match.seats) if not seat.is_present)
        outcome, sides = self.match.outcome, self._no_shows()
        if outcome and outcome.how in (How.CLAIMED, How.EXPIRED):
            sides += silent
        return [entrant for side in sides if (entrant := self.entrants[side])]

    def has_time(self, ends: float) -> bool:
        """Time for which it was stopped is given back."""
        return self.match.date_without_stops < ends

    def is_awaited(self, ends: float) -> bool:
        """By the event's last word, which two who agree to a pause cannot hold up."""
        match = self.match
        return bool(match.outcome) or (self.has_time(ends) and not match.pauses.is_agreed_pause)

    def look_at_clock(self) -> None:
        match, now = self.match, self._clock.now()
        if match.outcome:
            return
        if any(seat.is_present for seat in match.seats):
            self._attended = now
        losers = [side for side in (0, 1) if match.pauses.may_claim(1 - side)]
        if now - self._attended >= match.rules.absence:
            losers = [0, 1]
        elif now - self._began >= NO_SHOW_SECONDS:
            losers = losers or self._no_shows()
        if len(losers) == 2:
            match.finish(Outcome(None, How.EXPIRED))
        elif losers:
            match.finish(Outcome(1 - losers[0], How.CLAIMED))

    def forfeit(self, entrant: Entrant) -> None:
        if not self.match.outcome:
            self.match.finish(Outcome(1 - self.entrants.index(entrant), How.RESIGNED))

    def _no_shows(self) -> list[int]:
        clients = enumerate(map(self.client_of, (0, 1)))
        return [
            at
            for at, client in clients
            if client and self._inputs.get(client) == client.session.inputs
        ]
