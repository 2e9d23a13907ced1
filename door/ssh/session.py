"""One SSH session: hands file transfer to asyncssh, and all else to the door as a `Channel`."""

from collections.abc import Callable, Mapping

import asyncssh
from asyncssh.stream import SSHServerStreamSession

from door.bans import BANNED
from door.channel import LOST_ACCOUNT, Handler, Request
from door.commands.call import who_are_you
from door.commands.dispatch import open_session, refuse
from door.hub import Hub
from door.ssh.link import Link
from door.ssh.transfer import HomeServer, ScpServer

_UNREAD_BEFORE_SKIPPING = 16 * 1024
_MAX_VARIABLES, _MAX_ENVIRONMENT = 200, 64 * 1024
_MAX_OVERHEAD = 2 * 2**20  # of a file transfer: what is sent, but written to no file
_SFTP_VERSION = 3  # OpenSSH's
_LOCALE = (b"LC_ALL", b"LC_CTYPE", b"LANG")


class Session(SSHServerStreamSession[bytes]):
    """Setting `sftp_factory` on the server would bypass `session_requested`, hence this base."""

    _chan: asyncssh.SSHServerChannel[bytes]

    def __init__(self, hub: Hub, link: Link) -> None:
        super().__init__(None, self._file_server, _SFTP_VERSION, allow_scp=True)
        self._hub, self._link = hub, link
        self._handler: Handler | None = None  # None for file transfer
        self._home: HomeServer | None = None
        self._is_paused = False
        self._is_open = True
        self._transferred = 0
        self._used_at = link.clock.now()
        link.sessions.append(self)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        return True

    def pty_requested(self, *terminal: object) -> bool:
        return True

    def session_started(self) -> None:
        request, subsystem = self._request(), self._chan.get_subsystem()
        is_transfer = subsystem == "sftp" or request.command.startswith("scp ")
        refusal = self._why_no_transfer(request) if is_transfer else None
        if is_transfer and not refusal:
            super().session_started()
            return
        self._chan.set_write_buffer_limits(high=_UNREAD_BEFORE_SKIPPING)
        if refusal:
            self._handler = refuse(self._hub, self, request, refusal)
        elif subsystem is not None:
            example = self._hub.address.ssh("war -s SETUP NAME", terminal=True)
            reason = f"ssh took that -s for its own; put war before the flags: {example}"
            self._handler = refuse(self._hub, self, request, reason)
        else:
            self._handler = open_session(self._hub, self, request)

    def _request(self) -> Request:
        assert self._link.caller
        variables = self._chan.get_environment_bytes()
        locale = {
            name.decode(): variables[name].decode("latin-1")
            for name in _LOCALE
            if name in variables
        }
        term, size = self._chan.get_terminal_type(), self._chan.get_terminal_size()[:2]
        return Request(self._link.caller, self._chan.get_command() or "", term, size, locale)

    def _why_no_transfer(self, request: Request) -> str | None:
        if self._hub.accounts.bans.cover(request.caller):
            return BANNED
        if request.caller.account is None:
            return who_are_you(self._hub, request)
        return LOST_ACCOUNT if request.caller.has_lost_account else None

    def _file_server(self, channel: object) -> HomeServer:
        assert self._link.caller and self._link.caller.account
        account = self._link.caller.account
        if self._chan.get_subsystem():
            self._home = HomeServer(self._chan, self._hub, account)
        else:
            self._home = ScpServer(asyncssh.SSHReader(self, self._chan), self._hub, account)
        return self._home

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._used_at, self._link.undelivered = self._link.heard_at, 0
        self._hub.bulk_bytes += len(data)
        if not self._is_open:
            return
        if self._handler:
            self._handler.received(data)
            return
        self._transferred += len(data)
        if self._home and self._transferred - self._home.written > _MAX_OVERHEAD:
            self.dismiss("too much was sent; a file may have 1 MB")
            return
        self._link.check_unread(self._chan.get_write_buffer_size())
        super().data_received(data, datatype)

    def eof_received(self) -> bool:
        if self._handler and self._is_open:
            self._handler.input_ended()
        self._cut_off_transfers()
        return super().eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_open = False
        self.watch_link(None)
        self._link.sessions.remove(self)
        self._link.unused_since = self._link.clock.now()
        self._cut_off_transfers()
        super().connection_lost(exc)
        handler, self._handler = self._handler, None
        if handler:
            handler.closed()

    def _cut_off_transfers(self) -> None:
        if self._home:
            self._home.is_cut_off = True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._handler and self._is_open:
            self._handler.resized(width, height)

    def break_received(self, msec: int) -> bool:
        return False

    def signal_received(self, signal: str) -> None:
        """There is no process to signal."""

    def pause_writing(self) -> None:
        self._is_paused = True
        super().pause_writing()

    def resume_writing(self) -> None:
        self._is_paused = False
        super().resume_writing()
        self.woke()

    def woke(self) -> None:
        if self._handler and self._is_open and not self.is_backed_up:
            self._handler.woke()

    def check(self) -> None:
        """Called every few seconds."""
        limits, now = self._hub.limits, self._link.clock.now()
        if _is_bloated(self._chan.get_environment_bytes() if self._chan else {}):
            self._link.refuse("too many environment variables")
        elif (
            self._handler and self._is_open and self._handler.may_idle and not self._link.is_silent
        ):
            self._used_at = now
        elif not self._is_open:
            if now - self._used_at > limits.login_seconds:  # a stalled client never takes the close
                self._chan.abort()
                self._link.abort()
        elif now - self._used_at > limits.idle_minutes * 60:
            self._hub.metrics.refused("idle_minutes")
            self.dismiss(f"You were idle for {limits.idle_minutes} minutes. Your games are kept.")

    def dismiss(self, reason: str) -> None:
        if self._handler and self._is_open:
            self._handler.dismiss(reason)
        elif self._chan:
            self._cut_off_transfers()
            self.write_error(f"wardoor: {reason}\n".encode())
            self.exit(1)

    @property
    def is_backed_up(self) -> bool:
        return self._is_paused or self._link.is_backed_up

    def write(self, data: bytes) -> None:
        if not self._chan.is_closing():
            self._link.cork.write_as_one(self._chan.write, data)
            if self._is_paused or self._link.is_backed_up:
                self._link.check_unread(self._chan.get_write_buffer_size())

    def write_error(self, data: bytes) -> None:
        if not self._chan.is_closing():
            self._chan.write_stderr(data)

    def exit(self, status: int) -> None:
        if self._is_open:
            self._is_open, self._used_at = False, self._link.clock.now()
            self._chan.exit(status)

    def watch_link(self, report: Callable[[bool], None] | None) -> None:
        self._link.watch(self, report)


def _is_bloated(variables: Mapping[bytes, bytes]) -> bool:
    """asyncssh keeps every variable that a client sends."""
    if len(variables) > _MAX_VARIABLES:
        return True
    return sum(len(name) + len(value) for name, value in variables.items()) > _MAX_ENVIRONMENT
