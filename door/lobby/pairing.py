"""Two who have agreed to play, from then until their first turn."""

import secrets
from collections.abc import Mapping
from typing import TYPE_CHECKING

from door.lobby.challenge import Challenge
from door.matches.gate import Ticket
from door.matches.match import Match
from door.matches.registry import Matches
from door.matches.viewers import Participant
from door.model.news import News, Topic
from door.model.spec import Disclosure, EventLink, MatchSpec, Player
from door.model.terms import Terms
from engine.setups import Setup

if TYPE_CHECKING:
    from door.lobby.client import Client


def seat(match: Match, clients: Mapping[int, "Client"], words: str) -> None:
    """Seat clients, by side, in a new match or one that they come back to, and tell them so."""
    for side, client in clients.items():
        client.become(Participant(match, side))
    match.sit(clients)
    for side, client in clients.items():
        client.tell(News(Topic.SEATED, words, match.names[1 - side]))


class Pairing:
    """Play begins when both are ready and the gate has room."""

    event: EventLink | None = None
    disclosure = Disclosure.EARNED
    deadline: float | None = None  # on the clock; then each home is played as it stands

    def __init__(
        self, matches: Matches, terms: Terms, setups: Mapping["Client | str", Setup | None]
    ) -> None:
        """Each of the two is a client or a bot's level, with its setup if it is ready."""
        self.terms, self._matches = terms, matches
        self._sides = list(setups)
        if secrets.randbelow(2):
            self._sides.reverse()
        self._setups = [setups[each] for each in self._sides]
        self._pictures = ["", ""]
        self._ticket: Ticket | None = None
        for client in self.clients.values():
            client.become(self)

    @property
    def clients(self) -> dict[int, "Client"]:
        """By side."""
        return {side: each for side, each in enumerate(self._sides) if not isinstance(each, str)}

    def opponent(self, client: "Client") -> "Client | None":
        return self.clients.get(1 - self._sides.index(client))

    def opponent_name(self, client: "Client") -> str:
        return _player(self._sides[1 - self._sides.index(client)]).name

    def is_ready(self, client: "Client") -> bool:
        return self._setups[self._sides.index(client)] is not None

    def is_opponent_ready(self, client: "Client") -> bool:
        return self._setups[1 - self._sides.index(client)] is not None

    def keep_picture(self, client: "Client", picture: str) -> None:
        """For the deadline."""
        self._pictures[self._sides.index(client)] = picture

    def set_ready(self, client: "Client", setup: Setup | None) -> None:
        side = self._sides.index(client)
        self._take_back(side)
        if setup and self._setups[1 - side]:
            # A program is told when to ask again, unless a deadline would start it anyway.
            self._ask_for_room(may_wait=not client.is_program or self.deadline is not None)
        if setup:
            self._setups[side], self._pictures[side] = setup, setup.picture
        self._tell_opponent(client, Topic.READY, "is ready." if setup else "is editing again.")
        self._start_when_admitted()

    def leave(self, client: "Client", was_dropped: bool) -> None:
        """The opponent of one who was cut off waits for their return."""
        other, its_setup = self.opponent(client), self._setups[1 - self._sides.index(client)]
        self._dissolve()
        if other and was_dropped:
            other.become(Challenge(other, client.account, None, self.terms, its_setup))
        deed = "was cut off; you wait for them." if was_dropped else "has left; the match is off."
        self._tell_opponent(client, Topic.UNPAIRED, deed)

    def _ask_for_room(self, may_wait: bool = True) -> None:
        players = tuple(map(_player, self._sides))
        spec = MatchSpec.duel(self.terms, players, self.disclosure, self.event)
        accounts = [each.account for each in self.clients.values()]
        self._ticket = self._matches.gate.ticket_for(spec, accounts, may_wait)

    def _start_when_admitted(self) -> None:
        if self._ticket and self._ticket.is_admitted:
            self._start(self._ticket)
        elif self._ticket:
            self._ticket.start = self._start_when_admitted
            for client in self.clients.values():
                client.tell(News(Topic.NOTICE, self._ticket.notice))

    def _start(self, ticket: Ticket) -> Match:
        self._ticket = None  # the match holds it from now on
        match = self._matches.start(ticket, [*filter(None, self._setups)])
        seat(match, self.clients, "Play begins.")
        return match

    def _take_back(self, side: int) -> None:
        ticket, self._ticket, self._setups[side] = self._ticket, None, None
        if ticket:
            ticket.cancel()

    def _dissolve(self) -> None:
        for side, client in self.clients.items():
            self._take_back(side)
            if client.pairing is self:
                client.become(None)

    def _tell_opponent(self, client: "Client", topic: Topic, deed: str) -> None:
        if other := self.opponent(client):
            other.tell(News(topic, f"{client.account.name} {deed}", client.account.name))


def _player(each: "Client | str") -> Player:
    if isinstance(each, str):
        return Player(each, is_bot=True)
    return Player(each.account.name, each.account.id)
