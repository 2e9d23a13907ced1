"""A file transfer: it joins a session to the streams that asyncssh's SFTP and scp read."""

import asyncssh
from asyncssh.stream import SSHStreamSession

from door.library.virtual_folder import VirtualFolder
from door.sessions.connection import Handler, Session
from door.ssh.file_server import FileServer
from door.ssh.scp import ScpServer

_MAX_OVERHEAD = 2 * 2**20  # what is sent, but written to no file


class Transfer(Handler, SSHStreamSession[bytes]):
    def __init__(
        self, session: Session, channel: asyncssh.SSHServerChannel[bytes], folder: VirtualFolder
    ) -> None:
        super().__init__()
        self._session, self._bytes_received = session, 0
        server = FileServer if channel.get_subsystem() else ScpServer
        self._server = server(session, channel, folder)
        self.connection_made(channel)
        channel.get_connection().create_task(self._run())

    async def _run(self) -> None:
        """It outlives the session: libssh2 hangs up as soon as it has sent a file's last byte."""
        try:
            await self._server.serve(self)
        finally:  # asyncssh leaves a transfer in cycles, so what is large is let go by hand
            self._server.files.release_all()
            self.eof_received()
            await self.read(None, -1, exact=False)

    def received(self, data: bytes) -> None:
        self._bytes_received += len(data)
        if self._bytes_received - self._server.written > _MAX_OVERHEAD:
            self.dismiss("too much was sent; a file may have 1 MB")
        else:
            self.data_received(data, None)

    def input_ended(self) -> None:
        self.eof_received()

    async def drain(self, datatype: asyncssh.DataType) -> None:
        if self._session.is_backed_up:
            self.pause_writing()
        await super().drain(datatype)

    def woke(self) -> None:
        self.resume_writing()

    def dismiss(self, reason: str) -> None:
        self._server.is_evicted = True
        self._server.tell(reason)
        self._session.exit(1)

    def closed(self) -> None:
        self.connection_lost(None)
