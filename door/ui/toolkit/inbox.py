"""A visit's keys and news, handled in order, one at a time, and never for long."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from door.base.clock import Clock
from door.base.rates import Bucket
from door.base.slices import SLICE_SECONDS
from door.term.keys import Key
from door.ui.toolkit.frame_scheduler import FrameScheduler
from door.ui.toolkit.keytable import Reaction

MAX_WAITING_KEYS = 4096
_CPU_BURST, _CPU_SHARE = 1.0, 0.05  # some keys are dear, such as the one that draws a maze
_REAL_TIME = Clock()


class Owner(Protocol):
    def press(self, key: Key) -> Reaction: ...
    def failed(self, error: Exception) -> None: ...
    def draw(self) -> None: ...
    def send_frame(self) -> None: ...


class Inbox:
    def __init__(self, owner: Owner, frames: FrameScheduler) -> None:
        self.keys: deque[Key] = deque(maxlen=MAX_WAITING_KEYS)
        self._jobs: list[Callable[[], Reaction]] = []  # these go before any key
        self._owner: Owner | None = owner  # until it is closed
        self._frames = frames
        self._cpu = Bucket(_REAL_TIME, _CPU_BURST, _CPU_SHARE)
        self._resting: asyncio.Handle | None = None
        self._busy: asyncio.Future[None] | None = None
        self._is_due = False
        self._is_new = True

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs or self.keys or self._busy)

    @property
    def has_jobs(self) -> bool:
        return bool(self._jobs)

    @property
    def is_waiting(self) -> bool:
        """Whether a key or a job has stopped halfway, at an await."""
        return self._busy is not None

    def post(self, job: Callable[[], Reaction]) -> None:
        if self._owner:
            self._jobs.append(job)
            self.wake()

    def wake(self) -> None:
        if self._owner and not (self._is_due or self._resting):
            self._is_due = True
            self._frames.add(self._resume, self._owner.send_frame)

    def close(self) -> None:
        self._owner = None
        self._jobs.clear()
        self.keys.clear()
        for pending in (self._resting, self._busy):
            if pending:
                pending.cancel()
        self._resting = None

    def work(self) -> None:
        """Do what is waiting, but show it later: a busy server then draws once for many keys."""
        self._work_a_slice()
        if self._is_new and (owner := self._owner) and not self.is_busy:
            self._is_new = False  # only the first screen does not wait for a batch
            owner.draw()
            owner.send_frame()
        else:
            self.wake()

    def _work_a_slice(self) -> None:
        if (self._jobs or self.keys) and self._owner and not self._resting:
            began = now = time.perf_counter()
            while (self._jobs or self.keys) and not self._busy and now - began <= SLICE_SECONDS:
                self._handle_one(self._owner)
                now = time.perf_counter()
            rest = self._cpu.spend(now - began)
            if (rest or self._jobs or self.keys) and self._owner and not self._busy:
                self._resting = asyncio.get_running_loop().call_later(rest, self._end_rest)

    def _end_rest(self) -> None:
        self._resting = None
        self.wake()

    def _resume(self) -> None:
        self._is_due = False
        self._work_a_slice()
        if self._owner:
            self._owner.draw()

    def _handle_one(self, owner: Owner) -> None:
        try:
            reaction = self._jobs.pop(0)() if self._jobs else owner.press(self.keys.popleft())
        except Exception as error:
            owner.failed(error)
            return
        if reaction is not None:
            self._busy = asyncio.ensure_future(reaction)
            self._busy.add_done_callback(self._finished)

    def _finished(self, task: "asyncio.Future[None]") -> None:
        self._busy = None
        error = None if task.cancelled() else task.exception()
        if self._owner and isinstance(error, Exception):
            self._owner.failed(error)
        self.work()
