"""`wardoor serve`: starting, running and stopping."""

import asyncio
import gc
import logging
import os
import resource
import signal
import socket
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from prometheus_client import start_http_server

from door.app import App
from door.base.clock import Clock, every
from door.base.decoding import decode
from door.base.errors import Refused
from door.base.load import SAMPLE_SECONDS
from door.base.loop import TimedLoop
from door.host import systemd
from door.host.admin_socket import admin_socket
from door.host.banner import banner, public_address
from door.host.datafolder import locked
from door.host.loss import note_database_made, refuse_if_lost
from door.host.metrics import Metrics
from door.host.operations import Operations
from door.host.server_keys import open_keys, read_keys
from door.model import shipped
from door.settings import Settings
from door.ssh.connection import SshConnection
from door.ssh.login import Login
from door.ssh.options import server_options
from door.term.kinds import KINDS, sequences
from door.web.location import locate

log = logging.getLogger(__name__)

STOPPING = "The server is stopping. Your games are kept: come back with resume."
STOPPING_UNSAVED = (
    "The server is stopping, and cannot save: your latest play may be lost. "
    "What it saved earlier waits for resume."
)
_ENOUGH_FILES = 65536
_BACKLOG = 512
_LOG_SECONDS = 60
# A collection stops every match, and play leaves no cycles, so they are kept rare.
_GC_THRESHOLDS = (20_000, 5, 10)


@dataclass(frozen=True)
class Server:
    app: App
    metrics: Metrics
    port: int
    web_port: int | None
    banner: str


@asynccontextmanager
async def running(settings: Settings, clock: Clock, link_clock: Clock) -> AsyncIterator[Server]:
    """A server that listens."""
    async with AsyncExitStack() as stack:
        stack.enter_context(locked(settings.data))
        refuse_if_lost(settings.data)
        keys = open_keys(settings.data, settings.hostkeys)
        sockets = systemd.passed_sockets() or [_listen(settings.host, settings.port)]
        for sock in sockets:
            stack.enter_context(sock)
        host, port = sockets[0].getsockname()[:2]
        address, said = public_address(settings, host, port), banner(settings, host, port, keys)
        web = None
        if settings.web_port is not None:
            web = stack.enter_context(_listen(settings.web_host, settings.web_port))
            url, words = locate(settings, address, host, *web.getsockname()[:2])
            address, said = replace(address, web_url=url), said + words
        metrics = Metrics()
        app = App(settings, address, metrics, clock, link_clock)
        stack.push_async_callback(app.close)
        note_database_made(settings.data)
        await app.open()
        await app.start_chores()
        metrics.measure(app)
        stack.callback(every(clock, _LOG_SECONDS, metrics.log_refusals).cancel)
        login = partial(Login, app.sessions, app.accounts, app.logins, app.dispatcher, app.common)
        ssh = partial(SshConnection, app.sessions, server_options(keys, login))
        stack.push_async_callback(_dismiss_everybody, app)
        operations = Operations(app, read_keys(settings.hostkeys))
        await stack.enter_async_context(admin_socket(operations, settings.data))
        if settings.metrics_port:
            _serve_metrics(stack, metrics, settings.metrics_port)
        for sock in sockets:
            listening = asyncio.get_running_loop().create_server(ssh, sock=sock, backlog=_BACKLOG)
            stack.callback((await listening).close)
        if web:
            from door.web.site import serving  # only now, as aiohttp takes memory

            fingerprint = next(iter(keys.values())).get_fingerprint()
            await stack.enter_async_context(serving(app, settings, web, fingerprint))
        yield Server(app, metrics, port, web.getsockname()[1] if web else None, said)


async def _dismiss_everybody(app: App) -> None:
    """Saving comes first, so that what players are told is true."""
    await app.sessions.evict_all(STOPPING if await app.halt_and_save() else STOPPING_UNSAVED)


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(
            host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
        family, *_, address = min(found)  # IPv4 first, for a name that has both
        both = family == socket.AF_INET6 and address[0] == "::"
        return socket.create_server(address, family=family, dualstack_ipv6=both)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise Refused(f"cannot listen on {host} port {port}: {reason}") from None


def _serve_metrics(stack: AsyncExitStack, metrics: Metrics, port: int) -> None:
    try:
        server, _ = start_http_server(port, "127.0.0.1", metrics.registry)
    except OSError as error:
        raise Refused(f"cannot serve metrics on port {port}: {error.strerror}") from None
    stack.callback(server.server_close)
    stack.callback(server.shutdown)


def _prepare_process() -> None:
    os.environ.setdefault("HOME", "/")  # asyncssh wants one, which a dynamic user may lack
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _ENOUGH_FILES)), hard))
    # Done now, so that no visitor waits for it and no collection looks at it again.
    shipped.pictures()
    decode("é".encode("cp1252"))  # which loads the detector's tables
    for kind in KINDS:
        sequences(kind)


def serve(settings: Settings) -> None:
    loop = TimedLoop()
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(_serve(settings, loop))


async def _serve(settings: Settings, loop: TimedLoop) -> None:
    clock, stop = Clock(), asyncio.Event()
    loop.set_default_executor(ThreadPoolExecutor(1))  # asyncssh reads its options there
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        loop.add_signal_handler(number, stop.set)
    _prepare_process()
    async with running(settings, clock, clock) as server:
        loop.busy_share()  # starting is no load
        every(clock, SAMPLE_SECONDS, lambda: server.app.common.load.note(loop.busy_share()))
        gc.freeze()
        gc.set_threshold(*_GC_THRESHOLDS)
        print(server.banner, end="", flush=True)  # in one write, for a reader that stops after one
        systemd.notify("READY=1")
        if seconds := systemd.watchdog_seconds():
            every(clock, seconds, lambda: systemd.notify("WATCHDOG=1"))
        await stop.wait()
        systemd.notify("STOPPING=1")
        log.info("stopping")
    if lost := server.app.unsaved:
        raise Refused(f"stopped with the latest changes to {lost} not saved")
