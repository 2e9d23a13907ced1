"""A live match. It holds the game, and hands out nothing of it but views."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto

from door.clock import Alarm, Clock, on_the_beat
from door.errors import Refused
from door.matches.holds import Holds
from door.matches.outcome import How, Outcome
from door.matches.seat import COUNTDOWN_SECONDS, Occupant, Seat
from door.matches.terms import PACES, Terms
from door.news import News, Topic
from door.store.ladder import Change
from engine.game import Game
from engine.orders import Order
from engine.view import View

log = logging.getLogger(__name__)

_CATCH_UP_SECONDS = 3  # further behind than this, the machine slept: do not rush through turns


class Phase(StrEnum):
    RUNNING = auto()
    COUNTDOWN = auto()
    PAUSED = auto()
    WAITING = auto()  # for somebody who is away
    ENDING = auto()  # the result is being stored
    OVER = auto()


@dataclass(frozen=True)
class Venue:
    """What a match needs of the server."""

    clock: Clock
    turn_seconds: float
    played: Callable[["Match", float], None]  # a turn, and how late
    changed: Callable[["Match"], None]  # anything else that is stored


class Match:
    def __init__(
        self, id: int, terms: Terms, game: Game, seats: tuple[Seat, Seat], venue: Venue
    ) -> None:
        self.id, self.terms, self.seats = id, terms, seats
        self.holds = Holds(seats, venue.clock)
        self.phase = Phase.WAITING
        self.outcome: Outcome | None = None
        self.is_stored = False  # whether the outcome is
        self.rating_changes: list[Change] = []
        self.used_api = False
        self.observers: list[Callable[[], None]] = []
        self.unsaved_orders: dict[tuple[int, str], str] = {}  # by turn and man
        self.turn_seconds = venue.turn_seconds * PACES[terms.pace]
        self._game, self._venue = game, venue
        self._views: list[View | None] = [None, None]
        self._alarm = Alarm(venue.clock, self._ring)
        self._due = 0.0  # of the next turn, or of the countdown's end

    @property
    def turn(self) -> int:
        return self._game.turn

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.player.name for seat in self.seats)

    @property
    def countdown(self) -> int:
        return max(math.ceil(self._due - self._venue.clock.now() - 0.01), 1)

    def view(self, side: int) -> View:
        view = self._views[side]
        if view is None:
            is_clear = self.is_stored and self.outcome and not self.outcome.walked_out(side)
            view = self._game.view_without_fog(side) if is_clear else self._game.view(side)
            self._views[side] = view
        return view

    def watchers_view(self, side: int) -> View:
        """Two bots have no secrets. For a player's friend, the fog never lifts."""
        if not any(seat.is_person for seat in self.seats):
            return self._game.view_without_fog(side)
        return self._game.view(side) if self.is_stored else self.view(side)

    def begin(self) -> None:
        """Start a new match at once, without the countdown that follows a hold."""
        self.phase = Phase.COUNTDOWN
        self._settle()

    def order(self, side: int, text: str) -> Order:
        self._check_is_on()
        if not self.seats[side].order_allowance.take():
            raise Refused("too many orders at once; slow down")
        order = self._give(side, text)
        if self.phase is not Phase.RUNNING:  # no turn will come to have it saved
            self._venue.changed(self)
        return order

    def sit(self, side: int, occupant: Occupant) -> None:
        seat = self.seats[side]
        earlier, seat.occupant = seat.occupant, occupant
        if earlier and earlier is not occupant:
            earlier.unseat()
        self.report_link(side, is_alive=True)

    def stand(self, side: int) -> None:
        self.seats[side].occupant = None
        if self.outcome:  # perhaps only for a rematch or the replay
            self._tell_other(side, Topic.NOTICE, "has left the board.")
        else:
            self._tell_other(side, Topic.ALERT, "has gone.")
        self._settle()

    def report_link(self, side: int, is_alive: bool) -> None:
        seat = self.seats[side]
        seat.is_silent = not is_alive
        seat.came_back |= is_alive
        if not self.outcome and (self.turn or not is_alive):
            self._tell_other(side, Topic.ALERT, "is back." if is_alive else "does not answer.")
        self._settle()

    def toggle_pause(self, side: int) -> None:
        self._count_request(side)
        self.holds.toggle_pause(side)
        if self.seats[side].wants_pause and not self.holds.is_paused:
            self._tell_other(side, Topic.ALERT, "asks for a pause; ^P agrees.")
        self._settle()

    def toggle_draw_offer(self, side: int) -> None:
        self._count_request(side)
        seat, other = self.seats[side], self.seats[1 - side]
        if not other.is_person:
            raise Refused(f"{other.player.name} would rather fight on")
        seat.offers_draw = not seat.offers_draw
        if seat.offers_draw and other.offers_draw:
            self._finish(Outcome("draw", How.AGREED))
            return
        news = "offers a draw; ^C d accepts." if seat.offers_draw else "withdraws the draw."
        self._tell_other(side, Topic.ALERT, news)
        self._settle()

    def resign(self, side: int) -> None:
        self._check_is_on()
        self._finish(Outcome(1 - side, How.RESIGNED))

    def claim(self, side: int) -> None:
        self._check_is_on()
        self.holds.check_claim(side)
        self._finish(Outcome(side, How.CLAIMED))

    def adjourn(self, side: int) -> None:
        self._check_is_on()
        self.holds.check_claim(side)
        self.holds.adjourn()
        self._settle()

    def set_friend(self, side: int, account: int, may_watch: bool) -> None:
        if may_watch and account == self.seats[1 - side].player.account:
            raise Refused("your opponent cannot watch from your side")
        friends = self.seats[side].friends
        (friends.add if may_watch else friends.discard)(account)
        self._settle()

    def expire_if_due(self) -> None:
        until = self.holds.waits_until
        if not self.outcome and until is not None and until <= self._venue.clock.date():
            back = [at for at, seat in enumerate(self.seats) if seat.came_back or seat.is_present]
            self._finish(Outcome(back[0] if len(back) == 1 else None, How.EXPIRED))

    def announce(self, is_stored: bool, rating_changes: list[Change]) -> None:
        """Let the players know the outcome, once storing it has been tried."""
        self.phase, self.is_stored, self.rating_changes = Phase.OVER, is_stored, rating_changes
        self._views = [None, None]
        self._notify()

    def halt(self) -> None:
        """Stop for good, with no outcome: the server is stopping, or nobody is watching."""
        self._alarm.cancel()

    def _check_is_on(self) -> None:
        if self.outcome:
            raise Refused("the game is over")

    def _count_request(self, side: int) -> None:
        self._check_is_on()
        if not self.seats[side].request_allowance.take():
            raise Refused("too many pauses and offers at once; wait a few seconds")

    def _give(self, side: int, text: str) -> Order:
        order = self._game.order(side, text)
        self.unsaved_orders[self._game.next_turn_of(side), order.kind.char] = str(order)
        self._views[side] = None
        return order

    def _tell_other(self, side: int, topic: Topic, deed: str) -> None:
        name = self.seats[side].player.name
        self.seats[1 - side].tell(News(topic, f"{name} {deed}", name))

    def _settle(self) -> None:
        """Work out the phase afresh, and set the one alarm that it needs."""
        if not self.outcome:
            self.holds.update()
            self._advance_phase(self._venue.clock.now())
        self._venue.changed(self)
        self._notify()

    def _advance_phase(self, now: float) -> None:
        if not self.holds.all_present or self.holds.is_paused:
            self.phase = Phase.PAUSED if self.holds.all_present else Phase.WAITING
            self._alarm.cancel()
            if self.holds.is_counting:
                self._alarm.set(1)
            return
        if self.phase in (Phase.PAUSED, Phase.WAITING):
            self.phase, self._due = Phase.COUNTDOWN, now + COUNTDOWN_SECONDS
        if self.phase is Phase.COUNTDOWN:
            if now < self._due - 0.01:
                self._alarm.set_at(self._due - self.countdown + 1)
                return
            self.phase, self._due = Phase.RUNNING, on_the_beat(now, self.turn_seconds)
            self._alarm.set_at(self._due)
            for seat in self.seats:
                seat.is_returning = False

    def _ring(self) -> None:
        if self.phase is not Phase.RUNNING:
            self._settle()
            return
        lateness = self._venue.clock.now() - self._due
        # Each turn is timed from the last one's due time, so the clock never drifts.
        self._due += self.turn_seconds + (lateness if lateness > _CATCH_UP_SECONDS else 0)
        self._alarm.set_at(self._due)
        side = self.turn % 2
        if self.seats[side].bot:
            self._consult_bot(side)
        if self.outcome:
            return
        self._game.play_turn()
        self._views = [None, None]
        self._venue.played(self, lateness)
        if self._game.result is None:
            self._notify()
        else:
            self._finish(Outcome(self._game.result, How.PLAYED))

    def _consult_bot(self, side: int) -> None:
        bot, view = self.seats[side].bot, self.view(side)
        assert bot
        try:
            for text in bot.decide(view, 2 * PACES[self.terms.pace]):
                self._give(side, text)
            if self.turn > 1 and bot.gives_up(view):
                self.resign(side)
        except Exception:
            log.exception("a bot failed, and its men keep their orders: game=%d", self.id)
            self.seats[side].bot = None

    def _finish(self, outcome: Outcome) -> None:
        self.outcome = outcome if self.turn else Outcome(None, How.CANCELLED)
        self.phase = Phase.ENDING
        self._alarm.cancel()
        self._settle()

    def _notify(self) -> None:
        for observer in tuple(self.observers):
            try:
                observer()
            except Exception:  # one onlooker's fault must not stop the game for the rest
                log.exception("an onlooker failed: game=%d", self.id)
