import gc
import sys
import weakref

import pytest

from door.tuning import pace_collections
from tests.support.clock import ManualClock


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    yield
    gc.unfreeze()
    gc.enable()


def test_garbage_is_collected_once_the_heap_has_grown_more_than_newcomers_explain(collector):
    clock, links = ManualClock(), []
    pace_collections(clock, lambda: len(links), lambda: 0)
    garbage = weakref.ref(Cycle())
    clock.advance(60)
    assert garbage()

    growth = [object() for _ in range(sys.getallocatedblocks())]
    links += [None] * (len(growth) // 800)
    clock.advance(60)
    assert garbage()

    links.clear()
    clock.advance(60)
    assert not garbage()


def test_much_bulk_brings_on_one_collection(collector):
    clock, bulk = ManualClock(), [1_000_000]
    pace_collections(clock, lambda: 0, lambda: sum(bulk))
    garbage = weakref.ref(Cycle())
    bulk.append(1_000_000)
    clock.advance(60)
    assert garbage()

    bulk.append(100 * sys.getallocatedblocks())
    clock.advance(60)
    assert not garbage()

    garbage = weakref.ref(Cycle())
    clock.advance(60)
    assert garbage()
