"""The operations that work on the data folder's files, and so need no sound database."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from door.base.disk import write_private
from door.base.errors import Refused
from door.host.backups import kept_backups, time_stamp
from door.host.datafolder import Locked, hand_back, locked
from door.host.loss import how_lost, note_database_made, refuse_if_lost
from door.store.checking import fault_of
from door.store.database import FILE_NAME, Store
from door.store.restoring import restore_backup, set_aside


def check(folder: Path) -> Iterator[tuple[Path, str | None]]:
    """The database, each backup and each file with the wrong owner, and the fault of each."""
    database = folder / FILE_NAME
    yield database, f"it is {how}" if (how := how_lost(folder)) else fault_of(database)
    for backup in kept_backups(folder):
        fault = fault_of(backup)
        if backup.exists():  # a newer one may have pushed it out meanwhile
            yield backup, fault
    owner = folder.stat().st_uid
    for path in sorted(folder.rglob("*")):
        if owner and path.exists() and path.lstat().st_uid != owner:
            yield path, f"it is not the service's; run: chown -R --reference={folder}/ {folder}/"
    refuse_if_lost(folder)  # which says what to do


def restore(folder: Path, backup: Path, host_keys: Path | None) -> str:
    database = folder / FILE_NAME
    if database.exists() and os.path.exists(backup) and backup.samefile(database):
        raise Refused(f"{backup} is the database itself; give a backup")
    keys = _read_host_keys(host_keys) if host_keys else {}
    with _replacing(folder) as aside:
        restore_backup(backup, folder, aside)
        if keys:
            _install_host_keys(keys, folder / "hostkeys", aside)
    return f"Restored {backup}{' and the host keys' if keys else ''}.{_where_replaced(aside)}"


def warnings_after_restore(folder: Path) -> Iterator[str]:
    yield "Bans, mutes, passwords, keys and who may register are as they were at the backup."
    if not (folder / "hostkeys").exists():
        yield "The folder has no host keys; new ones would give every player a warning."


def start_afresh(folder: Path) -> str:
    with _replacing(folder) as aside:
        database = folder / FILE_NAME
        if database.exists() and not (how_lost(folder) or fault_of(database)):
            raise Refused(f"{database} is sound; to start afresh all the same, move it away first")
        set_aside(folder, aside)
        for backup in kept_backups(folder):  # or backups of the new database would push them out
            aside.mkdir(0o700, exist_ok=True)
            backup.rename(aside / backup.name)
        Store(folder).close()
    return f"Made a database with no players, so every name is free.{_where_replaced(aside)}"


@contextmanager
def _replacing(folder: Path) -> Iterator[Path]:
    """Gives the name of a folder for whatever is replaced."""
    try:
        with locked(folder):
            try:
                yield folder / f"replaced-{time_stamp()}"
                note_database_made(folder)
            finally:
                hand_back(folder)
    except Locked:
        raise Refused(f"a server is running on {folder}; stop the server first") from None
    except OSError as error:
        raise Refused(f"cannot write {error.filename or folder}: {error.strerror}") from None


def _where_replaced(aside: Path) -> str:
    return f" What was there before is in {aside}" if aside.exists() else ""


def _read_host_keys(source: Path) -> dict[str, bytes]:
    try:
        keys = {path.name: path.read_bytes() for path in source.glob("ssh_host_*_key")}
    except OSError as error:
        raise Refused(f"cannot read {error.filename}: {error.strerror}") from None
    if not keys:
        raise Refused(f"there are no host keys in {source}")
    return keys


def _install_host_keys(keys: dict[str, bytes], target: Path, aside: Path) -> None:
    if target.exists():
        aside.mkdir(0o700, exist_ok=True)
        shutil.move(target, aside)
    target.mkdir(0o700)
    for name, key in keys.items():
        write_private(target / name, key)
