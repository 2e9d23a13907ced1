"""A player in a browser beside one on SSH: two servers, with the same typists, at the same time."""

import asyncio
import time
from itertools import chain

import aiohttp

from door.model.browsers import browser_key
from door.store import accounts
from door.store.database import Store
from tests.bench import servers
from tests.bench.clients import Terminal, each_of, register
from tests.bench.figures import Figure
from tests.bench.play import KEEPING_UP, measured, pairs_of
from tests.bench.players import Typist, start_match
from tests.support.real import free_port

_DESKTOP = {"cols": 88, "rows": 31}  # as the page asks


def _cookie_of(name):
    return name.ljust(43, "-")


async def register_browsers(data, players):
    def register_all(db):
        for name in players:
            key = browser_key(_cookie_of(name), "a browser")
            accounts.register(db, name, None, None, key, time.time())

    store = Store(data)
    await store.write(register_all)
    store.close()


class Tab(Terminal):
    """A WebSocket that types as a `Terminal` does, and answers probes as the page does."""

    @classmethod
    async def open(cls, http, port, name):
        tab, site = cls(), f"http://{servers.LOOPBACK}:{port}"
        headers = {"Origin": site, "Cookie": f"wardoor-{port}={_cookie_of(name)}"}
        socket = await http.ws_connect(f"{site}/socket", params=_DESKTOP, headers=headers)
        tab._keys = asyncio.Queue()
        tab._tasks = [asyncio.create_task(each(socket)) for each in (tab._read, tab._send)]
        await tab.expect("Whom")
        return tab

    async def _read(self, socket):
        async for message in socket:
            self.data_received(message.data.encode(), None)
            if message.data == '{"probe":true}':
                await socket.send_json(["alive"])

    async def _send(self, socket):
        while True:
            await socket.send_bytes(await self._keys.get())

    def type(self, keys):
        self.typed.append((time.monotonic(), keys))
        self._keys.put_nowait(keys.encode())


async def start_match_in_tabs(http, port, *players):
    tabs = [await Tab.open(http, port, name) for name in players]
    for tab, other in zip(tabs, players[::-1], strict=True):
        tab.type(f"{other}\rrnice\r")
        await tab.expect("nice")
    for tab in tabs:
        tab.type("sy")
    for tab in tabs:
        await tab.expect("MEN/LIFE")
    return tabs


async def browsers(options):
    pairs, port = pairs_of(options.matches // 2), free_port()
    http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
    with servers.data_folder() as web_data, servers.data_folder() as ssh_data:
        await register_browsers(web_data, [*chain(*pairs)])
        await register(ssh_data, [*chain(*pairs)])
        with servers.wardoor(web_data, "--web-port", port) as web, servers.wardoor(ssh_data) as ssh:
            idle_kb = web.resident_kb, ssh.resident_kb
            async with http:
                sides = await asyncio.gather(
                    each_of(pairs, lambda pair: start_match_in_tabs(http, port, *pair)),
                    each_of(pairs, lambda pair: start_match(ssh, *pair)),
                )
                typists = [Typist(each, n) for side in sides for n, each in enumerate(chain(*side))]
                usages = await measured(options.seconds, web, ssh)
                since = time.monotonic() - usages[0].seconds
                for typist in typists:
                    typist.stop()
                kb, ssh_kb = (
                    (each.resident_kb - idle) / len(pairs) / 2
                    for each, idle in zip((web, ssh), idle_kb, strict=True)
                )
    is_behind = any(each.turns / len(pairs) / each.seconds < KEEPING_UP for each in usages)
    cores = usages[0].cores / usages[1].cores
    sent = sum(len(each.output(since)) for each in chain(*sides[0])) / len(pairs) / 2
    yield Figure("CPU for a browser, against SSH", cores, "times", 1, fell_behind=is_behind)
    yield Figure(f"memory for a browser, against SSH ({kb:.0f} KB)", kb / ssh_kb, "times", 1)
    yield Figure("output to each browser", sent / usages[0].seconds, "bytes/s")
    yield Figure("memory that turning the web on takes", (idle_kb[0] - idle_kb[1]) / 1024, "MB")
