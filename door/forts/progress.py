"""How far players have come: the daily fort's standings, streaks and the campaign's stars."""

from dataclasses import dataclass
from typing import Any

from door.accounts.accounts import Accounts
from door.base.clock import Clock
from door.model.accounts import Account
from door.model.campaign import Mission, missions
from door.model.forts import Achievements, Daily
from door.store import forts, raids
from door.store.database import Store

_LISTED = 100


@dataclass(frozen=True)
class Progress:
    _store: Store
    _accounts: Accounts
    _clock: Clock

    async def daily(self, viewer: Account | None) -> Daily:
        day, account = self._clock.day(), viewer.id if viewer else None
        standings = await self._store.read(raids.standings, day, _LISTED)
        mine = await self._store.read(raids.day_of, account, day)
        return Daily(day, standings, *mine, await self.streak(viewer) if viewer else 0)

    async def has_tried_daily(self, player: Account) -> bool:
        return (await self._store.read(raids.day_of, player.id, self._clock.day()))[1]

    async def streak(self, player: Account) -> int:
        """Days in a row on which the attempt that counts was a clear; today's may be to come."""
        day = self._clock.day()
        today = await self._store.read(raids.streak_on, player.id, day)
        return today or await self._store.read(raids.streak_on, player.id, day - 1)

    async def campaign(self, viewer: Account | None) -> list[tuple[Mission, int | None]]:
        """Each mission, with the viewer's best turns."""
        times = await self._store.read(raids.mission_times, viewer.id) if viewer else {}
        return [(mission, times.get(name)) for name, mission in missions().items()]

    async def achievements(self, name: str) -> Achievements:
        player = await self._accounts.named(name)
        return Achievements(
            sum(mission.stars(turns) for mission, turns in await self.campaign(player)),
            await self.streak(player),
            [fort.name for fort in await self._store.read(forts.by_author, player.id)],
            await self._store.read(raids.forts_cleared, player.id),
        )

    async def attempts(self, player: Account) -> list[dict[str, Any]]:
        return await self._store.read(raids.attempts_of, player.id)
