"""Gives each player their own files, and nobody else's."""

from collections.abc import Callable
from dataclasses import dataclass

from door.base.common import Common
from door.library.player_files import PlayerFiles
from door.library.virtual_folder import VirtualFolder
from door.matches.archive import Archive
from door.matches.quota import Quota
from door.model.accounts import Account
from door.store.database import Store


@dataclass(frozen=True)
class Library:
    _store: Store
    _quota: Quota
    _archive: Archive
    _common: Common

    def files_of(self, account: Account) -> PlayerFiles:
        return PlayerFiles(self._store, self._quota, self._common, account)

    def folder_of(self, account: Account, count_change: Callable[[], None]) -> VirtualFolder:
        files, clock = self.files_of(account), self._common.clock
        return VirtualFolder(account, files, self._archive, clock, count_change)
