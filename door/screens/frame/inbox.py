"""A visit's keys and news, handled in order, one at a time, and never for long."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from door.clock import SLICE_SECONDS, Clock
from door.rates import Bucket
from door.screens.frame.keytable import Reaction
from door.term.keys import Key

MAX_WAITING_KEYS = 4096
_CPU_BURST, _CPU_SHARE = 1.0, 0.05  # some keys are dear, such as the one that draws a maze
_REAL_TIME = Clock()


class Inbox:
    def __init__(
        self,
        press: Callable[[Key], Reaction],
        failed: Callable[[Exception], None],
        done: Callable[[], None],
    ) -> None:
        self.keys: deque[Key] = deque(maxlen=MAX_WAITING_KEYS)
        self._jobs: list[Callable[[], Reaction]] = []  # these go before any key
        self._press, self._failed, self._done = press, failed, done
        self._cpu = Bucket(_REAL_TIME, _CPU_BURST, _CPU_SHARE)
        self._later: asyncio.Handle | None = None
        self._busy: asyncio.Future[None] | None = None
        self._is_resting = False
        self._is_closed = False

    def post(self, job: Callable[[], Reaction]) -> None:
        self._jobs.append(job)
        self.wake()

    def wake(self) -> None:
        if not (self._later or self._is_closed):
            self._later = asyncio.get_running_loop().call_soon(self._resume)

    def close(self) -> None:
        self._is_closed = True
        self._jobs.clear()
        self.keys.clear()
        for pending in (self._later, self._busy):
            if pending:
                pending.cancel()

    def work(self) -> None:
        """Do what is waiting, but report it later: a busy server then draws once for many keys."""
        self._work_a_slice()
        self.wake()

    def _work_a_slice(self) -> None:
        if (self._jobs or self.keys) and not (self._is_resting or self._is_closed):
            began = time.perf_counter()
            while (self._jobs or self.keys) and not self._busy:
                self._handle_one()
                if time.perf_counter() - began > SLICE_SECONDS:
                    break
            rest = self._cpu.spend(time.perf_counter() - began)
            if (rest or self._jobs or self.keys) and not (self._busy or self._is_closed):
                self._rest(rest)

    def _rest(self, seconds: float) -> None:
        if self._later:
            self._later.cancel()
        self._is_resting = True
        self._later = asyncio.get_running_loop().call_later(seconds, self._resume)

    def _resume(self) -> None:
        self._later, self._is_resting = None, False
        self._work_a_slice()
        if not self._is_closed:
            self._done()

    def _handle_one(self) -> None:
        try:
            reaction = self._jobs.pop(0)() if self._jobs else self._press(self.keys.popleft())
        except Exception as error:
            self._failed(error)
            return
        if reaction is not None:
            self._busy = asyncio.ensure_future(reaction)
            self._busy.add_done_callback(self._finished)

    def _finished(self, task: "asyncio.Future[None]") -> None:
        self._busy = None
        error = None if task.cancelled() else task.exception()
        if isinstance(error, Exception):
            self._failed(error)
        self.work()
