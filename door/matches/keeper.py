"""Writes live matches and unsaved editor work to the store, a batch at a time."""

import asyncio
import json
import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from door.clock import Clock
from door.matches.match import Match, Phase
from door.matches.outcome import How
from door.store import files, games
from door.store.database import Store, Unavailable
from door.store.games import Batch, Finish, Opening
from door.store.ladder import Change
from door.tasks import Tasks

log = logging.getLogger(__name__)

SAVE_SECONDS = 1.0
MIN_RATED_TURNS = 60


@dataclass
class _Backlog:
    openings: list[Opening] = field(default_factory=list)
    played: set[Match] = field(default_factory=set)
    changed: set[Match] = field(default_factory=set)

    def each_alone(self) -> list["_Backlog"]:
        return [
            _Backlog(
                [opening for opening in self.openings if opening.game == match.id],
                self.played & {match},
                self.changed & {match},
            )
            for match in self.played | self.changed
        ]


class Keeper:
    """Whatever a failed write held goes into the next batch, so saving catches up by itself."""

    def __init__(
        self, store: Store, clock: Clock, tasks: Tasks, saved: Callable[[Match], None]
    ) -> None:
        self.drafts: dict[int, str | None] = {}  # by account; None removes one
        self._store, self._clock, self._tasks, self._saved = store, clock, tasks, saved
        self._backlog = _Backlog()
        self._writing = asyncio.Lock()
        self._is_queued = False

    @property
    def backlog(self) -> int:
        return len(self._backlog.played | self._backlog.changed)

    def is_behind_on(self, match: Match) -> bool:
        return match in self._backlog.played or match in self._backlog.changed

    def opened(self, opening: Opening) -> None:
        self._backlog.openings.append(opening)

    def played(self, match: Match) -> None:
        self._backlog.played.add(match)

    def changed(self, match: Match) -> None:
        self._backlog.changed.add(match)

    def save_soon(self) -> None:
        if not self._is_queued:
            self._is_queued = True
            self._tasks.start(self.save())

    async def save(self) -> bool:
        """Write all that is unsaved, and say whether that worked."""
        async with self._writing:
            self._is_queued = False
            return await self._save_matches() & await self._save_drafts()

    async def _save_matches(self) -> bool:
        backlog, self._backlog = self._backlog, _Backlog()
        return await self._try(backlog) if backlog.played or backlog.changed else True

    async def _try(self, backlog: _Backlog) -> bool:
        try:
            await self._write(backlog)
            return True
        except Unavailable:
            pass
        except Exception:
            # A fault with one match must not keep the others from being saved.
            if len(alone := backlog.each_alone()) > 1:
                return all([await self._try(each) for each in alone])
            log.exception("cannot save a match")
        self._put_back(backlog)
        return False

    async def _write(self, backlog: _Backlog) -> None:
        matches = backlog.played | backlog.changed
        orders = {match: match.unsaved_orders.copy() for match in matches if match.unsaved_orders}
        ended = [match for match in backlog.changed if match.outcome]
        batch = Batch(
            openings=backlog.openings,
            turns=[(match.id, match.turn) for match in matches],
            states=[_state(match) for match in backlog.changed if not match.outcome],
            orders=[
                (match.id, turn, text)
                for match, given in orders.items()
                for (turn, _), text in given.items()
            ],
            finishes=[_finish(match, self._clock.date()) for match in ended],
        )
        for match in orders:
            match.unsaved_orders.clear()
        try:
            changes = await self._store.write(games.save, batch)
        except Exception:
            for match, given in orders.items():
                match.unsaved_orders = given | match.unsaved_orders
            raise
        for match in ended:
            self._announce(match, changes[match.id])
        for match in backlog.changed:
            self._saved(match)

    def _put_back(self, backlog: _Backlog) -> None:
        self._backlog.openings[:0] = backlog.openings
        self._backlog.played |= backlog.played
        self._backlog.changed |= backlog.changed
        for match in backlog.changed:
            if match.phase is Phase.ENDING:
                match.announce(is_stored=False, rating_changes=[])

    def _announce(self, match: Match, changes: list[Change]) -> None:
        assert match.outcome
        self._backlog.changed.discard(match)
        outcomes = " ".join(f"{name}={match.outcome.of(at)}" for at, name in enumerate(match.names))
        log.info("finished game=%d %s how=%s", match.id, outcomes, match.outcome.how)
        match.announce(is_stored=True, rating_changes=changes)

    async def _save_drafts(self) -> bool:
        drafts = self.drafts.copy()
        try:
            if drafts:
                await self._store.write(files.save_drafts, drafts)
        except Unavailable:
            return False
        self.drafts = {key: new for key, new in self.drafts.items() if drafts.get(key, 0) != new}
        return True


def _state(match: Match) -> tuple[int, str, float | None]:
    state = {**match.holds.state(), "used_api": match.used_api}
    return match.id, json.dumps(state), match.holds.waits_until


def _finish(match: Match, date: float) -> Finish:
    outcome = match.outcome
    assert outcome
    extras = {"game": match.id, "players": match.names, "pace": match.terms.pace}
    if outcome.how is not How.PLAYED and outcome.result is not None:
        extras["ending"] = {"result": outcome.result, "how": outcome.how}
    is_fair = match.terms.is_standard and not match.used_api
    return Finish(
        game=match.id,
        date=date,
        how=outcome.how,
        outcomes=(outcome.of(0), outcome.of(1)),
        walked_out=(outcome.walked_out(0), outcome.walked_out(1)),
        may_be_rated=is_fair and match.turn >= MIN_RATED_TURNS,
        record_extras=json.dumps(extras),
    )
