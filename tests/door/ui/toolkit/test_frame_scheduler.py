import asyncio
from functools import partial

from door.base.clock import SLOT_SECONDS, Clock
from door.ui.toolkit.frame_scheduler import FrameScheduler
from tests.support.clock import ManualClock


async def test_all_are_drawn_before_any_is_sent_and_a_fault_stops_nobody_else(caplog):
    rounds, done = FrameScheduler(ManualClock()), []
    rounds.add(partial(done.append, "draw 1"), lambda: 1 / 0)
    rounds.add(partial(done.append, "draw 2"), partial(done.append, "send 2"))
    rounds.add(partial(done.append, "draw 3"), partial(done.append, "send 3"))
    await asyncio.sleep(0)
    assert done == ["draw 1", "draw 2", "draw 3", "send 2", "send 3"]
    assert "ZeroDivisionError" in caplog.text


async def test_what_is_added_during_a_round_waits_for_the_next():
    rounds, sent = FrameScheduler(ManualClock()), []
    again = partial(rounds.add, lambda: None, partial(sent.append, 2))
    rounds.add(again, partial(sent.append, 1))
    await asyncio.sleep(0)
    assert sent == [1]
    await asyncio.sleep(0)
    assert sent == [1, 2]


async def test_a_second_round_waits_for_the_next_beat_and_its_turns(monkeypatch):
    monkeypatch.setattr(ManualClock, "after_next_slot", Clock.after_next_slot)
    clock, done = ManualClock(), []
    rounds = FrameScheduler(clock)

    async def add(name):
        rounds.add(lambda: None, partial(done.append, name))
        await asyncio.sleep(0)

    clock.advance(0.001)
    await add("first key")
    await add("second key")
    assert done == ["first key"]
    clock.call_at(SLOT_SECONDS, partial(done.append, "turn"))
    clock.advance(SLOT_SECONDS)
    assert done == ["first key", "turn", "second key"]
    clock.advance(1.5 * SLOT_SECONDS)
    await add("later key")
    assert done[-1] == "later key"


async def test_a_round_that_overruns_a_beat_still_leaves_a_gap_after_it(monkeypatch):
    monkeypatch.setattr(ManualClock, "after_next_slot", Clock.after_next_slot)
    clock, sent = ManualClock(), []
    rounds = FrameScheduler(clock)
    again = partial(rounds.add, lambda: None, partial(sent.append, "second"))
    rounds.add(again, partial(clock.advance, 1.5 * SLOT_SECONDS))
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    assert not sent
    clock.advance(0.6 * SLOT_SECONDS)
    assert sent == ["second"]


async def test_only_the_first_screen_does_not_wait_for_a_slot(door, monkeypatch):
    await door.connect("ada")
    monkeypatch.setattr(ManualClock, "after_next_slot", Clock.after_next_slot)
    player = await door.connect("ada")
    assert "Whom do you want to fight?" in player.text
    await player.type("zed")
    assert "zed" not in player.text


async def test_keys_that_outlast_a_slice_are_handled_in_later_ones_in_order(door, monkeypatch):
    player = await door.connect("ada")
    monkeypatch.setattr("door.ui.toolkit.inbox.SLICE_SECONDS", 0)
    player.received(b"zebra")
    assert list(player.handler.inbox.keys) == [*"ebra"]
    await door.settle()
    assert player.shows("zebra")
