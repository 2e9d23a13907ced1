"""Telling a new data folder from one that has lost its database.

A new database behind the old host keys would let strangers register the players' names.
"""

import shlex
from contextlib import suppress
from pathlib import Path

from door.base.errors import Refused
from door.host.backups import kept_backups
from door.store.checking import has_no_tables
from door.store.database import FILE_NAME

MARKER = "has-had-a-database"


def note_database_made(folder: Path) -> None:
    with suppress(OSError):  # a full disk must not stop the server; the next start tries again
        (folder / MARKER).touch(0o600)


def has_had_database(folder: Path) -> bool:
    """Release 1.0.0 left no marker, so its backups and its write-ahead log count too."""
    traces = folder / MARKER, folder / f"{FILE_NAME}-wal"
    return any(path.exists() for path in traces) or bool(kept_backups(folder))


def is_data_folder(folder: Path) -> bool:
    try:
        return (folder / FILE_NAME).exists() or has_had_database(folder)
    except PermissionError:
        raise Refused(f"cannot open {folder}; run this as root, or give --data") from None


def how_lost(folder: Path) -> str | None:
    path = folder / FILE_NAME
    if not path.exists():
        return "missing" if has_had_database(folder) else None
    if not path.stat().st_size or (has_had_database(folder) and has_no_tables(path)):
        return "empty"
    return None


def refuse_if_lost(folder: Path) -> None:
    if how := how_lost(folder):
        newest = max(kept_backups(folder), default="FILE")
        admin = f"wardoor admin --data {shlex.quote(str(folder))}"
        raise Refused(
            f"the database {folder / FILE_NAME} has been lost: it is {how}.\n"
            f"To restore a backup:      {admin} restore {shlex.quote(str(newest))}\n"
            f"To start with no players: {admin} start-afresh"
        )
