"""The stored matches: starting them, loading them on demand, and letting them go."""

import asyncio
import json
import logging
from collections.abc import Generator, Sequence

from door.base.common import Common
from door.base.slices import in_slices
from door.matches.autosave import Autosave
from door.matches.controllers import Controller, controllers_for
from door.matches.gate import Gate, Ticket
from door.matches.kinds import KindRules
from door.matches.match import Match, MatchContext
from door.matches.pauses import WAIT_SECONDS
from door.matches.quota import Quota
from door.matches.rations import Rations
from door.matches.state import Phase
from door.matches.unrecorded import Unrecorded
from door.matches.viewers import Participant
from door.model.accounts import Account
from door.model.games import GameSummary
from door.model.spec import MatchSpec, Player
from door.model.terms import Terms
from door.store import games, history
from door.store.database import Store
from door.store.games import ResultHook
from engine.game import Game
from engine.record import Record, read_record
from engine.replay import Replay
from engine.setups import Setup

log = logging.getLogger(__name__)


class Matches:
    def __init__(self, store: Store, quota: Quota, common: Common, turn_seconds: float) -> None:
        self.live: dict[int, Match] = {}
        self.result_hooks: list[ResultHook] = []  # run in the transaction that stores a result
        self.autosave = Autosave(store, common, self.result_hooks, self._saved)
        self.quota, self.gate = quota, Gate(common, quota, self, turn_seconds)
        self._store, self._common = store, common
        rations = Rations(common.clock, turn_seconds)
        self._context = MatchContext(
            common, turn_seconds, self._played, self._changed, rations, self.gate
        )
        self.unrecorded = Unrecorded(self._context)
        self._loading: dict[int, asyncio.Task[Match | None]] = {}
        self._unfinished: dict[int, set[int]] = {}  # by account; the store may be behind on these
        self._unmeasured: set[int] = set()  # new games, until they count against a quota
        self._last_id = 0
        self._is_downtime_forgiven = False

    async def open(self) -> None:
        self._last_id = await self._store.read(games.last_id)
        for account, game in await self._store.read(games.unfinished_seats):
            self._unfinished.setdefault(account, set()).add(game)

    def start(self, ticket: Ticket, setups: Sequence[Setup]) -> Match:
        """It begins when its players sit down."""
        assert ticket.is_admitted
        spec = ticket.spec
        id = self._last_id = self._last_id + 1
        match = self.live[id] = Match.new(id, ticket, setups, self._context)
        for player in spec.players:
            if player.account:
                self._unfinished.setdefault(player.account, set()).add(id)
        record = Record(spec.terms.army, (setups[0].picture, setups[1].picture), spec.seed)
        self.autosave.opened(match, record)
        self._unmeasured.add(id)
        log.info("started game=%d players=%s", id, ",".join(match.names))
        return match

    def __len__(self) -> int:
        """All that are in memory."""
        return len(self.live) + len(self.unrecorded.followed)

    def boards_of(self, account: Account) -> int:
        mine = filter(None, map(self.live.get, self._unfinished.get(account.id, ())))
        seated = [seat.player.account for match in mine for seat in match.seats if seat.occupant]
        hosts = [match.spec.host for match in self.unrecorded.followed]
        return (seated + hosts).count(account.id)

    def unfinished_ids(self, account: Account) -> set[int]:
        return set(self._unfinished.get(account.id, ()))

    async def unfinished(self, account: Account) -> list[GameSummary]:
        if not self._unfinished.get(account.id):
            return []
        found = await self._store.read(history.unfinished, account.id)
        return [game for game in found if game.id in self._unfinished.get(account.id, ())]

    async def load(self, id: int) -> Match | None:
        """An unfinished match, from memory or else from its record. It comes back paused."""
        if id in self.live:
            return self.live[id]
        if id not in self._loading:
            self._loading[id] = self._common.background.start(self._load(id))
        # It may have been let go again before this task's turn came.
        return await self.load(id) if await asyncio.shield(self._loading[id]) else None

    async def resign_all(self, account: Account) -> None:
        """For an account that is deleted, so that no opponent waits for it."""
        for id in self.unfinished_ids(account):
            if (match := await self.load(id)) and not match.outcome:
                sides = [player.account for player in match.spec.players]
                Participant(match, sides.index(account.id)).resign()
        await self.autosave.save()

    async def note_running(self) -> None:
        """So that time for which the server was down counts against no waiting player."""
        date = self._common.clock.date()
        if self._is_downtime_forgiven:
            await self._store.write(games.note_running, date)
        else:
            await self._store.write(games.forgive_downtime, date, WAIT_SECONDS, KindRules().absence)
            self._is_downtime_forgiven = True

    async def expire_overdue(self) -> None:
        for id in await self._store.read(games.overdue, self._common.clock.date()):
            if match := await self.load(id):
                match.expire_if_due()

    async def halt_and_save(self) -> None:
        for match in self.live.values():
            match.halt()
            if not match.outcome:
                self.autosave.changed(match)
        await self.autosave.save()

    async def _load(self, id: int) -> Match | None:
        try:
            summary = await self._store.read(history.summary, id)
            stored = await self._store.read(games.unfinished, id)
            if summary is None or stored is None:
                return None
            record = read_record(stored.record)
            terms = Terms.labelled(record.army, summary.army, summary.pace)
            players = tuple(Player(s.name, s.account, is_bot=not s.account) for s in summary.sides)
            spec = MatchSpec.from_json(json.loads(stored.spec), terms, players, record.seed)
            controllers = controllers_for(spec)
            game = await in_slices(_play_again(record, controllers), spec.payers[0])
            match = Match(id, spec, game, controllers, self._context)
            match.started = summary.started
            match.restore(json.loads(stored.state), stored.waits_until)
            self.live[id] = match
            self.autosave.changed(match)  # so that it is let go again if nobody sits down
            return match
        finally:
            del self._loading[id]

    def _played(self, match: Match, lateness: float) -> None:
        self._common.monitor.turn_played(lateness)
        self.autosave.played(match)

    def _changed(self, match: Match) -> None:
        if self.live.get(match.id) is not match:
            return  # it was let go, and another copy may be the live one by now
        if match.phase is not Phase.OVER:
            self.autosave.changed(match)
        if match.phase is Phase.ENDING:
            self.autosave.save_soon()
            for account in {player.account or 0 for player in match.spec.players}:
                if left := self._unfinished.pop(account, set()) - {match.id}:
                    self._unfinished[account] = left

    def _saved(self, match: Match) -> None:
        self._release_if_deserted(match)
        if match.id in self._unmeasured or match.id not in self.live:
            self._unmeasured.discard(match.id)
            self.quota.measure_soon(each.account for each in match.spec.players if each.account)

    def _release_if_deserted(self, match: Match) -> None:
        is_deserted = not match.followers and not any(seat.occupant for seat in match.seats)
        is_saved = is_deserted and not self.autosave.is_behind_on(match)
        if (is_saved or match.phase is Phase.OVER) and self.live.get(match.id) is match:
            del self.live[match.id]


def _play_again(record: Record, controllers: list[Controller]) -> Generator[None, None, Game]:
    """Each active controller is shown the views that it saw, so that it learns it all again."""
    replay = Replay(record)
    while not replay.at_end:
        side = replay.game.turn % 2
        if controllers[side].is_active:
            controllers[side].recall(replay.game.view(side))
        replay.step()
        yield
    return replay.resume()
