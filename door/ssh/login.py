"""Authentication, and what a logged-in connection may open."""

import logging
from typing import NoReturn

import asyncssh

from door.accounts import TooManyTries
from door.channel import Caller
from door.errors import Refused
from door.hub import Hub
from door.ssh.link import Link
from door.ssh.session import Session
from door.store.accounts import Account, Key

log = logging.getLogger(__name__)

_NO_FORWARDING = "wardoor is a game, and forwards nothing"
Challenge = bool | tuple[str, str, str, list[tuple[str, bool]]]


class Login(asyncssh.SSHServer):
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._user = ""  # asyncssh calls no `begin_auth` for an empty name
        self._named: Account | None = None  # the registered player that the SSH name names
        # asyncssh asks about a key before it checks the signature. So a key is only a candidate
        # here: every other way in forgets it, and only `auth_completed` trusts it.
        self._candidate: tuple[Key | None, Account | None] = (None, None)
        self._looked_up: tuple[Key | None, Account | None] = (None, None)  # it asks twice
        self._has_explained = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._link: Link = conn.get_extra_info("link")

    def connection_lost(self, exc: Exception | None) -> None:
        if exc and not isinstance(exc, asyncssh.Error | OSError | UnicodeError):
            if self._link.caller:
                log.error("a connection failed: address=%s", self._link.address, exc_info=exc)
            else:
                self._hub.metrics.refused("malformed")

    async def begin_auth(self, username: str) -> bool:
        self._candidate, self._user = (None, None), username
        # Nobody can have the name that nearly all connect by, so it is not worth a query.
        account = None if username == "war" else await self._hub.accounts.by_name(username)
        self._named = account if account and not account.is_guest else None
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._candidate = (None, None)
        offered = Key(key.get_fingerprint(), key.get_algorithm())
        if self._looked_up[0] != offered:
            self._looked_up = offered, await self._hub.accounts.by_key(offered.fingerprint)
        owner = self._looked_up[1]
        if offered.algorithm == "ssh-dss" or (self._named and owner is not self._named):
            return False
        self._candidate = (offered, owner)
        return True

    def password_auth_supported(self) -> bool:
        return self._named is not None and self._named.has_password

    async def validate_password(self, username: str, password: str) -> bool:
        self._candidate, named = (None, None), self._named
        try:
            if named and await self._hub.accounts.password_fits(
                self._link.address, named, password
            ):
                self._candidate = (None, named)
                return True
        except TooManyTries as refusal:
            self._link.refuse(str(refusal))
        except Refused as refusal:
            self._link.connection.send_auth_banner(f"{refusal}\n")
        return False

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        self._candidate = (None, None)
        if self._named is None:
            return True  # in with no key, and with no prompt
        if not self._has_explained:
            self._has_explained = True
            name, lobby = self._named.name, self._hub.address.ssh()
            text = f"{name} is a registered player, and you offered none of their keys. "
            text += f"Not you, or on a new machine? Use: {lobby}\n"
            self._link.connection.send_auth_banner(text)
        return ("", "", "", [("Password: ", False)]) if self._named.has_password else False

    async def validate_kbdint_response(self, username: str, responses: list[str]) -> bool:  # type: ignore[override]
        return len(responses) == 1 and await self.validate_password(username, responses[0])

    def auth_completed(self) -> None:
        self._link.logged_in(Caller(self._link.address, self._user, *self._candidate))

    def session_requested(self) -> Session:
        if len(self._link.sessions) >= self._hub.limits.channels:
            self._hub.metrics.refused("channels")
            reason = f"at most {self._hub.limits.channels} channels on one connection"
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        return Session(self._hub, self._link)

    def connection_requested(self, *where: object) -> NoReturn:
        self._link.refuse_unless_used(_NO_FORWARDING)
        raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, _NO_FORWARDING)

    def server_requested(self, *where: object) -> bool:
        self._link.refuse_unless_used(_NO_FORWARDING)
        return False

    unix_connection_requested = connection_requested  # type: ignore[assignment]
    unix_server_requested = server_requested  # type: ignore[assignment]
