"""The site's addresses, and the sessions that they start."""

import asyncio
import logging
import shlex
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from urllib.parse import urlsplit

from aiohttp import web

from door.app import App
from door.base.errors import Refused
from door.base.ids import read_id
from door.library.uploads import MAX_BYTES, TOO_LARGE
from door.matches.archive import read_game_number
from door.model.accounts import Account
from door.model.files import DEFAULT_FILE
from door.sessions.connection import SessionRequest
from door.settings import Settings
from door.term.keys import MAX_PASTE
from door.ui.navigator import BeforeLogin
from door.ui.results.replay import ReplayScreen
from door.ui.toolkit.frame_scheduler import FrameScheduler
from door.ui.toolkit.visit import Visit
from door.web.assets import serve_asset
from door.web.connection import CommandSession, SocketSession, WebConnection
from door.web.cookies import Cookies
from door.web.guard import ASKER, Guard, add_headers
from door.web.pages import Card, Pages, missing, render

_BACKLOG = 512
_MAX_MESSAGE = 4 * MAX_PASTE + 100
_PAGE_COMMANDS = "", "accept", "daily", "edit", "friend", "join", "raid", "replay", "resume"
# aiohttp would log every malformed request as an error. Our own faults are logged by the guard.
_UNHEARD = logging.Logger(__name__, logging.CRITICAL)

_Page = Callable[[web.Request, Account | None], Awaitable[Card]]


class Site:
    def __init__(self, app: App, port: int, fingerprint: str) -> None:
        self.is_stopping = asyncio.Event()
        self._app, self._sessions = app, app.sessions
        self._cookies, self._frames = Cookies(app.logins, port), FrameScheduler(app.common.clock)
        pages = Pages(app, fingerprint)
        shared: dict[str, _Page] = {
            "/": pages.home,
            "/accept/{code}": pages.invitation,
            "/daily": pages.daily,
            "/fort/{id:[0-9]{1,17}}": pages.fort,
            "/event/{name}": pages.event,
            "/game/{id}": pages.game,
        }
        self.routes = [
            *(web.get(path, partial(self._show, page)) for path, page in shared.items()),
            web.get("/socket", self._open_socket, allow_head=False),
            web.get("/mazes", self._download),
            web.post("/mazes", self._upload),
            web.get("/static/{name}", serve_asset),
        ]

    async def _show(self, page: _Page, request: web.Request) -> web.Response:
        caller, _ = await self._cookies.identify(request)
        self._sessions.check_not_barred(caller)
        self._sessions.count_command(caller)
        try:
            card, status = await page(request, caller.account), 200
        except Refused as refusal:
            card, status = missing(refusal), 404
        response = web.Response(status=status, text=render(card), content_type="text/html")
        response.enable_compression()
        return response

    async def _log_in(self, request: web.Request) -> tuple[WebConnection, str]:
        connection, (caller, cookie) = (
            request[ASKER].connection,
            await self._cookies.identify(request),
        )
        self._sessions.logged_in(connection, caller)
        return connection, cookie

    async def _open_socket(self, request: web.Request) -> web.WebSocketResponse:
        command = request.query.get("command", "")
        cols, rows = (read_id(request.query.get(each, "")) or 0 for each in ("cols", "rows"))
        if command.partition(" ")[0] not in _PAGE_COMMANDS:
            raise web.HTTPBadRequest(text="No page gives that command.")
        connection, cookie = await self._log_in(request)
        socket = web.WebSocketResponse(timeout=1, compress=False, max_msg_size=_MAX_MESSAGE)
        self._cookies.give(cookie, request, socket)
        await socket.prepare(request)
        socket.headers.clear()  # they are sent, and would be kept for the whole visit
        socket.cookies.clear()
        session = SocketSession(connection, self._app.common, self.is_stopping)
        self._cookies.note_use(cookie, session)
        try:
            start = (
                self._start_replay if command.startswith("replay") else self._app.dispatcher.start
            )
            kind = "touch" if request.query.get("touch") else "browser"
            start(session, SessionRequest(command, kind, (cols, rows)))
            await session.listen(socket)
        finally:
            session.closed()
            connection.abort(after_grace=True)
        return socket

    def _start_replay(self, session: SocketSession, request: SessionRequest) -> None:
        """With no login, so that looking makes no account and is not on the roster."""
        caller, (_, game, turn, *_) = session.caller, f"{request.command}  ".split(" ")

        async def begin() -> None:
            self._sessions.check_not_barred(caller)
            self._sessions.count_command(caller)
            playback = await self._app.archive.playback(read_game_number(game), caller.account)
            screen = ReplayScreen(visit, playback, caller.account)
            if number := read_id(turn):
                await screen.seek(number)
            visit.show(screen)

        visit = session.handler = Visit(session, request, self._app.common, self._frames)
        visit.guide = BeforeLogin(visit)
        visit.post(begin)

    async def _download(self, request: web.Request) -> web.Response:
        session = await self._run(request, ["export"])
        headers = {"Content-Disposition": f'attachment; filename="{DEFAULT_FILE}"'}
        return web.Response(text=session.output.decode(), headers=headers)

    async def _upload(self, request: web.Request) -> web.Response:
        if (request.content_length or 0) > MAX_BYTES:
            raise Refused(TOO_LARGE)
        name = request.query.get("name", "")
        flags = ["-o", name] if name.lower().endswith(".objects") else []
        session = await self._run(request, ["import", *flags])
        return web.Response(text=(session.output + session.notes).decode())

    async def _run(self, request: web.Request, words: list[str]) -> CommandSession:
        connection, _ = await self._log_in(request)
        if not (connection.caller and connection.caller.account):
            raise Refused("this browser is not logged in")
        data, session = await request.read(), CommandSession(connection)
        try:
            self._app.dispatcher.start(session, SessionRequest(shlex.join(words)))
            session.received(data)
            if session.handler:
                session.handler.input_ended()
            if await session.status:
                raise Refused(session.notes.decode().strip().removeprefix("wardoor: "))
        finally:
            session.closed()
        return session


@asynccontextmanager
async def serving(
    app: App, settings: Settings, sock: socket.socket, fingerprint: str
) -> AsyncIterator[None]:
    site, address = Site(app, sock.getsockname()[1], fingerprint), app.common.address
    names = {"localhost", address.host, settings.web_host, urlsplit(address.link()).hostname or ""}
    guard = Guard({each.lower() for each in names if each}, settings.web_proxies)
    application = web.Application(middlewares=[guard.check], client_max_size=MAX_BYTES + 1)
    application.add_routes(site.routes)
    application.on_response_prepare.append(add_headers)
    runner = web.AppRunner(
        application, access_log=None, logger=_UNHEARD, auto_decompress=False, lingering_time=1
    )
    await runner.setup()
    assert runner.server
    connection = partial(WebConnection, app.sessions, runner.server)
    loop = asyncio.get_running_loop()
    with closing(await loop.create_server(connection, sock=sock, backlog=_BACKLOG)):
        yield
        site.is_stopping.set()
