"""Every open connection and session: who is let in, how many, and who is put out."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from typing import NoReturn
from weakref import WeakValueDictionary

from door.base.clock import Clock
from door.base.common import Common
from door.base.errors import Refused
from door.base.rates import Allowance
from door.model.accounts import Account
from door.sessions.bans import BANNED, Bans, network_of
from door.sessions.caller import Caller, Grant, GrantedBy
from door.sessions.connection import Connection, Session
from door.sessions.patrol import Patrol

REVOKED = "the key, password or code that you came by no longer holds; connect again"
_MAX_TURNED_AWAY = 200
_TOO_MANY_COMMANDS = "too many commands in a minute; wait a little"


class Sessions:
    def __init__(self, common: Common, link_clock: Clock) -> None:
        """Links have a clock of their own, as clients answer in real time."""
        self.link_clock = link_clock
        self.connections: set[Connection] = set()
        self.bans = Bans()
        self._limits, self._monitor = common.limits, common.monitor
        self._background = common.background
        self._patrol = Patrol(link_clock, common.limits, common.monitor)
        self._by_network: Counter[str] = Counter()
        self._pending: dict[Connection, None] = {}  # not yet logged in, the oldest first
        self._turned_away: dict[Connection, None] = {}
        self._grants: WeakValueDictionary[object, Grant] = WeakValueDictionary()
        self._changing_credentials = asyncio.Lock()
        self._commands, self._address_commands = (
            Allowance(common, "commands", times, _TOO_MANY_COMMANDS)
            for times in (common.limits.commands, common.limits.address_commands)
        )

    def admit(self, connection: Connection) -> None:
        network = connection.network = network_of(connection.address)
        limits = self._limits
        if self.bans.cover_address(connection.address):
            self._refuse("banned", BANNED)
        neighbours = [each for each in self._pending if each.network == network]
        if len(neighbours) >= limits.address_pending and not self._make_room(neighbours):
            reason = "too many logins at once from your address; try again soon"
            self._refuse("address_pending", reason)
        if len(self._pending) >= limits.pending and not self._make_room(self._pending):
            self._refuse("pending", "too many logins at once; try again soon")
        if self._by_network[network] >= limits.address_connections:
            self._refuse("address_connections", "too many connections from your address")
        if len(self.connections) >= limits.connections:
            self._refuse("connections", "too many connections: the server is full; try again later")
        self.connections.add(connection)
        self._patrol.add(connection)
        self._pending[connection] = None
        self._by_network[network] += 1

    def turn_away(self, connection: Connection) -> None:
        """Closing at once, with its greeting unread, would reset it before it has read why."""
        connection.abort(after_grace=True)
        self._turned_away[connection] = None
        if len(self._turned_away) > _MAX_TURNED_AWAY:
            oldest = next(iter(self._turned_away))
            oldest.abort()
            self.release(oldest)

    def logged_in(self, connection: Connection, caller: Caller) -> None:
        connection.caller, connection.unused_since = caller, self.link_clock.now()
        self._pending.pop(connection, None)

    def release(self, connection: Connection) -> None:
        self._turned_away.pop(connection, None)
        self._pending.pop(connection, None)
        if connection in self.connections:
            self.connections.remove(connection)
            self._patrol.remove(connection)
            self._uncount(connection)

    def count_against(self, connection: Connection, network: str) -> None:
        """In place of its address, which all the callers of a BBS share."""
        if self._by_network[network] >= self._limits.address_connections:
            self._refuse("address_connections", "you have too many connections")
        if connection in self.connections:
            self._uncount(connection)
            connection.network = network
            self._by_network[network] += 1

    def _uncount(self, connection: Connection) -> None:
        self._by_network[connection.network] -= 1
        if not self._by_network[connection.network]:
            del self._by_network[connection.network]

    def check_room_on(self, connection: Connection) -> None:
        if len(connection.sessions) >= self._limits.channels:
            self._refuse("channels", f"at most {self._limits.channels} channels on one connection")

    def why_barred(self, caller: Caller) -> str | None:
        if self.bans.cover(caller):
            return BANNED
        return REVOKED if caller.is_revoked else None

    def check_not_barred(self, caller: Caller) -> None:
        if reason := self.why_barred(caller):
            raise Refused(reason)

    def count_command(self, caller: Caller) -> None:
        if caller.account:
            self._commands.count(caller.account.id)
        else:
            self._address_commands.count(network_of(caller.address))

    def grant(self, by: GrantedBy, value: str | int) -> Grant:
        """Take it before asking the store about its credential, or a revocation could be missed."""
        return self._grants.setdefault((by, value), Grant(by, value))

    async def change_credentials(
        self, change: Callable[[], Awaitable[None]], by: Caller | None = None
    ) -> None:
        """One change at a time, so that none is stored behind one that revokes its author.

        It goes on to its end even if they hang up.
        """

        async def in_turn() -> None:
            async with self._changing_credentials:
                if by:
                    self.check_not_barred(by)
                await change()

        await self._background.to_the_end(in_turn())

    def revoke(
        self, account: Account | None, grants: list[Grant], reason: str, but: Session | None = None
    ) -> None:
        """End the account's sessions that hold any revoked grant; or anybody's that hold these."""
        for grant in grants:
            grant.is_revoked = True
            del self._grants[grant.by, grant.value]
        for session in self._all_sessions():
            held = session.caller.account
            if account:
                is_meant = held and held.id == account.id and session.caller.is_revoked
            else:
                is_meant = not session.caller.grants.isdisjoint(grants)
            if is_meant and session is not but:
                session.dismiss(reason)

    def set_bans(self, bans: list[tuple[str, str]]) -> None:
        def is_banned(connection: Connection) -> bool:
            callers = [each.caller for each in connection.sessions if not each.caller.is_from_bbs]
            callers.append(connection.caller or Caller(connection.address))
            return any(map(self.bans.cover, callers))

        self.bans.replace(bans)
        self.evict(is_banned, BANNED)
        for session in self._all_sessions():
            if session.caller.is_from_bbs and self.bans.cover(session.caller):
                session.dismiss(BANNED)  # alone, as other callers may share the connection

    def _all_sessions(self) -> list[Session]:
        return [each for connection in self.connections for each in connection.sessions]

    def evict(self, is_meant: Callable[[Connection], bool], reason: str) -> None:
        """End these connections: each session in good order, and then the rest."""
        for connection in list(filter(is_meant, self.connections)):
            if connection.sessions:
                connection.abort(after_grace=True)
            else:
                connection.disconnect(reason)
            for session in list(connection.sessions):
                session.dismiss(reason)

    async def evict_all(self, reason: str) -> None:
        self.evict(lambda _: True, reason)
        while self.connections or self._turned_away:  # each is cut off within a second
            await asyncio.sleep(0.02)

    def close(self) -> None:
        self._patrol.stop()

    def _refuse(self, limit: str, reason: str) -> NoReturn:
        self._monitor.refused(limit)
        raise Refused(reason)

    def _make_room(self, logins: Iterable[Connection]) -> bool:
        """Drop the oldest login that has stalled, so that idle sockets cannot keep players out."""
        stale = self.link_clock.now() - self._limits.login_seconds / 4
        for each in logins:
            if not each.has_spoken or each.heard_at < stale:
                self._monitor.refused("stalled_login")
                each.disconnect("too many logins at once, and this one was silent; try again")
                each.abort()
                self.release(each)
                return True
        return False
