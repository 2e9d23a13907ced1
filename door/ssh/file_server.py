"""SFTP's requests, and through them scp's, on a player's virtual folder."""

import stat
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import asyncssh
from asyncssh import SFTPAttrs, SFTPName
from asyncssh.stream import SSHStreamSession

from door.base.errors import explain
from door.library.open_files import Handle, OpenFiles, Writing
from door.library.virtual_folder import Missing, Node, ReadOnly, VirtualFolder, normal
from door.sessions.connection import Session
from door.ssh.internals import SftpHandler
from engine.text import clean

_ONLY_FILES = "this folder holds only setup files and object files"
_SFTP_VERSION = 3  # OpenSSH's


def _text(path: bytes) -> str:
    return path.decode(errors="replace")


def _attributes(node: Node) -> SFTPAttrs:
    mode = stat.S_IFDIR | 0o500 if node.size is None else stat.S_IFREG | 0o400
    kind = asyncssh.FILEXFER_TYPE_DIRECTORY if node.size is None else asyncssh.FILEXFER_TYPE_REGULAR
    when = int(node.modified)
    # Clients copy the mode, and a maze that has been fetched is there to be edited.
    return SFTPAttrs(
        kind, node.size or 0, permissions=mode | 0o200, atime=when, mtime=when, nlink=1
    )


def _writing(flags: int, attrs: SFTPAttrs) -> Writing | None:
    if not flags & (asyncssh.FXF_WRITE | asyncssh.FXF_CREAT):
        return None
    return Writing(
        creates=bool(flags & asyncssh.FXF_CREAT),
        must_be_new=bool(flags & asyncssh.FXF_EXCL),
        truncates=bool(flags & asyncssh.FXF_TRUNC),
        appends=bool(flags & asyncssh.FXF_APPEND),
        size=attrs.size or 0,
    )


class FileServer(asyncssh.SFTPServer):
    def __init__(
        self, session: Session, channel: asyncssh.SSHServerChannel[bytes], folder: VirtualFolder
    ) -> None:
        super().__init__(channel)
        self.written = 0
        self.is_evicted = False
        self._session, self._owner, self.files = session, folder.owner, OpenFiles(folder)
        self._last_refusal = ""

    async def serve(self, stream: SSHStreamSession[bytes]) -> None:
        reader = asyncssh.SSHReader(stream, self.channel)
        writer = asyncssh.SSHWriter(stream, self.channel)
        await SftpHandler(self, reader, writer, _SFTP_VERSION).run()

    def map_path(self, path: bytes) -> NoReturn:
        """Every inherited method that would touch the disk comes through here."""
        self.tell(_ONLY_FILES)
        raise asyncssh.SFTPOpUnsupported(_ONLY_FILES)

    def format_user(self, uid: int | None) -> str:
        return self._owner

    def format_group(self, gid: int | None) -> str:
        return "war"

    def realpath(self, path: bytes) -> bytes:
        return normal(_text(path)).encode()

    async def stat(self, path: bytes) -> SFTPAttrs:
        with self._translating(_text(path)):
            return _attributes(await self.files.stat(_text(path)))

    lstat = stat

    async def scandir(self, path: bytes) -> AsyncIterator[SFTPName[bytes]]:
        with self._translating(_text(path)):
            nodes = await self.files.listing(_text(path))
        for node in nodes:
            yield SFTPName(node.name.encode(), attrs=_attributes(node))

    async def open(self, path: bytes, pflags: int, attrs: SFTPAttrs) -> Handle:
        self._last_refusal = ""
        with self._translating(_text(path)):
            return await self.files.open(_text(path), _writing(pflags, attrs))

    def read(self, file_obj: Any, offset: int, size: int) -> bytes:
        handle: Handle = file_obj
        return handle.read(offset, size)

    def write(self, file_obj: Any, offset: int, data: bytes) -> int:
        self.written += len(data)
        with self._translating(file_obj.contents.name):
            self.files.write(file_obj, offset, data)
        return len(data)

    async def fsync(self, file_obj: Any) -> None:
        await self._store(file_obj, self.files.store)

    async def close(self, file_obj: Any) -> None:
        await self._store(file_obj, self.files.close)

    async def _store(self, handle: Handle, how: Callable[[Handle], Awaitable[list[str]]]) -> None:
        name = handle.contents.name
        with self._translating(name):
            for note in await how(handle):
                self.tell(f"{name}: {note}")

    def fstat(self, file_obj: Any) -> SFTPAttrs:
        return _attributes(file_obj.contents.node)

    def fsetstat(self, file_obj: Any, attrs: SFTPAttrs) -> None:
        """Modes and times mean nothing here, but clients fail if they cannot set them."""
        if attrs.size is not None:
            with self._translating(file_obj.contents.name):
                self.files.resize(file_obj, attrs.size)

    async def setstat(self, path: bytes, attrs: SFTPAttrs) -> None:
        with self._translating(_text(path)):
            await self.files.stat(_text(path))
            if attrs.size is not None:
                await self.files.truncate(_text(path), attrs.size)

    lsetstat = setstat

    def fstatvfs(self, file_obj: object) -> NoReturn:
        self.map_path(b"")

    async def remove(self, path: bytes) -> None:
        with self._translating(_text(path)):
            await self.files.remove(_text(path))

    async def rename(self, oldpath: bytes, newpath: bytes) -> None:
        with self._translating(_text(oldpath)):
            await self.files.rename(_text(oldpath), _text(newpath), replace=False)

    async def posix_rename(self, oldpath: bytes, newpath: bytes) -> None:
        with self._translating(_text(oldpath)):
            await self.files.rename(_text(oldpath), _text(newpath), replace=True)

    def exit(self) -> None:
        self.channel.exit(0)  # without a status, scp fails after a good copy

    def tell(self, text: str) -> None:
        """On stderr, as scp shows only "Failure" for an SFTP error."""
        self._session.write_error(f"wardoor: {clean(text, 600)}\n".encode())

    @contextmanager
    def _translating(self, name: str) -> Iterator[None]:
        if self.is_evicted:  # for requests that were already queued
            raise asyncssh.SFTPPermissionDenied("the session has ended")
        try:
            yield
        except Missing as error:
            raise asyncssh.SFTPNoSuchFile(str(error)) from None
        except Exception as error:  # which asyncssh would send to the client, and not log
            reason = explain(error, "a file transfer", self._session.caller.address)
            if self._last_refusal != (refusal := f"{name}: {reason}"):  # not for every block
                self._last_refusal = refusal
                self.tell(refusal)
            failure = (
                asyncssh.SFTPPermissionDenied
                if isinstance(error, ReadOnly)
                else asyncssh.SFTPFailure
            )
            raise failure(clean(reason, 300)) from None
