"""A program's session: lines in, one at a time, and messages out."""

import asyncio
from functools import partial

from door.accounts.logins import Logins
from door.api import protocol
from door.api.protocol import MAX_LINE, Message
from door.api.requests import Requests
from door.base.common import Common
from door.base.errors import EXPECTED, Refused, explain
from door.base.rates import Bucket
from door.events.events import Events
from door.forts.raids import Raids
from door.library.library import Library
from door.lobby.client import Client
from door.lobby.lobby import Lobby
from door.lobby.pairing import Pairing
from door.matches.outcome import How
from door.matches.state import Phase
from door.matches.viewers import Participant
from door.model.news import News, Topic
from door.model.spec import Disclosure
from door.sessions.connection import Handler, Session, SessionRequest
from door.sessions.registry import Sessions
from engine.view import View

_MAX_WAITING_LINES = 500
_COUNTED_AS_COMMANDS = {"who", "challenge", "raid", "setup", "resume", "join"}
# Any other news has its topic's name.
_TYPES = {Topic.ALERT: "notice", Topic.CHAT: "talk", Topic.EVENT_GAME_OFF: "unpaired"}
_PHASES = {Phase.QUEUED: Phase.COUNTDOWN}


class ApiSession(Handler):
    def __init__(
        self,
        lobby: Lobby,
        events: Events,
        raids: Raids,
        logins: Logins,
        sessions: Sessions,
        library: Library,
        common: Common,
        session: Session,
        request: SessionRequest,
    ) -> None:
        self._lobby, self._logins, self._sessions, self._library = lobby, logins, sessions, library
        self._common, self._session, self._caller = common, session, session.caller
        self._requests_of = partial(Requests, lobby, events, raids)
        self._has_terminal = request.term is not None
        self._partial = b""
        self._lines: asyncio.Queue[bytes | None] = asyncio.Queue()  # None is the end of the input
        self._is_waiting = False
        self._may_answer = asyncio.Event()  # but for while a match's first view is worked out
        self._may_answer.set()
        self._allowance = Bucket(common.clock, 20 * common.limits.keys, common.limits.keys)
        self._is_flooded = False
        self._client: Client | None = None
        self._participant: Participant | None = None
        self._last_view: View | None = None
        self._last_status: Message = {}
        self._task: asyncio.Task[None] | None = asyncio.create_task(self._serve())

    @property
    def is_busy(self) -> bool:
        has_work = not self._is_waiting or not self._lines.empty()
        return self._task is not None and has_work and self._may_answer.is_set()

    @property
    def may_idle(self) -> bool:
        return self._participant is not None and self._participant.match.phase is Phase.RUNNING

    def received(self, data: bytes) -> None:
        if self._has_terminal and (b"\x03" in data or b"\x04" in data):
            self.input_ended()
        *lines, rest = (self._partial + data).replace(b"\r", b"\n").split(b"\n")
        self._partial = rest[: MAX_LINE + 1]
        for line in filter(bytes.strip, lines):
            is_flooded = self._lines.qsize() >= _MAX_WAITING_LINES or not self._allowance.take()
            if not is_flooded:
                self._lines.put_nowait(line[: MAX_LINE + 1])
            elif not self._is_flooded:
                self._common.monitor.refused("keys")
                self._send({"type": "error", "message": "too many lines at once; some are dropped"})
            self._is_flooded = is_flooded

    def input_ended(self) -> None:
        if self._partial.strip():
            self._lines.put_nowait(self._partial)
        self._lines.put_nowait(None)

    def woke(self) -> None:
        self._match_changed()

    def dismiss(self, reason: str) -> None:
        self._send({"type": "bye", "message": reason})
        self.closed()
        self._session.exit(1)

    def closed(self) -> None:
        task, self._task = self._task, None
        if task:
            task.cancel()
        self._log_out()

    async def _serve(self) -> None:
        try:
            if self._caller.account is None:
                await self._logins.admit_guest(self._caller)
            self._log_in()
            while (line := await self._next_line()) is not None:
                await self._answer(line)
        except Exception as error:
            self.dismiss(explain(error, "an API session", self._caller.address))
        else:
            self._log_out()
            self._session.exit(0)

    async def _next_line(self) -> bytes | None:
        await asyncio.sleep(0)  # one line a turn of the loop, however many have come
        self._is_waiting = True
        line = await self._lines.get()
        self._is_waiting = False
        return line

    def _log_in(self) -> None:
        client = self._client = self._lobby.enter(self._session, self._hear, is_program=True)
        client.set_pastime("waiting for a challenge")
        account, rate = client.account, self._common.limits.orders
        self._send(protocol.hello_message(account.name, client.tty, account.return_code, rate))
        self._lobby.greet(client)

    def _log_out(self) -> None:
        self._follow(None)
        client, self._client = self._client, None
        if client:
            self._lobby.leave(client, was_dropped=True)

    async def _answer(self, line: bytes) -> None:
        message: Message = {}
        self._session.inputs += 1
        try:
            message = protocol.read_line(line)
            kind, fields = protocol.read_request(message)
            if kind == "resume" and (code := fields.pop("code", None)):
                await self._become_guest(code)
            if kind in _COUNTED_AS_COMMANDS:
                self._sessions.count_command(self._caller)
            assert self._client
            files = self._library.files_of(self._client.account)
            more = await getattr(self._requests_of(self._client, files), kind)(**fields)
        except EXPECTED as error:
            self._send(protocol.error_message(message, error))
        else:
            await self._may_answer.wait()  # an answer follows all that its request caused
            self._send(protocol.ok_message(message, more))

    async def _become_guest(self, code: str) -> None:
        if self._participant:
            raise Refused("you are in a game")
        await self._logins.readmit_guest(self._caller, code)
        self._log_out()
        self._log_in()

    def _hear(self, news: News) -> None:
        client = self._client
        if client is None:
            return
        if news.topic is Topic.SEATED:
            self._follow(client.participant)
            return
        if news.topic is Topic.UNSEATED:
            self._follow(None)
        kind, details = _TYPES.get(news.topic, news.topic), self._details(client, news)
        self._send({"type": kind, "name": news.who, "text": news.text, **details})

    def _details(self, client: Client, news: News) -> Message:
        if news.topic is Topic.CHAT:
            return {"lobby": True}
        if news.topic is Topic.PAIRED and client.pairing:
            return protocol.terms_fields(client.pairing.terms) | self._event_fields(client.pairing)
        if news.topic is Topic.CHALLENGE:
            for challenge in reversed(self._lobby.matchmaker.incoming(client)):
                if challenge.challenger.account.name == news.who:
                    return protocol.terms_fields(challenge.terms)
        return {}

    def _event_fields(self, pairing: Pairing) -> Message:
        if not (pairing.event and pairing.deadline):
            return {}
        seconds = round(max(pairing.deadline - self._common.clock.now(), 0))
        is_open = pairing.disclosure is Disclosure.WATCHED
        return {"event": pairing.event.name, "build_seconds": seconds, "open": is_open}

    def _follow(self, participant: Participant | None) -> None:
        if self._participant:
            self._participant.follow(None)
        self._participant, self._last_view, self._last_status = participant, None, {}
        self._may_answer.set()
        if participant:
            participant.follow(self._match_changed)
            match, side = participant.match, participant.side
            opponent, seconds = match.names[1 - side], match.turn_seconds
            limit = {"turn_limit": match.raid.turns} if match.raid else {}
            start = protocol.start_message(match.id, side, opponent, seconds, match.terms)
            self._send(start | limit)
            self._match_changed()

    def _match_changed(self) -> None:
        if (participant := self._participant) is None:
            return
        match, side = participant.match, participant.side
        if match.phase is Phase.STARTING:
            self._may_answer.clear()
            return
        self._may_answer.set()
        if match.phase is Phase.ENDING or self._session.is_backed_up:  # a slow program skips views
            return
        phase = _PHASES.get(match.phase, match.phase)
        status = {"phase": phase, "draw_offered": participant.opponent.offers_draw}
        before = self._last_view
        if before is None or match.turn != before.turn or match.is_announced:
            self._last_view = view = participant.view
            self._send(protocol.view_message(view, before))
        if match.outcome:
            is_saved = match.phase is Phase.OVER and match.outcome.how is not How.CANCELLED
            outcome = {"result": match.outcome.of(side), "how": match.outcome.how}
            self._send({"type": "end", "game": match.id, **outcome, "saved": is_saved})
            self._follow(None)
            return
        if status != self._last_status:
            self._send({"type": "status", **status})
        self._last_status = status

    def _send(self, message: Message) -> None:
        end = b"\r\n" if self._has_terminal else b"\n"
        self._session.write(protocol.encode(message) + end)
