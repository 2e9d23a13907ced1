"""Somebody who has logged in at a terminal, as their screens know them."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, NamedTuple, Protocol

from door.accounts.accounts import Accounts
from door.base.address import Address
from door.library.player_files import PlayerFiles
from door.lobby.client import Client
from door.lobby.lobby import Lobby
from door.model.accounts import Account
from door.sessions.caller import Caller
from door.ui.editor_state import EditorState
from door.ui.newsfeed import NewsFeed
from door.ui.toolkit.screen import Screen, Window

# Given the visitor and whatever `go.open` was given. The screen that it makes, if any, is shown.
Opener = Callable[..., Screen | Awaitable[Screen | None] | None]


class Link(NamedTuple):
    """A way from the lobby to a screen."""

    words: str  # each leads there when it is typed, and the first is the screen's name
    label: str = ""  # with one, it is listed
    blurb: str = ""
    key: str = ""  # with one, in the lobby itself; or else under More

    @property
    def screen(self) -> str:
        return self.words.split()[0]


class Urgency(IntEnum):
    IDEA = auto()
    NEWS = auto()
    UNFINISHED = auto()


class Suggestion(NamedTuple):
    """What might be next for a player."""

    urgency: Urgency
    text: str
    opens: tuple[Any, ...]  # the arguments of `go.load`


class Navigation(Protocol):
    """The ways to other screens, so that no screen needs what another is made from."""

    links: Sequence[Link]

    def open(self, screen: str, *arguments: object) -> None:
        """A screen that a feature lists."""

    async def load(self, screen: str, *arguments: object) -> None:
        """The same, for one that may take a while to make."""

    def to_lobby(self) -> None:
        """Or to what lies over it, such as the event that the player is in."""

    def to_editor(self, alone: bool = False) -> None: ...
    async def suggestions(self) -> list[Suggestion]: ...
    async def name_opponent(self, answer: str) -> None: ...
    async def resume(self, game: int | None = None) -> None: ...


@dataclass(frozen=True, eq=False)
class Visitor:
    window: Window
    client: Client
    lobby: Lobby
    files: PlayerFiles
    address: Address  # of the server, for hints
    work: EditorState
    feed: NewsFeed
    go: Navigation
    _accounts: Accounts

    @property
    def account(self) -> Account:
        return self.client.account

    @property
    def has_shell(self) -> bool:
        """Whether a hint to run ssh or scp is of any use to them."""
        caller = self.client.session.caller
        return not (caller.browser or caller.is_from_bbs)

    def prefer(self, **changes: object) -> Awaitable[None]:
        """They are stored whether or not anybody waits for that."""
        vars(self.account.preferences).update(changes)
        return self._accounts.save_preferences(self.account)


class Errand(NamedTuple):
    """What the command line asked for."""

    run: Callable[[Visitor], Awaitable[None]] | None = None
    log_in: Callable[[Caller], Awaitable[None]] | None = None


Suggester = Callable[[Visitor], AsyncIterator[Suggestion]]
