"""Starting a raid: on a fort, on a day's fort, or as a mission."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

from door.base.common import Common
from door.base.errors import Refused, sentence
from door.base.rates import Allowance
from door.forts.dailies import Dailies
from door.forts.forts import Forts
from door.forts.stages import stage_of
from door.lobby.client import Client
from door.lobby.lobby import Lobby
from door.lobby.pairing import seat
from door.matches.gate import Ticket
from door.matches.registry import Matches
from door.matches.state import MatchState
from door.model.accounts import Account
from door.model.campaign import Mission, missions
from door.model.forts import DAILY_NAME, Forces
from door.model.news import News, Topic
from door.model.spec import Disclosure, MatchKind, MatchSpec, Player, Raid
from door.model.terms import Terms
from door.store import forts, raids
from door.store.database import Store
from engine.bots import LEVELS
from engine.setups import Setup


class Raids:
    """Whoever has left a raid unfinished goes back to it, as a second could scout for it."""

    def __init__(
        self,
        store: Store,
        forts: Forts,
        dailies: Dailies,
        lobby: Lobby,
        matches: Matches,
        common: Common,
    ) -> None:
        self._store, self._forts, self._lobby, self._matches = store, forts, lobby, matches
        self._dailies, self._background = dailies, common.background
        self._starting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by account
        refusal = "too many raids in a minute; wait a little"
        self._allowance = Allowance(common, "challenges", common.limits.challenges, refusal)

    async def on_fort(self, client: Client, which: int | str, pace: str) -> None:
        fort = await self._forts.find(client.account, which)
        is_taken = fort.name.lower() in (*LEVELS, DAILY_NAME)  # results are told apart by name
        await self._raid(client, fort.id, f"{fort.name} (fort)" if is_taken else fort.name, pace)

    async def on_daily(self, client: Client, day: int, pace: str) -> None:
        fort, is_todays = await self._dailies.fort_of(day), day == self._dailies.today
        await self._raid(client, fort, DAILY_NAME, pace, day, may_be_first=is_todays)

    async def forces_at(self, fort: int) -> Forces:
        return await self._forts.forces_at(fort)

    async def has_begun(self, player: Account, fort: int) -> bool:
        return await self._unfinished(player, Raid(0, fort)) is not None

    async def on_mission(self, client: Client, mission: Mission, pace: str) -> None:
        raid, name = Raid(mission.turns, mission=mission.name), f"mission {mission.number}"
        terms = Terms(mission.fort.army, "campaign", pace)
        await self._begin(client, name, terms, raid, (mission.home, mission.fort))

    async def again(self, client: Client, match: MatchState) -> None:
        raid = match.raid
        assert raid
        if raid.fort:
            name, pace = match.names[raid.holder], match.terms.pace
            await self._raid(client, raid.fort, name, pace, raid.day, may_be_first=False)
        elif raid.mission in missions():
            await self.on_mission(client, missions()[raid.mission], match.terms.pace)

    async def _raid(
        self,
        client: Client,
        fort: int,
        name: str,
        pace: str,
        day: int | None = None,
        may_be_first: bool = True,
    ) -> None:
        plan, par = (
            await self._store.read(forts.plan, fort),
            await self._store.read(forts.par, fort),
        )
        stage = stage_of(plan)
        raid = Raid(stage.turns, fort, is_first=may_be_first, day=day, par=par)
        terms = Terms.labelled(stage.fort.army, plan.army, pace)
        await self._begin(client, name, terms, raid, (stage.home, stage.fort))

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
        ticket = self._matches.gate.ticket_for(spec, [account], may_wait=not client.is_program)
        matchmaker.step_back(client)
        client.become(ticket)
        if ticket.is_admitted:
            await self._background.to_the_end(self._start(client, ticket, raid, setups))
        else:
            ticket.start = lambda: self._background.start(start_from_queue())
            client.tell(News(Topic.QUEUED, ""))

    async def _start(
        self, client: Client, ticket: Ticket, raid: Raid, setups: Sequence[Setup]
    ) -> None:
        account = client.account
        try:
            async with self._starting.setdefault(account.id, asyncio.Lock()):
                if client.state is not ticket or await self._resume(client, raid):
                    return
                fort = raid.fort
                is_first = fort and await self._store.write(raids.begin, fort, account.id)
                if client.state is ticket:
                    if not is_first:
                        ticket.spec = replace(ticket.spec, raid=replace(raid, is_first=False))
                    seat(self._matches.start(ticket, setups), {0: client}, "The raid begins.")
                elif fort and is_first:  # they have gone meanwhile, and seen nothing
                    await self._store.write(raids.take_back, fort, account.id)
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
