"""A pairing that an event has made: it has a deadline, and leaving it is a forfeit."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from door.base.errors import Refused, sentence
from door.events.context import EventContext
from door.events.entrant import Entrant
from door.lobby.client import Client
from door.lobby.pairing import Pairing
from door.matches.gate import Ticket
from door.matches.kinds import KIND_RULES
from door.matches.match import Match
from door.model.events import EventSummary
from door.model.news import News, Topic
from door.model.spec import Disclosure, EventLink, MatchKind
from door.model.terms import Terms
from engine.errors import NotAllowed
from engine.generator import generate, place_missing
from engine.objects import Army
from engine.setups import Setup, read_picture


class EventPairing(Pairing):
    deadline: float

    def __init__(
        self,
        summary: EventSummary,
        terms: Terms,
        entrants: Sequence[Entrant],
        context: EventContext,
        ended: Callable[["EventPairing", Match | None, Sequence[Entrant]], None],
    ) -> None:
        """`ended` is told of the match that it has started, or else of those who forfeit."""
        by_client = {each.client: each for each in entrants if each.client}
        super().__init__(context.matches, terms, dict.fromkeys(by_client))
        self._name, self._clock, self._steps = summary.name, context.common.clock, context.steps
        self.event, self._ended = EventLink(summary.name, bool(summary.admits_programs)), ended
        self.disclosure = Disclosure.WATCHED if summary.is_open else Disclosure.EARNED
        self.deadline = self._clock.now() + context.common.limits.build_seconds
        self.entrants = [by_client[each] for each in self.clients.values()]  # by side
        self.inputs = {each: each.session.inputs for each in by_client}  # to tell who never comes
        self._gone_since: dict[int, float] = {}  # by side
        self._earlier_absences = [0.0, 0.0]  # or coming and going could hold the other for ever
        for side, client in self.clients.items():
            self._announce(side)
            text = f"You are paired in {summary.name}, on {client.tty}. resume brings it here."
            for other in context.lobby.roster.clients_of(client.account.id):
                if not (other is client or other.is_program or client.is_program):
                    other.tell(News(Topic.ALERT, text))

    def leave(self, client: Client, was_dropped: bool) -> None:
        side = self._sides.index(client)
        if not was_dropped:
            self.forfeit([self.entrants[side]])
            return
        self._take_back(side)
        client.become(None)
        self._gone_since[side] = self._clock.now() - self._earlier_absences[side]
        self._tell_opponent(client, Topic.ALERT, "was cut off, and has a minute to come back.")
        self.look_at_clock()

    def bring_back(self, entrant: Entrant, client: Client) -> None:
        """On a new client, which takes over from the old one if that is still there."""
        side = self.entrants.index(entrant)
        if (old := self.clients[side]) is client:
            return
        self._take_back(side)
        old.become(None)
        self._sides[side] = client
        client.become(self)
        if side in self._gone_since:
            self._earlier_absences[side] = self._clock.now() - self._gone_since.pop(side)
            self._tell_opponent(client, Topic.NOTICE, "is back.")
        self._announce(side)

    def forfeit(self, losers: Sequence[Entrant]) -> None:
        self._dissolve()
        for entrant, other in (self.entrants, self.entrants[::-1]):
            lost = "You forfeit this game, and sit out until you join again."
            text = lost if entrant in losers else f"{other.score.name} forfeits."
            entrant.tell(Topic.EVENT_GAME_OFF, text, other.score.name)
        self._ended(self, None, losers)

    def call_off(self, why: str) -> None:
        self._dissolve()
        for entrant in self.entrants:
            entrant.tell(Topic.EVENT_GAME_OFF, why)
        self._ended(self, None, [])

    def look_at_clock(self) -> None:
        overdue = self._clock.now() - KIND_RULES[MatchKind.EVENT].absence
        if any(since <= overdue for since in self._gone_since.values()):
            self.forfeit([self.entrants[side] for side in self._gone_since])
        elif self._clock.now() >= self.deadline and not self._gone_since:
            for side, client in self.clients.items():
                if not self._setups[side]:
                    self._steps.add(partial(self._complete, client))

    def _complete(self, client: Client) -> None:
        if client.pairing is self and not self.is_ready(client):
            picture = self._pictures[self._sides.index(client)]
            try:
                self.set_ready(client, completed(self.terms.army, picture))
            except Refused as refusal:
                self.call_off(sentence(refusal))

    def _start_when_admitted(self) -> None:
        self._steps.add(super()._start_when_admitted)

    def _start(self, ticket: Ticket) -> Match:
        match = super()._start(ticket)
        self._ended(self, match, [])
        return match

    def _announce(self, side: int) -> None:
        other = self.clients[1 - side]
        text = f"You fight {other.label} in {self._name}: {self.terms}."
        self.entrants[side].tell(Topic.PAIRED, text, other.account.name)


def completed(army: Army, picture: str) -> Setup:
    """The home as it stands with its missing men, or else a generated maze."""
    setup, seed = read_picture(army, picture)[0], secrets.randbits(32)
    if setup.picture.strip():
        with suppress(NotAllowed):
            return place_missing(setup, seed)
    with suppress(NotAllowed):
        return generate(army, seed)
    return proven_maze(army)


def proven_maze(army: Army) -> Setup:
    """Always the same, so an army that had one when its event was made always has."""
    return generate(army, 0)
