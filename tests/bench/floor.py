"""The least that a server on asyncssh can do: echo each key, and write 100 bytes a second.

It has every saving that the door makes below its own code: the same options, no empty packets, no
logging of packets, one small buffer for reads, and rare collections.
"""

import asyncio
import gc
import random

import asyncssh

from door.ssh.internals import ServerConnection
from door.ssh.options import server_options
from tests.bench.servers import LOOPBACK

FRAME = b"." * 100


class Echo(asyncssh.SSHServerSession):
    def connection_made(self, channel):
        self._channel = channel

    def shell_requested(self):
        return True

    def session_started(self):
        self._loop = asyncio.get_running_loop()
        self._due = self._loop.time() - random.random()
        self._tick()

    def data_received(self, data, datatype):
        self._channel.write(data)

    def _tick(self):
        if not self._channel.is_closing():
            self._channel.write(FRAME)
            self._due += 1
            self._loop.call_at(self._due, self._tick)


class AnyKey(asyncssh.SSHServer):
    def public_key_auth_supported(self):
        return True

    def validate_public_key(self, username, key):
        return True

    def session_requested(self):
        return Echo()


class SmallReads(asyncio.BufferedProtocol):
    buffer = memoryview(bytearray(4096))

    def __init__(self, options):
        self._ssh = ServerConnection(asyncio.get_running_loop(), options)
        self.connection_made = self._ssh.connection_made
        self.connection_lost = self._ssh.connection_lost

    def get_buffer(self, sizehint):
        return self.buffer

    def buffer_updated(self, nbytes):
        self._ssh.data_received(bytes(self.buffer[:nbytes]))


async def serve():
    options = server_options({"ed25519": asyncssh.generate_private_key("ssh-ed25519")}, AnyKey)
    server = await asyncio.get_running_loop().create_server(
        lambda: SmallReads(options), LOOPBACK, 0
    )
    gc.freeze()
    gc.set_threshold(20_000, 5, 10)
    print(f"ssh -p {server.sockets[0].getsockname()[1]}", flush=True)
    await asyncio.sleep(3600)


if __name__ == "__main__":
    asyncio.run(serve())
