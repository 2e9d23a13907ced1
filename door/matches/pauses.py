"""Everything that stops a match's clock: pauses, absence and adjournment."""

from typing import Any

from door.base.clock import DAY, Clock, Stopwatch
from door.base.errors import Refused
from door.matches.seat import Seat
from engine.errors import KeepsCase

PAUSE_SECONDS = 120
WAIT_SECONDS = 7 * DAY


class Pauses:
    def __init__(self, seats: tuple[Seat, Seat], clock: Clock) -> None:
        self.is_adjourned = False
        self.waits_until: float | None = None  # the date on which a deserted match is judged
        self.pauser: int | None = None  # the side that is spending one of its own pauses
        self._pause = Stopwatch(clock)
        self._seats, self._clock = seats, clock

    @property
    def all_present(self) -> bool:
        return self._seats[0].is_present and self._seats[1].is_present

    @property
    def is_agreed_pause(self) -> bool:
        wishes = [seat.wants_pause for seat in self._seats if seat.is_person]
        return bool(wishes) and all(wishes)

    @property
    def is_paused(self) -> bool:
        return self.is_agreed_pause or self.pauser is not None

    @property
    def pause_left(self) -> float:
        return max(PAUSE_SECONDS - self._pause.seconds, 0)

    @property
    def is_counting(self) -> bool:
        absences = (seat.absence.is_running and seat.grace > 0 for seat in self._seats)
        return self._pause.is_running or any(absences)

    def toggle_pause(self, side: int) -> None:
        """Ask for a pause or agree to one; or else take that back."""
        seat, was_paused = self._seats[side], self.is_paused
        seat.wants_pause = not seat.wants_pause
        if seat.wants_pause and not self.is_paused and seat.pauses_left:
            seat.pauses_left -= 1
            self.pauser, self._pause = side, Stopwatch(self._clock)
        elif not seat.wants_pause and was_paused and self.pauser != 1 - side:
            self._end_pause()

    def may_claim(self, side: int) -> bool:
        other = self._seats[1 - side]
        holds_up_play = other.is_returning or not other.is_present
        return holds_up_play and not (other.grace or self.is_adjourned)

    def check_claim(self, side: int) -> None:
        other = self._seats[1 - side]
        if self.may_claim(side):
            return
        if other.is_present:
            raise Refused(KeepsCase(f"{other.player.name} is here"))
        if self.is_adjourned:
            raise Refused("the game is adjourned")
        raise Refused(
            KeepsCase(f"{other.player.name} has {other.grace:.0f} seconds more to come back")
        )

    def adjourn(self) -> None:
        self.is_adjourned = True
        self._begin_waiting()

    def update(self) -> None:
        """Start and stop each stopwatch, after anything at all has changed."""
        people = [seat for seat in self._seats if seat.is_person]
        is_attended = any(seat.is_present for seat in people)
        if self.all_present:
            self.is_adjourned, self.waits_until = False, None
        elif not is_attended and self.waits_until is None:
            self._begin_waiting()
        for seat in people:
            seat.count_absence(is_attended and not self.is_adjourned)
        if self.pauser is not None and not self.pause_left and not self.is_agreed_pause:
            self._end_pause()
        self._pause.run(self.pauser is not None and self.all_present and not self.is_agreed_pause)

    def state(self) -> dict[str, Any]:
        return {
            "is_adjourned": self.is_adjourned,
            "pauser": self.pauser,
            "paused_for": self._pause.seconds,
            "seats": [seat.state() for seat in self._seats],
        }

    def restore(self, state: dict[str, Any], waits_until: float | None, may_adjourn: bool) -> None:
        """A long restart leaves every game marked as adjourned."""
        self.is_adjourned, self.pauser = state["is_adjourned"] and may_adjourn, state["pauser"]
        self._pause = Stopwatch(self._clock, state["paused_for"])
        self.waits_until = waits_until
        for seat, seat_state in zip(self._seats, state["seats"], strict=True):
            seat.restore(seat_state)

    def _begin_waiting(self) -> None:
        self.waits_until = self._clock.date() + WAIT_SECONDS
        for seat in self._seats:
            seat.came_back = False

    def _end_pause(self) -> None:
        self.pauser = None
        for seat in self._seats:
            seat.wants_pause = False
