"""A browser's connection, and the two kinds of session that it may carry."""

import asyncio
import json
import struct
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMessage, WSMsgType, web

from door.base.common import Common
from door.base.rates import Bucket
from door.sessions.connection import Session, SessionRequest
from door.sessions.registry import Sessions
from door.sessions.tcp import TcpConnection
from door.ui.building.mazes import MazesScreen
from door.ui.toolkit.display import Display, SessionWithDisplay
from door.ui.toolkit.visit import Visit
from door.web.canvas import as_json
from door.web.display import BrowserDisplay

_WHOLE_TEXT = 0x81  # the first byte of a WebSocket message


class WebConnection(TcpConnection):
    """It carries one request, so that it has one address even when it comes from a proxy."""

    def __init__(self, registry: Sessions, http: Callable[[], asyncio.Protocol]) -> None:
        super().__init__(registry)
        self._http = http

    def open_protocol(self) -> asyncio.Protocol:
        return self._http()

    def readmit_as(self, address: str) -> None:
        self._registry.release(self)
        self.address = address
        self._registry.admit(self)

    def refusal(self, reason: str) -> bytes:
        head = f"Content-Type: text/plain\r\nContent-Length: {len(reason)}\r\nConnection: close"
        return f"HTTP/1.1 403 Forbidden\r\n{head}\r\n\r\n{reason}".encode()

    def send(self, message: bytes) -> None:
        """aiohttp sends only from a coroutine, which would cost a task for every frame."""
        if (size := len(message)) < 126:
            head = struct.pack("!BB", _WHOLE_TEXT, size)
        elif size < 2**16:
            head = struct.pack("!BBH", _WHOLE_TEXT, 126, size)
        else:
            head = struct.pack("!BBQ", _WHOLE_TEXT, 127, size)
        if not self._socket.is_closing():
            self._socket.write(head + message)

    def probe(self) -> None:
        """Not a ping, which a browser answers even when the page's script has stopped."""
        self._tell_page(b'{"probe":true}')

    def keep_alive(self) -> None:
        self._tell_page(b"{}")

    def _tell_page(self, message: bytes) -> None:
        if self.sessions and isinstance(self.sessions[0], SocketSession):
            self.send(message)

    def disconnect(self, reason: str) -> None:
        self.abort()


class SocketSession(SessionWithDisplay):
    """Binary messages are keys, as an xterm sends them. Text is JSON, for everything else."""

    connection: WebConnection

    def __init__(self, connection: WebConnection, common: Common, is_stopping: asyncio.Event):
        super().__init__(connection)
        self._monitor, self._is_stopping, self._last_words = common.monitor, is_stopping, b""
        self._messages = Bucket(connection.clock, 20 * common.limits.keys, common.limits.keys)

    def open_display(self, request: SessionRequest) -> Display:
        return BrowserDisplay(self, request)

    async def listen(self, socket: web.WebSocketResponse) -> None:
        async for message in socket:
            if not self._messages.take():
                self._monitor.refused("keys")
                break
            if not self._take(message):
                self._monitor.refused("malformed")
                break

    def _take(self, message: WSMessage) -> bool:
        """Says whether it is one that the page sends."""
        if message.type is WSMsgType.BINARY:
            self.received(message.data)
            return True
        said, visit = None, self.handler if self.is_open else None
        with suppress(TypeError, ValueError, RecursionError):
            said = json.loads(message.data)
        match said:
            case ["size", int(cols), int(rows)] if min(cols, rows) > 0:
                if visit:
                    visit.resized(cols, rows)
            case ["uploaded"]:
                if isinstance(visit, Visit) and visit.screens:
                    visit.post(lambda: _list_again(visit))
            case ["probe"]:
                self.connection.keep_alive()
            case ["alive"]:
                pass
            case _:
                return False
        self.connection.undelivered = 0
        return True

    def transmit(self, data: bytes) -> None:
        self.connection.send(data)

    def write_error(self, data: bytes) -> None:
        self._last_words = data

    def exit(self, status: int) -> None:
        if self.is_open:
            super().exit(status)
            words = self._last_words.decode().strip().removeprefix("wardoor: ")
            self.transmit(as_json({"end": words, "retry": self._is_stopping.is_set()}).encode())
            self.connection.abort(after_grace=True)


async def _list_again(visit: Visit) -> None:
    if isinstance(visit.screen, MazesScreen):
        await visit.screen.shown()


class CommandSession(Session):
    """A plain command, whose output is the answer to a request."""

    def __init__(self, connection: WebConnection) -> None:
        super().__init__(connection)
        self.output, self.notes = bytearray(), bytearray()
        self.status: asyncio.Future[int] = asyncio.get_running_loop().create_future()

    def transmit(self, data: bytes) -> None:
        self.output += data

    def write_error(self, data: bytes) -> None:
        self.notes += data

    def exit(self, status: int) -> None:
        super().exit(status)
        if not self.status.done():
            self.status.set_result(status)
