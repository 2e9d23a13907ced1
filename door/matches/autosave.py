"""Writes live matches to the store, a batch at a time."""

import asyncio
import json
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from door.base.common import Common
from door.matches.match import Match
from door.matches.outcome import How
from door.matches.state import Phase
from door.model.games import Award, Finish
from door.store import games
from door.store.database import Damaged, Store, Unavailable
from door.store.games import Batch, NewGame, ResultHook
from engine.record import Record

log = logging.getLogger(__name__)

SAVE_SECONDS = 1.0


@dataclass
class _Backlog:
    new_games: list[NewGame] = field(default_factory=list)
    played: set[Match] = field(default_factory=set)
    changed: set[Match] = field(default_factory=set)

    def each_alone(self) -> list["_Backlog"]:
        return [
            _Backlog(
                [new_game for new_game in self.new_games if new_game.game == match.id],
                self.played & {match},
                self.changed & {match},
            )
            for match in self.played | self.changed
        ]


class Autosave:
    """Whatever a failed write held goes into the next batch, so saving catches up by itself."""

    def __init__(
        self,
        store: Store,
        common: Common,
        hooks: Sequence[ResultHook],
        saved: Callable[[Match], None],
    ) -> None:
        self._store, self._hooks, self._saved = store, hooks, saved
        self._background = common.background
        self._backlog = _Backlog()
        self._writing = asyncio.Lock()
        self._is_queued = False

    @property
    def backlog(self) -> int:
        return len(self._backlog.played | self._backlog.changed)

    def is_behind_on(self, match: Match) -> bool:
        return match in self._backlog.played or match in self._backlog.changed

    def opened(self, match: Match, record: Record) -> None:
        terms, date = match.terms, match.started
        parties = tuple(player.account or player.name for player in match.spec.players)
        spec, text = json.dumps(match.spec.as_json()), json.dumps(record.as_json())
        new_game = NewGame(match.id, terms.army_label, terms.pace, date, spec, parties, text)
        self._backlog.new_games.append(new_game)
        self.save_soon()

    def played(self, match: Match) -> None:
        self._backlog.played.add(match)

    def changed(self, match: Match) -> None:
        self._backlog.changed.add(match)

    def save_soon(self) -> None:
        if not self._is_queued:
            self._is_queued = True
            self._background.start(self.save())

    async def save(self) -> bool:
        """Write all that is unsaved, and say whether that worked."""
        async with self._writing:
            self._is_queued = False
            backlog, self._backlog = self._backlog, _Backlog()
            return await self._try(backlog) if backlog.played or backlog.changed else True

    async def _try(self, backlog: _Backlog) -> bool:
        try:
            await self._write(backlog)
            return True
        except Exception as error:
            # A fault with one match, or one damaged page, must not keep the others unsaved.
            may_be_one = isinstance(error, Damaged) or not isinstance(error, Unavailable)
            if may_be_one and len(alone := backlog.each_alone()) > 1:
                return all([await self._try(each) for each in alone])
            if not isinstance(error, Unavailable):  # which the store has logged
                log.exception("cannot save a match")
        self._put_back(backlog)
        return False

    async def _write(self, backlog: _Backlog) -> None:
        matches = backlog.played | backlog.changed
        orders = {match: match.unsaved_orders.copy() for match in matches if match.unsaved_orders}
        ended = [match for match in backlog.changed if match.outcome]
        batch = Batch(
            new_games=backlog.new_games,
            turns=[(match.id, match.turn) for match in matches],
            states=[
                (match.id, json.dumps(match.state()), match.pauses.waits_until)
                for match in backlog.changed
                if not match.outcome
            ],
            orders=[
                (match.id, turn, text)
                for match, given in orders.items()
                for (turn, _), text in given.items()
            ],
            finishes=[*map(_finish, ended)],
        )
        for match in orders:
            match.unsaved_orders.clear()
        try:
            awards = await self._store.write(games.save, batch, self._hooks)
        except Exception:
            for match, given in orders.items():
                match.unsaved_orders = given | match.unsaved_orders
            raise
        for match in ended:
            self._announce(match, awards[match.id])
        for match in backlog.changed:
            self._saved(match)

    def _put_back(self, backlog: _Backlog) -> None:
        self._backlog.new_games[:0] = backlog.new_games
        self._backlog.played |= backlog.played
        self._backlog.changed |= backlog.changed
        for match in backlog.changed:
            if match.phase is Phase.ENDING:
                match.announce(is_stored=False, awards=[])

    def _announce(self, match: Match, awards: list[Award]) -> None:
        assert match.outcome
        self._backlog.changed.discard(match)
        outcomes = " ".join(f"{name}={match.outcome.of(at)}" for at, name in enumerate(match.names))
        log.info("finished game=%d %s how=%s", match.id, outcomes, match.outcome.how)
        match.announce(is_stored=True, awards=awards)


def _finish(match: Match) -> Finish:
    outcome = match.outcome
    assert outcome
    extras = {"game": match.id, "players": match.names, "pace": match.terms.pace}
    if outcome.how is not How.PLAYED and outcome.result is not None:
        extras["ending"] = {"result": outcome.result, "how": outcome.how}
    return Finish(
        game=match.id,
        date=match.ended,
        date_without_stops=min(match.date_without_stops, match.ended),
        how=outcome.how,
        outcomes=(outcome.of(0), outcome.of(1)),
        walked_out=(outcome.walked_out(0), outcome.walked_out(1)),
        turns=match.turn,
        ladder=match.spec.ladder,
        had_program=match.used_api,
        record_extras=json.dumps(extras),
        last_views=(match.view(0), match.view(1)),
    )
