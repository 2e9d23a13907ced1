"""The files that one transfer has open, laid over the player's folder.

A file that is being written exists for this transfer from its opening, as a mounted folder needs.
Everybody else sees the old one until it is closed, read and found good.
"""

import os
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from door.base.errors import EXPECTED, Refused
from door.library.uploads import MAX_BYTES, TOO_LARGE
from door.library.virtual_folder import Missing, Node, ReadOnly, VirtualFolder, split

MAX_OPEN = 32
MAX_OPEN_BYTES = 4 * MAX_BYTES
_TOO_MUCH_OPEN = f"the files that are open at once may have {MAX_OPEN_BYTES // 2**20} MB in all"


class Writing(NamedTuple):
    """How a client asks to open a file for writing."""

    creates: bool = False
    must_be_new: bool = False
    truncates: bool = False
    appends: bool = False
    size: int = 0  # what it says it will send, which only some clients do


class Contents:
    """The bytes of an open file, which all its handles share."""

    def __init__(self, name: str, data: bytes, modified: float, is_stored: bool = True) -> None:
        self.name, self.data, self.modified = name, bytearray(data), modified
        self.is_stored, self.is_changed = is_stored, False
        self.refusal: str | None = None  # of a write, after which none of it may be stored
        self._filled, self.promised = len(data), 0

    @property
    def node(self) -> Node:
        return Node(self.name, len(self.data), self.modified)

    @property
    def is_whole(self) -> bool:
        return self._filled >= max(len(self.data), self.promised)

    def write(self, offset: int, data: bytes) -> None:
        self._extend(offset + len(data))
        self.data[offset : offset + len(data)] = data
        self._filled += len(data)
        self.is_changed = True

    def resize(self, size: int) -> None:
        self.is_changed |= size != len(self.data) or not self.is_stored
        if size < len(self.data):
            del self.data[size:]
            self._filled = min(self._filled, size)
        self._extend(size)

    def _extend(self, size: int) -> None:
        self.data.extend(bytes(max(size - len(self.data), 0)))


@dataclass(eq=False)
class Handle:
    contents: Contents
    writing: Writing | None = None
    has_stored: bool = False

    def read(self, offset: int, size: int) -> bytes:
        return bytes(self.contents.data[offset : offset + size])

    def seek(self, offset: int, whence: int) -> int:
        """asyncssh looks for holes in a file before its own client fetches it. There are none."""
        return offset if whence == os.SEEK_DATA else max(len(self.contents.data), offset + 1)


class OpenFiles:
    def __init__(self, folder: VirtualFolder) -> None:
        self._folder = folder
        self._handles: set[Handle] = set()
        self._written: dict[str, Contents] = {}  # by name

    async def listing(self, path: str) -> list[Node]:
        nodes = {node.name: node for node in await self._folder.listing(path)}
        if split(path) == ("", ""):
            nodes |= {name: contents.node for name, contents in self._written.items()}
        return list(nodes.values())

    async def stat(self, path: str) -> Node:
        contents = self._being_written(path)
        return contents.node if contents else await self._folder.stat(path)

    async def open(self, path: str, writing: Writing | None = None) -> Handle:
        if len(self._handles) >= MAX_OPEN:
            raise Refused(f"at most {MAX_OPEN} files can be open at once")
        if writing:
            self._folder.count_change()  # now, as every client hears the answer to an open
            contents = await self._open_for_writing(self._folder.writable_name(path), writing)
        else:
            contents = self._being_written(path) or await self._load(path)
        others = self._bytes_beside(contents)
        if others and others + len(contents.data) > MAX_OPEN_BYTES:
            raise Refused(_TOO_MUCH_OPEN)
        if writing:
            self._written[contents.name] = contents
        handle = Handle(contents, writing)
        self._handles.add(handle)
        return handle

    def write(self, handle: Handle, offset: int, data: bytes) -> None:
        if handle.writing and handle.writing.appends:
            offset = len(handle.contents.data)
        self._check_may_grow(handle, offset + len(data))
        handle.contents.write(offset, data)

    def resize(self, handle: Handle, size: int) -> None:
        self._check_may_grow(handle, size)
        handle.contents.resize(size)

    async def store(self, handle: Handle) -> list[str]:
        """Store what has been written so far, and return the notes on it."""
        contents, notes = handle.contents, []
        if not handle.writing or self._written.get(contents.name) is not contents:
            return []
        if contents.refusal:
            raise Refused(contents.refusal)
        if not contents.is_whole:
            raise Refused("part of the file never came")
        if contents.is_changed:
            if handle.has_stored:  # its opening paid for one change
                self._folder.count_change()
            handle.has_stored = True
            notes = await self._folder.put(contents.name, bytes(contents.data))
        elif not contents.is_stored:  # by `touch`, or by a program that opens it again to write
            await self._folder.create(contents.name)
        contents.is_stored, contents.is_changed = True, False
        return notes

    async def close(self, handle: Handle) -> list[str]:
        """Returns the notes on what was stored. A refused file is kept aside, if it is whole."""
        contents = handle.contents
        try:
            return await self.store(handle)
        except EXPECTED as error:
            data = contents.data if contents.is_whole and not contents.refusal else b""
            with suppress(Refused):  # the store may be what failed
                await self._folder.note_refusal(contents.name, bytes(data), str(error))
            raise
        finally:
            self.release(handle)

    async def truncate(self, path: str, size: int) -> None:
        is_open = self._being_written(path) is not None  # and so will be stored when it is closed
        handle = await self.open(path, Writing())
        try:
            self.resize(handle, size)
            if not is_open:
                await self.store(handle)
        finally:
            self.release(handle)

    def release(self, handle: Handle) -> None:
        """What has not been stored is forgotten with the last handle that writes it."""
        self._handles.discard(handle)
        if not any(each.contents is handle.contents for each in self._handles):
            handle.contents.data.clear()  # now, as asyncssh leaves handles in cycles
        in_use = {each.contents for each in self._handles if each.writing}
        self._written = {name: each for name, each in self._written.items() if each in in_use}

    def release_all(self) -> None:
        for handle in list(self._handles):
            self.release(handle)

    async def remove(self, path: str) -> None:
        contents = self._being_written(path)
        if contents is None or contents.is_stored:
            await self._folder.remove(path)
        if contents:
            del self._written[contents.name]

    async def rename(self, old: str, new: str, replace: bool) -> None:
        """sshfs closes files in the background, so the old one may still be open."""
        await self.stat(old)
        contents, name = self._being_written(old), self._folder.writable_name(new)
        if contents is None or contents.is_stored:
            await self._folder.rename(old, new, replace)
        elif not replace and await self._find(name):
            raise Refused(f"you already have a file {name}")
        if contents:
            del self._written[contents.name]
            contents.name, self._written[name] = name, contents
        else:
            self._written.pop(name, None)

    def _bytes_beside(self, contents: Contents) -> int:
        return sum(
            len(each.data) for each in {each.contents for each in self._handles} - {contents}
        )

    def _check_may_grow(self, handle: Handle, size: int) -> None:
        contents = handle.contents
        if handle.writing is None:
            raise ReadOnly("the file is open for reading")
        if size > MAX_BYTES:
            contents.refusal = TOO_LARGE
        elif size + self._bytes_beside(contents) > MAX_OPEN_BYTES:
            contents.refusal = _TOO_MUCH_OPEN
        if contents.refusal:
            raise Refused(contents.refusal)

    def _being_written(self, path: str) -> Contents | None:
        folder, name = split(path)
        return None if folder else self._written.get(name)

    async def _find(self, path: str) -> Node | None:
        with suppress(Missing):
            return await self.stat(path)
        return None

    async def _load(self, path: str) -> Contents:
        node = await self._folder.stat(path)
        return Contents(node.name, await self._folder.read(path), node.modified)

    async def _open_for_writing(self, name: str, how: Writing) -> Contents:
        if how.size > MAX_BYTES:
            raise Refused(TOO_LARGE)
        if await self._find(name):
            if how.must_be_new:
                raise Refused(f"you already have a file {name}")
            contents = self._written.get(name) or await self._load(name)
        elif how.creates:
            contents = Contents(name, b"", self._folder.date(), is_stored=False)
        else:
            raise Missing
        if how.truncates:
            contents.resize(0)
        contents.promised = how.size
        return contents
