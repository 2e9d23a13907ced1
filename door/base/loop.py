"""An event loop that knows how busy it is."""

import asyncio
import selectors
import time


class _TimedSelector(selectors.DefaultSelector):
    spare_seconds = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout == 0:
            return super().select(0)
        began = time.perf_counter()
        ready = super().select(timeout)
        self.spare_seconds += time.perf_counter() - began
        return ready


class TimedLoop(asyncio.SelectorEventLoop):
    """It times its waiting: a loop that its host holds up uses little CPU, and is still late."""

    def __init__(self) -> None:
        self._waiting, self._since = _TimedSelector(), time.perf_counter()
        super().__init__(self._waiting)

    def count_as_spare(self, seconds: float) -> None:
        self._waiting.spare_seconds += seconds

    def busy_share(self) -> float:
        """Since it was last asked."""
        spare, since = self._waiting.spare_seconds, self._since
        self._waiting.spare_seconds, self._since = 0.0, time.perf_counter()
        return 1 - spare / (self._since - since)
