"""Published forts: making and removing them, their tables, and what only their author sees."""

import json
import logging
from contextlib import suppress
from dataclasses import dataclass

from door.base.common import Common
from door.base.errors import Refused
from door.base.slices import in_slices
from door.matches.quota import Quota
from door.model import shipped
from door.model.accounts import Account
from door.model.forts import Fort, FortOrder, FortPage, LoggedRaid
from door.model.terms import Terms
from door.store import forts, history, raids
from door.store.database import Store, Unavailable
from door.store.forts import FortPlan
from engine.files.setupfile import Drawing
from engine.raids.line_up import check_fort
from engine.raids.trail import Trail, trail_of
from engine.record import read_record
from engine.setups import read_picture

log = logging.getLogger(__name__)

PAGE = 100
TRAILS = 20  # of the latest raids
WARNING = "Raiders will come to know this maze: whoever clears it sees all of it."
_TIMES = 10


@dataclass(frozen=True)
class Forts:
    _store: Store
    _quota: Quota
    _common: Common

    async def open(self) -> None:
        """The shipped mazes are forts, so that the list is never empty."""
        known = await self._store.read(forts.shipped_names)
        plans = {
            name: FortPlan(shipped.STANDARD, None, picture)
            for name, picture in shipped.pictures().items()
            if name not in known
        }
        if plans:
            with suppress(Unavailable):
                await self._store.write(forts.add_shipped, plans, self._common.clock.date())

    async def listing(self, viewer: Account | None, order: FortOrder, page: int = 1) -> list[Fort]:
        if not 0 < page < 10**6:
            raise Refused("pages are counted from 1")
        return await self._store.read(forts.listing, _id(viewer), order, PAGE, PAGE * (page - 1))

    async def mine(self, author: Account) -> list[Fort]:
        return await self._store.read(forts.by_author, author.id)

    async def find(self, viewer: Account | None, text: str, mine_first: bool = False) -> Fort:
        """By number or by name. A shipped fort's name means that fort, unless `mine_first`."""
        found = await self._store.read(forts.called, _id(viewer), text)
        if not found:
            raise Refused(f"there is no fort {text[:40]!r}; `forts` lists them")
        if mine_first and (own := next((each for each in found if each.is_mine), None)):
            return own
        if len(found) > 1 and found[0].author:
            which = ", ".join(f"{each.id} by {each.author}" for each in found)
            raise Refused(f"several forts have that name, so give a number: {which}")
        return found[0]

    async def page(self, viewer: Account | None, text: str) -> FortPage:
        fort = await self.find(viewer, text)
        best, first = [
            await self._store.read(raids.times, fort.id, each, _TIMES) for each in (False, True)
        ]
        return FortPage(fort, best, first)

    async def publish(self, author: Account, drawing: Drawing, terms: Terms) -> int:
        if author.is_guest:
            raise Refused("a fort needs an author with a name; register first")
        date, limit = self._common.clock.date(), self._common.limits.forts
        author.check_not_muted(date)
        setup, _ = read_picture(terms.army, drawing.picture)
        check_fort(setup)
        plan = FortPlan(
            terms.army_label, None if terms.is_shipped else terms.army.text, setup.picture
        )
        id = await self._quota.add(author, forts.publish, drawing.name, plan, date, limit)
        log.info("published fort=%d name=%s", id, author.name)
        return id

    async def unpublish(self, author: Account, text: str) -> Fort:
        fort = await self._own(author, text)
        await self._store.write(forts.remove, fort.id)
        await self._quota.measure(author)
        return fort

    async def remove(self, text: str) -> Fort:
        """For the operator."""
        fort = await self.find(None, text)
        await self._store.write(forts.remove, fort.id)
        return fort

    async def raids_on(self, author: Account, text: str) -> list[LoggedRaid]:
        return await self._store.read(raids.latest, (await self._own(author, text)).id, PAGE)

    async def picture(self, author: Account, text: str) -> str:
        return (await self._store.read(forts.plan, (await self._own(author, text)).id)).picture

    async def trails(self, author: Account, text: str) -> list[Trail]:
        stored = await self._store.read(raids.trails, (await self._own(author, text)).id, TRAILS)
        return [
            Trail(*json.loads(known or await self._trail(author, game)))
            for game, known in stored.items()
        ]

    async def _trail(self, author: Account, game: int) -> str:
        record = read_record(await self._store.read(history.record, game))
        trail = json.dumps(await in_slices(trail_of(record), author.id))
        with suppress(Unavailable):
            await self._store.write(raids.set_trail, game, trail)
        return trail

    async def _own(self, author: Account, text: str) -> Fort:
        fort = await self.find(author, text, mine_first=True)
        if not fort.is_mine:
            raise Refused(f"fort {fort.id} is not yours")
        return fort


def _id(viewer: Account | None) -> int | None:
    return viewer.id if viewer else None
