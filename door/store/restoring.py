"""Putting another database in the place of a data folder's own, which is kept."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from door.base.disk import flush
from door.base.errors import Refused
from door.store.backup_keys import KeyFiles, keys_in, remove_keys
from door.store.checking import fault_of
from door.store.database import FILE_NAME


def stage_backup(backup: Path, staging: Path) -> KeyFiles:
    """Make a sound backup the database of an empty folder. Returns the host keys that it held."""
    staged = staging / FILE_NAME
    try:
        _copy_with_log(backup.resolve(), staged)
        if fault := fault_of(staged):
            raise Refused(fault)
        keys = keys_in(staged)
        with closing(Database(staged, execute_plugins=False)) as db:
            remove_keys(db)
        return keys
    except OSError as error:
        raise Refused(f"cannot restore {backup}: {error.strerror or error}") from None
    except (sqlite3.Error, Refused) as error:
        raise Refused(f"cannot restore {backup}: {error}") from None


def put_in_place(staging: Path, folder: Path, aside: Path) -> None:
    staged = staging / FILE_NAME
    with closing(sqlite3.connect(staged)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    flush(staged)
    set_aside(folder, aside)
    staged.rename(folder / FILE_NAME)


def set_aside(folder: Path, aside: Path) -> None:
    """The write-ahead log goes too, or SQLite would play it into the next database."""
    for suffix in ("", "-wal", "-shm", "-journal"):
        if (path := folder / f"{FILE_NAME}{suffix}").exists():
            aside.mkdir(0o700, exist_ok=True)
            path.rename(aside / path.name)


def _copy_with_log(source: Path, target: Path) -> None:
    """A database that was set aside after a crash has its latest changes in its log."""
    target.touch(0o600)
    shutil.copyfile(source, target)
    if Path(f"{source}-wal").exists():
        shutil.copyfile(f"{source}-wal", f"{target}-wal")
