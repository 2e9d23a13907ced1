"""A connection and its sessions, as the server knows them. A transport subclasses both."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from door.base.clock import Alarm, Clock
from door.sessions.caller import Caller

UNSENT_BEFORE_SKIPPING = 16 * 1024
_MAX_UNSENT = 4 * 2**20

LinkReport = Callable[[bool], None]  # told whenever a link falls silent, or comes alive again


@dataclass(frozen=True)
class SessionRequest:
    command: str = ""
    term: str | None = None  # None without a terminal
    size: tuple[int, int] = (0, 0)  # columns, rows
    environment: Mapping[str, str] = field(default_factory=dict)


class Handler:
    """The server's end: whatever a request started."""

    @property
    def may_idle(self) -> bool:
        return False

    @property
    def is_busy(self) -> bool:
        """Whether it has work to do that needs nothing more from the client or the clock."""
        return False

    def received(self, data: bytes) -> None:
        pass

    def input_ended(self) -> None:
        pass

    def resized(self, cols: int, rows: int) -> None:
        pass

    def woke(self) -> None:
        pass

    def dismiss(self, reason: str) -> None:
        """End the session in good order, telling the user why."""
        raise NotImplementedError

    def closed(self) -> None:
        pass


class Connection:
    """One client, with its sessions. `TcpConnection` gives it a socket."""

    def __init__(self, clock: Clock, address: str) -> None:
        self.clock, self.address = clock, address
        self.network = ""  # that its address counts against, once it asks to be admitted
        self.caller: Caller | None = None  # until it has logged in
        self.sessions: list[Session] = []
        self.watchers: dict[Session, LinkReport] = {}
        self.heard_at = self.kept_alive_at = self.unused_since = clock.now()
        self.has_spoken = self.is_silent = self.is_backed_up = False
        self.undelivered = 0  # bytes in a row that neither opened a session nor reached one
        self.probing = Alarm(clock)
        self.owes_answer = False  # to a probe that has been sent, or is about to be
        self.answers_probes = True  # or its silence proves nothing

    def heard(self) -> None:
        self.has_spoken, self.owes_answer, self.heard_at = True, False, self.clock.now()

    def report(self, is_alive: bool) -> None:
        self.is_silent = not is_alive
        for report in list(self.watchers.values()):
            report(is_alive)

    def probe_at(self, when: float) -> None:
        """Unless the client gives a sign of life sooner."""
        self.owes_answer = True
        self.probing.set_at(when, self._probe_if_quiet)

    def _probe_if_quiet(self) -> None:
        if not self.owes_answer:
            return
        if session := next((each for each in self.sessions if each.terminal_probe), None):
            session.write(session.terminal_probe)
        else:
            self.probe()

    def limit_unsent(self, in_session: int = 0) -> None:
        if self.unsent + in_session > _MAX_UNSENT:
            self.abort()

    @property
    def unsent(self) -> int:
        """Bytes that wait for the client to read, besides those of its sessions."""
        return 0

    def probe(self) -> None:
        """Send something that the client must answer, and that no user sees."""
        raise NotImplementedError

    def keep_alive(self) -> None:
        """Send something that needs no answer, and that no user sees."""

    def disconnect(self, reason: str) -> None:
        """End the connection, with a reason that the client prints."""
        raise NotImplementedError

    def abort(self, after_grace: bool = False) -> None:
        """Cut it off even if it has stalled: at once, or when it has had time to read why."""
        raise NotImplementedError


class Session:
    """One screen, command, program or file transfer: the client's end of it.

    A transport supplies `transmit`, `write_error` and `exit`, and calls `received` and `closed`.
    If it has flow control of its own, it also has `unsent`, and pauses and resumes writing.
    """

    inputs = 0  # how many keys or requests its handler has taken
    is_bbs_terminal = False
    terminal_probe = b""  # what its terminal answers, if the client ignores the transport's probe

    def __init__(self, connection: Connection) -> None:
        assert connection.caller
        self.connection = connection
        self.caller = replace(connection.caller, copied_from=connection.caller)
        self.handler: Handler | None = None  # until its request has come
        self.keys_in: Callable[[bytes], bytes] = bytes  # the input, less answers to probes
        self.is_open, self._is_paused = True, False
        self.used_at, connection.undelivered = connection.clock.now(), 0
        connection.sessions.append(self)

    @property
    def is_backed_up(self) -> bool:
        """Whether the client has stopped reading. `Handler.woke` follows when it starts again."""
        return self._is_paused or self.connection.is_backed_up

    @property
    def unsent(self) -> int:
        return 0

    def received(self, data: bytes) -> None:
        self.connection.undelivered = 0
        if self.handler and self.is_open and (keys := self.keys_in(data)):
            self.used_at = self.connection.heard_at
            self.handler.received(keys)
        if self._is_paused:  # a transfer answers without `write`
            self.connection.limit_unsent(self.unsent)

    def write(self, data: bytes) -> None:
        self.transmit(data)
        if self.is_backed_up:
            self.connection.limit_unsent(self.unsent)

    def transmit(self, data: bytes) -> None:
        raise NotImplementedError

    def write_error(self, data: bytes) -> None:
        raise NotImplementedError

    def exit(self, status: int) -> None:
        self.is_open, self.used_at = False, self.connection.clock.now()

    def check(self) -> None:
        """Called every few seconds, for limits of the transport's own."""

    def pause_writing(self) -> None:
        self._is_paused = True

    def resume_writing(self) -> None:
        self._is_paused = False
        self.wake()

    def wake(self) -> None:
        if self.handler and self.is_open and not self.is_backed_up:
            self.handler.woke()

    def watch_link(self, report: LinkReport | None) -> None:
        """While anybody watches, the link is probed whenever it is quiet."""
        if report:
            self.connection.watchers[self] = report
            self.connection.heard_at = self.connection.clock.now()
        else:
            self.connection.watchers.pop(self, None)

    def dismiss(self, reason: str) -> None:
        if self.is_open and self.handler:
            self.handler.dismiss(reason)
        elif self.is_open:
            self.write_error(f"wardoor: {reason}\n".encode())
            self.exit(1)

    def closed(self) -> None:
        self.is_open = False
        self.watch_link(None)
        self.connection.sessions.remove(self)
        self.connection.unused_since = self.connection.clock.now()
        handler, self.handler = self.handler, None
        if handler:
            handler.closed()
