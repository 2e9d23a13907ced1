"""A real site in the test's own process, on clocks that the test drives."""

import asyncio
import logging
from contextlib import AsyncExitStack

import aiohttp
import pytest

from door.base.limits import Limits
from door.server import running
from door.settings import Settings
from tests.support.browser import PageModel
from tests.support.clock import ManualClock
from tests.support.door import Door
from tests.support.real import PATIENCE


class Tab(PageModel):
    is_stopped = False  # its script, that is

    def __init__(self, socket):
        super().__init__()
        self.socket, self.reading = socket, asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.socket:
            self.take(message.json())
            if message.json().get("probe") and not self.is_stopped:
                await self.socket.send_json(["alive"])

    async def type(self, keys, then=None):
        await self.socket.send_bytes(keys.encode())
        return await self.expect(then) if then else self

    async def expect(self, words):
        await self.site.until(lambda: self.shows(words), lambda: self.last_words or self.text)
        return self

    async def ended(self):
        await self.site.until(lambda: self.last_words is not None, lambda: self.text)
        return self.last_words


class Browser:
    """One set of cookies, and of the headers that a proxy would add."""

    def __init__(self, site, headers):
        self._site, self.cookie = site, ""
        self._headers = {"Host": f"localhost:{site.port}", **headers}
        scheme = headers.get("X-Forwarded-Proto", "http")
        self._headers.setdefault("Origin", f"{scheme}://{self._headers['Host']}")

    async def request(self, path, method="GET", **how):
        headers = {**self._headers, "Cookie": self.cookie}
        async with self._site.http.request(method, path, headers=headers, **how) as response:
            response.words = await response.text()
        return response

    async def tab(self, command=""):
        headers, query = {**self._headers, "Cookie": self.cookie}, {"command": command}
        socket = await self._site.http.ws_connect("/socket", params=query, headers=headers)
        self.cookie, _, self.attributes = self._site.last_cookie.partition("; ")
        tab = Tab(socket)
        tab.site = self._site
        self._site.tabs.append(tab)
        return tab

    async def guest(self):
        return await (await (await self.tab()).expect("What is your name?")).type("\r", "Whom")


class Site(Door):
    def __init__(self, folder, stack):
        super().__init__(folder)
        self.link_clock, self._stack, self.tabs = ManualClock(), stack, []

    async def start(self, limits=None, **settings):
        limits = Limits(**limits or {})
        settings = Settings(self.folder, self.folder, port=0, web_port=0, limits=limits, **settings)
        server = await self._stack.enter_async_context(
            running(settings, self.clock, self.link_clock)
        )
        self.app, self.metrics, self.port = server.app, server.metrics, server.web_port
        tracing, jar = aiohttp.TraceConfig(), aiohttp.DummyCookieJar()
        tracing.on_request_end.append(self._note_cookie)
        http = aiohttp.ClientSession(
            f"http://127.0.0.1:{self.port}", cookie_jar=jar, trace_configs=[tracing]
        )
        self.http = await self._stack.enter_async_context(http)
        self._stack.push_async_callback(self._close_tabs)
        return self

    async def _note_cookie(self, session, context, ended):
        self.last_cookie = ended.response.headers.get("Set-Cookie", "")

    async def _close_tabs(self):
        for tab in self.tabs:
            await tab.socket.close()
            await tab.reading

    def browser(self, **headers):
        return Browser(self, {name.replace("_", "-"): text for name, text in headers.items()})

    async def until(self, condition, shown=str):
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while not condition():
            assert asyncio.get_running_loop().time() < deadline, shown()
            await asyncio.sleep(0.002)

    async def raw(self, request):
        """All that is answered to these bytes."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        self._stack.callback(writer.close)
        writer.write(request)
        try:
            return await asyncio.wait_for(reader.read(), PATIENCE)
        except ConnectionError:
            return b""


@pytest.fixture
async def site(tmp_path, caplog):
    async with AsyncExitStack() as stack:
        yield Site(tmp_path, stack)
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
