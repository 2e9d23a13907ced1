"""Published forts: making and removing them, their tables, and what only their author sees."""

import json
import logging
from contextlib import suppress

from door.base.common import Common
from door.base.errors import Refused
from door.base.ids import read_id
from door.base.rates import Allowance
from door.base.slices import in_slices
from door.forts.pars import Pars
from door.forts.stages import army_of, stage_of
from door.matches.quota import Quota
from door.model import shipped
from door.model.accounts import Account
from door.model.forts import Forces, Fort, FortOrder, FortPage, FortPlan, LoggedRaid
from door.model.terms import Terms
from door.store import forts, history, raids
from door.store.database import Store, Unavailable
from engine.files.setupfile import Drawing
from engine.objects import Army
from engine.raids.line_up import check_fort
from engine.raids.par import check_clearable
from engine.raids.trail import Trail, trail_of
from engine.record import read_record
from engine.setups import read_picture

log = logging.getLogger(__name__)

PAGE = 100
TRAILS = 20  # of the latest raids
WARNING = "Raiders will come to know this maze: whoever clears it sees all of it."
_TIMES = 10
_PUBLISHINGS = 20  # in an hour, as each has its par worked out


class Forts:
    """A fort is asked for by its number, or by text that a player has typed."""

    def __init__(self, store: Store, quota: Quota, common: Common) -> None:
        self._store, self._quota, self._common = store, quota, common
        self.pars = Pars(store, common.background)
        refusal = f"a player publishes at most {_PUBLISHINGS} forts in an hour; try again later"
        self._publishings = Allowance(common, "forts", _PUBLISHINGS, refusal, seconds=3600)

    async def open(self) -> None:
        """The easiest of the shipped forts is added last, so that it heads the list."""
        known = await self._store.read(forts.shipped_names)
        if new := [fort for name, fort in reversed(shipped.forts().items()) if name not in known]:
            with suppress(Unavailable):
                await self._store.write(forts.add_shipped, new, self._common.clock.date())

    async def listing(self, viewer: Account | None, order: FortOrder, page: int = 1) -> list[Fort]:
        if not 0 < page < 10**6:
            raise Refused("pages are counted from 1")
        return await self._store.read(forts.listing, _id(viewer), order, PAGE, PAGE * (page - 1))

    async def mine(self, author: Account) -> list[Fort]:
        return await self._store.read(forts.by_author, author.id)

    async def find(
        self, viewer: Account | None, which: int | str, mine_first: bool = False
    ) -> Fort:
        """A shipped fort's name means that fort, unless `mine_first`."""
        me, text = _id(viewer), str(which)
        number = read_id(text.removeprefix("#"))
        found = await self._store.read(forts.numbered, me, number) if number else []
        named = await self._store.read(forts.named, me, text) if isinstance(which, str) else []
        if found and (other := next((each for each in named if each.id != number), None)):
            raise Refused(
                f'{text} is the number of "{found[0].name}", and the name of another fort; '
                f"say 0{number} for the first, or 0{other.id} for the other"
            )
        if not (found := found or named):
            raise Refused(f"there is no fort {text[:40]!r}; `forts` lists them")
        if mine_first and (own := next((each for each in found if each.is_mine), None)):
            return own
        if len(found) > 1 and found[0].author:
            choices = ", ".join(f"{each.id} by {each.author}" for each in found)
            raise Refused(f"several forts have that name, so give a number: {choices}")
        return found[0]

    async def page(self, viewer: Account | None, which: int | str) -> FortPage:
        fort = await self.find(viewer, which)
        best, first = [
            await self._store.read(raids.times, fort.id, each, _TIMES) for each in (False, True)
        ]
        return FortPage(fort, best, first, await self.forces_at(fort.id))

    async def forces_at(self, fort: int) -> Forces:
        plan = await self._store.read(forts.plan, fort)
        home = stage_of(plan).home
        men = "".join(kind.char for kind in home.army.kinds if kind.moves and home.count(kind))
        return Forces(home.army, men, is_shared=plan.home is None)

    async def mazes(self, listed: list[Fort]) -> dict[int, tuple[Army, str]]:
        """By number, the armies and pictures of those that are no secret to their viewer."""
        known = [
            fort.id
            for fort in listed
            if fort.is_mine
            or fort.is_cleared
            or (not fort.author and fort.name in shipped.pictures())
        ]
        plans = await self._store.read(forts.plans, known)
        return {id: (army_of(plan), plan.picture) for id, plan in plans.items()}

    async def publish(self, author: Account, drawing: Drawing, terms: Terms) -> int:
        if author.is_guest:
            raise Refused("a fort needs an author with a name; register first")
        date, limit = self._common.clock.date(), self._common.limits.forts
        author.check_not_muted(date)
        if read_id(drawing.name.removeprefix("#")) is not None:
            raise Refused(f'"{drawing.name}" would be taken for a fort\'s number; rename the setup')
        setup, _ = read_picture(terms.army, drawing.picture)
        check_fort(setup)
        plan = FortPlan(
            terms.army_label, None if terms.is_shipped else terms.army.text, setup.picture
        )
        check_clearable(stage_of(plan))
        self._publishings.count(author.id)
        id = await self._quota.add(author, forts.publish, drawing.name, plan, date, limit)
        log.info("published fort=%d name=%s", id, author.name)
        self.pars.wake()
        return id

    async def unpublish(self, author: Account, which: int | str) -> Fort:
        fort = await self._own(author, which)
        await self._store.write(forts.remove, fort.id)
        await self._quota.measure(author)
        return fort

    async def remove(self, text: str) -> Fort:
        """For the operator."""
        fort = await self.find(None, text)
        await self._store.write(forts.remove, fort.id)
        return fort

    async def raids_on(self, author: Account, which: int | str) -> list[LoggedRaid]:
        return await self._store.read(raids.latest, (await self._own(author, which)).id, PAGE)

    async def picture(self, author: Account, which: int | str) -> str:
        return (await self._store.read(forts.plan, (await self._own(author, which)).id)).picture

    async def trails(self, author: Account, which: int | str) -> list[Trail]:
        stored = await self._store.read(raids.trails, (await self._own(author, which)).id, TRAILS)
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

    async def _own(self, author: Account, which: int | str) -> Fort:
        fort = await self.find(author, which, mine_first=True)
        if not fort.is_mine:
            raise Refused(f'the fort "{fort.name}" is not yours')
        return fort


def _id(viewer: Account | None) -> int | None:
    return viewer.id if viewer else None
