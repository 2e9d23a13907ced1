"""When the garbage collector runs. A collection stops every match, so they are kept rare."""

import gc
import sys
from collections.abc import Callable

from door.clock import Clock, every

_WEIGHING_SECONDS = 5
_BLOCKS_A_CONNECTION = 800  # about what a player needs
_GROWTH = 0.5


def pace_collections(clock: Clock, connections: Callable[[], int]) -> None:
    """Collect only when there is waste: a heap grown by half, beyond what newcomers explain.

    Play makes no cycles, but replaces many objects, which Python's own rule would keep examining.
    """

    def overhead() -> int:
        return sys.getallocatedblocks() - _BLOCKS_A_CONNECTION * connections()

    gc.freeze()
    gc.disable()
    usual = at_start = overhead()

    def collect_if_grown() -> None:
        nonlocal usual
        if overhead() - usual > _GROWTH * (usual + _BLOCKS_A_CONNECTION * connections()):
            gc.collect()
            usual = max(overhead(), at_start)  # idlers need less than they are allowed

    every(clock, _WEIGHING_SECONDS, collect_if_grown)
