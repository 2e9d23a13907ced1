"""A player's home folder, as scp and sftp see it. No path here names anything on the disk."""

import posixpath
from typing import NamedTuple

from door import shipped
from door.errors import Refused
from door.hub import Hub
from door.matches.archive import is_open_to, read_game_number
from door.shipped import FOLDERS, GAMES_FOLDER, SHIPPED_FOLDER
from door.store import files, history
from door.store.accounts import Account
from door.store.files import DEFAULT_FILE, File
from door.uploads import Upload, file_name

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
    is_writable: bool = False


def normal(path: str) -> str:
    return "/" + posixpath.normpath("/" + path.removeprefix("~")).lstrip("/")


class Home:
    def __init__(self, hub: Hub, account: Account) -> None:
        self._hub, self._account, self._shelf = hub, account, hub.shelf(account)

    async def listing(self, folder: str) -> list[Node]:
        now, name = self._hub.clock.date(), normal(folder)[1:]
        if not name:
            mine = [Node(file.name, file.size, file.modified, True) for file in await self._files()]
            return mine + [Node(each, None, now) for each in FOLDERS]
        if name == SHIPPED_FOLDER:
            return [Node(each, len(data), now) for each, data in shipped.files().items()]
        if name == GAMES_FOLDER:
            return await self._games()
        raise Missing

    async def stat(self, path: str) -> Node:
        folder, name = posixpath.split(normal(path))
        if not name:
            return Node("/", None, self._hub.clock.date(), True)
        if folder[1:] == GAMES_FOLDER:  # which may hold more than its listing shows
            return Node(name, len(await self.read(path)), self._hub.clock.date())
        if node := next((node for node in await self.listing(folder) if node.name == name), None):
            return node
        raise Missing

    async def read(self, path: str) -> bytes:
        folder, name = posixpath.split(normal(path))
        if folder[1:] == SHIPPED_FOLDER and name in shipped.files():
            return shipped.files()[name]
        if folder[1:] == GAMES_FOLDER and name.endswith(".json"):
            try:
                text = await self._hub.archive.record_text(read_game_number(name), self._account)
            except Refused:
                raise Missing from None
            return text.encode()
        for file in await self._files() if folder == "/" else ():
            if file.name == name:
                return (await self._shelf.text(file)).encode()
        raise Missing

    def writable_name(self, path: str) -> str:
        folder, name = posixpath.split(normal(path))
        if folder[1:] in FOLDERS or name in FOLDERS:
            raise ReadOnly(f"{' and '.join(FOLDERS)} are read-only; your own files go at the top")
        if folder != "/":
            raise Missing
        if self._account.is_deleted:
            raise ReadOnly("this account has been deleted")
        return file_name(name)

    async def put(self, name: str, data: bytes) -> Upload:
        self._hub.count_command(self._account.id)
        return await self._shelf.put(name, data)

    async def remove(self, path: str) -> None:
        self._hub.count_command(self._account.id)
        name = self.writable_name(path)
        removed = await self._hub.store.write(files.remove_file, self._account.id, name)
        if not removed and name != DEFAULT_FILE:
            raise Missing

    async def rename(self, old: str, new: str, replace: bool) -> None:
        self._hub.count_command(self._account.id)
        names = self.writable_name(old), self.writable_name(new)
        await self._hub.store.write(files.rename_file, self._account.id, *names, replace)

    async def _files(self) -> list[File]:
        """The default file is always there, and first."""
        found = await self._shelf.files()
        has_default = bool(found) and found[0].name == DEFAULT_FILE
        return (
            found if has_default else [File(DEFAULT_FILE, False, 0, self._account.created), *found]
        )

    async def _games(self) -> list[Node]:
        store, account = self._hub.store, self._account.id
        games = [
            g
            for g in await store.read(history.latest, account, _GAMES_LISTED)
            if is_open_to(g, account)
        ]
        sizes = await store.read(history.record_sizes, [game.id for game in games])
        return [Node(f"{game.id}.json", sizes[game.id] + 1, game.finished or 0) for game in games]
