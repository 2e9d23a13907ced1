"""All the matches: starting them, loading them on demand, and letting them go."""

import asyncio
import json
import logging
import secrets
from collections.abc import Generator

from door.clock import Clock, in_slices
from door.errors import Refused
from door.matches.keeper import Keeper
from door.matches.match import Match, Phase, Venue
from door.matches.seat import Player, Seat
from door.matches.terms import Terms
from door.metrics import Metrics
from door.settings import Settings
from door.store import games, history
from door.store.database import Store
from door.store.games import Opening
from door.store.history import Summary
from door.tasks import Tasks
from engine.bots import Bot
from engine.game import Game
from engine.record import Record, read_record
from engine.replay import Replay
from engine.setups import Setup

log = logging.getLogger(__name__)

_SEED_BITS = 53  # all that JSON carries safely in every language


class Matches:
    def __init__(
        self, store: Store, clock: Clock, settings: Settings, metrics: Metrics, tasks: Tasks
    ) -> None:
        self.live: dict[int, Match] = {}
        self.keeper = Keeper(store, clock, tasks, self._release_if_deserted)
        self._store, self._clock, self._settings, self._metrics = store, clock, settings, metrics
        self._venue = Venue(clock, settings.turn_seconds, self._played, self._changed)
        self._unrecorded = Venue(clock, settings.turn_seconds, lambda *_: None, _announce_at_once)
        self._exhibitions: dict[tuple[str, str], Match] = {}
        self._loading: dict[int, asyncio.Task[Match | None]] = {}
        self._tasks = tasks
        self._last_id = 0

    async def open(self) -> None:
        self._last_id = await self._store.read(games.last_id)

    def start(self, terms: Terms, entrants: list[tuple[Player, Setup]]) -> Match:
        """A new, stored match, with the entrants in the order of their sides."""
        self._last_id += 1
        seed = secrets.randbits(_SEED_BITS)
        match = self.live[self._last_id] = self._new(self._last_id, terms, entrants, seed)
        record = Record(terms.army, (entrants[0][1].picture, entrants[1][1].picture), seed)
        parties = tuple(player.account or player.name for player, _ in entrants)
        text, date = json.dumps(record.as_json()), self._clock.date()
        self.keeper.opened(Opening(match.id, terms.army_label, terms.pace, date, parties, text))
        self.keeper.save_soon()
        log.info("started game=%d players=%s", match.id, ",".join(match.names))
        return match

    def practice(self, terms: Terms, entrants: list[tuple[Player, Setup]]) -> Match:
        """A match that is not stored, and in which the computer gives no orders."""
        seats = self._seat(entrants[0][0], None), self._seat(entrants[1][0], None)
        game = Game((entrants[0][1], entrants[1][1]), secrets.randbits(_SEED_BITS))
        return Match(0, terms, game, seats, self._unrecorded)

    def exhibition(self, first: str, second: str) -> Match:
        """A game between two bots, shared by all who ask for it while it lasts."""
        match = self._exhibitions.get((first, second))
        if match is None or match.outcome:
            terms = Terms.shipped(pace="blitz")
            bots = [Bot(name, terms.army, secrets.randbits(32)) for name in (first, second)]
            entrants = [(Player(first), bots[0].setup()), (Player(second), bots[1].setup())]
            match = self._exhibitions[first, second] = self.practice(terms, entrants)
            match.seats[0].bot, match.seats[1].bot = bots
            match.begin()
        return match

    def unwatched(self, match: Match) -> None:
        """A watcher has left, who may have been the last reason to keep the match."""
        if match.id:
            self._changed(match)
        elif not match.observers:
            match.halt()
            self._exhibitions = {k: kept for k, kept in self._exhibitions.items() if kept != match}

    def check_room_for_bot(self) -> None:
        attended = (match for match in self.live.values() if match.phase is not Phase.WAITING)
        playing = sum(any(seat.bot for seat in match.seats) for match in attended)
        if playing >= self._settings.limits.bot_games:
            self._metrics.refused("bot_games")
            raise Refused("the bots are playing as many games as they may; try again soon")

    async def unfinished(self, account: int) -> list[Summary]:
        found = await self._store.read(history.unfinished, account)
        return [game for game in found if not (game.id in self.live and self.live[game.id].outcome)]

    def live_with(self, account: int) -> list[Match]:
        """Those in memory, which the store may not know of yet."""
        return [
            match
            for match in self.live.values()
            if not match.outcome and any(seat.player.account == account for seat in match.seats)
        ]

    async def load(self, id: int) -> Match | None:
        """An unfinished match, from memory or else from its record. It comes back paused."""
        if id in self.live:
            return self.live[id]
        if id not in self._loading:
            self._loading[id] = self._tasks.start(self._load(id))
        # It may have been let go again before this task's turn came.
        return await self.load(id) if await asyncio.shield(self._loading[id]) else None

    async def expire_overdue(self) -> None:
        for id in await self._store.read(games.overdue, self._clock.date()):
            if match := await self.load(id):
                match.expire_if_due()

    async def close(self) -> None:
        for match in [*self.live.values(), *self._exhibitions.values()]:
            match.halt()
            if not match.outcome:
                self.keeper.changed(match)
        if not await self.keeper.save():
            log.error("stopping with %d matches not saved up to date", self.keeper.backlog)

    def _new(self, id: int, terms: Terms, entrants: list[tuple[Player, Setup]], seed: int) -> Match:
        seats = self._seats([player for player, _ in entrants], terms, id)
        return Match(id, terms, Game((entrants[0][1], entrants[1][1]), seed), seats, self._venue)

    def _seats(self, players: list[Player], terms: Terms, id: int) -> tuple[Seat, Seat]:
        # A bot's whims come from the game's number: the dice are none of its business.
        first, second = (
            self._seat(player, None if player.account else Bot(player.name, terms.army, id))
            for player in players
        )
        return first, second

    def _seat(self, player: Player, bot: Bot | None) -> Seat:
        seat = Seat(player, self._clock, self._settings.limits.orders)
        seat.bot = bot
        return seat

    async def _load(self, id: int) -> Match | None:
        try:
            summary = await self._store.read(history.summary, id)
            stored = await self._store.read(games.unfinished, id)
            if summary is None or stored is None:
                return None
            record, state = read_record(stored.record), json.loads(stored.state)
            name = summary.army.removeprefix("custom (").removesuffix(")")
            terms = Terms(record.army, name, summary.pace)
            players = [Player(side.name, side.account) for side in summary.sides]
            seats = self._seats(players, terms, id)
            match = Match(id, terms, await in_slices(_relive(record, seats)), seats, self._venue)
            match.holds.restore(state, stored.waits_until)
            match.used_api = state["used_api"]
            self.live[id] = match
            self.keeper.changed(match)  # so that it is let go again if nobody sits down
            return match
        finally:
            del self._loading[id]

    def _played(self, match: Match, lateness: float) -> None:
        self._metrics.lateness.observe(lateness)
        self.keeper.played(match)

    def _changed(self, match: Match) -> None:
        if self.live.get(match.id) is not match:
            return  # it was let go, and another copy may be the live one by now
        if not match.is_stored:
            self.keeper.changed(match)
        if match.phase is Phase.ENDING:
            self.keeper.save_soon()

    def _release_if_deserted(self, match: Match) -> None:
        is_deserted = not match.observers and not any(seat.occupant for seat in match.seats)
        is_done = match.is_stored or (is_deserted and not self.keeper.is_behind_on(match))
        if is_done and self.live.get(match.id) is match:
            del self.live[match.id]


def _relive(record: Record, seats: tuple[Seat, Seat]) -> Generator[None, None, Game]:
    """Replay a record, showing a bot each view that it saw, so that it learns it all again."""
    replay = Replay(record)
    while not replay.at_end:
        side = replay.game.turn % 2
        if bot := seats[side].bot:
            bot.observe(replay.game.view(side))
        replay.step()
        yield
    return replay.resume()


def _announce_at_once(match: Match) -> None:
    if match.phase is Phase.ENDING:
        match.announce(is_stored=True, rating_changes=[])
