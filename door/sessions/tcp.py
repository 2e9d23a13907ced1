"""What stands between a socket and any transport's protocol: it admits, meters and cuts off."""

import asyncio
import socket
import time

from door.base.clock import Alarm, Clock
from door.base.errors import Refused
from door.base.rates import Bucket
from door.sessions.connection import UNSENT_BEFORE_SKIPPING, Connection
from door.sessions.registry import Sessions

# Reads are small, so that a flood of tiny packets holds the loop for only milliseconds.
_READ_BUFFER = memoryview(bytearray(4096))
_CPU_BURST, _CPU_SHARE = 1.0, 0.05
_MAX_BEFORE_LOGIN, _MAX_UNDELIVERED = 128 * 1024, 2 * 2**20
_GRACE_SECONDS = 1  # for a client to read why it is being cut off
_REAL_TIME = Clock()


class TcpConnection(Connection, asyncio.BufferedProtocol):
    """A transport supplies `open_protocol`, `refusal`, `probe`, `keep_alive` and `disconnect`."""

    def __init__(self, registry: Sessions) -> None:
        super().__init__(registry.link_clock, "0.0.0.0")
        self._registry = registry
        self._protocol: asyncio.Protocol | None = None  # None for one that was refused
        self._cpu = Bucket(_REAL_TIME, _CPU_BURST, _CPU_SHARE)
        self._closing = Alarm(_REAL_TIME)

    def open_protocol(self) -> asyncio.Protocol:
        """What reads and writes the socket, once the connection is admitted."""
        raise NotImplementedError

    def refusal(self, reason: str) -> bytes:
        """All that is sent to a client who is not admitted."""
        raise NotImplementedError

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._socket = transport
        peer = transport.get_extra_info("peername") or (self.address,)
        self.address = peer[0].removeprefix("::ffff:").partition("%")[0]
        try:
            self._registry.admit(self)
        except Refused as refusal:
            transport.write(self.refusal(str(refusal)))
            self._registry.turn_away(self)
            return
        self._protocol = self.open_protocol()
        self._protocol.connection_made(transport)
        transport.set_write_buffer_limits(high=UNSENT_BEFORE_SKIPPING)
        if hasattr(socket, "TCP_NOTSENT_LOWAT"):  # or the kernel would queue megabytes of frames
            sock = transport.get_extra_info("socket")
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT_BEFORE_SKIPPING)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _READ_BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        self.undelivered += nbytes
        if self.undelivered > (_MAX_UNDELIVERED if self.caller else _MAX_BEFORE_LOGIN):
            self.abort()
        elif self._protocol:
            self.heard()
            began = time.perf_counter()
            self._protocol.data_received(bytes(_READ_BUFFER[:nbytes]))
            if rest := self._cpu.spend(time.perf_counter() - began):
                self._socket.pause_reading()
                asyncio.get_running_loop().call_later(rest, self._socket.resume_reading)
            if self.is_backed_up:  # a protocol answers some things by itself
                self.limit_unsent()
            if self.is_silent:
                self.report(is_alive=True)

    def pause_writing(self) -> None:
        self.is_backed_up = True

    def resume_writing(self) -> None:
        self.is_backed_up = False
        for session in list(self.sessions):
            session.wake()

    def connection_lost(self, exc: Exception | None) -> None:
        self._registry.release(self)
        self._closing.cancel()
        if self._protocol:
            self._protocol.connection_lost(exc)

    @property
    def unsent(self) -> int:
        return self._socket.get_write_buffer_size()

    def disconnect_unless_used(self, reason: str) -> None:
        if not self._closing.is_set:
            self._closing.set(
                _GRACE_SECONDS, lambda: None if self.sessions else self.disconnect(reason)
            )

    def abort(self, after_grace: bool = False) -> None:
        if after_grace:
            self._closing.set(_GRACE_SECONDS, self._socket.abort)
        else:
            self._socket.abort()
