"""Making each day's fort: a day ahead, or else when it is first asked for."""

import asyncio
import secrets

from door.base.common import Common
from door.base.slices import in_slices
from door.model.forts import OWN_ARMY, FortPlan, MadeFort
from door.store import forts
from door.store.database import Store
from engine.daily.choosing import choose, idea_of


class Dailies:
    def __init__(self, store: Store, common: Common) -> None:
        self._store, self._clock, self._background = store, common.clock, common.background
        self._making: dict[int, asyncio.Task[int]] = {}  # by day

    @property
    def today(self) -> int:
        return self._clock.day()

    async def fort_of(self, day: int) -> int:
        if fort := await self._store.read(forts.of_day, day):
            return fort
        if day not in self._making:
            self._making[day] = self._background.start(self._make(day))
        return await asyncio.shield(self._making[day])

    async def make_tomorrows(self) -> None:
        """Unless there is none today, as on a server where nobody has asked for one."""
        if await self._store.read(forts.of_day, today := self.today):
            await self.fort_of(today + 1)

    async def _make(self, day: int) -> int:
        """Its seed is the server's own, so the source does not tell what it is."""
        try:
            idea = idea_of(day)
            (home, fort, turns), par = await in_slices(choose(idea, secrets.randbits(64)), self)
            plan = FortPlan(OWN_ARMY, fort.army.text, fort.picture, home.picture, turns)
            made = MadeFort(idea.title, idea.line, par, plan)
            return await self._store.write(forts.add_for_day, day, made, self._clock.date())
        finally:
            del self._making[day]
