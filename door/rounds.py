"""Frames are made in rounds: every screen that is due is drawn, and only then are they all sent.

Like work is much cheaper in a row: a write to a socket drives all else from the processor's caches.
"""

import asyncio
import logging
from collections.abc import Callable

from door.clock import Clock

log = logging.getLogger(__name__)

Step = Callable[[], None]


class Rounds:
    """There is at most one round in each beat, so on a quiet server nobody waits for one."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._not_before = 0.0
        self._drawings: list[Step] = []
        self._sendings: list[Step] = []

    def add(self, draw: Step, send: Step) -> None:
        if not self._drawings:
            if self._clock.now() < self._not_before:
                self._clock.call_at(self._not_before, self._go_round)
            else:
                asyncio.get_running_loop().call_soon(self._go_round)
        self._drawings.append(draw)
        self._sendings.append(send)

    def _go_round(self) -> None:
        self._not_before = self._clock.after_next_beat()
        steps, self._drawings, self._sendings = self._drawings + self._sendings, [], []
        for step in steps:
            try:
                step()
            except Exception:  # one visit's fault must not hold up the others
                log.exception("a frame failed")
