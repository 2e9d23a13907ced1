"""The room that each account has for all that it stores."""

import asyncio
from collections.abc import Callable, Iterable
from typing import NoReturn, TypeVar, TypeVarTuple

from door.base.common import Common
from door.base.errors import Refused
from door.model.accounts import Account
from door.store import storage
from door.store.database import Store, Transaction

MB = 2**20
T = TypeVar("T")
Args = TypeVarTuple("Args")


class _NoRoom(Exception):
    """Rolls a write back. The refusal is made on the event loop, where the monitor is."""


class Quota:
    """Work in hand, a game that has begun or a draft, is counted but never refused.

    The figures are kept with the store, so any service may make itself one of these.
    """

    def __init__(self, store: Store, common: Common) -> None:
        self._store, self._space, self._common = store, store.space, common
        self._stale: set[int] = set()
        self._measuring = asyncio.Lock()

    async def survey(self) -> None:
        """At a start, in the background: it goes through everything."""
        space, read = self._space, self._store.read_at_length
        space.watch_disk(self._common.limits.free_disk)
        space.game_bytes = {**await read(storage.game_bytes, None), **space.game_bytes}
        space.other_bytes = {**await read(storage.bytes_beside_games, None), **space.other_bytes}

    def used_by_games(self, account: Account) -> int:
        return self._space.game_bytes.get(account.id, 0)

    def used_by(self, account: Account) -> int:
        return self.used_by_games(account) + self._space.other_bytes.get(account.id, 0)

    def allowed_to(self, account: Account) -> int:
        limits = self._common.limits
        return MB * (limits.guest_storage if account.is_guest else limits.storage)

    def check_room(self, account: Account) -> None:
        if self.used_by(account) >= self.allowed_to(account):
            self._refuse(account, "your games and files fill")

    async def add(
        self, account: Account, query: Callable[[Transaction, *Args], T], *args: *Args
    ) -> T:
        """Write a query, unless it makes the account larger and leaves it over its quota."""

        def within_quota(db: Transaction) -> T:
            before, result = _beside_games(db, account), query(db, *args)
            if _beside_games(db, account) > max(before, room):
                raise _NoRoom
            return result

        self._space.check_disk(self._common, "more to store")
        room = self.allowed_to(account) - self.used_by_games(account)
        try:
            return await self.free(account, within_quota)
        except _NoRoom:
            self._refuse(account, "that does not fit in")

    async def free(
        self, account: Account, query: Callable[[Transaction, *Args], T], *args: *Args
    ) -> T:
        """Write a query that removes or renames, which needs no room."""
        result, self._space.other_bytes[account.id] = await self._store.write(
            lambda db: (query(db, *args), _beside_games(db, account))
        )
        return result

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
            nothing, read = dict.fromkeys(accounts, 0), self._store.read
            self._space.game_bytes.update(nothing | await read(storage.game_bytes, accounts))
            self._space.other_bytes.update(
                nothing | await read(storage.bytes_beside_games, accounts)
            )
        self._space.watch_disk(self._common.limits.free_disk)

    def _refuse(self, account: Account, why: str) -> NoReturn:
        self._common.monitor.refused("storage")
        remedy = "register for more" if account.is_guest else "`storage` says how to make room"
        raise Refused(f"{why} your {self.allowed_to(account) // MB} MB; {remedy}")


def _beside_games(db: Transaction, account: Account) -> int:
    return storage.bytes_beside_games(db, [account.id])[account.id]
