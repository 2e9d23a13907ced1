"""One terminal or program that has logged in, and what it is doing about a match."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from door.lobby.challenge import FRIEND, Challenge, FriendCode, Seeking
from door.lobby.pairing import Pairing
from door.lobby.rooms import Room
from door.matches.gate import Ticket
from door.matches.viewers import Participant
from door.model.accounts import Account
from door.model.news import News, Topic
from door.model.terms import Terms
from door.sessions.connection import LinkReport, Session

State = Seeking | FriendCode | Challenge | Pairing | Ticket | Participant | None


class Named(NamedTuple):
    """The opponent whom a client waits for, or builds against."""

    name: str
    terms: Terms


@dataclass(eq=False)
class Client:
    tty: str
    account: Account
    session: Session
    listener: Callable[[News], None] | None  # None once it has left
    is_program: bool
    _changed: Callable[[State, State], None]  # the roster is told the old state and the new
    room: Room | None = None  # where its talk goes, if not to the lobby
    _state: State = None
    _pastime: str = "in the lobby"  # what it does when it is not about to fight

    @property
    def state(self) -> State:
        return self._state

    def become(self, state: State) -> None:
        old, self._state = self._state, state
        if isinstance(old, Participant) and old.seat.occupant is self:
            old.stand()
        self._changed(old, state)

    def set_pastime(self, pastime: str) -> None:
        if pastime != self._pastime:
            self._pastime = pastime
            self._changed(None, None)

    @property
    def challenge(self) -> Challenge | None:
        return self._state if isinstance(self._state, Challenge) else None

    @property
    def offer(self) -> Challenge | FriendCode | None:
        """Terms that wait for an answer."""
        return self._state if isinstance(self._state, Challenge | FriendCode) else None

    @property
    def pairing(self) -> Pairing | None:
        return self._state if isinstance(self._state, Pairing) else None

    @property
    def participant(self) -> Participant | None:
        return self._state if isinstance(self._state, Participant) else None

    @property
    def label(self) -> str:
        return f"{self.account.name} [program]" if self.is_program else self.account.name

    @property
    def is_playing(self) -> bool:
        return isinstance(self._state, Participant) and self._state.match.outcome is None

    @property
    def is_ready(self) -> bool:
        if self.pairing:
            return self.pairing.is_ready(self)
        return bool(self.offer and self.offer.setup)

    @property
    def named(self) -> Named | None:
        if self.pairing:
            return Named(self.pairing.opponent_name(self), self.pairing.terms)
        name = self.challenge.target.name if self.challenge else FRIEND
        return Named(name, self.offer.terms) if self.offer else None

    @property
    def doing(self) -> str:
        if self.participant and self.is_playing:
            return f"playing {self.participant.opponent.player.name}"
        if isinstance(self._state, FriendCode):
            return "waiting for a friend"
        if isinstance(self._state, Ticket):
            return "waiting for room"
        if named := self.named:
            return f"{'setting up v' if self.pairing else 'waiting for'} {named.name}"
        return self._pastime

    def tell(self, news: News) -> None:
        if self.listener:
            self.listener(news)

    def watch_link(self, report: LinkReport | None) -> None:
        self.session.watch_link(report)

    def stand_up(self) -> None:
        if self.participant:
            self.become(None)

    def unseat(self) -> None:
        self.become(None)
        self.watch_link(None)
        self.tell(News(Topic.UNSEATED, "Your game goes on from another connection."))
