"""Whether a database file is sound. Nothing here changes one."""

import hashlib
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlite_utils import Database

from door.base.errors import Refused
from door.store.schema import migrations, refuse_if_newer

_OLDEST_SQLITE = (3, 37)  # for STRICT tables
_WITHOUT_LOG = b"\x01\x01"  # the format's versions, in the file's header


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        oldest = ".".join(map(str, _OLDEST_SQLITE))
        raise Refused(
            f"this Python has SQLite {sqlite3.sqlite_version}; {oldest} or later is needed"
        )


def is_damage(error: sqlite3.Error) -> bool:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def has_no_tables(path: Path) -> bool:
    with suppress(sqlite3.Error), closing(read_only(path)) as db:
        return not db.table_names()
    return False


def has_had_players(path: Path) -> bool:
    with suppress(OSError, sqlite3.Error):
        if path.stat().st_size:  # to open an empty one would discard its write-ahead log
            with closing(read_only(path)) as db:
                return db.table("accounts").count > 0
    return False


def is_backup(path: Path) -> bool:
    """A database of ours that no server has used: those are marked as having a write-ahead log."""
    with suppress(OSError, sqlite3.Error), path.open("rb") as file:
        if file.read(20)[18:] == _WITHOUT_LOG:
            with closing(read_only(path)) as db:
                return bool(migrations.applied(db))
    return False


def fault_of(path: Path) -> str | None:
    """The first thing found wrong with a database, if anything is."""
    check_sqlite()
    try:
        if not path.stat().st_size:  # to open it would discard its write-ahead log
            return "it is empty"
        with closing(read_only(path)) as db, db.atomic():
            return _fault_in(db)
    except sqlite3.Error as error:
        return f"it is damaged: {error}" if is_damage(error) else f"it cannot be read: {error}"
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    except Refused as refusal:
        return str(refusal)


def read_only(path: Path) -> Database:
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    return Database(connection, execute_plugins=False)


def _fault_in(db: Database) -> str | None:
    if (finding := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        return f"it is damaged: {finding.splitlines()[-1]}"
    if not migrations.applied(db):
        return "it is not a wardoor database"
    refuse_if_newer(db)
    if row := db.execute("PRAGMA foreign_key_check").fetchone():
        return f"it is damaged: a row of {row[0]} refers to a missing one of {row[2]}"
    # SQLite's own check does not look inside a value.
    if row := db.execute("SELECT game FROM records WHERE NOT json_valid(record)").fetchone():
        return f"it is damaged: the record of game {row[0]} cannot be read"
    if db.table("army_texts").exists():  # a backup by release 1.0.0 has none
        for digest, text in db.execute("SELECT digest, CAST(text AS BLOB) FROM army_texts"):
            if hashlib.sha256(text).digest() != digest:
                return "it is damaged: the text of an army has changed"
    return None
