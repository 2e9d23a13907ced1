"""The room that each account has for all that it stores."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

from door.base.common import Common
from door.base.disk import DiskFloor
from door.base.errors import Refused
from door.model.accounts import Account
from door.store import storage
from door.store.database import Store, Transaction

MB = 2**20
_TO_MAKE_ROOM = "forget games, or delete files and then their previous versions"
T = TypeVar("T")
Args = TypeVarTuple("Args")
Change = Callable[[Transaction, int, *Args], T]  # a query, whose first argument is the account


class _NoRoom(Exception):
    """Rolls a write back. The refusal is made on the event loop, where the monitor is."""


class Quota:
    """Work in hand, a game that has begun or a draft, is counted but never refused."""

    def __init__(self, store: Store, disk: DiskFloor, common: Common) -> None:
        self._store, self._disk, self._common = store, disk, common
        self._used: Counter[int] = Counter()  # bytes, by account
        self._stale: set[int] = set()
        self._counting = asyncio.Lock()

    async def survey(self) -> None:
        """At a start, in the background: it goes through everything."""
        self._disk.watch()
        async with self._counting:
            self._used = await self._store.read_at_length(storage.all_bytes, None)

    def used_by(self, account: Account) -> int:
        return self._used[account.id]

    def allowed_to(self, account: Account) -> int:
        limits = self._common.limits
        return MB * (limits.guest_storage if account.is_guest else limits.storage)

    def check_room(self, account: Account) -> None:
        if self.used_by(account) >= self.allowed_to(account):
            raise self._refusal(account, "your games and files fill")

    async def add(self, account: Account, change: Change[*Args, T], *args: *Args) -> T:
        """Write a change, unless it makes the account larger and leaves it over its quota."""
        self._disk.check("more to store")
        write = self._write(account, self.allowed_to(account), change, *args)
        return await self._common.background.to_the_end(write)

    async def free(self, account: Account, change: Change[*Args, T], *args: *Args) -> T:
        """Write a change that removes or renames, which needs no room."""
        write = self._write(account, math.inf, change, *args)
        return await self._common.background.to_the_end(write)

    async def forget(self, account: Account, first: int, last: int) -> int:
        """Give up the finished games with these numbers, and say how many they were."""
        count = await self._store.write(storage.forget, account.id, first, last)
        await self.measure(account)
        return count

    def measure_soon(self, accounts: Iterable[int]) -> None:
        is_due = bool(self._stale)
        self._stale.update(accounts)
        if self._stale and not is_due:
            self._common.background.start(self._measure())

    async def measure(self, account: Account) -> None:
        self._stale.add(account.id)
        await self._common.background.to_the_end(self._measure())

    async def _measure(self) -> None:
        self._disk.watch()
        async with self._counting:
            accounts, self._stale = list(self._stale), set()
            found = await self._store.read(storage.all_bytes, accounts)
            for account in accounts:
                self._used[account] = found[account]

    async def _write(
        self, account: Account, allowed: float, change: Change[*Args, T], *args: *Args
    ) -> T:
        def run(db: Transaction) -> tuple[T, int]:
            before = storage.bytes_beside_games(db, [account.id]).total()
            result = change(db, account.id, *args)
            growth = storage.bytes_beside_games(db, [account.id]).total() - before
            if growth > max(allowed - self.used_by(account), 0):
                raise _NoRoom
            return result, growth

        async with self._counting:
            try:
                result, growth = await self._store.write(run)
            except _NoRoom:
                raise self._refusal(account, "that does not fit in") from None
            self._used[account.id] += growth
            return result

    def _refusal(self, account: Account, why: str) -> Refused:
        self._common.monitor.refused("storage")
        remedy = "register for more" if account.is_guest else _TO_MAKE_ROOM
        return Refused(f"{why} your {self.allowed_to(account) // MB} MB; {remedy}")
