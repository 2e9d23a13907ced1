"""How far players have come: the daily fort's standings, streaks and achievements."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from door.accounts.accounts import Accounts
from door.base.clock import Clock
from door.base.errors import Refused
from door.base.slices import in_slices
from door.model.accounts import Account
from door.model.forts import Achievements, Daily
from door.store import forts, history, missions, raids
from door.store.database import Store
from engine.raids.sketch import sketch_of
from engine.record import read_record

_LISTED = 100


@dataclass(frozen=True)
class Progress:
    _store: Store
    _accounts: Accounts
    _clock: Clock

    async def daily(self, viewer: Account | None, day: int | None = None) -> Daily:
        day, account = day or self._clock.day(), viewer.id if viewer else None
        daily = await self._store.read(raids.daily, account, day, _LISTED)
        return daily._replace(sketch=await self._sketch(viewer, day)) if viewer else daily

    async def has_tried_daily(self, player: Account) -> bool:
        return (await self._store.read(raids.daily, player.id, self._clock.day(), 0)).has_tried

    async def streak(self, player: Account) -> int:
        return await self._store.read(raids.streak, player.id, self._clock.day())

    async def _sketch(self, player: Account, day: int) -> str:
        attempt = await self._store.read(raids.first_attempt, player.id, day)
        game, sketch = attempt or (0, "")
        if sketch is None:
            with suppress(Refused):  # the game has been forgotten, or nothing can be written
                record = read_record(await self._store.read(history.record, game))
                sketch = await in_slices(sketch_of(record), player.id)
                await self._store.write(raids.set_sketch, player.id, game, sketch)
        return sketch or ""

    async def achievements(self, name: str) -> Achievements:
        player = await self._accounts.named(name)
        return Achievements(
            sum(each.stars for each in await self._store.read(missions.scores, player.id)),
            await self.streak(player),
            [fort.name for fort in await self._store.read(forts.by_author, player.id)],
            await self._store.read(raids.forts_cleared, player.id),
        )

    async def attempts(self, player: Account) -> list[dict[str, Any]]:
        return await self._store.read(raids.attempts_of, player.id)
