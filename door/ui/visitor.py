"""Somebody who has logged in at a terminal, as their screens know them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

from door.lobby.client import Client
from door.model.accounts import Account
from door.ui.editor_state import EditorState
from door.ui.newsfeed import NewsFeed
from door.ui.toolkit.screen import Window
from engine.files.setupfile import Drawing


class Navigation(Protocol):
    """The ways to other screens, so that no screen needs what another is made from."""

    def open(self, word: str) -> None:
        """A screen of the lobby's menu."""

    def to_lobby(self) -> None:
        """Or to the event that the player is in, which lies over it."""

    def to_editor(self, alone: bool = False) -> None: ...
    def side_game(self, name: str, level: int) -> None: ...
    async def name_opponent(self, answer: str) -> None: ...
    async def resume(self, game: int | None = None) -> None: ...
    async def replay(self, game: int) -> None: ...
    async def summary(self, game: int) -> None: ...
    async def share(self, game: int) -> str: ...
    def try_maze(self, level: str | None) -> None: ...
    def publish(self, drawing: Drawing) -> None: ...
    async def watch(self, name: str) -> None: ...
    async def join_event(self, name: str, code: str | None = None) -> None: ...
    async def follow_event(self, name: str) -> None: ...


@dataclass(frozen=True, eq=False)
class Visitor:
    window: Window
    client: Client
    work: EditorState
    feed: NewsFeed
    go: Navigation

    @property
    def account(self) -> Account:
        return self.client.account


Errand = Callable[[Visitor], Awaitable[None]]  # what the command line asked for
