"""A line is one logged-in terminal or program; challenges and pairings join lines."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from door.lobby.rooms import Room
from door.matches.match import Match
from door.matches.viewers import Participant
from door.model.accounts import Account
from door.model.news import News, Topic
from door.model.terms import Terms
from door.sessions.connection import LinkReport, Session
from engine.setups import Setup


@dataclass(eq=False)
class Challenge:
    challenger: "Client"
    target: Account
    tty: str | None
    terms: Terms

    @property
    def name(self) -> str:
        return self.target.name

    def is_for(self, client: "Client") -> bool:
        return (
            client is not self.challenger
            and client.account is self.target
            and self.tty in (None, client.tty)
            and not client.account.ignores(self.challenger.account.name)
        )

    def __str__(self) -> str:
        return f"{self.challenger.label} challenges you: {self.terms}."


class Arrangement(Protocol):
    """A pairing that an event has made. It sees that through in place of the matchmaker."""

    event: str
    is_open: bool  # whether anybody may watch the game

    @property
    def seconds_left(self) -> float:
        """Until play begins, with each home as it then stands."""

    def keep_picture(self, client: "Client", picture: str) -> None: ...
    def set_ready(self, client: "Client", setup: Setup | None) -> None: ...
    def step_back(self, client: "Client", was_dropped: bool) -> None: ...


@dataclass(frozen=True)
class Pairing:
    """An opponent who has agreed to play, while both still set up."""

    name: str
    terms: Terms
    client: "Client | None" = None  # None for a bot
    arrangement: Arrangement | None = None


@dataclass(eq=False)
class Client:
    tty: str
    account: Account
    session: Session
    listener: Callable[[News], None] | None  # None once it has left
    is_program: bool = False
    pastime: str = "in the lobby"  # what it does when it is not about to fight
    challenge: Challenge | None = None
    pairing: Pairing | None = None
    is_ready: bool = False
    participant: Participant | None = None
    room: Room | None = None  # where its talk goes, in place of the lobby

    @property
    def label(self) -> str:
        return self.account.name + " [program]" * self.is_program

    @property
    def is_playing(self) -> bool:
        return self.participant is not None and self.participant.match.outcome is None

    @property
    def named(self) -> Challenge | Pairing | None:
        return self.pairing or self.challenge

    @property
    def arrangement(self) -> Arrangement | None:
        return self.pairing.arrangement if self.pairing else None

    @property
    def doing(self) -> str:
        if self.participant and self.is_playing:
            return f"playing {self.participant.opponent.player.name}"
        if self.named:
            return f"{'setting up v' if self.pairing else 'waiting for'} {self.named.name}"
        return self.pastime

    def tell(self, news: News) -> None:
        if self.listener:
            self.listener(news)

    def watch_link(self, report: LinkReport | None) -> None:
        self.session.watch_link(report)

    def stand_up(self) -> None:
        participant, self.participant = self.participant, None
        if participant:
            participant.stand()

    def unseat(self) -> None:
        self.participant = None
        self.watch_link(None)
        self.tell(News(Topic.UNSEATED, "Your game goes on from another connection."))


def seat(match: Match, clients: Mapping[int, Client], words: str) -> None:
    """Seat lines, by side, in a new match or one that they come back to, and tell them so."""
    for side, client in clients.items():
        client.stand_up()  # it may still be looking at the end of an earlier game
        client.participant = Participant(match, side)
    match.sit(clients)
    for side, client in clients.items():
        client.tell(News(Topic.SEATED, words, match.names[1 - side]))
