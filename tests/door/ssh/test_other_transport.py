"""A transport that is only its protocol gets every limit from `sessions/`."""

import asyncio

import pytest

from door.sessions.caller import Caller
from door.sessions.connection import Session, SessionRequest
from door.sessions.tcp import TcpConnection


class BareConnection(TcpConnection):
    """Bytes as they are: whoever connects is at a terminal."""

    def __init__(self, app):
        super().__init__(app.sessions)
        self.app = app

    def open_protocol(self):
        self.app.sessions.logged_in(self, Caller(self.address))
        return BareSession(self)

    def refusal(self, reason):
        return reason.encode()

    def disconnect(self, reason):
        self.abort()


class BareSession(Session, asyncio.Protocol):
    data_received = Session.received

    def connection_made(self, transport):
        self.socket, self.transmit = transport, transport.write
        self.connection.app.dispatcher.start(self, SessionRequest("", "xterm", (80, 24)))

    def connection_lost(self, exc):
        self.closed()

    def exit(self, status):
        super().exit(status)
        self.socket.close()


@pytest.fixture
async def connect(host):
    async def connect():
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        writers.append(writer)
        return reader

    await host.start(connections=1, idle_minutes=1)
    loop, writers = asyncio.get_running_loop(), []
    server = await loop.create_server(lambda: BareConnection(host.app), "127.0.0.1")
    yield connect
    for each in (server, *writers):
        each.close()


async def test_it_is_admitted_within_the_limits_and_ended_when_idle(host, connect):
    first = await connect()
    await first.readuntil(b"What is your name?")
    assert b"the server is full" in await (await connect()).read(200)
    host.link_clock.advance(63)
    assert b"You were idle" in await first.read()


async def test_it_is_told_when_the_server_stops(host, connect):
    reader = await connect()
    await reader.readuntil(b"What is your name?")
    await host.app.sessions.evict_all("The server is stopping.")
    assert b"The server is stopping." in await reader.read()


async def test_it_is_cut_off_when_it_leaves_too_much_unread(host, connect):
    reader = await connect()
    await reader.readuntil(b"What is your name?")
    [[session]] = [each.sessions for each in host.app.sessions.connections]
    session.write(bytes(2**20))
    assert session.is_backed_up and not session.socket.is_closing()
    session.write(bytes(4 * 2**20))
    await host.until(lambda: not host.app.sessions.connections)
