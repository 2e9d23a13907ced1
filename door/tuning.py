"""When the garbage collector runs. Left to itself, it stops every match for a third of a second."""

import gc
import sys

from door.clock import Clock, every

_YOUNG_SECONDS, _WEIGHING_SECONDS = 0.25, 10
_GROWTH = 1.5
_NEVER = 2**31 - 1


def pace_collections(clock: Clock) -> None:
    """Collect new objects often, which is quick, and all of them only once the heap has grown.

    Python's own rule counts objects that were replaced as if they were added, so play alone would
    keep bringing on full collections that find nothing.
    """
    gc.freeze()
    gc.set_threshold(2000, 3, _NEVER)
    least = sys.getallocatedblocks()

    def collect_if_grown() -> None:
        nonlocal least
        if sys.getallocatedblocks() > _GROWTH * least:
            gc.collect()
            least = sys.getallocatedblocks()
        least = min(least, sys.getallocatedblocks())

    every(clock, _YOUNG_SECONDS, lambda: gc.collect(1))
    every(clock, _WEIGHING_SECONDS, collect_if_grown)
