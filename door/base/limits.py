"""Every limit that an operator can set. The command line makes a flag and a variable of each."""

from dataclasses import dataclass, field, replace
from typing import Any, Protocol

_NO_LIMIT = 10**9


def _limit(default: int, meaning: str) -> Any:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True)
class Limits:
    connections: int = _limit(5000, "connections in all")
    address_connections: int = _limit(200, "connections from one address")
    pending: int = _limit(1000, "connections not yet logged in")
    address_pending: int = _limit(100, "connections from one address not yet logged in")
    login_seconds: int = _limit(60, "seconds for the SSH login")
    account_tries: int = _limit(10, "wrong passwords for one account in ten minutes")
    address_tries: int = _limit(200, "wrong passwords and codes from one address in ten minutes")
    registrations: int = _limit(120, "new players from one address in an hour; as many guests")
    bbs_accounts: int = _limit(60, "new players from one BBS in an hour")
    channels: int = _limit(8, "channels on one connection")
    keys: int = _limit(200, "keys or API lines a second, with twenty seconds' worth at once")
    orders: int = _limit(20, "orders a second in a match, with three seconds' worth at once")
    commands: int = _limit(300, "plain commands and uploads by one player in a minute")
    address_commands: int = _limit(600, "plain commands a minute from one address, not logged in")
    talk: int = _limit(30, "lines of talk by one player in a minute")
    challenges: int = _limit(20, "challenges by one player in a minute")
    received: int = _limit(10, "challenges and offers to one player, in a minute and waiting")
    talk_received: int = _limit(30, "lines of talk to one player from challengers in a minute")
    reports: int = _limit(5, "reports by one player in an hour")
    storage: int = _limit(100, "MB that one player stores: games, files, forts and all else")
    guest_storage: int = _limit(5, "MB that one guest stores")
    free_disk: int = _limit(500, "MB of free disk, below which uploads and new players are refused")
    bot_games: int = _limit(250, "games with bots that are running at once")
    unfinished: int = _limit(20, "unfinished games of one player, before bots refuse another")
    boards: int = _limit(40, "matches that one player is at, trials and lessons too")
    forts: int = _limit(10, "forts that one player has published")
    events: int = _limit(3, "unfinished events of one organiser")
    events_a_day: int = _limit(10, "events made by one player in 24 hours")
    all_events: int = _limit(200, "events that are on at the same time")
    address_events: int = _limit(12, "unfinished events made from one address")
    event_players: int = _limit(256, "players in one event")
    event_codes: int = _limit(10, "tries at events' codes by one player in a minute")
    build_seconds: int = _limit(90, "seconds to build for a game of an event")
    idle_minutes: int = _limit(60, "minutes without input, outside a running match")
    probe_seconds: int = _limit(2, "seconds of silence in play before a link is probed")
    answer_seconds: int = _limit(5, "seconds for it to answer, before the game pauses")

    def without_address_limits(self) -> "Limits":
        return replace(
            self,
            address_connections=_NO_LIMIT,
            address_pending=_NO_LIMIT,
            address_tries=_NO_LIMIT,
            address_commands=_NO_LIMIT,
            address_events=_NO_LIMIT,
            registrations=_NO_LIMIT,
        )


class Monitor(Protocol):
    """Where the server reports what its operator should know."""

    def refused(self, limit: str) -> None: ...

    def turn_played(self, lateness: float) -> None: ...
