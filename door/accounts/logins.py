"""The ways in: a key, a password, a link code, a guest's code, and registering."""

import logging
from typing import NamedTuple

from door.accounts.accounts import Accounts
from door.accounts.link_codes import LinkCodes
from door.accounts.passwords import Passwords, code_hash, new_code
from door.accounts.rules_of_entry import RulesOfEntry
from door.accounts.tries import Tries
from door.base.common import Common
from door.base.disk import DiskFloor
from door.base.errors import Advised, Refused
from door.base.rates import Allowance
from door.model.accounts import Account, PublicKey
from door.model.names import check_new_name
from door.sessions.bans import network_of
from door.sessions.caller import Caller, Grant, GrantedBy
from door.sessions.connection import Session
from door.sessions.registry import Sessions
from door.store import accounts, community, history
from door.store.database import Store

log = logging.getLogger(__name__)

_TOO_MANY_NEW = "too many new {} from your address; try again in a few minutes"


class Proof(NamedTuple):
    """An account, and what showed that a caller may have it."""

    account: Account
    grants: tuple[Grant, ...]


class Logins:
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        entry: RulesOfEntry,
        disk: DiskFloor,
        sessions: Sessions,
        passwords: Passwords,
        link_codes: LinkCodes,
        common: Common,
    ) -> None:
        self.entry, self._disk = entry, disk
        self._store, self._accounts, self._sessions = store, accounts, sessions
        self._passwords, self._link_codes, self._common = passwords, link_codes, common
        self._tries, times = Tries(common), common.limits.registrations
        self._new_players, self._new_guests = (
            Allowance(common, "registrations", times, _TOO_MANY_NEW.format(kind), seconds=3600)
            for kind in ("players", "guests")
        )

    async def prove_key(self, key: PublicKey) -> Proof | None:
        grant = self._sessions.grant(GrantedBy.KEY, key.fingerprint)
        account = await self._store.read(accounts.by_key, key.fingerprint)
        if account is None or (account.is_guest and await self._is_kept_out(account)):
            return None
        return self._proof(account, grant)

    async def prove_password(self, address: str, account: Account, password: str) -> Proof | None:
        self._tries.count(address, account)
        proof = self._proof(account, self._sessions.grant(GrantedBy.PASSWORD, account.id))
        hashed = await self._store.read(accounts.password_hash, account.id)
        if hashed is None or not await self._passwords.match(hashed, password):
            self._common.monitor.refused("wrong_password")
            return None
        self._tries.forgive(address, account)
        return proof

    async def log_in(self, caller: Caller, account: Account | None, secret: str) -> None:
        """By password or link code. A new key then belongs to the account."""
        if account is None or self._link_codes.find(secret, account):
            await self._log_in_by_link_code(caller, account, secret)
        elif proof := await self.prove_password(caller.address, account, secret):
            await self._log_in_by_password(caller, proof)
        else:
            raise Refused("that is not the password, nor a link code that still works")

    async def admit_guest(self, caller: Caller) -> None:
        self.entry.check_takes_guests()
        self._disk.check("new guests")
        self._new_guests.count(network_of(caller.address))
        code = new_code(3)
        await self._store.write(accounts.add_guest, code_hash(code), self._common.clock.date())
        await self._admit_by_guest_code(caller, code)

    async def readmit_guest(self, caller: Caller, code: str) -> None:
        self._tries.count(caller.address)
        await self._admit_by_guest_code(caller, code)
        self._tries.forgive(caller.address)

    async def check_is_free(self, name: str) -> None:
        self.entry.check_takes_new_players()
        self._disk.check("new players")
        check_new_name(name)
        if self._sessions.bans.cover_name(name) or await self._store.read(accounts.is_taken, name):
            raise Refused(f"the name {name} is taken")

    async def check_invitation(self, caller: Caller, code: str | None) -> None:
        if not code:
            ssh = self._common.address.ssh("register NAME CODE")
            raise Advised(f"new players need an invitation from the operator. With one: {ssh}")
        self._tries.count(caller.address)
        date = self._common.clock.date()
        await self._store.read(community.check_invitation, code_hash(code), date)
        self._tries.forgive(caller.address)

    async def register(
        self, session: Session, name: str, password: str | None = None, code: str | None = None
    ) -> Account:
        """Give the caller a name. A guest keeps their account, and so their mazes and games."""
        caller = session.caller
        if caller.key is None and password is None:
            ssh = self._common.address.ssh()
            raise Advised(f"your client offered no key. To register with a password instead: {ssh}")
        if caller.account and not caller.account.is_guest:
            raise Refused(f"you are already registered, as {caller.account.name}")
        await self.check_is_free(name)
        invitation = None
        if self.entry.needs_invitation:
            await self.check_invitation(caller, code)
            invitation = code and code_hash(code)
        self._new_players.count(network_of(caller.address))
        hashed = None if password is None else await self._passwords.hash(password)
        return await self._common.background.to_the_end(
            self._register(session, name, hashed, invitation)
        )

    async def _register(
        self, session: Session, name: str, hashed: str | None, invitation: str | None
    ) -> Account:
        caller, date = session.caller, self._common.clock.date()
        guest = caller.account.id if caller.account else None
        made = await self._store.write(
            accounts.register, name, guest, hashed, caller.key, date, invitation
        )
        account = self._accounts.shared(made)
        if guest:
            old = [self._sessions.grant(GrantedBy.ANY_LOGIN, guest)]
            if code := account.return_code:
                old.append(self._sessions.grant(GrantedBy.GUEST_CODE, code_hash(code)))
            self._sessions.revoke(account, old, "This guest has registered elsewhere.", but=session)
        account.name, account.has_password = made.name, made.has_password
        account.is_guest, account.return_code = False, None
        if caller.key:
            grant = self._sessions.grant(GrantedBy.KEY, caller.key.fingerprint)
        else:
            grant = self._sessions.grant(GrantedBy.PASSWORD, account.id)
        caller.become(*self._proof(account, grant))
        log.info("registered name=%s address=%s", name, caller.address)
        return account

    async def _log_in_by_link_code(
        self, caller: Caller, account: Account | None, secret: str
    ) -> None:
        async def change() -> None:
            if not (code := self._link_codes.find(secret, account)):
                raise Refused("that link code is unknown, or has run out")
            proof = self._proof(code.account, *code.fetcher.grants)
            if caller.key:  # it now has a way in of its own, which outlasts the fetcher's
                proof = self._proof(code.account, await self._add_key(caller, caller.key, proof))
            self._admit(caller, proof)
            self._link_codes.use_up(secret)

        self._tries.count(caller.address)
        await self._sessions.change_credentials(change)
        self._tries.forgive(caller.address)

    async def _log_in_by_password(self, caller: Caller, proof: Proof) -> None:
        async def change() -> None:
            added = [await self._add_key(caller, caller.key, proof)] if caller.key else []
            self._admit(caller, Proof(proof.account, (*proof.grants, *added)))

        await self._sessions.change_credentials(change)

    async def _add_key(self, caller: Caller, key: PublicKey, proof: Proof) -> Grant:
        self._check_holds(caller, proof)
        await self._store.write(accounts.add_key, proof.account.id, key, self._common.clock.date())
        return self._sessions.grant(GrantedBy.KEY, key.fingerprint)

    async def _admit_by_guest_code(self, caller: Caller, code: str) -> None:
        grant = self._sessions.grant(GrantedBy.GUEST_CODE, code_hash(code))
        guest = await self._store.read(accounts.by_return_code, code_hash(code))
        if guest is None:
            raise Refused("that code is unknown, or has run out")
        if await self._is_kept_out(guest):
            self.entry.check_takes_guests()
        proof = self._proof(guest, grant)
        if caller.browser:
            proof = self._proof(guest, grant, await self._add_key(caller, caller.browser, proof))
        self._admit(caller, proof)
        proof.account.return_code = code

    async def _is_kept_out(self, guest: Account) -> bool:
        """One with an unfinished game is not, or an opponent could be left waiting."""
        if self.entry.rules.admits_guests:
            return False
        return not await self._store.read(history.unfinished, guest.id)

    def _proof(self, account: Account, *grants: Grant) -> Proof:
        any_login = self._sessions.grant(GrantedBy.ANY_LOGIN, account.id)
        return Proof(self._accounts.shared(account), (any_login, *grants))

    def _check_holds(self, caller: Caller, proof: Proof) -> None:
        trial = Caller(caller.address, key=caller.key)
        trial.become(*proof)
        self._sessions.check_not_barred(trial)

    def _admit(self, caller: Caller, proof: Proof) -> None:
        self._check_holds(caller, proof)
        caller.become(*proof)
