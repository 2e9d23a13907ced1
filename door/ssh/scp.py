"""The protocol of `scp -O` and curl, which gives each file's size first and a status after it."""

import re
from typing import Any

import asyncssh
from asyncssh import SFTPAttrs
from asyncssh.scp import run_scp_server
from asyncssh.stream import SSHStreamSession

from door.library.open_files import Handle
from door.ssh.file_server import FileServer


class _SizeReader(asyncssh.SSHReader[bytes]):
    """asyncssh keeps the size to itself, and closes a file alike whether or not all of it came."""

    size = 0

    async def readline(self) -> bytes:
        line = await super().readline()
        if header := re.match(rb"C\S+\s+([0-9]{1,30})\s", line):
            self.size = int(header[1])
        return line


class ScpServer(FileServer):
    async def serve(self, stream: SSHStreamSession[bytes]) -> None:
        channel = self.channel
        self._reader = _SizeReader(stream, channel)
        out = asyncssh.SSHWriter(stream, channel)
        errors = asyncssh.SSHWriter(stream, channel, asyncssh.EXTENDED_DATA_STDERR)
        if running := run_scp_server(self, channel.get_command() or "", self._reader, out, errors):
            await running

    async def open(self, path: bytes, pflags: int, attrs: SFTPAttrs) -> Handle:
        return await super().open(path, pflags, SFTPAttrs(size=self._reader.size))

    async def close(self, file_obj: Any) -> None:
        try:
            await super().close(file_obj)
        except asyncssh.SFTPError:
            # asyncssh leaves the status unread, which would spoil the next file.
            await self._reader.read(1)
            raise
