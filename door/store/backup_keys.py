"""The host keys in a backup: a table that a database in use never has."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlite_utils import Database

from door.store.checking import read_only

KeyFiles = dict[str, bytes]  # by file name


def add_keys(backup: Path, keys: KeyFiles) -> None:
    with closing(Database(backup, execute_plugins=False)) as db, db.atomic():
        db.execute("CREATE TABLE host_keys (file TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT")
        db.conn.executemany("INSERT INTO host_keys VALUES (?, ?)", keys.items())


def keys_in(backup: Path) -> KeyFiles:
    """None, if it is of an earlier release or cannot be read."""
    with suppress(sqlite3.Error), closing(read_only(backup)) as db:
        return dict(db.execute("SELECT file, content FROM host_keys").fetchall())
    return {}


def remove_keys(db: Database) -> None:
    db.execute("PRAGMA secure_delete = ON")
    db.execute("DROP TABLE IF EXISTS host_keys")
