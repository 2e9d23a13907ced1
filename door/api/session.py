"""A program's session: lines in, one at a time, and messages out."""

import asyncio
import json
import logging
from collections import deque

from door.api import protocol
from door.api.protocol import MAX_LINE, Message
from door.api.requests import Requests
from door.channel import Channel, Handler, Request
from door.errors import EXPECTED, Refused
from door.hub import Hub
from door.lobby.lines import Line, Place
from door.matches.match import Phase
from door.news import News, Topic
from door.rates import Bucket

log = logging.getLogger(__name__)

_MAX_WAITING_LINES = 500


class ApiSession(Handler):
    def __init__(self, hub: Hub, channel: Channel, request: Request) -> None:
        self._hub, self._channel, self._caller = hub, channel, request.caller
        self._has_terminal = request.term is not None
        self._partial = b""
        self._lines: deque[bytes | None] = deque()  # None is the end of the input
        self._has_lines = asyncio.Event()
        self._allowance = Bucket(hub.clock, 20 * hub.limits.keys, hub.limits.keys)
        self._is_flooded = False
        self._line: Line | None = None
        self._place: Place | None = None
        self._told: tuple[int, Message] = (-1, {})  # the last view's turn, and the last status
        self._task = asyncio.create_task(self._serve())

    @property
    def may_idle(self) -> bool:
        return self._place is not None and self._place.match.phase is Phase.RUNNING

    def received(self, data: bytes) -> None:
        if self._has_terminal and (b"\x03" in data or b"\x04" in data):
            self.input_ended()
        *lines, partial = (self._partial + data).replace(b"\r", b"\n").split(b"\n")
        self._partial = partial[: MAX_LINE + 1]
        for line in filter(bytes.strip, lines):
            is_flooded = len(self._lines) >= _MAX_WAITING_LINES or not self._allowance.take()
            if not is_flooded:
                self._lines.append(line[: MAX_LINE + 1])
            elif not self._is_flooded:
                self._hub.metrics.refused("keys")
                self._send({"type": "error", "message": "too many lines at once; some are dropped"})
            self._is_flooded = is_flooded
        self._has_lines.set()

    def input_ended(self) -> None:
        self._lines.extend([self._partial, None] if self._partial.strip() else [None])
        self._has_lines.set()

    def woke(self) -> None:
        self._match_changed()

    def dismiss(self, reason: str) -> None:
        self._send({"type": "bye", "message": reason})
        self.closed()
        self._channel.exit(1)

    def closed(self) -> None:
        self._task.cancel()
        self._log_out()

    async def _serve(self) -> None:
        try:
            if self._caller.account is None:
                await self._hub.accounts.admit_guest(self._caller)
            self._log_in()
            while (line := await self._next_line()) is not None:
                await self._answer(line)
        except EXPECTED as error:
            self.dismiss(str(error))
        except Exception:
            log.exception("an API session failed: address=%s", self._caller.address)
            self.dismiss("the server made a mistake, and has logged it")
        else:
            self._log_out()
            self._channel.exit(0)

    async def _next_line(self) -> bytes | None:
        await asyncio.sleep(0)  # one line a turn of the loop, however many have come
        while not self._lines:
            self._has_lines.clear()
            await self._has_lines.wait()
        return self._lines.popleft()

    def _log_in(self) -> None:
        account, lobby = self._caller.account, self._hub.lobby
        assert account
        self._line = lobby.enter(self._caller, self._hear, is_program=True)
        self._line.pastime = "waiting for a challenge"
        hello = {"version": protocol.VERSION, "name": account.name, "line": self._line.tty}
        limit = {"orders_a_second": self._hub.limits.orders}
        self._send({"type": "hello", **hello, "code": account.return_code, **limit})
        lobby.matchmaker.greet(self._line)

    def _log_out(self) -> None:
        self._follow(None)
        line, self._line = self._line, None
        if line:
            self._hub.lobby.leave(line, was_dropped=True)

    async def _answer(self, line: bytes) -> None:
        echo: Message = {}
        try:
            message = protocol.read_line(line)
            echo = {"id": message["id"]} if type(message.get("id")) in (int, str) else {}
            kind, fields = protocol.read_request(message)
            if code := fields.pop("code", None):
                await self._become_guest(code)
            assert self._line
            more = await getattr(Requests(self._hub, self._line), kind)(**fields)
        except EXPECTED as error:
            self._send({"type": "error", "message": str(error), **echo})
        else:
            self._send({"type": "ok", "request": kind, **(more or {}), **echo})

    async def _become_guest(self, code: str) -> None:
        if self._place:
            raise Refused("you are in a game")
        await self._hub.accounts.readmit_guest(self._caller, code)
        self._log_out()
        self._log_in()

    def _hear(self, news: News) -> None:
        line = self._line
        if line is None:
            return
        if news.topic is Topic.DISMISSED:
            self.dismiss(news.text)
        elif news.topic is Topic.SEATED:
            self._follow(line.place)
        else:
            if news.topic is Topic.UNSEATED:
                self._follow(None)
            kind = "notice" if news.topic is Topic.ALERT else news.topic
            self._send(
                {"type": kind, "name": news.who, "text": news.text, **self._terms(line, news)}
            )

    def _terms(self, line: Line, news: News) -> Message:
        if news.topic is Topic.PAIRED and line.pairing:
            return protocol.terms_fields(line.pairing.terms)
        if news.topic is Topic.CHALLENGE:
            for challenge in reversed(self._hub.lobby.matchmaker.incoming(line)):
                if challenge.challenger.account.name == news.who:
                    return protocol.terms_fields(challenge.terms)
        return {}

    def _follow(self, place: Place | None) -> None:
        if self._place:
            self._place.match.observers.remove(self._match_changed)
        self._place, self._told = place, (-1, {})
        self._channel.watch_link(self._report_link if place else None)
        if place:
            place.match.observers.append(self._match_changed)
            self._send(protocol.start_message(place))
            self._match_changed()

    def _report_link(self, is_alive: bool) -> None:
        if self._place:
            self._place.match.report_link(self._place.side, is_alive)

    def _match_changed(self) -> None:
        place = self._place
        if place is None or self._channel.is_backed_up:  # a slow program skips views
            return
        match, side = place.match, place.side
        if match.phase is Phase.ENDING:
            return
        status = {"phase": match.phase, "draw_offered": match.seats[1 - side].offers_draw}
        if match.turn != self._told[0] or match.phase is Phase.OVER:
            self._send(protocol.view_message(match.view(side)))
        if match.outcome:
            outcome = {"result": match.outcome.of(side), "how": match.outcome.how}
            self._send({"type": "end", "game": match.id, **outcome, "saved": match.is_stored})
            self._follow(None)
            return
        if status != self._told[1]:
            self._send({"type": "status", **status})
        self._told = match.turn, status

    def _send(self, message: Message) -> None:
        end = b"\r\n" if self._has_terminal else b"\n"
        self._channel.write(json.dumps(message, separators=(",", ":")).encode() + end)
