import asyncio
import itertools
import sqlite3
import time
from contextlib import closing

from door.base import slices
from door.base.slices import in_slices


async def test_however_many_long_jobs_run_the_loop_turns_between_any_two_slices(monkeypatch):
    seen, ticks = [], itertools.count()
    monkeypatch.setattr(
        slices.time, "perf_counter", lambda: next(ticks) * slices.SLICE_SECONDS * 0.6
    )

    def job(name):
        for _ in range(5):
            seen.append(name)
            yield
        return name

    jobs = asyncio.gather(*(in_slices(job(name), "ada") for name in "abc"))
    while not jobs.done():
        seen.append("|")
        await asyncio.sleep(0)
    assert jobs.result() == ["a", "b", "c"]
    assert "".join(seen).replace("|", " ").split() == [*"abc"] * 5


async def test_one_asker_with_much_work_takes_no_more_slices_than_another(monkeypatch):
    monkeypatch.setattr("door.base.slices.time.perf_counter", itertools.count(0, 0.002).__next__)
    steps = []

    def work(asker):
        for _ in range(10):
            steps.append(asker)
            yield

    await asyncio.gather(*(in_slices(work(each), each) for each in ["greedy"] * 20 + ["modest"]))
    assert steps[:22].count("modest") == 10


async def test_long_work_does_not_keep_the_databases_thread_from_running():
    def query():
        with closing(sqlite3.connect(":memory:")) as database:
            for _ in range(3000):  # each lets go of the GIL, and must get it again
                database.execute("select 1").fetchall()

    answered = asyncio.ensure_future(asyncio.to_thread(query))

    def work():
        for _ in range(1000):
            if answered.done():
                return True
            end = time.perf_counter() + slices.SLICE_SECONDS
            while time.perf_counter() < end:
                pass
            yield
        return False

    assert await in_slices(work(), "ada")
