import asyncio
from functools import partial

from door.rounds import Rounds


async def test_all_are_drawn_before_any_is_sent_and_a_fault_stops_nobody_else(caplog):
    rounds, done = Rounds(), []
    rounds.add(partial(done.append, "draw 1"), lambda: 1 / 0)
    rounds.add(partial(done.append, "draw 2"), partial(done.append, "send 2"))
    rounds.add(partial(done.append, "draw 3"), partial(done.append, "send 3"))
    await asyncio.sleep(0)
    assert done == ["draw 1", "draw 2", "draw 3", "send 2", "send 3"]
    assert "ZeroDivisionError" in caplog.text


async def test_what_is_added_during_a_round_waits_for_the_next():
    rounds, sent = Rounds(), []
    again = partial(rounds.add, lambda: None, partial(sent.append, 2))
    rounds.add(again, partial(sent.append, 1))
    await asyncio.sleep(0)
    assert sent == [1]
    await asyncio.sleep(0)
    assert sent == [1, 2]
