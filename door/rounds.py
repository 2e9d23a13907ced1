"""Every screen that is due is drawn, and only then are they all sent.

Like work is much cheaper in a row: a write to a socket drives all else from the processor's caches.
"""

import asyncio
import logging
from collections.abc import Callable

log = logging.getLogger(__name__)

Step = Callable[[], None]


class Rounds:
    def __init__(self) -> None:
        self._drawings: list[Step] = []
        self._sendings: list[Step] = []

    def add(self, draw: Step, send: Step) -> None:
        """Both are called in the loop's next turn."""
        if not self._drawings:
            asyncio.get_running_loop().call_soon(self._go_round)
        self._drawings.append(draw)
        self._sendings.append(send)

    def _go_round(self) -> None:
        steps, self._drawings, self._sendings = self._drawings + self._sendings, [], []
        for step in steps:
            try:
                step()
            except Exception:  # one visit's fault must not hold up the others
                log.exception("a frame failed")
