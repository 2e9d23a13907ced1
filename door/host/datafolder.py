"""The data folder: where it is, and the lock that keeps a second server out of it."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from door.base.errors import Refused

SERVICE_FOLDER = Path("/var/lib/wardoor")
CHECKOUT_FOLDER = Path("data")  # of `make run`


class Locked(Refused):
    pass


def default_folder() -> Path:
    try:
        folder = user_data_path("wardoor")
    except RuntimeError:
        folder = Path()
    if not folder.is_absolute():
        raise Refused("this user has no home folder to keep data in; give --data DIR")
    return folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        lock = os.open(folder / "lock", os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise Refused(f"cannot write the data folder {folder}: {error.strerror}") from None
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Locked(f"another wardoor is already using the data folder {folder}") from None
        yield
    finally:
        os.close(lock)


def hand_back(folder: Path) -> None:
    """What root has made in the service's folder must belong to the service."""
    owner = folder.stat()
    if os.geteuid() == 0 and owner.st_uid != 0:
        for path in folder.rglob("*"):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
