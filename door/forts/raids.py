"""Starting a raid: on a fort, on a day's fort, or as a mission."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from door.base.common import Common
from door.base.errors import Refused
from door.base.rates import Allowance
from door.forts.forts import Forts
from door.lobby.client import Client, seat
from door.lobby.lobby import Lobby
from door.matches.registry import Matches
from door.model import shipped
from door.model.accounts import Account
from door.model.campaign import Mission, missions
from door.model.forts import DAILY_NAME, RAID_TURNS
from door.model.spec import Disclosure, MatchKind, MatchSpec, Player, Raid
from door.model.terms import Terms
from door.store import forts, raids
from door.store.database import Store
from door.store.forts import FortPlan
from engine.generator import generate
from engine.generator.styles import SEEDED_STYLES
from engine.objects import read_army
from engine.raids.line_up import line_up
from engine.setups import Setup, read_picture


class Raids:
    """Whoever has left a raid unfinished goes back to it, as a second could scout for it."""

    def __init__(
        self, store: Store, forts: Forts, lobby: Lobby, matches: Matches, common: Common
    ) -> None:
        self._store, self._forts, self._lobby, self._matches = store, forts, lobby, matches
        self._clock = common.clock
        self._starting: set[int] = set()  # accounts
        refusal = "too many raids in a minute; wait a little"
        self._allowance = Allowance(common, "challenges", common.limits.challenges, refusal)

    async def on_fort(self, client: Client, text: str, pace: str) -> None:
        fort = await self._forts.find(client.account, text)
        await self._raid(client, fort.id, f"fort {fort.id}", pace, may_be_first=True)

    async def on_daily(self, client: Client, pace: str, is_yesterdays: bool = False) -> None:
        day = self._clock.day() - is_yesterdays
        fort = await self._store.read(forts.of_day, day) or await self._make_daily(day)
        await self._raid(client, fort, DAILY_NAME, pace, may_be_first=not is_yesterdays)

    async def has_begun_daily(self, player: Account) -> bool:
        fort = await self._store.read(forts.of_day, self._clock.day())
        return (
            fort is not None and await self._unfinished(player, Raid(RAID_TURNS, fort)) is not None
        )

    async def on_mission(self, client: Client, mission: Mission, pace: str) -> None:
        async def start() -> None:
            self._start(
                client, f"mission {mission.number}", terms, raid, mission.home, mission.fort
            )

        raid, terms = (
            Raid(mission.turns, mission=mission.name),
            Terms(mission.fort.army, "campaign", pace),
        )
        await self._begin(client, raid, terms, start)

    async def again(self, client: Client) -> None:
        """Another attempt at what the line has just raided."""
        assert client.participant and client.participant.match.raid
        match, raid = client.participant.match, client.participant.match.raid
        if raid.fort:
            await self._raid(client, raid.fort, match.names[raid.holder], match.terms.pace, False)
        elif raid.mission in missions():
            await self.on_mission(client, missions()[raid.mission], match.terms.pace)

    async def _make_daily(self, day: int) -> int:
        """Its seed is the server's own, so the source does not tell what it is."""
        style = secrets.choice(SEEDED_STYLES).__name__
        maze = generate(shipped.armies()[shipped.STANDARD], secrets.randbits(64), style)
        plan = FortPlan(shipped.STANDARD, None, maze.picture)
        return await self._store.write(forts.add_for_day, day, plan, self._clock.date())

    async def _raid(
        self, client: Client, fort: int, name: str, pace: str, may_be_first: bool
    ) -> None:
        async def start() -> None:
            self._check_can_start(client)
            is_first = await self._store.write(raids.begin, fort, client.account.id)
            setups = line_up(army), read_picture(army, plan.picture)[0]
            self._start(
                client, name, terms, replace(raid, is_first=is_first and may_be_first), *setups
            )

        raid, plan = Raid(RAID_TURNS, fort), await self._store.read(forts.plan, fort)
        army = read_army(plan.objects) if plan.objects else shipped.armies()[plan.army]
        terms = Terms.labelled(army, plan.army, pace)
        await self._begin(client, raid, terms, start)

    async def _begin(
        self,
        client: Client,
        raid: Raid,
        terms: Terms,
        start: Callable[[], Awaitable[None]],
        has_room: bool = False,
    ) -> None:
        later = partial(self._begin, client, raid, terms, start, has_room=True)
        async with self._one_at_a_time(client):
            if not await self._resume(client, raid) and (
                has_room or self._lobby.take_room(client, terms, later)
            ):
                await start()

    @asynccontextmanager
    async def _one_at_a_time(self, client: Client) -> AsyncIterator[None]:
        account = client.account.id
        self._allowance.count(account)
        if account in self._starting:
            raise Refused("you are starting a raid on another line")
        self._starting.add(account)
        try:
            yield
        finally:
            self._starting.remove(account)

    async def _resume(self, client: Client, raid: Raid) -> bool:
        if client.is_playing or client.arrangement:
            self._check_can_start(client)  # which says why not
        game = await self._unfinished(client.account, raid)
        return game is not None and await self._lobby.resume(client, game)

    async def _unfinished(self, player: Account, like: Raid) -> int | None:
        # Memory first: a match is let go only once it is stored.
        live = self._matches.live
        begun = {id: live[id].raid for id in self._matches.unfinished_ids(player) if id in live}
        begun |= await self._store.read(raids.unfinished, player.id)
        for id in self._matches.unfinished_ids(player):
            if (raid := begun.get(id)) and (raid.fort, raid.mission) == (like.fort, like.mission):
                return id
        return None

    def _check_can_start(self, client: Client) -> None:
        if not client.listener:
            raise Refused("that line has gone")
        self._lobby.matchmaker.check_may_pair(client)
        self._matches.check_room_for_bot(client.account)

    def _start(self, client: Client, name: str, terms: Terms, raid: Raid, *setups: Setup) -> None:
        self._check_can_start(client)
        self._lobby.matchmaker.step_back(client)
        players = Player(client.account.name, client.account.id), Player(name, is_bot=True)
        spec = MatchSpec(MatchKind.RAID, terms, players, Disclosure.CLEARED, raid=raid)
        seat(self._matches.start(spec, setups), {0: client}, "The raid begins.")
        self._lobby.roster.changes.changed()
