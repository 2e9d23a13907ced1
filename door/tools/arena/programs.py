"""A program in the arena. It hears what it would over SSH, but each turn waits for it."""

import time
from typing import Any, NamedTuple

from door.api import protocol
from door.api.protocol import ApiRequest, Message
from door.base.errors import EXPECTED, Refused
from door.base.slices import at_once
from door.library.uploads import read_upload
from door.model import shipped
from door.tools.arena.players import ROUND_SECONDS, ArenaPlayer, ArenaSeat, Forfeit
from door.tools.arena.process import Process, signals_held
from door.tools.arena.typist import USUAL_KEYS, Typist
from engine.errors import Unreadable
from engine.files.report import describe_flaws
from engine.generator import generate
from engine.objects import Army
from engine.record import Ending
from engine.setups import Setup, read_picture
from engine.tasks import read_instruction
from engine.text import clean
from engine.view import View

_MAX_LINES = 500  # in one round
# A program that has never sent `done` is taken to be done after so many seconds of silence.
_FIRST_SILENCE, _SILENCE = 2.0, 0.05
_NO_EFFECT = ("challenge", "accept", "talk")


class ProgramLimits(NamedTuple):
    keys: float = USUAL_KEYS  # a second; 0 for no limit
    seconds: float = 10  # to answer in


class ProgramPlayer(ArenaPlayer):
    wants_every_view = True
    _process: Process | None = None

    def __init__(self, command: list[str], limits: ProgramLimits, seat: ArenaSeat) -> None:
        super().__init__(seat)
        self._command, self._limits = command, limits
        self._army = seat.terms.army
        self._typist = Typist(self._army, limits.keys)
        self._setup: Setup | None = None
        self._view: View | None = None
        self._silence: float | None = _FIRST_SILENCE

    def setup(self) -> Setup:
        with signals_held():
            self._process = Process(self._command)
        name, rate = self.seat.opponent, _MAX_LINES / ROUND_SECONDS
        self._send(
            protocol.hello_message("program", "arena", None, rate)
            | {"keys_a_second": self._limits.keys or None}
        )
        paired = {"type": "paired", "name": name, "text": f"You play {name}."}
        self._send(paired | protocol.terms_fields(self.seat.terms))
        self._serve("setup")
        assert self._setup
        return self._setup

    def see(self, view: View) -> None:
        before, self._view = self._view, view
        if before is None:
            terms, game, side, _, opponent, _ = self.seat
            self._send(protocol.start_message(game, side, opponent, ROUND_SECONDS / 2, terms))
        self._send(protocol.view_message(view, before))
        if before is None:
            self._send({"type": "status", "phase": "running", "draw_offered": False})

    def orders(self, view: View) -> list[str] | None:
        self._typist.begin_round()
        return None if self._serve("done") == "resign" else self._typist.orders(view)

    def leave(self, ending: Ending | None) -> None:
        if self._process is None:
            return
        if ending:
            result = {"draw": "draw", self.seat.side: "won"}.get(ending.result, "lost")
            outcome = {"result": result, "how": ending.how, "saved": False}
            self._send({"type": "end", "game": self.seat.game, **outcome})
        self._process.close()

    def _serve(self, awaited: str) -> str:
        """Answer requests until the awaited one or a resignation, and say which came."""
        deadline, refusal = time.monotonic() + self._limits.seconds, ""
        hint = "; does it end each line, and flush its output?"
        for _ in range(_MAX_LINES):
            line = self._next_line(deadline, self._silence if self._view else None)
            if line is None and time.monotonic() < deadline:
                self._silence = _SILENCE
                return awaited
            if line is None:
                raise Forfeit(f"sent no {awaited} in {self._limits.seconds:g} s{refusal or hint}")
            if not line.strip():
                continue
            message, request = _read(line)
            try:
                more = self._carry_out(request)
            except EXPECTED as error:
                refusal = f"; its last error was: {error}"
                self._send(protocol.error_message(message, error))
                continue
            self._send(protocol.ok_message(message, more))
            is_stale = self._view and request.fields.get("turn", self._view.turn) != self._view.turn
            if request.type in (awaited, "resign") and not is_stale:
                return request.type
        raise Forfeit(f"sent {_MAX_LINES} lines and no {awaited}{refusal}")

    def _next_line(self, deadline: float, silence: float | None) -> bytes | None:
        """None at the deadline, or sooner if it has read everything and then kept silent."""
        assert self._process
        if silence is None:
            return self._process.read_line(deadline)
        silent_since = None
        while (now := time.monotonic()) < deadline:
            silent_since = (silent_since or now) if self._process.has_read_all else None
            if silent_since and now - silent_since >= min(silence, self._limits.seconds / 2):
                break
            if (line := self._process.read_line(min(now + _SILENCE / 5, deadline))) is not None:
                return line
        return None

    def _carry_out(self, request: ApiRequest) -> Message | None:
        kind, fields = request
        if kind == "setup":
            if self._view:
                raise Refused("the game has begun")
            return self._take_setup(**fields)
        if kind in ("order", "resign"):
            if not self._view:
                raise Refused("you are not in a game")
            if kind == "order":
                self._take_order(self._view, **fields)
        elif kind == "done":
            self._silence = None
        elif kind not in _NO_EFFECT:
            raise Refused(f"the arena has no {kind}")
        return None

    def _take_setup(
        self, picture: str | None = None, name: str | None = None, seed: int | None = None
    ) -> Message:
        if self.seat.maze:
            picture = self.seat.maze.picture
        elif name is not None:
            if (picture := shipped.pictures().get(name)) is None:
                raise Refused(f"the arena has only these setups: {', '.join(shipped.pictures())}")
        elif picture is not None:
            content = at_once(read_upload(picture.encode(), "setup", self._army)).content
            picture = "" if isinstance(content, Army) else content[0].picture
        else:
            picture = generate(self._army, self.seat.seed if seed is None else seed).picture
        setup, flaws = read_picture(self._army, picture)
        if missing := setup.missing():
            raise Refused(f"the setup still lacks {' '.join(kind.char for kind in missing)}")
        self._setup = setup
        return {"picture": setup.picture, "notes": describe_flaws(flaws)}

    def _take_order(self, view: View, order: str, **place: Any) -> None:
        text = order.strip(" ")
        instruction = protocol.with_place(read_instruction(view, text), **place)
        self._typist.give(view, instruction, len(text) + 1)

    def _send(self, message: Message) -> None:
        assert self._process
        self._process.write_line(protocol.encode(message))


def _read(line: bytes) -> tuple[Message, ApiRequest]:
    try:
        message = protocol.read_line(line)
        return message, protocol.read_request(message)
    except Unreadable as error:
        shown = clean(line[:200].decode(errors="replace"), 60)
        raise Forfeit(f"printed {shown!r}: {error}") from None
