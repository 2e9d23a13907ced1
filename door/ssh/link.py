"""One TCP connection, between the socket and asyncssh: it meters, watches and cuts off."""

import asyncio
import socket
import time
from collections.abc import Callable
from typing import Protocol

import asyncssh

from door.channel import Caller
from door.clock import Alarm, Clock, Timer
from door.rates import Bucket
from door.ssh.cork import Cork

# Reads are small, so that a flood of tiny packets holds the loop for only milliseconds.
_READ_BUFFER = memoryview(bytearray(4096))
_CPU_BURST, _CPU_SHARE = 1.0, 0.05
_MAX_BEFORE_LOGIN = 128 * 1024
_MAX_UNDELIVERED = 2 * 2**20  # bytes that reach no session: one endless packet, say
_MAX_UNREAD = 4 * 2**20
_UNREAD_BEFORE_SKIPPING = 16 * 1024
_GRACE_SECONDS = 1  # for a client to read why it is being cut off
_NEVER, _AT_ONCE = 10**9, 0.001
_REAL_TIME = Clock()


class Passenger(Protocol):
    def woke(self) -> None: ...
    def dismiss(self, reason: str) -> None: ...
    def check(self) -> None: ...


class Gate(Protocol):
    """What a link needs of the listener."""

    clock: Clock
    options: asyncssh.SSHServerConnectionOptions
    watched: set["Link"]

    def admit(self, link: "Link") -> str | None: ...
    def logged_in(self, link: "Link") -> None: ...
    def release(self, link: "Link") -> None: ...


class Link(asyncio.BufferedProtocol):
    def __init__(self, gate: Gate) -> None:
        self.caller: Caller | None = None
        self.sessions: list[Passenger] = []
        self.is_backed_up = False
        self.has_spoken = False
        self.undelivered = 0
        self.heard_at = self.unused_since = gate.clock.now()
        self.is_silent = False
        self.owes_answer = False  # to a probe that has been sent, or is about to be
        self._gate, self.clock = gate, gate.clock
        self._connection: asyncssh.SSHServerConnection | None = None
        self._watchers: dict[Passenger, Callable[[bool], None]] = {}
        self._cpu = Bucket(_REAL_TIME, _CPU_BURST, _CPU_SHARE)
        self._closing: Alarm | None = None
        self._probing: Timer | None = None

    @property
    def connection(self) -> asyncssh.SSHServerConnection:
        assert self._connection
        return self._connection

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport
        peer = transport.get_extra_info("peername") or ("0.0.0.0",)
        self.address: str = peer[0].removeprefix("::ffff:").partition("%")[0]
        if refusal := self._gate.admit(self):
            self._turn_away(refusal)
            return
        transport.set_write_buffer_limits(high=_UNREAD_BEFORE_SKIPPING)
        if hasattr(socket, "TCP_NOTSENT_LOWAT"):  # or the kernel would queue megabytes of frames
            sock = transport.get_extra_info("socket")
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNREAD_BEFORE_SKIPPING)
        self._connection = asyncssh.SSHServerConnection(
            asyncio.get_running_loop(), self._gate.options
        )
        self._connection.set_extra_info(link=self)
        self.cork = Cork(transport)
        self._connection.connection_made(self.cork)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _READ_BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        connection = self._connection
        self.undelivered += nbytes
        if connection is None or self._is_abusive():
            if self.undelivered > _MAX_BEFORE_LOGIN or connection:
                self._transport.abort()
            return
        self.has_spoken, self.owes_answer, self.heard_at = True, False, self.clock.now()
        began = time.perf_counter()
        connection.data_received(bytes(_READ_BUFFER[:nbytes]))
        if rest := self._cpu.spend(time.perf_counter() - began):
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(rest, self._transport.resume_reading)
        if self.is_silent:
            self.report(is_alive=True)

    def _is_abusive(self) -> bool:
        if self.undelivered > (_MAX_UNDELIVERED if self.caller else _MAX_BEFORE_LOGIN):
            return True
        return self.is_backed_up and self._transport.get_write_buffer_size() > _MAX_UNREAD

    def pause_writing(self) -> None:
        self.is_backed_up = True

    def resume_writing(self) -> None:
        self.is_backed_up = False
        for session in list(self.sessions):
            session.woke()

    def connection_lost(self, exc: Exception | None) -> None:
        self._gate.release(self)
        self._cancel_probe()
        if self._closing:
            self._closing.cancel()
        if self._connection:
            self._connection.connection_lost(exc)
            self._connection.set_extra_info(link=None)  # parts a cycle, so memory is freed at once

    def logged_in(self, caller: Caller) -> None:
        self.caller, self.unused_since = caller, self.clock.now()
        self._gate.logged_in(self)

    def check_unread(self, in_channel: int) -> None:
        if in_channel + self._transport.get_write_buffer_size() > _MAX_UNREAD:
            self._transport.abort()

    def watch(self, session: Passenger, report: Callable[[bool], None] | None) -> None:
        """While anybody watches, the listener has the client probed whenever it is quiet."""
        if report:
            self._watchers[session] = report
            self.heard_at = self.clock.now()
        elif not self._watchers.pop(session, None):
            return
        (self._gate.watched.add if self._watchers else self._gate.watched.discard)(self)

    def probe_at(self, when: float) -> None:
        """Ask the client for a sign of life, unless it gives one sooner."""
        self.owes_answer = True
        self._cancel_probe()
        self._probing = self.clock.call_at(when, self._probe)

    def _cancel_probe(self) -> None:
        if self._probing:
            self._probing.cancel()
            self._probing = None

    def _probe(self) -> None:
        # Left on, keepalive would set a timer anew at every key. Its timer is set before the one
        # that turns it off, so it rings just once.
        if self.owes_answer and not self._transport.is_closing():
            self.connection.set_keepalive(_AT_ONCE, _NEVER)
            asyncio.get_running_loop().call_later(_AT_ONCE, self.connection.set_keepalive, 0)

    def report(self, is_alive: bool) -> None:
        self.is_silent = not is_alive
        for report in list(self._watchers.values()):
            report(is_alive)

    def refuse(self, reason: str) -> None:
        """End the connection, with a reason that the client prints."""
        if self._connection:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def refuse_unless_used(self, reason: str) -> None:
        self._close_soon(lambda: None if self.sessions else self.refuse(reason))

    def dismiss(self, reason: str) -> None:
        """End each session in good order, and then the connection even if it has stalled."""
        for session in list(self.sessions):
            session.dismiss(reason)
        if self.sessions:
            asyncio.get_running_loop().call_later(_GRACE_SECONDS, self.abort)
        else:
            self.refuse(reason)

    def abort(self) -> None:
        self._transport.abort()

    def _close_soon(self, close: Callable[[], None]) -> None:
        if not (self._closing and self._closing.is_set):
            self._closing = Alarm(_REAL_TIME, close)
            self._closing.set(_GRACE_SECONDS)

    def _turn_away(self, reason: str) -> None:
        """Send SSH's disconnect message in the clear, which costs no key exchange."""
        text = reason.encode()
        payload = (
            b"\x01" + _uint32(asyncssh.DISC_TOO_MANY_CONNECTIONS, len(text)) + text + _uint32(0)
        )
        padding = 4 + -(len(payload) + 9) % 8
        packet = _uint32(1 + len(payload) + padding) + bytes([padding]) + payload + bytes(padding)
        self._transport.write(b"SSH-2.0-wardoor\r\n" + packet)
        # Closing with the client's greeting unread would reset the link before it has read ours.
        self._close_soon(self.abort)


def _uint32(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(4, "big") for number in numbers)
