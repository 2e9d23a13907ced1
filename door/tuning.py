"""When the garbage collector runs. A collection stops every match, so they are kept rare."""

import gc
import sys
from collections.abc import Callable

from door.clock import Clock, every

_WEIGHING_SECONDS = 2
_BLOCKS_A_CONNECTION = 800  # about what a player needs
_BYTES_A_BLOCK = 100  # on average
_GROWTH = 0.5


def pace_collections(
    clock: Clock, connections: Callable[[], int], bulk_bytes: Callable[[], int]
) -> None:
    """Collect only when there may be waste: a heap grown by half, beyond what newcomers explain.

    Play makes no cycles, but replaces many objects, which Python's own rule would keep examining.
    A whole file is only one block of the heap, so every byte of bulk is taken to be waste.
    """

    def overhead() -> int:
        return sys.getallocatedblocks() - _BLOCKS_A_CONNECTION * connections()

    gc.freeze()
    gc.disable()
    usual = at_start = overhead()
    collected_bulk = bulk_bytes()

    def collect_if_grown() -> None:
        nonlocal usual, collected_bulk
        waste = max(overhead() - usual, 0) + (bulk_bytes() - collected_bulk) / _BYTES_A_BLOCK
        if waste > _GROWTH * (usual + _BLOCKS_A_CONNECTION * connections()):
            gc.collect()
            usual = max(overhead(), at_start)  # idlers need less than they are allowed
            collected_bulk = bulk_bytes()

    every(clock, _WEIGHING_SECONDS, collect_if_grown)
