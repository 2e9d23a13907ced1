"""What the releases stored, as the migrations leave it."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from sqlite_utils import Database

from door.library.drafts import Draft
from door.store.checking import fault_of
from door.store.schema import migrations

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def migrated(tmp_path):
    path = tmp_path / "wardoor.db"

    def migrate(release, *changes):
        shutil.copyfile(FIXTURES / release / path.name, path)
        db.execute("PRAGMA foreign_keys = ON")
        for change in changes:
            db.execute(change)
        migrations.apply(db)
        assert fault_of(path) is None
        return db

    with closing(Database(path)) as db:
        yield migrate


def column(db, sql):
    return [value for (value,) in db.execute(sql)]


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_every_release_is_left_in_one_form(migrated, release):
    db = migrated(release)
    names = {"kind", "disclosure", "ladder", "bot_seed", "is_typed", "raid", "event"}
    specs = [*map(json.loads, column(db, "SELECT spec FROM games"))]
    assert all(set(spec) >= names for spec in specs)
    assert (specs[0]["ladder"], specs[0]["is_typed"], specs[0]["raid"]) == ("standard", False, None)
    [state] = map(json.loads, column(db, "SELECT state FROM games WHERE finished IS NULL"))
    assert [seat["is_open"] for seat in state["seats"]] == [False, False]
    tasks = {"A": "x", "B": "x", "C": "d", "D": "eY"} if release == "1.1.0" else {}
    assert state["controllers"] == [{}, tasks]
    [draft] = [Draft(**json.loads(text)) for text in column(db, "SELECT draft FROM drafts")]
    assert (draft.is_unsaved, draft.is_typed) == (True, False)


def test_a_game_with_an_army_of_ones_own_is_for_no_ladder(migrated):
    db = migrated("1.0.0", "UPDATE games SET army = 'custom (standard)'")
    assert column(db, "SELECT json_type(spec, '$.ladder') FROM games") == ["null", "null"]


def test_games_that_only_deleted_players_kept_are_freed(migrated):
    db = migrated("1.1.0", "UPDATE accounts SET is_deleted = 1", "DELETE FROM raids WHERE game = 3")
    raid, unfinished, rated = 4, 8, [1, 2]
    assert column(db, "SELECT game FROM records") == [raid, unfinished]
    assert column(db, "SELECT id FROM games ORDER BY id") == [*rated, raid, unfinished]
    assert (db.table("army_texts").count, column(db, "SELECT id FROM last_game")) == (2, [7])


def test_games_that_an_opponent_keeps_stay(migrated):
    db = migrated("1.0.0", "UPDATE accounts SET is_deleted = 1 WHERE id = 1")
    assert column(db, "SELECT game FROM records") == [1, 2]


def test_a_forgotten_raid_on_ones_own_fort_is_freed(migrated):
    db = migrated(
        "1.1.0",
        "UPDATE seats SET is_forgotten = TRUE WHERE game IN (3, 4)",
        """UPDATE forts SET author = (SELECT max(account) FROM seats WHERE game = 3)
            WHERE id = (SELECT fort FROM raids WHERE game = 3)""",
    )
    assert column(db, "SELECT game FROM records WHERE game IN (3, 4)") == [4]
