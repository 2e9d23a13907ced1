import asyncio
import selectors
import time

import pytest

from door.base.clock import on_a_slot
from door.base.loop import TimedLoop
from door.base.slices import in_slices


def test_neither_waiting_nor_work_in_slices_makes_the_server_busy(monkeypatch):
    now = 0

    def wait(selector, timeout):
        nonlocal now
        now += 3 if timeout else 0
        return []

    def work():
        nonlocal now
        now += 6
        yield

    async def run():
        nonlocal now
        await in_slices(work(), "anybody")  # which rests once
        now += 1
        return asyncio.get_running_loop().busy_share()

    monkeypatch.setattr(time, "perf_counter", lambda: now)
    monkeypatch.setattr(time, "monotonic", lambda: now)
    monkeypatch.setattr(selectors.DefaultSelector, "select", wait)
    with asyncio.Runner(loop_factory=TimedLoop) as runner:
        assert runner.run(run()) == pytest.approx(0.1)


@pytest.mark.parametrize(("matches", "slots"), [(1, 8), (125, 8), (250, 16), (1000, 64)])
def test_more_matches_are_spread_over_more_slots_and_none_begins_much_too_early(matches, slots):
    starts = [each / 1000 for each in range(1000)]
    dues = [on_a_slot(now, 1, matches) for now in starts]
    assert len(set(dues)) == slots
    assert all(7 / 8 <= due - now <= 1 for now, due in zip(starts, dues, strict=True))
