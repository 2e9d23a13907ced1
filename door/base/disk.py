"""Writing files so that they outlast a power cut, and leaving room for them."""

import fcntl
import logging
import os
import shutil
from pathlib import Path

from door.base.common import Common
from door.base.errors import Refused

log = logging.getLogger(__name__)

_RECOVERED = 1.2  # times the floor, so that a disk that hovers about it is logged once


class DiskFloor:
    """What is left below the floor is for saving games."""

    def __init__(self, folder: Path, common: Common) -> None:
        self._folder, self._common, self._has_warned = folder, common, False

    def watch(self) -> bool:
        """Say whether the disk is below the floor, and tell the operator when that begins."""
        free, floor = shutil.disk_usage(self._folder).free // 2**20, self._common.limits.free_disk
        if free < floor and not self._has_warned:
            log.error("only %d MB of disk are free: uploads and new players are refused", free)
        self._has_warned = free < (floor * _RECOVERED if self._has_warned else floor)
        return free < floor

    def check(self, what: str) -> None:
        if self.watch():
            self._common.monitor.refused("free_disk")
            raise Refused(f"the server's disk is nearly full, so it takes no {what} just now")


def flush(path: Path) -> None:
    with path.open("rb") as file:
        os.fsync(file.fileno())
        if hasattr(fcntl, "F_FULLFSYNC"):  # on macOS, fsync stops at the drive's cache
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def write_private(path: Path, data: bytes) -> None:
    """Whole or not at all, and for its owner's eyes only."""
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    partial.touch(0o600)
    partial.write_bytes(data)
    flush(partial)
    partial.replace(path)
