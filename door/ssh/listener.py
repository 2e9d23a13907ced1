"""Accepts connections within the limits, and looks in on those that it has."""

import asyncio
import socket
from collections import Counter
from itertools import cycle

import asyncssh

from door.bans import BANNED, neighbourhood
from door.clock import Clock, every
from door.hub import Hub
from door.ssh.link import Link
from door.ssh.login import Login
from door.ssh.options import server_options

_BACKLOG = 512
_WATCH_SECONDS, _ROUND_SECONDS = 0.5, 2
_SHARES = 5  # of a round, as looking in on everybody at once would hold up the turns
_MAX_TURNED_AWAY = 200  # refused connections that are held open to read why


class Listener:
    def __init__(self, hub: Hub, key: asyncssh.SSHKey, clock: Clock) -> None:
        self.clock = clock
        self.options = server_options(key, lambda: Login(hub))
        self.links: set[Link] = set()
        self.watched: set[Link] = set()
        self._hub, self._limits = hub, hub.limits
        self._by_place: Counter[str] = Counter()
        self._pending: dict[Link, None] = {}  # not yet logged in, the oldest first
        self._pending_by_place: Counter[str] = Counter()
        self._turned_away: dict[Link, None] = {}
        self._servers: list[asyncio.Server] = []
        self._shares: list[set[Link]] = [set() for _ in range(_SHARES)]
        self._in_turn = cycle(self._shares)
        self._alarms = [
            every(clock, _WATCH_SECONDS, self._find_silent_links),
            every(clock, _ROUND_SECONDS / _SHARES, self._look_in_on_a_share),
        ]
        hub.metrics.gauge("connections", "Open connections", lambda: len(self.links))

    async def listen(self, sockets: list[socket.socket]) -> None:
        loop = asyncio.get_running_loop()
        for sock in sockets:
            self._servers.append(
                await loop.create_server(lambda: Link(self), sock=sock, backlog=_BACKLOG)
            )

    async def close(self, reason: str) -> None:
        for server in self._servers:
            server.close()
        for alarm in self._alarms:
            alarm.cancel()
        for link in list(self.links):
            link.dismiss(reason)
        for link in list(self._turned_away):
            link.abort()
        while self.links:  # each is cut off within a second
            await asyncio.sleep(0.02)

    def admit(self, link: Link) -> str | None:
        """Count a new connection in, or return the reason why not."""
        place = neighbourhood(link.address)
        if refusal := self._refusal(link, place):
            self._hub.metrics.refused(refusal[0])
            self._turned_away[link] = None
            if len(self._turned_away) > _MAX_TURNED_AWAY:
                self._drop(next(iter(self._turned_away)))
            return refusal[1]
        self.links.add(link)
        min(self._shares, key=len).add(link)
        self._pending[link] = None
        self._by_place[place] += 1
        self._pending_by_place[place] += 1
        return None

    def logged_in(self, link: Link) -> None:
        if link in self._pending:
            del self._pending[link]
            _count_down(self._pending_by_place, neighbourhood(link.address))

    def release(self, link: Link) -> None:
        self.logged_in(link)
        self.watched.discard(link)
        self._turned_away.pop(link, None)
        if link in self.links:
            self.links.remove(link)
            for share in self._shares:
                share.discard(link)
            _count_down(self._by_place, neighbourhood(link.address))

    def _refusal(self, link: Link, place: str) -> tuple[str, str] | None:
        limits = self._limits
        if self._hub.accounts.bans.cover_address(link.address):
            return "banned", BANNED
        if self._pending_by_place[place] >= limits.address_pending and not self._make_room(place):
            return "address_pending", "too many logins at once from your address; try again soon"
        if len(self._pending) >= limits.pending and not self._make_room(None):
            return "pending", "too many logins at once; try again soon"
        if self._by_place[place] >= limits.address_connections:
            return "address_connections", "too many connections from your address"
        if len(self.links) >= limits.connections:
            return "connections", "too many connections: the server is full; try again later"
        return None

    def _make_room(self, place: str | None) -> bool:
        """Drop the oldest login that has stalled, so that idle sockets cannot keep players out."""
        stale = self.clock.now() - self._limits.login_seconds / 4
        for link in self._pending:
            has_stalled = not link.has_spoken or link.heard_at < stale
            if has_stalled and place in (None, neighbourhood(link.address)):
                self._hub.metrics.refused("stalled_login")
                link.refuse("too many logins at once, and this one was silent; try again")
                self._drop(link)
                return True
        return False

    def _drop(self, link: Link) -> None:
        link.abort()
        self.release(link)

    def _find_silent_links(self) -> None:
        probe, now = self._limits.probe_seconds, self.clock.now()
        due_before_next_look = now + _WATCH_SECONDS - probe
        for link in [link for link in self.watched if link.heard_at < due_before_next_look]:
            if not link.owes_answer:
                link.probe_at(link.heard_at + probe)
            elif link.heard_at + probe + self._limits.answer_seconds < now and not link.is_silent:
                link.report(is_alive=False)

    def _look_in_on_a_share(self) -> None:
        too_long_ago = self.clock.now() - self._limits.login_seconds
        for link in list(next(self._in_turn)):
            for session in list(link.sessions):
                session.check()
            if not link.sessions and link.unused_since < too_long_ago:
                self._hub.metrics.refused("login_seconds")
                deed = "opening a session" if link.caller else "logging in"
                link.refuse(f"more than {self._limits.login_seconds} seconds without {deed}")


def _count_down(counts: Counter[str], place: str) -> None:
    counts[place] -= 1
    if not counts[place]:
        del counts[place]
