"""The room that each account has for its games."""

import asyncio
from collections.abc import Iterable

from door.base.common import Common
from door.base.errors import Refused
from door.model.accounts import Account
from door.store import storage
from door.store.database import Store

MB = 2**20


class Quota:
    """A game that has begun is always played out and kept: only the next one is refused."""

    def __init__(self, store: Store, common: Common) -> None:
        self._store, self._common = store, common
        self._used: dict[int, int] = {}  # bytes, by account
        self._stale: set[int] = set()
        self._measuring = asyncio.Lock()

    async def survey(self) -> None:
        """At a start, in the background: it goes through every game."""
        self._used = await self._store.read_at_length(storage.game_bytes, None) | self._used

    def used_by(self, account: Account) -> int:
        return self._used.get(account.id, 0)

    def allowed_to(self, account: Account) -> int:
        limits = self._common.limits
        return MB * (limits.guest_storage if account.is_guest else limits.storage)

    def check_room(self, account: Account) -> None:
        if self.used_by(account) >= (allowed := self.allowed_to(account)):
            self._common.monitor.refused("storage")
            remedy = "register for more" if account.is_guest else "`forget` frees old ones"
            raise Refused(f"your games fill your {allowed // MB} MB; {remedy}")

    def measure_soon(self, accounts: Iterable[int]) -> None:
        is_due = bool(self._stale)
        self._stale.update(accounts)
        if self._stale and not is_due:
            self._common.background.start(self._measure())

    async def forget(self, account: Account, first: int, last: int) -> int:
        """Give up the finished games with these numbers, and say how many they were."""
        count = await self._store.write(storage.forget, account.id, first, last)
        await self.measure(account)
        return count

    async def measure(self, account: Account) -> None:
        """For a figure that is to be shown: the survey may not have reached the account yet."""
        self._stale.add(account.id)
        await self._common.background.to_the_end(self._measure())

    async def _measure(self) -> None:
        async with self._measuring:
            accounts, self._stale = list(self._stale), set()
            found = await self._store.read(storage.game_bytes, accounts)
            self._used |= dict.fromkeys(accounts, 0) | found
