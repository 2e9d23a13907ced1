"""Time, behind one small class so that tests can drive it, and long work cut into slices."""

import asyncio
import time
from collections.abc import Callable, Generator
from typing import Protocol, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")

SLICE_SECONDS = 0.003
_BEAT_SECONDS = 1 / 128
DAY = 24 * 60 * 60

_turnstiles: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Seconds that never jump, for measuring."""
        return time.monotonic()

    def date(self) -> float:
        """Seconds since 1970, for storing."""
        return time.time()

    def after_next_beat(self) -> float:
        """A moment by which the turns of the next beat have been played."""
        now = self.now()
        return now - now % _BEAT_SECONDS + 1.001 * _BEAT_SECONDS

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_at(when, callback)


class Alarm:
    """At most one pending call: setting it again replaces the last."""

    __slots__ = ("_callback", "_clock", "_timer")

    def __init__(self, clock: Clock, callback: Callable[[], None]) -> None:
        self._clock = clock
        self._callback = callback
        self._timer: Timer | None = None

    @property
    def is_set(self) -> bool:
        return self._timer is not None

    def set(self, delay: float) -> None:
        self.set_at(self._clock.now() + delay)

    def set_at(self, when: float) -> None:
        self.cancel()
        self._timer = self._clock.call_at(when, self._ring)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _ring(self) -> None:
        self._timer = None
        self._callback()


def every(clock: Clock, seconds: float, callback: Callable[[], object]) -> Alarm:
    def ring() -> None:
        alarm.set(seconds)
        callback()

    alarm = Alarm(clock, ring)
    alarm.set(seconds)
    return alarm


def on_the_beat(now: float, seconds: float) -> float:
    """So many seconds from now, or just before: like work is much cheaper when done in a row."""
    due = now + seconds
    return due - due % _BEAT_SECONDS if seconds >= 10 * _BEAT_SECONDS else due


class Stopwatch:
    __slots__ = ("_banked", "_clock", "_since")

    def __init__(self, clock: Clock, seconds: float = 0) -> None:
        self._clock = clock
        self._banked = seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else self._clock.now() - self._since)

    @property
    def is_running(self) -> bool:
        return self._since is not None

    def run(self, running: bool) -> None:
        if running != self.is_running:
            self._banked = self.seconds
            self._since = self._clock.now() if running else None


async def in_slices(work: Generator[None, None, T]) -> T:
    """Run a generator to its result, letting the event loop turn every few milliseconds.

    All such work takes turns, so the loop is held for one slice however much there is of it.
    """
    turnstile = _turnstiles.setdefault(asyncio.get_running_loop(), asyncio.Lock())
    while True:
        async with turnstile:
            await asyncio.sleep(0)
            deadline = time.perf_counter() + SLICE_SECONDS
            try:
                while time.perf_counter() < deadline:
                    next(work)
            except StopIteration as done:
                result: T = done.value
                return result


def at_once(work: Generator[None, None, T]) -> T:
    """Run a generator to its result, where nobody else is waiting."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result
