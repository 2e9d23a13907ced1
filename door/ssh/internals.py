"""What asyncssh has no option for. Only this file uses its private names, hence the pin."""

from collections import OrderedDict
from typing import Any

import asyncssh
from asyncssh.constants import FXP_WRITE, MSG_IGNORE
from asyncssh.packet import SSHPacket
from asyncssh.sftp import SFTPServerHandler

# These know Ed25519 but prefer the others, even if it is the key that they have on record.
# `send_server_host_keys` is no cure: after a short command OpenSSH still knows only Ed25519.
_TAKE_ANY_OTHER_KEY_AS_CHANGED = ("SSH-2.0-Go", "SSH-2.0-rclone", "SSH-2.0-libssh2")


def _log_nothing(*packet: object) -> None:
    """asyncssh words a line about every packet before it asks whether that is to be logged."""


class ServerConnection(asyncssh.SSHServerConnection):
    log_sent_packet = log_received_packet = _log_nothing  # type: ignore[assignment]

    def create_server_channel(self, *args: Any, **options: Any) -> Any:
        channel: Any = super().create_server_channel(*args, **options)
        channel.log_sent_packet = channel.log_received_packet = _log_nothing
        return channel

    def _send_kexinit(self) -> None:
        """The client's order picks the key, so the only way to steer it is to offer fewer."""
        if self.get_extra_info("client_version", "").startswith(_TAKE_ANY_OTHER_KEY_AS_CHANGED):
            first = next(iter(self._server_host_keys))
            self._server_host_keys = OrderedDict({first: self._server_host_keys[first]})
            self._server_host_key_algs = [first]
        super()._send_kexinit()

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        """An empty packet before each real one doubles a frame's cost, and only CBC needs it."""
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args, handler=handler)


class SftpHandler(SFTPServerHandler):
    async def _cleanup(self, exc: Exception | None) -> None:
        """asyncssh would close what the client left open, and so have half a file stored."""
        self._file_handles.clear()
        await super()._cleanup(exc)

    async def recv_packet(self) -> SSHPacket:
        """Go's client, as in rclone 1.60, pads its last write. OpenSSH ignores the padding too."""
        packet = await super().recv_packet()
        if packet.get_byte() != FXP_WRITE:
            return SSHPacket(packet.get_full_payload())
        packet.get_uint32(), packet.get_string()  # the request's number, and the handle
        packet.get_uint64(), packet.get_string()  # the offset, and the data
        return SSHPacket(packet.get_consumed_payload())
