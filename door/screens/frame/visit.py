"""One person at one terminal: a stack of screens, with keys going in and frames coming out."""

import logging
from collections import deque
from collections.abc import Callable
from typing import Protocol

from door.channel import Channel, Handler, Request
from door.clock import Alarm
from door.errors import EXPECTED, sentence
from door.hub import Hub
from door.lobby.lines import Line
from door.news import News, Topic
from door.rates import Bucket
from door.screens.frame.display import Display
from door.screens.frame.inbox import Inbox
from door.screens.frame.keytable import Reaction
from door.screens.frame.prompts import Prompt
from door.screens.frame.screen import Screen
from door.screens.frame.workbench import Workbench
from door.term.keys import Key, KeyReader, Paste
from door.term.styles import Style
from engine.text import clean

log = logging.getLogger(__name__)

_LOG_LINES = 20
_RESIZE_SECONDS = 0.2
_PASTED_KEYS = 500
_NO_NOTE = ("", Style.PLAIN)


class Guide(Protocol):
    """What takes knowing all the screens, which no one screen does."""

    def banner(self) -> str: ...
    def talk(self) -> Reaction: ...
    def answer_challenge(self) -> Reaction: ...
    def help(self, screen: Screen) -> Reaction: ...
    def to_lobby(self) -> None: ...
    def to_editor(self) -> None: ...


class Visit(Handler):
    line: Line  # these two come with the login
    bench: Workbench

    def __init__(
        self, hub: Hub, channel: Channel, request: Request, guide: Callable[["Visit"], Guide]
    ) -> None:
        self.hub, self.channel, self.caller = hub, channel, request.caller
        self.display = Display(channel, request)
        self.inbox = Inbox(self, hub.rounds)
        self.screens: list[Screen] = []
        self.prompt: Prompt | None = None
        self.note = _NO_NOTE
        self.log: deque[tuple[float, News]] = deque(maxlen=_LOG_LINES)
        self.is_logged_in = False
        self._reader = KeyReader()
        self._key_allowance = Bucket(hub.clock, 20 * hub.limits.keys, hub.limits.keys)
        self._escape = Alarm(hub.clock, lambda: self._take(self._reader.give_up()))
        self._resizing = Alarm(hub.clock, self._apply_size)
        self._laid_out: Screen | tuple[int, int] | None = None  # or the size that one lacks
        self.is_over = False
        self.guide = guide(self)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def may_idle(self) -> bool:
        return bool(self.screens) and self.screen.may_idle

    def show(self, screen: Screen) -> None:
        self.set_screens(*self.screens, screen)

    def swap(self, screen: Screen) -> None:
        self.set_screens(*self.screens[:-1], screen)

    def back(self) -> None:
        if len(self.screens) > 1:
            self.set_screens(*self.screens[:-1])
        else:
            self.quit()

    def set_screens(self, *screens: Screen) -> None:
        if self.screens:
            self.screen.hidden()
        earlier, self.screens = self.screens, list(screens)
        for screen in reversed(earlier):
            if screen not in screens:
                screen.closed()
        self.note = _NO_NOTE
        if not (self.prompt and self.prompt.is_lasting):
            self.prompt = None
        if screens:
            self._note_pastime()
            self.inbox.post(lambda: self.screen.shown() if self.screen is screens[-1] else None)

    def ask(self, prompt: Prompt) -> None:
        self.prompt = prompt

    def say(self, text: str, style: Style = Style.PLAIN) -> None:
        self.note = (clean(text, 400), style)

    def refuse(self, reason: Exception | str) -> None:
        self.say(sentence(reason), Style.ALERT)
        self.ring()

    def forget_notices(self) -> None:
        talk = [item for item in self.log if item[1].topic is Topic.TALK]
        self.log = deque(talk, maxlen=_LOG_LINES)

    def ring(self) -> None:
        self.display.canvas.rings = True

    def touch(self) -> None:
        """Something on the screen may have changed."""
        self.inbox.wake()

    def redraw(self) -> None:
        self.display.renew()
        self._laid_out = None
        self.touch()

    def type_ahead(self, text: str) -> None:
        lines = text[:_PASTED_KEYS].replace("\r\n", "\n").replace("\r", "\n")
        keys = ["enter" if char == "\n" else char for char in lines if char >= " " or char == "\n"]
        self.inbox.keys.extendleft(reversed(keys))

    def quit(self) -> None:
        if self.is_logged_in:
            self.bench.forget_draft()
        self._end("Goodbye.", 0, was_dropped=False)

    def dismiss(self, reason: str) -> None:
        self._end(reason, 1, was_dropped=True)

    def input_ended(self) -> None:
        self.dismiss("Your input was closed, and the game needs a keyboard.")

    def closed(self) -> None:
        self._clear_up(was_dropped=True)

    def received(self, data: bytes) -> None:
        keys = self._reader.feed(data)
        if patience := self._reader.patience:
            self._escape.set(patience)
        else:
            self._escape.cancel()
        self._take(keys)

    def resized(self, cols: int, rows: int) -> None:
        self.display.set_size(cols, rows)
        if not self._resizing.is_set:
            self._apply_size()

    def woke(self) -> None:
        self.redraw()

    def _apply_size(self) -> None:
        if self.display.size != (self.display.canvas.cols, self.display.canvas.rows):
            self._resizing.set(_RESIZE_SECONDS)
            self.redraw()

    def _note_pastime(self) -> None:
        if self.is_logged_in and self.line.pastime != self.screen.pastime:
            self.line.pastime = self.screen.pastime
            self.hub.lobby.roster.bulletin.changed()

    def _take(self, keys: list[Key]) -> None:
        if self._key_allowance.take(len(keys)):
            self.inbox.keys.extend(keys)
        elif not self.note[0]:
            self.hub.metrics.refused("keys")
            self.refuse("too many keys at once; some were dropped")
        self.inbox.work()

    def press(self, key: Key) -> Reaction:
        if not self._lay_out(self.screen):  # nobody should type blind
            if key == "^C":
                self.dismiss("Goodbye.")
            return None
        self.note = _NO_NOTE
        if isinstance(key, Paste):
            if not self.prompt:
                return self.screen.pasted(key.text)
            self.type_ahead(" ".join(key.text.splitlines()))
            return None
        if not key.isascii() and self.display.typed_unicode():
            self.redraw()
            self._lay_out(self.screen)
        if not self.prompt or key == "^L":
            return self.screen.press(key)
        if answered := self.prompt.press(key):
            self.prompt = None
            return answered()
        return None

    def failed(self, error: Exception) -> None:
        if isinstance(error, EXPECTED) and self.screens:
            self.refuse(error)
        elif isinstance(error, EXPECTED):
            self.dismiss(sentence(error))
        else:
            log.error("a visit failed: address=%s", self.caller.address, exc_info=error)
            self.dismiss(
                "Sorry: the server made a mistake, and has logged it. Your games are kept."
            )

    def draw(self) -> None:
        if self.screens and not self.channel.is_backed_up:
            try:
                if self._lay_out(self.screens[-1]):
                    self.screens[-1].draw()
                self.display.finish_frame()
            except Exception as error:
                self.failed(error)

    def send_frame(self) -> None:
        self.display.send_frame()

    def _lay_out(self, screen: Screen) -> bool:
        """Give the screen the canvas unless it has it, and say whether it fits."""
        if self._laid_out is screen:
            return True
        canvas, (cols, rows) = self.display.canvas, screen.smallest
        if canvas.cols < cols or canvas.rows < rows:
            if self._laid_out != (cols, rows):
                self._laid_out = cols, rows
                self.display.ask_for_room(cols, rows)
            return False
        canvas.clear()
        self._laid_out = screen
        screen.lay_out(canvas)
        return True

    def _end(self, last_words: str, status: int, was_dropped: bool) -> None:
        if not self.is_over:
            self.display.restore(last_words)
            self._clear_up(was_dropped)
            self.channel.exit(status)

    def _clear_up(self, was_dropped: bool) -> None:
        if self.is_over:
            return
        self.is_over = True
        self.inbox.close()
        self._escape.cancel()
        self._resizing.cancel()
        try:
            self.set_screens()
        finally:
            if self.is_logged_in:
                self.hub.lobby.leave(self.line, was_dropped)
