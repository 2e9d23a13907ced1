"""What the rest of the server knows of SSH: who called, and a channel with two ends."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from door.store.accounts import Account, Key

LOST_ACCOUNT = "this account has been deleted, or this key removed from it; connect again"


@dataclass
class Caller:
    address: str
    user: str = "war"  # the SSH user name
    key: Key | None = None  # proven by a signature
    account: Account | None = None
    _earlier: list[Account] = field(default_factory=list)

    @property
    def accounts(self) -> list[Account]:
        """All that it has been: a connection's channels may have logged in as different players."""
        return [*self._earlier, self.account] if self.account else []

    @property
    def has_lost_account(self) -> bool:
        if self.account is None:
            return False
        is_removed = self.key is not None and self.key.fingerprint in self.account.removed_keys
        return is_removed or self.account.is_deleted

    def become(self, account: Account) -> Account:
        self._earlier = [each for each in self.accounts if each is not account]
        self.account = account
        return account


@dataclass(frozen=True)
class Request:
    caller: Caller
    command: str = ""
    term: str | None = None  # None without a terminal
    size: tuple[int, int] = (0, 0)  # columns, rows
    environment: Mapping[str, str] = field(default_factory=dict)


class Channel(Protocol):
    """The client's end."""

    @property
    def is_backed_up(self) -> bool:
        """Whether the client has stopped reading. `Handler.woke` follows when it starts again."""

    def write(self, data: bytes) -> None: ...

    def write_error(self, data: bytes) -> None: ...

    def exit(self, status: int) -> None: ...

    def watch_link(self, report: Callable[[bool], None] | None) -> None:
        """Probe the link when it is quiet, and report whenever it dies or comes alive."""


class Handler:
    """The server's end: whatever a request started."""

    @property
    def may_idle(self) -> bool:
        return False

    def received(self, data: bytes) -> None:
        pass

    def input_ended(self) -> None:
        pass

    def resized(self, cols: int, rows: int) -> None:
        pass

    def woke(self) -> None:
        pass

    def dismiss(self, reason: str) -> None:
        """End the session in good order, telling the user why."""
        raise NotImplementedError

    def closed(self) -> None:
        pass
