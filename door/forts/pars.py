"""Works out the pars of published forts in the background: one at a time, the oldest first."""

import asyncio
import logging
import time
from collections.abc import Generator

from door.base.background import Background
from door.base.slices import in_slices
from door.forts.stages import stage_of
from door.model.forts import FortPlan
from door.store import forts
from door.store.database import Store
from engine.raids.par import par_of

log = logging.getLogger(__name__)

SECONDS_A_FORT = 20  # of processor time, after which it is left without a par


class Pars:
    def __init__(self, store: Store, background: Background) -> None:
        self._store, self._background = store, background
        self._worker: asyncio.Task[None] | None = None

    def wake(self) -> None:
        if self._worker is None or self._worker.done():
            self._worker = self._background.start(self._work())

    def close(self) -> None:
        if self._worker:
            self._worker.cancel()

    async def _work(self) -> None:
        while waiting := await self._store.read(forts.next_without_par):
            fort, plan = waiting
            try:
                par = await in_slices(_within_its_time(plan), self)
            except Exception:  # or one odd army would hold up every later fort
                log.exception("no par for fort=%d", fort)
                par = None
            await self._store.write(forts.set_par, fort, par)


def _within_its_time(plan: FortPlan) -> Generator[None, None, int | None]:
    work, spent = par_of(stage_of(plan)), 0.0
    while spent < SECONDS_A_FORT:
        began = time.thread_time()
        try:
            next(work)
        except StopIteration as done:
            par: int | None = done.value
            return par
        spent += time.thread_time() - began
        yield
    return None
