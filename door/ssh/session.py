"""One SSH channel, and what its request starts."""

import asyncssh

from door.commands.dispatch import Dispatcher
from door.sessions.connection import UNSENT_BEFORE_SKIPPING, Session, SessionRequest
from door.ssh.connection import SshConnection
from door.ssh.transfer import Transfer

_MAX_VARIABLES, _MAX_ENVIRONMENT = 200, 64 * 1024
_LOCALE = (b"LC_ALL", b"LC_CTYPE", b"LANG")


class SshSession(Session, asyncssh.SSHServerSession[bytes]):
    def __init__(self, connection: SshConnection, dispatcher: Dispatcher) -> None:
        super().__init__(connection)
        self.channel: asyncssh.SSHServerChannel[bytes] = connection.ssh.create_server_channel()
        self._dispatcher = dispatcher

    def shell_requested(self, *what: object) -> bool:
        return True

    exec_requested = subsystem_requested = shell_requested  # type: ignore[assignment]

    def session_started(self) -> None:
        request, subsystem = self._request(), self.channel.get_subsystem()
        self.channel.set_write_buffer_limits(high=UNSENT_BEFORE_SKIPPING)
        if not self.is_open:  # evicted between its opening and its request
            self.channel.exit(1)
        elif subsystem == "sftp" or request.command.startswith("scp "):
            if folder := self._dispatcher.folder_for(self, request):
                self.handler = Transfer(self, self.channel, folder)
        elif subsystem is not None:
            self._dispatcher.refuse_subsystem(self, request)
        else:
            self._dispatcher.start(self, request)

    def _request(self) -> SessionRequest:
        channel, variables = self.channel, self.channel.get_environment_bytes()
        locale = {
            name.decode(): variables[name].decode("latin-1")
            for name in _LOCALE
            if name in variables
        }
        term, size = channel.get_terminal_type(), channel.get_terminal_size()[:2]
        return SessionRequest(channel.get_command() or "", term, size, locale)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.received(data)

    def eof_received(self) -> bool:
        if self.handler and self.is_open:
            self.handler.input_ended()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.handler and self.is_open:
            self.handler.resized(width, height)

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed()

    def check(self) -> None:
        """asyncssh keeps every variable that a client sends."""
        variables = self.channel.get_environment_bytes()
        sizes = (len(name) + len(value) for name, value in variables.items())
        if len(variables) > _MAX_VARIABLES or sum(sizes) > _MAX_ENVIRONMENT:
            self.connection.disconnect("too many environment variables")

    @property
    def unsent(self) -> int:
        return self.channel.get_write_buffer_size()

    def transmit(self, data: bytes) -> None:
        if not self.channel.is_closing():
            self.channel.write(data)

    def write_error(self, data: bytes) -> None:
        if not self.channel.is_closing():
            self.channel.write_stderr(data)

    def exit(self, status: int) -> None:
        if self.is_open:
            super().exit(status)
            self.channel.exit(status)
