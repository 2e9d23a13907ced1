"""BBSes, whose keys vouch for their callers and do nothing else."""

import logging
import re
from urllib.parse import unquote

from door.accounts.logins import Logins
from door.base.common import Common
from door.base.disk import DiskFloor
from door.base.errors import Refused
from door.base.rates import Allowance
from door.model.bbses import caller_key
from door.sessions.caller import Caller, GrantedBy
from door.sessions.connection import Connection, Session
from door.sessions.registry import Sessions
from door.store import bbses
from door.store.database import Store

log = logging.getLogger(__name__)

ONLY_VOUCHES = "a BBS's key can only bring a caller: door NUMBER ALIAS, with a terminal"
_ACCOUNTS_AN_HOUR = 3  # of one caller, who could otherwise delete their way through the BBS's
_LONGEST_ALIAS = 200


def read_door_command(command: str) -> tuple[int, str]:
    """The user's number and alias. That is all the rest, so it is never a flag or a quotation."""
    if not (found := re.fullmatch(r"door +([0-9]{1,18})(?: (.*))?", command, re.DOTALL)):
        raise Refused(ONLY_VOUCHES)
    return int(found[1]), unquote((found[2] or "")[:_LONGEST_ALIAS], encoding="cp437")


class Bbses:
    def __init__(
        self, store: Store, logins: Logins, disk: DiskFloor, sessions: Sessions, common: Common
    ) -> None:
        self._store, self._logins, self._disk = store, logins, disk
        self._sessions, self._clock = sessions, common.clock
        self._tags: dict[str, str] = {}  # by the key's fingerprint
        refusal = "too many new players from your BBS; try again later"
        self._new_by_caller, self._new_by_bbs = (
            Allowance(common, "bbs_accounts", times, refusal, seconds=3600)
            for times in (_ACCOUNTS_AN_HOUR, common.limits.bbs_accounts)
        )

    async def open(self) -> None:
        self._tags = await self._store.read(bbses.tags_by_key)

    def tag_of(self, fingerprint: str) -> str | None:
        return self._tags.get(fingerprint)

    def has_key_of(self, caller: Caller) -> bool:
        return caller.key is not None and caller.key.fingerprint in self._tags

    async def listing(self) -> list[tuple[str, int, str]]:
        """Each one's tag, number of accounts and key."""
        return [(tag, await self.count_accounts(tag), key) for key, tag in self._tags.items()]

    async def count_accounts(self, tag: str) -> int:
        return await self._store.read(bbses.count_accounts, tag)

    async def add(self, tag: str, fingerprint: str) -> None:
        async def change() -> None:
            await self._store.write(bbses.add, tag, fingerprint)
            await self._key_changed_hands(fingerprint, "This key is now a BBS's.")

        await self._sessions.change_credentials(change)

    async def remove(self, tag: str) -> None:
        async def change() -> None:
            fingerprint = await self._store.write(bbses.remove, tag)
            reason = "The operator of WAR has removed this BBS. Your account is kept."
            await self._key_changed_hands(fingerprint, reason)

        await self._sessions.change_credentials(change)

    async def _key_changed_hands(self, fingerprint: str, reason: str) -> None:
        def came_by_it(connection: Connection) -> bool:
            return connection.caller is not None and fingerprint in connection.caller.fingerprints

        await self.open()
        self._sessions.revoke(None, [self._sessions.grant(GrantedBy.KEY, fingerprint)], reason)
        self._sessions.evict(came_by_it, reason)

    async def vouch(self, session: Session, number: int, alias: str) -> None:
        """From now on the session is the caller's alone, and so are its limits and its bans."""
        caller = session.caller
        if not (caller.key and (tag := self._tags.get(caller.key.fingerprint))):
            raise Refused("this BBS has been removed")
        by_bbs = self._sessions.grant(GrantedBy.KEY, caller.key.fingerprint)
        key = caller_key(tag, number)
        caller.key, caller.address, caller.copied_from = key, key.fingerprint, None
        self._sessions.check_not_barred(caller)
        self._sessions.count_against(session.connection, caller.address)
        if not (proof := await self._logins.prove_key(key)):
            await self._register(tag, number, alias)
            proof = await self._logins.prove_key(key)
        if not proof:
            raise Refused("your account has been deleted")
        caller.become(proof.account, (*proof.grants, by_bbs))
        self._sessions.check_not_barred(caller)

    async def _register(self, tag: str, number: int, alias: str) -> None:
        """A caller needs no invitation, as the operator has invited their BBS."""
        self._logins.entry.check_takes_new_players()
        self._disk.check("new players")
        self._new_by_caller.count((tag, number))
        self._new_by_bbs.count(tag)
        date = self._clock.date()
        name = await self._store.write(bbses.register_caller, tag, number, alias, date)
        log.info("registered name=%s address=%s", name, caller_key(tag, number).fingerprint)
