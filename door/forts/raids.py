"""Starting a raid: on a fort, on a day's fort, or as a mission."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

from door.base.common import Common
from door.base.errors import Refused, sentence
from door.base.rates import Allowance
from door.forts.forts import Forts
from door.lobby.client import Client
from door.lobby.lobby import Lobby
from door.lobby.pairing import seat
from door.matches.gate import Ticket
from door.matches.registry import Matches
from door.model import shipped
from door.model.accounts import Account
from door.model.campaign import Mission, missions
from door.model.forts import DAILY_NAME, RAID_TURNS
from door.model.news import News, Topic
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
        self._clock, self._background = common.clock, common.background
        self._starting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by account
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
        return bool(fort and await self._unfinished(player, Raid(RAID_TURNS, fort)))

    async def on_mission(self, client: Client, mission: Mission, pace: str) -> None:
        raid, name = Raid(mission.turns, mission=mission.name), f"mission {mission.number}"
        terms = Terms(mission.fort.army, "campaign", pace)
        await self._begin(client, name, terms, raid, (mission.home, mission.fort))

    async def again(self, client: Client) -> None:
        """Another attempt at what the client has just raided."""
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
        plan = await self._store.read(forts.plan, fort)
        army = read_army(plan.objects) if plan.objects else shipped.armies()[plan.army]
        raid, terms = (
            Raid(RAID_TURNS, fort, is_first=may_be_first),
            Terms.labelled(army, plan.army, pace),
        )
        await self._begin(
            client, name, terms, raid, (line_up(army), read_picture(army, plan.picture)[0])
        )

    async def _begin(
        self, client: Client, name: str, terms: Terms, raid: Raid, setups: Sequence[Setup]
    ) -> None:
        async def start_from_queue() -> None:
            try:
                await self._start(client, ticket, raid, setups)
            except Refused as refusal:
                client.tell(News(Topic.ALERT, sentence(refusal)))

        account, matchmaker = client.account, self._lobby.matchmaker
        self._allowance.count(account.id)
        if await self._resume(client, raid):
            return
        matchmaker.check_is_not_engaged(client)
        players = Player(account.name, account.id), Player(name, is_bot=True)
        spec = MatchSpec(MatchKind.RAID, terms, players, Disclosure.CLEARED, raid=raid)
        ticket = self._matches.gate.admit(spec, [account], may_wait=not client.is_program)
        matchmaker.step_back(client)
        client.become(ticket)
        if ticket.is_admitted:
            await self._start(client, ticket, raid, setups)
        else:
            ticket.start = lambda: self._background.start(start_from_queue())
            client.tell(News(Topic.NOTICE, ticket.notice))

    async def _start(
        self, client: Client, ticket: Ticket, raid: Raid, setups: Sequence[Setup]
    ) -> None:
        account = client.account
        try:
            async with self._starting.setdefault(account.id, asyncio.Lock()):
                if client.state is not ticket or await self._resume(client, raid):
                    return
                if raid.fort and not await self._store.write(raids.begin, raid.fort, account.id):
                    ticket.spec = replace(ticket.spec, raid=replace(raid, is_first=False))
                if client.state is ticket:
                    seat(self._matches.start(ticket, setups), {0: client}, "The raid begins.")
        finally:
            if client.state is ticket:
                self._lobby.matchmaker.step_back(client)

    async def _resume(self, client: Client, raid: Raid) -> bool:
        self._lobby.matchmaker.check_is_not_engaged(client)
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
