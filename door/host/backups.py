"""Where backups go: the folder that keeps the last few, or a file that the operator names."""

import os
import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from door.base.disk import flush
from door.base.errors import Refused
from door.store.backup_keys import KeyFiles
from door.store.checking import is_backup
from door.store.database import FILE_NAME, Store

BACKUP_FOLDER = "backups"
BACKUPS_KEPT = 14
NIGHTLY = "-nightly"
_ANY_TIME_STAMP = "-".join("[0-9]" * digits for digits in (8, 6, 6))


def time_stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"


def kept_backups(folder: Path) -> list[Path]:
    """The oldest first. A file that the operator named is not one of them."""
    return sorted(_series(folder, "") + _series(folder, NIGHTLY))


def _series(folder: Path, label: str) -> list[Path]:
    return sorted((folder / BACKUP_FOLDER).glob(f"wardoor-{_ANY_TIME_STAMP}{label}.db"))


async def write_copy(store: Store, keys: KeyFiles, subfolder: str = "", label: str = "") -> Path:
    """Into the data folder, which is all that the service may write."""
    path = store.path.parent.resolve() / subfolder / f"wardoor-{time_stamp()}{label}.db"
    path.parent.mkdir(0o700, exist_ok=True)
    await store.copy_to(path, keys)
    return path


async def write_kept_backup(store: Store, keys: KeyFiles, label: str = "") -> Path:
    """It pushes out only one with the same label, and never the first of a recent day."""
    path = await write_copy(store, keys, BACKUP_FOLDER, label)
    older = [each for each in _series(path.parents[1], label) if each != path]
    first_by_day = {_day_of(each): each for each in reversed([*older, path])}
    spared = sorted(first_by_day.values())[-BACKUPS_KEPT:]
    for old in older[: 1 - BACKUPS_KEPT]:
        if old not in spared:
            old.unlink(missing_ok=True)
    return path


def _day_of(backup: Path) -> str:
    return backup.name.split("-")[1]


def check_destination(wanted: Path, folder: Path) -> None:
    """A backup may replace an earlier one, or an empty file that is not a server's."""
    target, folder = Path(os.path.realpath(wanted)), folder.resolve()
    if os.path.isdir(target):
        return
    if os.path.exists(target) and not target.is_file():
        raise Refused(f"{wanted} is not an ordinary file")
    is_database = target.name.startswith(FILE_NAME) and (
        target.parent == folder or os.path.exists(target.parent / "lock")
    )
    is_kept_by_server = target.is_relative_to(folder) and target.exists() and target.suffix != ".db"
    if is_database or is_kept_by_server:
        raise Refused(f"{wanted} is one of a server's own files; give another name for the backup")
    if os.path.exists(target) and target.stat().st_size and not is_backup(target):
        raise Refused(f"{wanted} exists and is not a backup; give another name")


def deliver(made: Path, wanted: Path) -> Path:
    """An earlier file of that name stays until the new one is whole."""
    wanted = wanted / made.name if os.path.isdir(wanted) else wanted
    target = Path(os.path.realpath(wanted))
    if target == made:
        return wanted
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as private:
            partial = Path(shutil.copyfile(made, Path(private, made.name)))
            partial.chmod(0o600)
            flush(partial)
            partial.replace(target)
    except OSError as error:
        raise Refused(f"cannot write {wanted}: {error.strerror}; the backup is {made}") from None
    made.unlink()
    return wanted
