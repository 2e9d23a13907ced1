"""What is known of the database's use of the disk without a query."""

import logging
import shutil
from pathlib import Path

from door.base.common import Common
from door.base.errors import Refused

log = logging.getLogger(__name__)

_RECOVERED = 1.2  # times the floor, so that a disk that hovers about it is logged once


class Space:
    def __init__(self, folder: Path) -> None:
        # By account, as last measured. Games are apart, as they take much longer to measure.
        self.game_bytes: dict[int, int] = {}
        self.other_bytes: dict[int, int] = {}
        self._folder, self._has_warned = folder, False

    def watch_disk(self, floor: int) -> bool:
        """Say whether fewer than `floor` MB are free, and tell the operator when that begins."""
        free = shutil.disk_usage(self._folder).free // 2**20
        if free < floor and not self._has_warned:
            log.error("only %d MB of disk are free: uploads and new players are refused", free)
        self._has_warned = free < (floor * _RECOVERED if self._has_warned else floor)
        return free < floor

    def check_disk(self, common: Common, what: str) -> None:
        """What is left below the floor is for saving games."""
        if self.watch_disk(common.limits.free_disk):
            common.monitor.refused("free_disk")
            raise Refused(f"the server's disk is nearly full, so it takes no {what} just now")
