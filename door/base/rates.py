"""Token buckets: a burst is allowed, then a steady rate."""

from collections.abc import Hashable
from functools import lru_cache

from door.base.clock import Clock
from door.base.common import Common
from door.base.errors import Refused

_MAX_TRACKED = 20_000


class Bucket:
    __slots__ = ("_burst", "_clock", "_filled_at", "_per_second", "_tokens")

    def __init__(self, clock: Clock, burst: float, per_second: float) -> None:
        self._clock = clock
        self._tokens = self._burst = burst
        self._per_second = per_second
        self._filled_at = clock.now()

    @property
    def tokens(self) -> float:
        now = self._clock.now()
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._per_second)
        self._filled_at = now
        return self._tokens

    def take(self, amount: float = 1) -> bool:
        if self.tokens < amount:
            return False
        self._tokens -= amount
        return True

    def spend(self, amount: float) -> float:
        """Take tokens even on credit, and return the seconds until the debt is paid."""
        self._tokens = self.tokens - amount
        return -self._tokens / self._per_second if self._tokens < 0 else 0


class Buckets:
    """So many times a period for each key. The keys least lately used are forgotten."""

    def __init__(self, clock: Clock, times: float, period: float) -> None:
        self._times = times
        self._of = lru_cache(_MAX_TRACKED)(lambda key: Bucket(clock, times, times / period))

    def __getitem__(self, key: Hashable) -> Bucket:
        return self._of(key)

    def is_unused(self, key: Hashable) -> bool:
        return self[key].tokens >= self._times


class Allowance:
    """One of the `Limits`, as so many times in `seconds` for each key, with its refusal."""

    def __init__(
        self, common: Common, limit: str, times: int, refusal: str, seconds: int = 60
    ) -> None:
        self._buckets, self._monitor = Buckets(common.clock, times, seconds), common.monitor
        self._limit, self._refusal = limit, refusal

    def count(self, key: Hashable) -> None:
        if not self._buckets[key].take():
            self._monitor.refused(self._limit)
            raise Refused(self._refusal)
