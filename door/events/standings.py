"""An event's entrants in order, kept equal to what is stored."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from door.base.background import Background
from door.events.entrant import Entrant, Status
from door.events.scoring import STREAK, score_forfeit
from door.model.events import EventScore
from door.store import events
from door.store.database import Store, Unavailable


class Ranked(NamedTuple):
    """A row of the standings, which anybody may see."""

    rank: int  # shared by those who are level
    name: str
    points: int
    won: int
    lost: int
    drawn: int
    is_doubled: bool  # whether the next game's points are
    status: Status


class Standings:
    def __init__(
        self, event: int, store: Store, background: Background, changed: Callable[[], None]
    ) -> None:
        self.entrants: dict[int, Entrant] = {}  # by account, the removed ones too
        self.ranked: list[Entrant] = []
        self._event, self._store, self._background = event, store, background
        self._changed = changed
        self.forfeits: deque[tuple[int, int]] = deque()  # winners and losers not yet stored
        self._is_stale = False
        self._reading = asyncio.Lock()

    @property
    def is_up_to_date(self) -> bool:
        return not (self._is_stale or self.forfeits or self._reading.locked())

    def ranking(self) -> list[Ranked]:
        found: list[Ranked] = []
        for at, entrant in enumerate(self.ranked):
            each = entrant.score
            is_level = found and (found[-1].points, found[-1].won) == (each.points, each.won)
            figures = each.points, each.won, each.lost, each.drawn, each.streak >= STREAK
            rank = found[-1].rank if is_level else at + 1
            found.append(Ranked(rank, each.name, *figures, entrant.status))
        return found

    def take(self, scores: list[EventScore]) -> None:
        self.entrants = {each.account: self._entrant_for(each) for each in scores}
        playing = (each for each in self.entrants.values() if not each.score.is_removed)
        self.ranked = sorted(playing, key=lambda each: (-each.score.points, -each.score.won))

    def add_forfeit(self, winner: Entrant, loser: Entrant) -> None:
        self.forfeits.append((winner.score.account, loser.score.account))
        self.refresh_soon()

    def refresh_soon(self) -> None:
        self._is_stale = True
        self._background.start(self._refresh_if_stale())

    def retry(self) -> None:
        """What the store could not do a moment ago."""
        if not (self.is_up_to_date or self._reading.locked()):
            self.refresh_soon()

    async def refresh(self) -> None:
        self._is_stale = True
        await self._background.to_the_end(self._refresh())

    async def _refresh_if_stale(self) -> None:
        with suppress(Unavailable):
            await self._refresh()

    async def _refresh(self) -> None:
        async with self._reading:
            if not self._is_stale:
                return
            while self.forfeits:
                await self._store.write(score_forfeit, self._event, *self.forfeits[0])
                self.forfeits.popleft()
            self._is_stale = False
            try:
                self.take(await self._store.read(events.scores, self._event))
            except Unavailable:
                self._is_stale = True
                raise
        self._changed()

    def _entrant_for(self, score: EventScore) -> Entrant:
        entrant = self.entrants.get(score.account) or Entrant(score)
        entrant.score = score
        return entrant
