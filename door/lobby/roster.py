"""Who is on, and a way to tell many onlookers so without doing it all at once."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from door.base.clock import Alarm, Clock
from door.lobby.challenge import Challenge
from door.lobby.client import Client, State
from door.model.accounts import Account
from door.model.news import News
from door.sessions.connection import Session

_SWEEP_SECONDS = 0.05
_SWEEP_READERS = 10


class ChangeFeed:
    """Calls its readers after a change, a few at a time.

    Changes during a sweep cost one more sweep, so the work a second is bounded however many
    people come, go and look on.
    """

    def __init__(self, clock: Clock) -> None:
        self.readers: set[Callable[[], None]] = set()
        self._due: list[Callable[[], None]] = []
        self._is_stale = False
        self._alarm = Alarm(clock)

    def changed(self) -> None:
        self._is_stale = True
        if not self._alarm.is_set:
            self._sweep()

    def _sweep(self) -> None:
        if not self._due and self._is_stale:
            self._due, self._is_stale = list(self.readers), False
        if self._due:
            self._alarm.set(_SWEEP_SECONDS, self._sweep)
        batch, self._due[-_SWEEP_READERS:] = self._due[-_SWEEP_READERS:], []
        for reader in batch:
            if reader in self.readers:
                reader()


class Presence(NamedTuple):
    """All that others may know of a client: it leads to no seat, and so to no view."""

    name: str
    line: str
    doing: str
    program: bool


def _presence(client: Client) -> Presence:
    return Presence(client.account.name, client.tty, client.doing, client.is_program)


class Roster:
    def __init__(self, clock: Clock) -> None:
        self.changes = ChangeFeed(clock)
        self._clients: dict[str, Client] = {}
        self._by_account: dict[int, list[Client]] = {}
        self._challenges: dict[int, list[Challenge]] = {}  # by the account named
        self._free_numbers: list[int] = []

    def __len__(self) -> int:
        return len(self._clients)

    def __iter__(self) -> Iterator[Client]:
        """In the order of their coming."""
        return iter(self._clients.values())

    def listing(self, start: str = "", is_newest_first: bool = False) -> Iterator[Presence]:
        """For front ends: those whose names begin so."""
        clients, start = self._clients.values(), start.lower()
        for client in reversed(clients) if is_newest_first else clients:
            if client.account.name.lower().startswith(start):
                yield _presence(client)

    def presence_of(self, account: int) -> list[Presence]:
        return [*map(_presence, self.clients_of(account))]

    def clients_of(self, account: int) -> list[Client]:
        return list(self._by_account.get(account, ()))

    def challenges_to(self, account: Account) -> list[Challenge]:
        return self._challenges.get(account.id, [])

    def _state_changed(self, old: State, new: State) -> None:
        if isinstance(old, Challenge):
            self._challenges[old.target.id].remove(old)
            if not self._challenges[old.target.id]:
                del self._challenges[old.target.id]
        if isinstance(new, Challenge):
            self._challenges.setdefault(new.target.id, []).append(new)
        self.changes.changed()

    def add(
        self, account: Account, session: Session, listener: Callable[[News], None], is_program: bool
    ) -> Client:
        number = heappop(self._free_numbers) if self._free_numbers else len(self._clients) + 1
        client = Client(f"tty{number}", account, session, listener, is_program, self._state_changed)
        self._clients[client.tty] = client
        self._by_account.setdefault(account.id, []).append(client)
        self.changes.changed()
        return client

    def remove(self, client: Client) -> None:
        del self._clients[client.tty]
        client.listener = None
        heappush(self._free_numbers, int(client.tty.removeprefix("tty")))
        self._by_account[client.account.id].remove(client)
        if not self._by_account[client.account.id]:
            del self._by_account[client.account.id]
        self.changes.changed()
