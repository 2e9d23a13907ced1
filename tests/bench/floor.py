"""The least that a server on asyncssh can do: echo each key, and write 100 bytes a second."""

import asyncio
import gc
import random

import asyncssh

from door.ssh.options import ALGORITHMS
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


class OpenHouse(asyncssh.SSHServer):
    def begin_auth(self, username):
        return False

    def session_requested(self):
        return Echo()


async def serve():
    server = await asyncssh.listen(
        LOOPBACK,
        0,
        server_factory=OpenHouse,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        encoding=None,
        line_editor=False,
        gss_host=None,
        **ALGORITHMS,
    )
    gc.freeze()
    print(f"ssh -p {server.get_port()}", flush=True)
    await asyncio.sleep(3600)


if __name__ == "__main__":
    asyncio.run(serve())
