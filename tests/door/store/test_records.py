"""A record is stored without its army, and comes back with it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from door.store import history, records

FIRST_RELEASE = Path(__file__).parents[2] / "fixtures" / "1.0.0" / "wardoor.db"


@pytest.mark.parametrize("army", ["", 'a "b" \\ ""\t\0\x7f é \U0001f600 "objects": ""', "[1]"])
async def test_any_army_comes_back_to_the_byte_and_the_size_is_right(door, army):
    def round_trip(db):
        db.execute("INSERT INTO games (id, army, pace, started) VALUES (1, '', '', 0)")
        records.add(db, 1, json.dumps(fields))
        return history.record(db, 1), records.sizes(db, [1])

    fields = {"version": 1, "objects": army, "setups": [army, ""], "seed": 2**64 - 1}
    compact = json.dumps(fields, separators=(",", ":"))
    assert await door.app.store.write(round_trip) == (compact, {1: len(compact)})


async def test_the_first_releases_records_migrate_and_the_finished_ones_to_the_byte(door):
    await door.stop()
    shutil.copy(FIRST_RELEASE, door.app.store.path)
    with closing(sqlite3.connect(door.app.store.path)) as db:
        stored = db.execute("SELECT id, record, finished FROM records JOIN games ON id = game")
        stored = stored.fetchall()
    await door.start()
    assert {bool(finished) for *_, finished in stored} == {True, False}
    for game, record, finished in stored:
        read = await door.app.store.read(history.record, game)
        assert read == record if finished else json.loads(read) == json.loads(record)
    armies = {json.loads(record)["objects"] for _, record, _ in stored}
    assert await door.app.store.read(lambda db: db.table("army_texts").count) == len(armies)
    left = await door.app.store.read(lambda db: [*db.table("records").rows])
    assert {json.loads(row["record"])["objects"] for row in left} == {""}
