"""One SSH connection."""

import asyncio

import asyncssh
from asyncssh.packet import Byte, String, UInt32

from door.sessions.registry import Sessions
from door.sessions.tcp import TcpConnection
from door.ssh.internals import ServerConnection

_NEVER, _AT_ONCE = 10**9, 0.001


class SshConnection(TcpConnection):
    def __init__(self, registry: Sessions, options: asyncssh.SSHServerConnectionOptions) -> None:
        super().__init__(registry)
        self._options = options

    def open_protocol(self) -> ServerConnection:
        self.ssh = ServerConnection(asyncio.get_running_loop(), self._options)
        self.ssh.set_extra_info(connection=self)  # until its `Login` takes it
        return self.ssh

    def refusal(self, reason: str) -> bytes:
        """SSH's disconnect message in the clear, which costs no key exchange."""
        payload = Byte(1) + UInt32(asyncssh.DISC_TOO_MANY_CONNECTIONS) + String(reason) + String("")
        padding = 4 + -(len(payload) + 9) % 8
        return b"SSH-2.0-wardoor\r\n" + String(Byte(padding) + payload + bytes(padding))

    def probe(self) -> None:
        # Left on, keepalive would set a timer anew at every key. Its timer is set before the
        # one that turns it off, so it rings just once.
        self.ssh.set_keepalive(_AT_ONCE, _NEVER)
        asyncio.get_running_loop().call_later(_AT_ONCE, self.ssh.set_keepalive, 0)

    def keep_alive(self) -> None:
        self.ssh.send_debug("still here")

    def disconnect(self, reason: str) -> None:
        self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, reason)
