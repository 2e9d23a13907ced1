"""A player's folder, as scp and sftp see it. No path here names anything on the disk."""

import posixpath
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from door.base.clock import Clock
from door.base.errors import Refused
from door.library.player_files import PlayerFiles
from door.library.uploads import file_name
from door.matches.archive import Archive, read_game_number
from door.model import shipped
from door.model.accounts import Account
from door.model.files import DEFAULT_FILE, PREVIOUS_FOLDER, File, PreviousVersion
from door.model.shipped import FOLDERS, GAMES_FOLDER, SHIPPED_FOLDER
from engine.errors import KeepsCase

_GAMES_LISTED = 500


class Missing(Refused):
    def __init__(self) -> None:
        super().__init__("no such file or folder")


class ReadOnly(Refused):
    pass


class Node(NamedTuple):
    name: str
    size: int | None  # None for a folder
    modified: float


def normal(path: str) -> str:
    return "/" + posixpath.normpath("/" + path.removeprefix("~")).lstrip("/")


def split(path: str) -> tuple[str, str]:
    """The folder, which is empty at the top, and the name as it would be stored there."""
    folder, name = posixpath.split(normal(path))
    with suppress(Refused):
        name = file_name(name) if folder == "/" else name
    return folder[1:], name


class VirtualFolder:
    def __init__(
        self,
        account: Account,
        files: PlayerFiles,
        archive: Archive,
        clock: Clock,
        count_change: Callable[[], None],
    ) -> None:
        self.owner, self.count_change = account.name, count_change
        self._account, self._own, self._archive, self._clock = account, files, archive, clock

    def date(self) -> float:
        return self._clock.date()

    async def listing(self, folder: str) -> list[Node]:
        now, name = self.date(), normal(folder)[1:]
        if not name:
            mine = [Node(file.name, file.size, file.modified) for file in await self._files()]
            # Unlike the others, this folder's name is not reserved: a file may have had it first.
            is_taken = any(node.name == PREVIOUS_FOLDER for node in mine)
            kept = [] if is_taken or not await self._own.previous_versions() else [PREVIOUS_FOLDER]
            return mine + [Node(each, None, now) for each in (*FOLDERS, *kept)]
        if name == SHIPPED_FOLDER:
            return [Node(each, len(data), now) for each, data in shipped.files().items()]
        if name == GAMES_FOLDER:
            return await self._games()
        if name == PREVIOUS_FOLDER:
            versions = await self._own.previous_versions()
            return [Node(each.name, each.size, each.modified) for each in versions]
        raise Missing

    async def stat(self, path: str) -> Node:
        folder, name = split(path)
        if not name:
            return Node("/", None, self.date())
        if folder == GAMES_FOLDER:  # which may hold more than its listing shows
            return Node(name, len(await self.read(path)), self.date())
        if node := next((node for node in await self.listing(folder) if node.name == name), None):
            return node
        raise Missing

    async def read(self, path: str) -> bytes:
        folder, name = split(path)
        data = None
        if folder == SHIPPED_FOLDER:
            data = shipped.files().get(name)
        elif folder == GAMES_FOLDER and name.endswith(".json"):
            with suppress(Refused):
                text = await self._archive.record_text(read_game_number(name), self._account)
                data = text.encode()
        elif folder == PREVIOUS_FOLDER:
            data = await self._own.previous_data(await self._previous_version(name))
        elif not folder:
            data = await self._own.data(name)
        if data is None and (folder, name) != ("", DEFAULT_FILE):
            raise Missing
        return data or b""

    def writable_name(self, path: str) -> str:
        folder, name = split(path)
        if folder in FOLDERS or name in FOLDERS:
            raise ReadOnly(
                KeepsCase(f"{' and '.join(FOLDERS)} are read-only; your own files go at the top")
            )
        if folder == PREVIOUS_FOLDER:
            raise ReadOnly("a previous version can only be fetched, copied or removed")
        if folder:
            raise Missing
        return file_name(name)

    async def create(self, name: str) -> None:
        await self._own.save(name)

    async def put(self, name: str, data: bytes) -> list[str]:
        """Returns the notes on what was stored."""
        return (await self._own.put(name, data)).notes

    async def note_refusal(self, name: str, data: bytes, reason: str) -> None:
        await self._own.note_refusal(name, data, reason)

    async def remove(self, path: str) -> None:
        self.count_change()
        await self.stat(path)
        folder, name = split(path)
        if folder == PREVIOUS_FOLDER:
            await self._own.remove_previous(await self._previous_version(name))
        else:
            await self._own.remove_file(self.writable_name(path))

    async def rename(self, old: str, new: str, replace: bool) -> None:
        self.count_change()
        names = self.writable_name(old), self.writable_name(new)
        await self._own.rename_file(*names, replace)

    async def _files(self) -> list[File]:
        """The default file is always there, and first."""
        found = await self._own.files()
        has_default = bool(found) and found[0].name == DEFAULT_FILE
        return (
            found if has_default else [File(DEFAULT_FILE, False, 0, self._account.created), *found]
        )

    async def _previous_version(self, name: str) -> PreviousVersion:
        for version in await self._own.previous_versions():
            if version.name == name:
                return version
        raise Missing

    async def _games(self) -> list[Node]:
        found = await self._archive.open_records(self._account, _GAMES_LISTED)
        return [Node(f"{game.id}.json", size, game.finished or 0) for game, size in found]
