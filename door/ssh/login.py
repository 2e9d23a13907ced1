"""Authentication, and what a logged-in connection may open."""

import logging
from collections.abc import Awaitable
from typing import NoReturn, TypeVar

import asyncssh

from door.accounts.accounts import Accounts
from door.accounts.logins import Logins, Proof
from door.accounts.tries import TooManyTries
from door.base.common import Common
from door.base.errors import Refused
from door.commands.dispatch import Dispatcher
from door.model.accounts import Account, PublicKey
from door.sessions.caller import Caller
from door.sessions.registry import Sessions
from door.ssh.connection import SshConnection
from door.ssh.session import SshSession

log = logging.getLogger(__name__)

T = TypeVar("T")

_NO_FORWARDING = "wardoor is a game, and forwards nothing"
_Questions = bool | tuple[str, str, str, list[tuple[str, bool]]]


class Login(asyncssh.SSHServer):
    def __init__(
        self,
        sessions: Sessions,
        accounts: Accounts,
        logins: Logins,
        dispatcher: Dispatcher,
        common: Common,
    ) -> None:
        self._sessions, self._accounts, self._logins = sessions, accounts, logins
        self._dispatcher, self._common = dispatcher, common
        self._user = ""  # asyncssh calls no `begin_auth` for an empty name
        self._named: Account | None = None  # the registered player that the SSH name names
        # asyncssh asks about a key before it checks the signature. So a key is only a candidate
        # here: every other way in forgets it, and only `auth_completed` trusts it.
        self._candidate: tuple[PublicKey | None, Proof | None] = (None, None)
        self._looked_up: tuple[PublicKey | None, Proof | None] = (None, None)  # it asks twice
        self._has_explained = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection: SshConnection = conn.get_extra_info("connection")
        conn.set_extra_info(connection=None)  # parts a cycle, so that memory is freed at once

    def connection_lost(self, exc: Exception | None) -> None:
        if exc and not isinstance(exc, asyncssh.Error | OSError | UnicodeError):
            if self._connection.caller:
                log.error("a connection failed: address=%s", self._connection.address, exc_info=exc)
            else:
                self._common.monitor.refused("malformed")

    async def begin_auth(self, username: str) -> bool:
        self._candidate, self._user = (None, None), username
        # Nobody can have the name that nearly all connect by, so it is not worth a query.
        account = None if username == "war" else await self._ask(self._accounts.by_name(username))
        self._named = account if account and not account.is_guest else None
        return True

    async def _ask(self, question: Awaitable[T]) -> T | None:
        """If the store cannot answer, a player is told why, and not taken for a stranger."""
        try:
            return await question
        except Refused as refusal:
            self._connection.disconnect(str(refusal))
            return None

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._candidate = (None, None)
        offered = PublicKey(key.get_fingerprint(), key.get_algorithm())
        if self._looked_up[0] != offered:
            self._looked_up = offered, await self._ask(self._logins.prove_key(offered))
        proof = self._looked_up[1]
        owner = proof.account if proof else None
        if offered.algorithm == "ssh-dss" or (self._named and owner is not self._named):
            return False
        self._candidate = (offered, proof)
        return True

    def password_auth_supported(self) -> bool:
        return self._named is not None and self._named.has_password

    async def validate_password(self, username: str, password: str) -> bool:
        self._candidate, named, address = (None, None), self._named, self._connection.address
        try:
            if named and (proof := await self._logins.prove_password(address, named, password)):
                self._candidate = (None, proof)
                return True
        except TooManyTries as refusal:
            self._connection.disconnect(str(refusal))
        except Refused as refusal:
            self._connection.ssh.send_auth_banner(f"{refusal}\n")
        return False

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> _Questions:
        self._candidate = (None, None)
        if self._named is None:
            return True  # in with no key, and with no prompt
        if not self._has_explained:
            self._has_explained = True
            name, lobby = self._named.name, self._common.address.ssh()
            text = f"{name} is a registered player, and you offered none of their keys. "
            text += f"Not you, or on a new machine? Use: {lobby}\n"
            self._connection.ssh.send_auth_banner(text)
        return ("", "", "", [("Password: ", False)]) if self._named.has_password else False

    async def validate_kbdint_response(self, username: str, responses: list[str]) -> bool:  # type: ignore[override]
        return len(responses) == 1 and await self.validate_password(username, responses[0])

    def auth_completed(self) -> None:
        key, proof = self._candidate
        caller = Caller(self._connection.address, self._user, key)
        if proof:
            caller.become(*proof)
        self._sessions.logged_in(self._connection, caller)

    def session_requested(self) -> tuple[asyncssh.SSHServerChannel[bytes], SshSession]:
        try:
            self._sessions.check_room_on(self._connection)
        except Refused as refusal:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, str(refusal)) from None
        session = SshSession(self._connection, self._dispatcher)
        return session.channel, session

    def connection_requested(self, *where: object) -> NoReturn:
        self._connection.disconnect_unless_used(_NO_FORWARDING)
        raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, _NO_FORWARDING)

    def server_requested(self, *where: object) -> bool:
        self._connection.disconnect_unless_used(_NO_FORWARDING)
        return False

    unix_connection_requested = connection_requested  # type: ignore[assignment]
    unix_server_requested = server_requested  # type: ignore[assignment]
