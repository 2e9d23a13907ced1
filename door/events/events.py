"""All events: making them, finding them, taking part, and what an organiser may do."""

import asyncio
import logging
import secrets
from contextlib import suppress
from weakref import WeakKeyDictionary

from door.base.clock import Alarm, every
from door.base.common import Common
from door.base.errors import Refused
from door.base.rates import Allowance
from door.events.context import EventContext
from door.events.entrant import Entrant
from door.events.live import LiveEvent
from door.events.plans import OverLimit, add_within_limits, check_plan, is_event_name
from door.events.steps import Steps
from door.events.viewer import EventViewer
from door.lobby.client import Client
from door.lobby.lobby import Lobby
from door.matches.registry import Matches
from door.matches.state import Phase
from door.model.accounts import Account
from door.model.events import EventPlan, EventResult, EventScore, EventState, EventSummary
from door.model.news import Topic
from door.sessions.bans import network_of
from door.sessions.caller import Caller
from door.store import events
from door.store.database import Store, Unavailable
from engine.errors import KeepsCase

log = logging.getLogger(__name__)

LISTED_RESULTS = 1000
_LISTED_FINISHED = 100
_SOON = 60 * 60  # seconds before its start, from which `resume` leads to an event


class Events:
    def __init__(self, store: Store, lobby: Lobby, matches: Matches, common: Common) -> None:
        self._store, self._lobby, self._matches = store, lobby, matches
        self._common, self._clock = common, common.clock
        self._steps = Steps(common.clock)
        self._context = EventContext(store, lobby, matches, common, self._steps)
        self._live: dict[str, LiveEvent] = {}  # by name in lower case, until their last game ends
        self._joined: WeakKeyDictionary[Client, LiveEvent] = WeakKeyDictionary()
        self._unloaded_games: dict[int, LiveEvent] = {}  # from before the server started
        self._loading: asyncio.Task[None] | None = None
        self._alarm: Alarm | None = None
        refusal = "too many tries at an event's code; wait a minute"
        self._code_tries = Allowance(common, "event_codes", common.limits.event_codes, refusal)

    async def open(self) -> None:
        for name, games in (await self._store.read(events.unfinished, self._clock.date())).items():
            event = self._live[name.lower()] = await self._find(name)
            self._unloaded_games |= dict.fromkeys(games, event)

    def start(self) -> None:
        """Nobody is paired until the games from before are back, or they might have two."""
        self._loading = self._common.background.start(self._load_games())
        self._alarm = every(self._clock, 1, self._look_at_clock)

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._steps.stop()

    @property
    def backlog(self) -> int:
        """Forfeits that have been announced, and are not stored yet."""
        return sum(len(event.standings.forfeits) for event in self._live.values())

    async def save(self) -> None:
        for event in [each for each in self._live.values() if each.standings.forfeits]:
            with suppress(Unavailable):
                await event.standings.refresh()

    async def check_is_unused(self, name: str) -> None:
        await self._store.read(events.check_is_unused, name)

    async def create(self, plan: EventPlan, caller: Caller) -> EventViewer:
        organiser, network = caller.account, network_of(caller.address)
        assert organiser
        if organiser.is_guest:
            raise Refused("register first: a guest can join an event, but not make one")
        check_plan(plan)
        date, limits = self._clock.date(), self._common.limits
        organiser.check_not_muted(date)
        try:
            await self._matches.quota.add(organiser, add_within_limits, plan, network, date, limits)
        except OverLimit as refusal:
            self._common.monitor.refused(refusal.limit)
            raise
        log.info("made event=%s organiser=%s", plan.name, organiser.name)
        return await self.view(plan.name, organiser)

    async def listing(self) -> list[tuple[EventSummary, EventState]]:
        """Those that run, those to come, and then the latest that have finished."""
        most = 2 * self._common.limits.all_events + _LISTED_FINISHED
        found, date = await self._store.read(events.latest, most), self._clock.date()
        unfinished = sorted((each for each in found if each.ends > date), key=lambda e: e.starts)
        finished = [each for each in found if each.ends <= date][:_LISTED_FINISHED]
        return [(each, each.state(date)) for each in unfinished + finished]

    async def view(self, name: str, viewer: Account | None) -> EventViewer:
        return EventViewer(await self._find(name), viewer, self._clock)

    async def results(self, name: str, player: str | None = None) -> list[EventResult]:
        event = await self._find(name)
        account = self._entrant_named(event, player).score.account if player else None
        return await self._store.read(events.results, event.summary.id, LISTED_RESULTS, account)

    def joined_by(self, client: Client) -> EventViewer | None:
        """The event that a client is in. It stays so after the end, until the client leaves."""
        event = self._joined.get(client)
        return EventViewer(event, client.account, self._clock) if event else None

    async def join(self, client: Client, name: str, code: str | None = None) -> EventViewer:
        """For the first time, after sitting out, or on a new client after being cut off."""
        event = await self._find(name)
        await self._games_loaded()
        self._check_may_join(client, event, code)
        if client.account.id not in event.standings.entrants:
            self._matches.gate.check_may_begin(client.account)
            await self._enter(client.account, event)
        self._check_may_join(client, event, code)  # anything may have happened meanwhile
        await self._take_part(client, event, event.standings.entrants[client.account.id])
        return EventViewer(event, client.account, self._clock)

    def waiting_for(self, client: Client) -> str | None:
        """The event that this client's player was cut off from, unless another game comes first."""
        has_games, soon = self._matches.unfinished_ids(client.account), self._clock.date() + _SOON
        for event in self._live.values():
            entrant, summary = event.standings.entrants.get(client.account.id), event.summary
            if not entrant or entrant.score.is_removed:
                continue
            is_paired_elsewhere = event.pairing_of(entrant) and not (
                client.pairing or client.is_program
            )
            if entrant.is_here and not is_paired_elsewhere:
                continue
            is_on = summary.starts < soon and event.state is not EventState.FINISHED
            is_wanted = entrant.engagement or not (entrant.is_sitting_out or has_games)
            if is_on and is_wanted and (summary.admits_programs or not client.is_program):
                return summary.name
        return None

    def open_to_all(self) -> str | None:
        """Of the running events that need no code, the one with the most players."""
        running = (each for each in self._live.values() if each.state is EventState.RUNNING)
        sizes = {each.summary.name: len(each.standings.ranked) for each in running if not each.code}
        return max(sizes, key=sizes.__getitem__, default=None)

    async def rejoin(self, client: Client) -> bool:
        """A hook of `Lobby.resume`."""
        if name := self.waiting_for(client):
            await self.join(client, name)
        return name is not None

    def sit_out(self, client: Client) -> None:
        """From the next pairing on: a game that has been arranged goes ahead."""
        event = self._joined.get(client)
        if event is None:
            raise Refused("you are not in an event")
        entrant = event.standings.entrants.get(client.account.id)
        if entrant and entrant.client is client:
            entrant.is_sitting_out = True
            event.changed()

    def leave(self, client: Client) -> None:
        if client in self._joined:
            self.sit_out(client)
            del self._joined[client]

    async def end(self, name: str, by: Account) -> None:
        event = await self._organised(name, by)
        await self._common.background.to_the_end(self._end(event))

    async def end_for_operator(self, name: str) -> str:
        """Returns the name as it is spelt."""
        event = await self._find(name)
        _check_is_on(event)
        await self._end(event)
        return event.summary.name

    async def end_all_of(self, organiser: Account) -> None:
        for event in list(self._live.values()):
            if event.organiser == organiser.id and event.state is not EventState.FINISHED:
                await self._end(event)

    async def remove(self, name: str, player: str, by: Account) -> str:
        """For good, and a game of theirs is forfeited. Returns the name as they spell it."""

        async def change() -> None:
            await self._store.write(events.remove, event.summary.id, entrant.score.account)
            entrant.score = entrant.score._replace(is_removed=True)
            for client in self._lobby.roster.clients_of(entrant.score.account):
                client.room = None if client.room is event.room else client.room
            event.expel(entrant, f"The organiser has removed you from {event.summary.name}.")
            await event.standings.refresh()

        event = await self._organised(name, by)
        await self._games_loaded()
        entrant = self._entrant_named(event, player)
        await self._common.background.to_the_end(change())
        return entrant.score.name

    async def organised_by(self, account: Account) -> list[tuple[EventSummary, str | None]]:
        """Each with its code."""
        return await self._store.read(events.organised_by, account.id)

    async def entered_by(self, account: Account) -> list[tuple[EventSummary, EventScore]]:
        return await self._store.read(events.entered_by, account.id)

    async def forget(self, account: Account) -> None:
        """For an account that has been deleted. Its events end, as nobody else could run them."""
        for event in list(self._live.values()):
            if entrant := event.standings.entrants.get(account.id):
                event.expel(entrant, "Your account has been deleted.")
                event.standings.refresh_soon()
            if event.organiser == account.id:
                event.organiser, event.summary = None, event.summary._replace(organiser=None)
                await self._end(event)

    async def _find(self, name: str) -> LiveEvent:
        if name.lower() not in self._live:
            stored = await self._store.read(events.by_name, name) if is_event_name(name) else None
            if stored is None:
                raise Refused(f"there is no event called {name[:30]!r}; `events` lists them")
            event = LiveEvent(stored, self._context, self._seated)
            if event.state is EventState.FINISHED:
                return self._live.get(name.lower(), event)
            self._live.setdefault(name.lower(), event)
        return self._live[name.lower()]

    async def _organised(self, name: str, by: Account) -> LiveEvent:
        event = await self._find(name)
        if event.organiser != by.id:
            raise Refused(f"only the organiser of {event.summary.name} can do that")
        _check_is_on(event)
        return event

    def _entrant_named(self, event: LiveEvent, name: str) -> Entrant:
        for entrant in event.standings.ranked:
            if entrant.score.name.lower() == name.lower():
                return entrant
        raise Refused(f"nobody called {name[:20]!r} is in {event.summary.name}")

    def _check_may_join(self, client: Client, event: LiveEvent, code: str | None) -> None:
        name, viewer = event.summary.name, EventViewer(event, client.account, self._clock)
        entrant = event.standings.entrants.get(client.account.id)
        if client.listener is None:
            raise Refused("you have left")
        if not (entrant and entrant.engagement):
            _check_is_on(event)
        if viewer.is_removed:
            raise Refused(f"the organiser has removed you from {name}")
        if client.is_program and not event.summary.admits_programs:
            raise Refused(KeepsCase(f"{name} does not admit programs"))
        is_engaged_here = entrant and entrant.engagement and entrant.client is client
        if (client.is_playing or client.pairing) and not is_engaged_here:
            raise Refused("you are in a game; finish it or leave it first")
        if not viewer.is_admitted:
            if code is None:
                raise Refused(KeepsCase(f"{name} needs a code; ask its organiser"))
            self._code_tries.count(client.account.id)
            given, wanted = code.lower().encode(), (event.code or "").lower().encode()
            if not secrets.compare_digest(given, wanted):
                raise Refused(f"that is not the code of {name}")

    async def _enter(self, account: Account, event: LiveEvent) -> None:
        most = self._common.limits.event_players
        if not await self._store.write(events.enter, event.summary.id, account.id, most):
            self._common.monitor.refused("event_players")
            raise Refused(KeepsCase(f"{event.summary.name} is full, with {most} players"))
        await event.standings.refresh()
        if account.id not in event.standings.entrants:
            raise Refused("that account has been deleted")

    async def _take_part(self, client: Client, event: LiveEvent, entrant: Entrant) -> None:
        if self._joined.get(client) is not event:
            self.leave(client)
        if entrant.client is not client:
            if entrant.client and self._joined.get(entrant.client) is event:
                del self._joined[entrant.client]
                topic = Topic.EVENT_GAME_OFF if event.pairing_of(entrant) else Topic.NOTICE
                entrant.tell(topic, f"You go on in {event.summary.name} from another connection.")
            self._lobby.matchmaker.step_back(client)
        if entrant.client is not client or entrant.is_sitting_out:
            entrant.free_since = self._clock.now()
        entrant.client, entrant.is_sitting_out = client, False
        self._joined[client] = event
        event.changed()
        if pairing := event.pairing_of(entrant):
            pairing.bring_back(entrant, client)
        elif (game := event.game_of(entrant)) and not (game.match.outcome or client.is_playing):
            await self._lobby.resume(client, game.match.id)

    def _seated(self, client: Client, event: LiveEvent) -> None:
        if self._joined.get(client) is not event:
            self.leave(client)
        self._joined[client] = event

    async def _end(self, event: LiveEvent) -> None:
        date, summary = self._clock.date(), event.summary
        await self._store.write(events.end, summary.id, date)
        starts, ends = min(summary.starts, date), min(summary.ends, date)
        event.summary = event.summary._replace(starts=starts, ends=ends)
        event.look_at_clock()
        log.info("ended event=%s", summary.name)

    async def _load_games(self) -> None:
        for game, event in list(self._unloaded_games.items()):
            try:
                if (match := await self._matches.load(game)) and match.phase is not Phase.OVER:
                    event.add_game(match, {})
            except Unavailable:
                return
            except Exception:  # one damaged game must not stop every event
                log.exception("cannot load an event's game: game=%d", game)
            del self._unloaded_games[game]

    async def _games_loaded(self) -> None:
        if self._loading:
            with suppress(Unavailable):
                await asyncio.shield(self._loading)

    def _look_at_clock(self) -> None:
        if self._unloaded_games:
            if self._loading and self._loading.done():
                self._loading = self._common.background.start(self._load_games())
            return
        for name, event in list(self._live.items()):
            event.look_at_clock()
            if event.is_done:
                del self._live[name]
                for entrant in event.standings.entrants.values():
                    entrant.client = None


def _check_is_on(event: LiveEvent) -> None:
    if event.state is EventState.FINISHED:
        raise Refused(KeepsCase(f"{event.summary.name} is over"))
