"""A live match: its game, its clock, and the controllers of its seats."""

import logging
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from door.base.clock import Alarm, on_a_slot
from door.base.common import Common
from door.base.errors import Refused
from door.base.load import Shed
from door.base.slices import in_slices
from door.matches.controllers import Controller, TaskController, controllers_for
from door.matches.gate import Gate, Ticket
from door.matches.outcome import How, Outcome
from door.matches.rations import Rations
from door.matches.seat import COUNTDOWN_SECONDS, Occupant
from door.matches.state import MatchState, Phase
from door.model.games import Award
from door.model.news import News, Topic
from door.model.spec import MatchKind, MatchSpec
from engine.game import Game
from engine.setups import Setup
from engine.view import View

log = logging.getLogger(__name__)

_CATCH_UP_SECONDS = 3  # further behind than this, the machine slept: do not rush through turns
_LEAST_DELAY = 0.01
_FAST_SECONDS = 1 / 16
_MOST_FAST_TURNS = 240  # for one press of the key


@dataclass(frozen=True)
class MatchContext:
    """What a match needs of the server."""

    common: Common
    turn_seconds: float
    played: Callable[["Match", float], None]  # a turn, and how late
    changed: Callable[["Match"], None]  # anything else that is stored
    rations: Rations
    gate: Gate


class Match(MatchState):
    """Only the services hold one. A front end gets a `Participant` or a `Spectator`."""

    def __init__(
        self,
        id: int,
        spec: MatchSpec,
        game: Game,
        controllers: list[Controller],
        context: MatchContext,
    ) -> None:
        super().__init__(id, spec, context.common, context.turn_seconds)
        self.spec, self.controllers, self.turn = spec, controllers, game.turn
        self.used_api = False
        self.ended = 0.0  # the date, which a slow save must not move
        self.followers: list[Callable[[], None]] = []
        self.unsaved_orders: dict[tuple[int, str], str] = {}  # by turn and man
        self._game, self._context = game, context
        self._views: list[View | None] = [None, None]
        self._alarm = Alarm(self._clock)
        self._load = context.common.load
        self._payers = [] if spec.terms.is_shipped else spec.payers
        self._ticket: Ticket | None = None  # only while it runs, or is about to

    @classmethod
    def new(
        cls, id: int, ticket: Ticket, setups: Sequence[Setup], context: MatchContext
    ) -> "Match":
        """An army that is not shipped may see far, so its first sight is worked out in slices."""
        spec = ticket.spec
        is_sliced = bool(spec.payers) and not spec.terms.is_shipped
        game = Game((setups[0], setups[1]), spec.seed, defers_sight=is_sliced)
        match = cls(id, spec, game, controllers_for(spec), context)
        match._ticket = ticket
        if is_sliced:
            match.phase = Phase.STARTING
            context.common.background.start(in_slices(match._work_out_sight(), spec.payers[0]))
        return match

    def _work_out_sight(self) -> Generator[None, None, None]:
        for _ in self._game.work_out_sight():
            yield
            if self.outcome:
                return
        self.phase, self._views = Phase.COUNTDOWN, [None, None]
        if self.followers:  # or else it begins with the first
            self.settle()

    def state(self) -> dict[str, Any]:
        """All that must be stored of an unfinished match, but for its spec and its record."""
        controllers = [each.state() for each in self.controllers]
        return {**self.pauses.state(), "used_api": self.used_api, "controllers": controllers}

    def restore(self, state: dict[str, Any], waits_until: float | None) -> None:
        self.pauses.restore(state, waits_until, may_adjourn=not self.rules.is_binding)
        self.phase, self.used_api = Phase.WAITING, state["used_api"]
        for controller, its_state in zip(self.controllers, state["controllers"], strict=True):
            controller.restore(its_state)

    @property
    def spares_watchers(self) -> bool:
        return Shed.WATCHERS_FRAMES in self._load.shed and self.phase is Phase.RUNNING

    @property
    def may_run_fast(self) -> bool:
        return Shed.FAST_CLOCKS not in self._load.shed and self.phase is Phase.RUNNING

    def view(self, side: int) -> View:
        """What that side's men know."""
        view = self._views[side]
        if view is None:
            view = self._views[side] = self._game.view(side)
        return view

    def view_without_fog(self, side: int) -> View:
        return self._game.view_without_fog(side)

    def give(self, side: int, text: str) -> None:
        order = self._game.order(side, text)
        self.unsaved_orders[self._game.next_turn_of(side), order.kind.char] = str(order)
        self._views[side] = None
        if self.phase is not Phase.RUNNING:  # no turn will come to have it saved
            self.save_state()

    def save_state(self) -> None:
        self._context.changed(self)

    def set_fast(self, is_fast: bool) -> None:
        if is_fast and self.phase is Phase.COUNTDOWN:
            self._due = self._clock.now()
            self.settle()
        if is_fast and Shed.FAST_CLOCKS in self._load.shed:
            raise Refused("the server is too busy to run the clock fast just now")
        if self.phase is Phase.RUNNING and self._ticket and is_fast != self.is_fast:
            self.fast_until = self.turn + _MOST_FAST_TURNS if is_fast else 0
            self._due = self._clock.now() + self._seconds_to_next_turn()
            self._alarm.set_at(self._due, self._play_turn)

    def sit(self, occupants: Mapping[int, Occupant]) -> None:
        """By side. Whoever had one of these seats loses it."""
        for side, occupant in occupants.items():
            earlier, self.seats[side].occupant = self.seats[side].occupant, occupant
            if earlier:
                earlier.unseat()
            self.used_api |= occupant.is_program
            occupant.watch_link(partial(self._report_link, side))
            self._note_link(side, is_alive=True)
        self.settle()

    def stand(self, side: int) -> None:
        seat = self.seats[side]
        assert seat.occupant
        seat.occupant.watch_link(None)
        seat.occupant = None
        if self.outcome:  # perhaps only for a rematch or the replay
            self.tell_other(side, Topic.NOTICE, "has left the board.")
        else:
            self.tell_other(side, Topic.ALERT, "has gone.")
        self.settle()

    def tell_other(self, side: int, topic: Topic, deed: str) -> None:
        name = self.names[side]
        self.seats[1 - side].tell(News(topic, f"{name} {deed}", name))

    def settle(self) -> None:
        """Work out the phase afresh, and set the one alarm that it needs."""
        if not self.outcome:
            self.pauses.update()
            self._advance_phase(self._clock.now())
        self._context.changed(self)
        self._notify()

    def finish(self, outcome: Outcome) -> None:
        self.outcome = (
            outcome if self.turn or self.rules.is_binding else Outcome(None, How.CANCELLED)
        )
        self.phase, self.fast_until, self.ended = Phase.ENDING, 0, self._clock.date()
        self.halt()
        for seat in self.seats:
            if seat.occupant:
                seat.occupant.watch_link(None)
        self.settle()

    def expire_if_due(self) -> None:
        until = self.pauses.waits_until
        if not self.outcome and until is not None and until <= self._clock.date():
            back = [at for at, seat in enumerate(self.seats) if seat.came_back or seat.is_present]
            self.finish(Outcome(back[0] if len(back) == 1 else None, How.EXPIRED))

    def announce(self, is_stored: bool, awards: list[Award]) -> None:
        """Let the players know the outcome, once storing it has been tried."""
        self.phase, self.awards = Phase.OVER if is_stored else Phase.UNSAVED, awards
        self._notify()

    def halt(self) -> None:
        """Stop the clock, and give up its room or its position in the queue."""
        self._alarm.cancel()
        ticket, self._ticket = self._ticket, None
        if ticket:
            ticket.cancel()

    def follow(self, follower: Callable[[], None]) -> None:
        """A match that waits for nobody begins with its first follower."""
        self.followers.append(follower)
        if self.phase is Phase.COUNTDOWN and not self._alarm.is_set:
            self._advance_phase(self._clock.now())
        self._context.changed(self)

    def unfollow(self, follower: Callable[[], None]) -> None:
        """It may have been the last reason to keep the match."""
        self.followers.remove(follower)
        self._context.changed(self)

    def _report_link(self, side: int, is_alive: bool) -> None:
        self._note_link(side, is_alive)
        self.settle()

    def _note_link(self, side: int, is_alive: bool) -> None:
        seat = self.seats[side]
        seat.is_silent = not is_alive
        seat.came_back |= is_alive
        if not self.outcome and (self.turn or not is_alive):
            self.tell_other(side, Topic.ALERT, "is back." if is_alive else "does not answer.")

    def _advance_phase(self, now: float) -> None:
        if self.phase is Phase.STARTING:
            return
        if not self.pauses.all_present or self.pauses.is_paused:
            self.phase = Phase.PAUSED if self.pauses.all_present else Phase.WAITING
            self.fast_until = 0
            self.halt()
            if self.pauses.is_counting:
                self._alarm.set(1, self.settle)
            return
        if self.phase in (Phase.PAUSED, Phase.WAITING):
            is_ready = self.phase is Phase.PAUSED and not all(each.is_person for each in self.seats)
            self.phase, self._due = Phase.COUNTDOWN, now + (0 if is_ready else COUNTDOWN_SECONDS)
        if self.phase is Phase.COUNTDOWN and now < self._due - 0.01:
            self._alarm.set_at(self._due - self.countdown + 1, self.settle)
        elif self.phase is not Phase.RUNNING:
            self._run_or_queue(now)

    def _run_or_queue(self, now: float) -> None:
        ticket = self._ticket = self._ticket or self._context.gate.ticket_to_go_on(self.spec)
        if ticket.is_admitted:
            self.phase = Phase.RUNNING
            self._due = on_a_slot(now, self._seconds_to_next_turn(), self._load.turns_a_second)
            self._alarm.set_at(self._due, self._play_turn)
            for seat in self.seats:
                seat.is_returning = False
        elif self.phase is not Phase.QUEUED:
            self.phase, ticket.start = Phase.QUEUED, self.settle
            for seat in self.seats:
                seat.tell(News(Topic.NOTICE, ticket.notice))

    def _seconds_to_next_turn(self) -> float:
        return min(self.turn_seconds, _FAST_SECONDS) if self.is_fast else self.turn_seconds

    def _play_turn(self) -> None:
        if self.spec.kind is MatchKind.EXHIBITION and Shed.EXHIBITIONS in self._load.shed:
            self._postpone_turn(1)
        elif not self._payers:  # a shipped army's turns are known to be cheap
            self._take_turn()
        elif delay := self._context.rations.delay(self._payers):
            self._postpone_turn(max(delay, _LEAST_DELAY))
        else:
            began = time.thread_time()
            self._take_turn()
            self._context.rations.charge(self._payers, time.thread_time() - began)

    def _postpone_turn(self, seconds: float) -> None:
        self._due = self._clock.now() + seconds
        self._alarm.set_at(self._due, self._play_turn)

    def _take_turn(self) -> None:
        lateness = self._clock.now() - self._due
        self._load.turns += 1
        if Shed.FAST_CLOCKS in self._load.shed:
            self.fast_until = 0
        # Each turn is timed from the last one's due time, so the clock never drifts.
        # A fast clock is the exception: it goes no faster than a busy server can.
        if self.is_fast or lateness > _CATCH_UP_SECONDS:
            self._due += lateness
        self._due += self._seconds_to_next_turn()
        self._alarm.set_at(self._due, self._play_turn)
        side = self.turn % 2
        if self.controllers[side].is_active:
            self._consult(side)
        if self.outcome:
            return
        self._game.play_turn()
        self.turn, self._views = self._game.turn, [None, None]
        self._context.played(self, lateness)
        if outcome := self.rules.ending(self.spec, self._game):
            self.finish(outcome)
        else:
            self._notify()

    def _consult(self, side: int) -> None:
        controller, view = self.controllers[side], self.view(side)
        revision = controller.revision
        try:
            for text in controller.orders(view):
                self.give(side, text)
            if controller.revision != revision:
                self.save_state()
            if controller.gives_up(view):
                self.finish(Outcome(1 - side, How.RESIGNED))
        except Exception:
            log.exception("a controller failed, and its men keep their orders: game=%d", self.id)
            self.controllers[side] = TaskController(self.terms)

    def _notify(self) -> None:
        for follower in tuple(self.followers):
            try:
                follower()
            except Exception:  # one onlooker's fault must not stop the game for the rest
                log.exception("an onlooker failed: game=%d", self.id)
