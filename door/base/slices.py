"""Long work, cut into slices so that the event loop never waits."""

import asyncio
import time
from collections.abc import Generator, Hashable
from typing import TypeVar
from weakref import WeakValueDictionary

from door.base.loop import TimedLoop

T = TypeVar("T")

SLICE_SECONDS = 0.003
# A loop that never waits lets go of the GIL too briefly for the database's threads to take it.
_REST_SECONDS = 0.0005

_ALL = object()
_queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


async def in_slices(work: Generator[None, None, T], asker: Hashable) -> T:
    """Run a generator to its result, letting the event loop turn every few milliseconds.

    Askers take turns, a slice each, however much any one of them has asked for.
    """
    loop = asyncio.get_running_loop()
    own, shared = (_queues.setdefault((loop, each), asyncio.Lock()) for each in (asker, _ALL))
    while True:
        async with own, shared:
            await asyncio.sleep(0)
            began = time.perf_counter()
            try:
                while time.perf_counter() < began + SLICE_SECONDS:
                    next(work)
            except StopIteration as done:
                result: T = done.value
                return result
            finally:
                if isinstance(loop, TimedLoop):  # this work gives way to play, so it sheds none
                    loop.count_as_spare(time.perf_counter() - began)
            await asyncio.sleep(_REST_SECONDS)


def at_once(work: Generator[None, None, T]) -> T:
    """Run a generator to its result, where nobody else is waiting."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result
