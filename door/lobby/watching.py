"""Finding a match to watch."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple
from weakref import WeakKeyDictionary

from door.accounts.accounts import Accounts
from door.base.clock import Clock
from door.base.errors import Refused
from door.lobby.rooms import Room
from door.lobby.roster import ChangeFeed, Roster
from door.matches.registry import Matches
from door.matches.secrecy import shows_whole_board, side_to_watch
from door.matches.state import MatchState, Phase
from door.matches.viewers import Spectator
from door.model.accounts import Account
from engine.bots import LEVELS
from engine.errors import KeepsCase

EXHIBITIONS = (("general", "sergeant"), ("sergeant", "recruit"), ("general", "general"))
_LISTED = 200


class Visibility(IntEnum):
    """How much of a match somebody may see."""

    STATISTICS = auto()
    BOARD = auto()  # as one side knows it
    EVERYTHING = auto()


class Listed(NamedTuple):
    id: int
    names: tuple[str, ...]
    turn: int
    visibility: Visibility
    watchers: int
    is_running: bool
    has_bot: bool


class WatchersTalk(NamedTuple):
    room: Room
    changes: ChangeFeed


def listed(match: MatchState, viewer: Account | None) -> Listed:
    who = match.disclosure, match.seats, viewer.id if viewer else 0
    if side_to_watch(*who) is None:
        visibility = Visibility.STATISTICS
    else:
        visibility = Visibility.EVERYTHING if shows_whole_board(*who) else Visibility.BOARD
    is_running, watchers = match.phase is Phase.RUNNING, len(match.watchers)
    return Listed(
        match.id, match.names, match.turn, visibility, watchers, is_running, match.has_bot
    )


@dataclass(frozen=True)
class Watching:
    _accounts: Accounts
    _roster: Roster
    _matches: Matches
    _clock: Clock
    _talk: WeakKeyDictionary[MatchState, WatchersTalk] = field(default_factory=WeakKeyDictionary)

    def listing(self, viewer: Account) -> list[Listed]:
        """The best first: by what the viewer may see, people before bots, then most watched."""
        live = reversed(self._matches.live.values())
        found = [listed(match, viewer) for match in live if not match.outcome]
        return sorted(found, key=lambda each: (-each.visibility, each.has_bot, -each.watchers))[
            :_LISTED
        ]

    def talk_of(self, spectator: Spectator) -> WatchersTalk | None:
        """Only for those who see the whole board, which its players never do."""
        if not spectator.sees_whole_board:
            return None
        if spectator.match not in self._talk:
            changes = ChangeFeed(self._clock)
            self._talk[spectator.match] = WatchersTalk(Room("watchers", changes.changed), changes)
        return self._talk[spectator.match]

    def game(self, id: int, viewer: Account) -> Spectator:
        if id not in self._matches.live:
            raise Refused("that match is no longer being played")
        return Spectator(self._matches.live[id], viewer)

    def exhibition(self, levels: tuple[str, str], viewer: Account) -> Spectator:
        return self._matches.unrecorded.exhibition(levels, viewer)

    async def player(self, name: str, viewer: Account) -> Spectator:
        if name.lower() in LEVELS:
            return self.exhibition(
                next(each for each in EXHIBITIONS if name.lower() in each), viewer
            )
        player = await self._accounts.named(name)
        for client in self._roster.clients_of(player.id):
            if client.participant and client.is_playing:
                return self.game(client.participant.match.id, viewer)
        raise Refused(KeepsCase(f"{player.name} is not playing just now"))
