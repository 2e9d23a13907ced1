"""Who people are: registering, logging in, guests and link codes."""

import logging
from difflib import get_close_matches
from weakref import WeakValueDictionary

from door.bans import BANNED, Bans, neighbourhood
from door.channel import Caller
from door.clock import Clock
from door.credentials import Passwords, code_hash, new_code
from door.errors import Refused
from door.metrics import Metrics
from door.names import check_new_name, is_well_formed
from door.rates import Buckets
from door.settings import Limits
from door.store import accounts
from door.store.accounts import Account
from door.store.database import Store

log = logging.getLogger(__name__)

LINK_MINUTES = 10
_TRIES_PERIOD = 600


class TooManyTries(Refused):
    pass


class Accounts:
    def __init__(self, store: Store, clock: Clock, limits: Limits, metrics: Metrics) -> None:
        self.bans = Bans()
        self.passwords = Passwords()
        self._store, self._clock, self._metrics = store, clock, metrics
        self._in_use: WeakValueDictionary[int, Account] = WeakValueDictionary()
        self._links: dict[str, tuple[Account, float]] = {}
        self._registrations = Buckets(clock, limits.registrations, 3600)
        self._address_tries = Buckets(clock, limits.address_tries, _TRIES_PERIOD)
        self._account_tries = Buckets(clock, limits.account_tries, _TRIES_PERIOD)
        self._pair_tries = Buckets(clock, limits.account_tries, _TRIES_PERIOD)

    def in_use(self) -> list[int]:
        """The accounts that some connection holds."""
        return list(self._in_use)

    async def by_name(self, name: str) -> Account | None:
        if not is_well_formed(name):
            return None
        return self._shared(await self._store.read(accounts.by_name, name))

    async def by_key(self, fingerprint: str) -> Account | None:
        return self._shared(await self._store.read(accounts.by_key, fingerprint))

    async def named(self, name: str, others: tuple[str, ...] = ()) -> Account:
        """The player of that name; the refusal offers the nearest names, `others` included."""
        if account := await self.by_name(name):
            return account
        like = await self._store.read(accounts.names_like, name)
        known = {each.lower(): each for each in (*like, *others)}
        near = [known[each] for each in get_close_matches(name.lower()[:20], known, cutoff=0.5)]
        hint = f" Did you mean {' or '.join(near)}?" if near else ""
        raise Refused(f"there is no player called {name[:20]}.{hint}")

    async def register(self, caller: Caller, name: str, password: str | None = None) -> Account:
        """Give the caller a name. A guest keeps their account, and so their mazes and games."""
        check_new_name(name)
        guest = caller.account
        if guest and not guest.is_guest:
            raise Refused(f"you are already registered, as {guest.name}")
        await self.check_is_free(name)
        self._count_registration(caller, "player")
        hashed = None if password is None else await self.passwords.hash(password)
        guest_id, date = guest.id if guest else None, self._clock.date()
        made = await self._store.write(accounts.register, name, guest_id, hashed, caller.key, date)
        if guest:
            guest.name, guest.has_password = made.name, made.has_password
            guest.is_guest, guest.return_code = False, None
        log.info("registered name=%s address=%s", name, caller.address)
        return caller.become(self._in_use.setdefault(made.id, made))

    async def check_is_free(self, name: str) -> None:
        if self.bans.cover_name(name) or await self._store.read(accounts.is_taken, name):
            raise Refused(f"the name {name} is taken")

    async def admit_guest(self, caller: Caller) -> Account:
        self._count_registration(caller, "guest")
        code = new_code(3)
        guest = await self._store.write(accounts.add_guest, code_hash(code), self._clock.date())
        guest.return_code = code
        return caller.become(self._in_use.setdefault(guest.id, guest))

    async def readmit_guest(self, caller: Caller, code: str) -> Account:
        self._count_try(caller.address, None)
        guest = self._shared(await self._store.read(accounts.by_return_code, code_hash(code)))
        if guest is None:
            raise Refused("that code is unknown, or has run out")
        self._forgive_try(caller.address, None)
        guest.return_code = code
        return self._admit(caller, guest)

    async def password_fits(self, address: str, account: Account, password: str) -> bool:
        self._count_try(address, account)
        hashed = await self._store.read(accounts.password_hash, account.id)
        if hashed is None or not await self.passwords.match(hashed, password):
            self._metrics.refused("wrong_password")
            return False
        self._forgive_try(address, account)
        return True

    async def log_in(self, caller: Caller, account: Account | None, secret: str) -> Account:
        """Log in by password or link code. A new key then belongs to the account."""
        linked, expiry = self._links.get(code_hash(secret), (None, 0.0))
        if linked and expiry > self._clock.now() and account in (None, linked):
            self._count_try(caller.address, None)
            del self._links[code_hash(secret)]
            account = linked
        elif account is None:
            self._count_try(caller.address, None)
            raise Refused("that link code is unknown, or has run out")
        elif not await self.password_fits(caller.address, account, secret):
            raise Refused("that is not the password, nor a link code that still works")
        if caller.key and not self.bans.cover_name(account.name):
            await self._store.write(accounts.add_key, account.id, caller.key, self._clock.date())
            account.removed_keys.discard(caller.key.fingerprint)
        return self._admit(caller, account)

    def link_code(self, account: Account) -> str:
        """A code that logs in as this account, once. It replaces the account's last."""
        if account.is_guest:
            raise Refused("a guest has no link code; register first")
        self.revoke_links(account)
        code = new_code(2)
        self._links[code_hash(code)] = account, self._clock.now() + LINK_MINUTES * 60
        return code

    def revoke_links(self, account: Account) -> None:
        self._links = {
            code: (owner, expiry)
            for code, (owner, expiry) in self._links.items()
            if owner is not account and expiry > self._clock.now()
        }

    async def set_password(self, account: Account, password: str) -> None:
        hashed = await self.passwords.hash(password)
        await self._store.write(accounts.set_password, account.id, hashed)
        account.has_password = True
        self.revoke_links(account)

    async def save_preferences(self, account: Account) -> None:
        await self._store.write(accounts.set_preferences, account.id, account.preferences)

    def _admit(self, caller: Caller, account: Account) -> Account:
        if self.bans.cover_name(account.name):
            raise Refused(BANNED)
        return caller.become(account)

    def _shared(self, account: Account | None) -> Account | None:
        """All of a player's lines share one object, so that a change reaches each."""
        return account and self._in_use.setdefault(account.id, account)

    def _count_registration(self, caller: Caller, kind: str) -> None:
        if not self._registrations[neighbourhood(caller.address), kind].take():
            self._metrics.refused("registrations")
            raise Refused(f"too many new {kind}s from your address; try again in a few minutes")

    def _count_try(self, address: str, account: Account | None) -> None:
        """Tries are counted before they are checked, so that parallel ones gain nothing."""
        place = neighbourhood(address)
        allowed = self._address_tries[place].take()
        if allowed and account:
            # An address with a clean slate always gets a try: strangers cannot lock the owner out.
            is_clean = self._pair_tries.is_unused((place, account.id))
            allowed = self._account_tries[account.id].take() or is_clean
            allowed = allowed and self._pair_tries[place, account.id].take()
        if not allowed:
            self._metrics.refused("tries")
            raise TooManyTries("too many wrong tries; wait a minute or two")

    def _forgive_try(self, address: str, account: Account | None) -> None:
        place = neighbourhood(address)
        self._address_tries[place].spend(-1)
        if account:
            self._account_tries[account.id].spend(-1)
            self._pair_tries[place, account.id].spend(-1)
