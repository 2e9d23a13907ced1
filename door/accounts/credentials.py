"""Changing keys, passwords and bans, and ending the sessions and link codes that came by them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from door.accounts.link_codes import LinkCodes
from door.accounts.passwords import Passwords, new_code
from door.base.common import Common
from door.model.accounts import Account, PublicKey
from door.sessions.caller import Grant, GrantedBy
from door.sessions.connection import Session
from door.sessions.registry import REVOKED, Sessions
from door.store import accounts
from door.store.database import Store


@dataclass(frozen=True)
class Credentials:
    _store: Store
    _sessions: Sessions
    _passwords: Passwords
    _link_codes: LinkCodes
    _common: Common
    deletion_hooks: list[Callable[[Account], Awaitable[None]]] = field(default_factory=list)

    async def keys(self, account: Account) -> list[tuple[PublicKey, float]]:
        """Each with the date when it was added."""
        return await self._store.read(accounts.keys, account.id)

    def link_code(self, account: Account, by: Session) -> str:
        return self._link_codes.issue(by.caller, account)

    async def set_password(self, account: Account, password: str, by: Session) -> None:
        async def change() -> None:
            browsers = await self._store_password(account, hashed, by.caller.key)
            old = self._sessions.grant(GrantedBy.PASSWORD, account.id)
            grants = [self._sessions.grant(GrantedBy.KEY, each.fingerprint) for each in browsers]
            self._revoke(account, [old, *grants], "Your password has been changed.", by)
            by.caller.exchange(old, self._sessions.grant(GrantedBy.PASSWORD, account.id))

        hashed = await self._passwords.hash(password)
        await self._sessions.change_credentials(change, by.caller)

    async def remove_key(self, account: Account, fingerprint: str, by: Session) -> None:
        async def change() -> None:
            await self._store.write(accounts.remove_key, account.id, fingerprint)
            old = self._sessions.grant(GrantedBy.KEY, fingerprint)
            self._revoke(account, [old], "Your key has been removed from this account.", by)

        await self._sessions.change_credentials(change, by.caller)

    async def delete(self, account: Account, by: Session | None = None) -> None:
        async def change() -> None:
            keys = await self._store.write(accounts.delete, account.id)
            self._revoke_all(account, keys, f"The account {account.name} has been deleted.", by)

        async def change_and_run_hooks() -> None:
            await self._sessions.change_credentials(change, by.caller if by else None)
            for hook in self.deletion_hooks:  # they may be slow, so no other change waits for them
                await hook(account)

        await self._common.background.to_the_end(change_and_run_hooks())

    async def reset_password(self, account: Account) -> str:
        async def change() -> None:
            browsers = await self._store_password(account, hashed, None)
            self._revoke_all(account, browsers, "The operator has reset your password.")

        password = new_code(4)
        hashed = await self._passwords.hash(password)
        await self._sessions.change_credentials(change)
        return password

    async def reset_keys(self, account: Account, key: PublicKey | None) -> None:
        async def change() -> None:
            date = self._common.clock.date()
            old = await self._store.write(accounts.replace_keys, account.id, key, date)
            self._revoke_all(account, old, "The operator has reset your keys.")

        await self._sessions.change_credentials(change)

    async def bans(self) -> list[tuple[str, str]]:
        return await self._store.read(accounts.bans)

    async def set_ban(self, kind: str, value: str, banned: bool) -> None:
        async def change() -> None:
            await self._store.write(accounts.set_ban, kind, value, banned)
            self._sessions.set_bans(await self.bans())
            self._link_codes.void()
            owner = await self._store.read(accounts.by_key, value) if kind == "key" else None
            if banned and owner:
                self._sessions.revoke(owner, [], REVOKED)  # any that outlived its own key

        await self._sessions.change_credentials(change)

    async def _store_password(
        self, account: Account, hashed: str, by: PublicKey | None
    ) -> list[PublicKey]:
        forgotten = await self._store.write(accounts.set_password, account.id, hashed, by)
        account.has_password = True
        return forgotten

    def _revoke_all(
        self, account: Account, keys: list[PublicKey], reason: str, by: Session | None = None
    ) -> None:
        """The keys' and the password's grants too, for logins that are still under way."""
        grant = self._sessions.grant
        grants = [grant(GrantedBy.ANY_LOGIN, account.id), grant(GrantedBy.PASSWORD, account.id)]
        grants += [grant(GrantedBy.KEY, key.fingerprint) for key in keys]
        self._revoke(account, grants, reason, by)

    def _revoke(
        self, account: Account, grants: list[Grant], reason: str, by: Session | None
    ) -> None:
        self._sessions.revoke(account, grants, reason, but=by)
        self._link_codes.void(account)
