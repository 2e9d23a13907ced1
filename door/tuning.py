"""When the garbage collector runs. A full collection stops every match, so those are kept rare."""

import gc
import sys
from collections.abc import Callable

from door.clock import Clock, every

_YOUNG_SECONDS, _WEIGHING_SECONDS = 0.25, 10
_BLOCKS_A_CONNECTION = 800  # about what a player needs
_GROWTH = 0.5
_NEVER = 2**31 - 1


def pace_collections(clock: Clock, connections: Callable[[], int]) -> None:
    """Collect new objects often, which is quick, and all of them only when there is waste.

    Python's own rule counts objects that were replaced as if they were added, so play alone would
    keep bringing on full collections that find nothing. Here the sign of waste is a heap that has
    grown by half, beyond what newcomers explain.
    """

    def overhead() -> int:
        return sys.getallocatedblocks() - _BLOCKS_A_CONNECTION * connections()

    gc.freeze()
    gc.set_threshold(2000, 3, _NEVER)
    usual = at_start = overhead()

    def collect_if_grown() -> None:
        nonlocal usual
        if overhead() - usual > _GROWTH * (usual + _BLOCKS_A_CONNECTION * connections()):
            gc.collect()
            usual = max(overhead(), at_start)  # idlers need less than they are allowed

    every(clock, _YOUNG_SECONDS, lambda: gc.collect(1))
    every(clock, _WEIGHING_SECONDS, collect_if_grown)
