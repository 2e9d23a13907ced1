"""All that a feature can add to the door."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple

from door.lobby.client import Client
from door.model.accounts import Account
from door.store.games import ResultHook
from door.ui.toolkit.screen import Screen
from door.ui.visitor import Link, Opener, Suggester, Visitor


class Feature(NamedTuple):
    screens: Mapping[str, Opener]  # by name; a `MatchKind` is played on "KIND match"
    links: Sequence[Link] = ()
    commands: Sequence[object] = ()  # each has methods that are marked `@plain` or `@on_screen`
    on_result: Sequence[ResultHook] = ()  # in the transaction that stores it
    on_deletion: Sequence[Callable[[Account], Awaitable[None]]] = ()
    on_resume: Sequence[Callable[[Client], Awaitable[bool]]] = ()  # says if it had something
    suggestions: Sequence[Suggester] = ()  # for the top of the lobby
    over_lobby: Sequence[Callable[[Visitor], Screen | None]] = ()  # where a visitor comes back to
