"""`wardoor serve`: starting, running and stopping."""

import asyncio
import logging
import os
import resource
import signal
import socket
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

from prometheus_client import start_http_server

from door import shipped, systemd, tuning
from door.admin.socket import admin_socket
from door.clock import Clock, every
from door.datafolder import locked
from door.errors import Refused
from door.hub import Hub
from door.settings import Address, Settings
from door.ssh.listener import Listener
from door.ssh.options import host_key
from door.term.kinds import KINDS, sequences

log = logging.getLogger(__name__)

STOPPING = "The server is stopping. Your games are kept: come back with resume."
_ENOUGH_FILES = 65536


@dataclass(frozen=True)
class Server:
    hub: Hub
    listener: Listener
    port: int
    fingerprint: str


@asynccontextmanager
async def running(settings: Settings, clock: Clock, link_clock: Clock) -> AsyncIterator[Server]:
    """A server that listens. Links have a clock of their own, as clients answer in real time."""
    async with AsyncExitStack() as stack:
        stack.enter_context(locked(settings.data))
        key = host_key(settings.hostkeys)
        sockets = [stack.enter_context(each) for each in _listening_sockets(settings)]
        hub = Hub(settings, clock)
        stack.push_async_callback(hub.close)
        await hub.open()
        await hub.start_chores()
        host, port = sockets[0].getsockname()[:2]
        hub.address = _public_address(settings, host, port)
        listener = Listener(hub, key, link_clock)
        stack.push_async_callback(listener.close, STOPPING)
        await stack.enter_async_context(admin_socket(hub, listener))
        if settings.metrics_port:
            _serve_metrics(stack, hub, settings.metrics_port)
        await listener.listen(sockets)
        yield Server(hub, listener, port, key.get_fingerprint())


def _listening_sockets(settings: Settings) -> list[socket.socket]:
    if passed := systemd.passed_sockets():
        return passed
    host, port = settings.host, settings.port
    try:
        found = socket.getaddrinfo(
            host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
        family, *_, address = min(found)  # IPv4 first, for a name that has both
        both = family == socket.AF_INET6 and address[0] == "::"
        return [socket.create_server(address, family=family, dualstack_ipv6=both)]
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise Refused(f"cannot listen on {host} port {port}: {reason}") from None


def _public_address(settings: Settings, host: str, port: int) -> Address:
    if settings.public:
        return Address.read(settings.public, port)
    if host in ("0.0.0.0", "::"):
        return Address(socket.gethostname(), port)
    return Address("localhost" if host in ("127.0.0.1", "::1") else host, port)


def _serve_metrics(stack: AsyncExitStack, hub: Hub, port: int) -> None:
    try:
        server, _ = start_http_server(port, "127.0.0.1", hub.metrics.registry)
    except OSError as error:
        raise Refused(f"cannot serve metrics on port {port}: {error.strerror}") from None
    stack.callback(server.server_close)
    stack.callback(server.shutdown)


def _prepare_process() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _ENOUGH_FILES)), hard))
    # Done now, so that no visitor waits for it and no collection looks at it again.
    shipped.pictures()
    for kind in KINDS:
        sequences(kind)


async def serve(settings: Settings) -> None:
    loop, clock, stop = asyncio.get_running_loop(), Clock(), asyncio.Event()
    loop.set_default_executor(ThreadPoolExecutor(1))  # asyncssh reads its options there
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        loop.add_signal_handler(number, stop.set)
    _prepare_process()
    async with running(settings, clock, clock) as server:
        tuning.pace_collections(
            clock, lambda: len(server.listener.links), lambda: server.hub.bulk_bytes
        )
        print(f"wardoor is serving. To play: {server.hub.address.ssh()}")
        print(f"Host key: {server.fingerprint} (ED25519)", flush=True)
        systemd.notify("READY=1")
        if seconds := systemd.watchdog_seconds():
            every(clock, seconds, lambda: systemd.notify("WATCHDOG=1"))
        await stop.wait()
        systemd.notify("STOPPING=1")
        log.info("stopping")
