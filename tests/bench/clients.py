"""Real clients that do as little as they can, so that the server is what is measured."""

import asyncio
import json
import time
from contextlib import closing, suppress
from functools import cache

import aiohttp
import asyncssh
import pyte

from door.model.accounts import PublicKey
from door.model.browsers import browser_key
from door.store import accounts
from door.store.database import Store
from door.term.strokes import STRIDE
from tests.bench.servers import LOOPBACK
from tests.support.browser import PageModel

PATIENCE = 60
LOBBY = "Whom"
_DESKTOP = {"cols": 84, "rows": 30}  # as the page asks
_ENTRY_ROW, _ENTRY_COLUMN = 23, 53


@cache
def key_of(name):
    return asyncssh.generate_private_key("ssh-ed25519")


def names(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def _cookie_of(name):
    return name.ljust(43, "-")


async def register(data, players, in_browsers=()):
    """Make accounts before the server starts. Their ids count from 1, in this order."""

    def register_all(db):
        for name in players:
            key = PublicKey(key_of(name).get_fingerprint(), "ssh-ed25519")
            key = browser_key(_cookie_of(name), "a browser") if name in in_browsers else key
            accounts.register(db, name, None, None, key, time.time())

    with closing(Store(data)) as store:
        await store.write(register_all)


@cache
def _options():
    return asyncssh.SSHClientConnectionOptions(
        username="war",
        config=None,
        known_hosts=None,
        client_keys=None,
        agent_path=None,
        gss_host=None,
        x509_trusted_certs=None,
        kex_algs=["curve25519-sha256"],
        encryption_algs=["aes128-ctr"],  # OpenSSH 9's first choice of those on offer
    )


def connect(server, name):
    return asyncssh.connect(LOOPBACK, server.port, options=_options(), client_keys=[key_of(name)])


async def run(server, name, command, stdin=b""):
    """Log in and run a plain command, and return the seconds that the command took."""
    async with connect(server, name) as connection:
        began = time.monotonic()
        await connection.run(command, input=stdin, encoding=None, check=True, timeout=PATIENCE)
        return time.monotonic() - began


class Terminal(asyncssh.SSHClientSession):
    """Only notes what comes and goes, and when: making sense of it can wait for the end."""

    def __init__(self):
        self.received = []
        self.typed = []
        self._heard = asyncio.Event()

    @classmethod
    async def open(cls, server, name, command=None, expect=LOBBY):
        connection = await connect(server, name)
        _, terminal = await connection.create_session(
            cls,
            command,
            term_type="xterm-256color",
            term_size=(80, 24),
            env={"LANG": "en_US.UTF-8"},
            encoding=None,
        )
        await terminal.expect(expect)
        return terminal

    def connection_made(self, channel):
        self._channel = channel

    def data_received(self, data, datatype):
        self.received.append((time.monotonic(), data))
        self._heard.set()

    def type(self, keys):
        self.typed.append((time.monotonic(), keys))
        self._channel.write(keys.encode())

    def output(self, since=0.0, until=float("inf")):
        return b"".join(data for at, data in self.received if since <= at < until)

    async def expect(self, *words):
        """Wait for any of these to be written, after the last key, and return which."""
        since = self.typed[-1][0] if self.typed else 0
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := [w for w in words if w.encode() in self.output(since)]):
                    self._heard.clear()
                    await self._heard.wait()
        except TimeoutError:
            raise RuntimeError(f"never saw {words} in {self.output()[-2000:]!r}") from None
        return found[0]

    def entries(self):
        """When each piece of output came, and the order being typed that was then shown."""
        screen = pyte.Screen(80, 24)
        stream = pyte.ByteStream(screen)
        for at, data in self.received:
            stream.feed(data)
            row = screen.buffer[_ENTRY_ROW]
            yield at, "".join(row[col].data for col in range(_ENTRY_COLUMN, screen.cursor.x))

    def close(self):
        self._channel.get_connection().close()


def http_client():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


class Tab(Terminal):
    """A WebSocket that types as a `Terminal` does, and answers probes as the page does."""

    @classmethod
    async def open(cls, http, port, name):
        tab, site = cls(), f"http://{LOOPBACK}:{port}"
        headers = {"Origin": site, "Cookie": f"wardoor-{port}={_cookie_of(name)}"}
        socket = await http.ws_connect(f"{site}/socket", params=_DESKTOP, headers=headers)
        tab._keys = asyncio.Queue()
        tab._tasks = [asyncio.create_task(each(socket)) for each in (tab._read, tab._send)]
        await tab.expect(LOBBY)
        return tab

    async def _read(self, socket):
        async for message in socket:
            self.data_received(message.data.encode(), None)
            if message.data == '{"probe":true}':
                await socket.send_json(["alive"])

    async def _send(self, socket):
        with suppress(ConnectionError):  # a key may be on its way when the run ends
            while True:
                await socket.send_bytes(await self._keys.get())

    def type(self, keys):
        self.typed.append((time.monotonic(), keys))
        self._keys.put_nowait(keys.encode())

    def entries(self):
        page, cursor = PageModel(), 0
        for at, data in self.received:
            page.take(frame := json.loads(data))
            cursor = frame.get("cursor") or cursor
            first = cursor - cursor % STRIDE + _ENTRY_COLUMN
            yield at, "".join(page.cells.get(each, " ") for each in range(first, cursor))


async def each_of(items, work, at_once=8):
    """`work` for each item, a few at a time; the results, in order."""
    turnstile = asyncio.Semaphore(at_once)

    async def in_turn(item):
        async with turnstile:
            return await work(item)

    return await asyncio.gather(*map(in_turn, items))


async def come_and_go(server, name, expect=LOBBY):
    """The seconds from opening the socket to seeing the first screen."""
    began = time.monotonic()
    terminal = await Terminal.open(server, name, expect=expect)
    seconds = time.monotonic() - began
    terminal.close()
    return seconds


async def passers_by(server, floor, visitors, a_second):
    """Visits to each in turn at a steady rate, however slowly served; the seconds of each's."""

    async def visit(number, name, *where):
        await asyncio.sleep(number / a_second)
        return await come_and_go(where[0], name, *where[1:])

    return await asyncio.gather(
        asyncio.gather(*(visit(at, name, server) for at, name in enumerate(visitors))),
        asyncio.gather(*(visit(at + 0.5, name, floor, ".") for at, name in enumerate(visitors))),
    )
