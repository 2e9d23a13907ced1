"""One person at one terminal: a stack of screens, with keys going in and frames coming out."""

import math
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from inspect import iscoroutinefunction
from itertools import islice, takewhile

from door.base.clock import Alarm
from door.base.common import Common
from door.base.errors import EXPECTED, Refused, explain, sentence
from door.base.rates import Bucket
from door.sessions.connection import Handler, Session, SessionRequest
from door.term.keys import Key, KeyReader, Paste, TextKey
from door.term.mouse import Action, Mouse
from door.term.styles import Style
from door.ui.toolkit.display import display_for
from door.ui.toolkit.frame_scheduler import FrameScheduler
from door.ui.toolkit.inbox import Inbox
from door.ui.toolkit.keytable import Reaction, key_labelled
from door.ui.toolkit.prompts import Deed, Menu, PasteBox, Prompt, Question, as_text
from door.ui.toolkit.screen import Guide, Screen
from engine.text import clean

_RESIZE_SECONDS = 0.2
_PASTED_KEYS = 500
_RESTS, _REST_SECONDS = {"y": "es", "n": "o"}, 1.5
_NO_NOTE = ("", Style.PLAIN)


class Visit(Handler):
    guide: Guide  # given once it is made, and dropped at the end, as each holds the other

    def __init__(
        self, session: Session, request: SessionRequest, common: Common, frames: FrameScheduler
    ) -> None:
        self.session, self.clock, self._monitor = session, common.clock, common.monitor
        self.load = common.load
        self.display = display_for(session, request)
        self.inbox = Inbox(self, frames)
        self.screens: list[Screen] = []
        self.prompt: Prompt | None = None
        self.note = _NO_NOTE
        self.is_over = False
        self._rest_of_answer = "", -math.inf
        self._reader = KeyReader(self.display.canvas.sequences.has_mouse)
        self._key_allowance = Bucket(self.clock, 20 * common.limits.keys, common.limits.keys)
        self._escape, self._resizing = Alarm(self.clock), Alarm(self.clock)
        self._laid_out: Screen | Sequence[tuple[int, int]] | None = None  # or the sizes it lacks

    @property
    def is_busy(self) -> bool:
        return self.inbox.is_busy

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
        if screens and not self.is_over:
            self.guide.screen_changed(screens[-1])
            self.inbox.post(partial(self._announce, screens[-1], screens[-1] not in earlier))

    def _announce(self, screen: Screen, is_new: bool) -> Reaction:
        @contextmanager
        def or_give_way() -> Iterator[None]:
            try:
                yield
            except EXPECTED:
                if is_new and self.screens[1:] and self.screen is screen:  # it has nothing to show
                    self.back()
                raise

        async def load(loading: Awaitable[None]) -> None:
            with or_give_way():
                await loading

        with or_give_way():
            loading = screen.shown() if self.screen is screen else None
        return load(loading) if loading else None

    def ask(self, prompt: Prompt) -> None:
        is_secret = isinstance(prompt, Question) and prompt.is_secret
        if is_secret and self.session.caller.is_in_the_clear:
            raise Refused("no password is asked for over plain HTTP; use a link code")
        self.prompt = prompt

    def say(self, text: str, style: Style = Style.PLAIN) -> None:
        self.note = (clean(text, 400), style)

    def refuse(self, reason: Exception | str) -> None:
        self.say(sentence(reason), Style.ALERT)
        self.ring()

    def post(self, job: Callable[[], Reaction]) -> None:
        """Have it done before the next key, once whatever is going on now is over."""
        self.inbox.post(job)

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

    def forget_keys_ahead(self) -> None:
        self.inbox.keys.clear()

    def text_ahead(self) -> str:
        """The start of what has come and is yet to be pressed."""
        return "".join(takewhile(bool, map(as_text, islice(self.inbox.keys, _PASTED_KEYS))))

    def quit(self) -> None:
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
            self._escape.set(patience, lambda: self._take(self._reader.give_up()))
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
            self._resizing.set(_RESIZE_SECONDS, self._apply_size)
            self.redraw()

    def _take(self, keys: list[Key]) -> None:
        self.session.inputs += len(keys)
        if self._key_allowance.take(len(keys)):
            self.inbox.keys.extend(keys)
        elif not self.note[0]:
            self._monitor.refused("keys")
            self.refuse("too many keys at once; some were dropped")
        self.inbox.work()

    def press(self, key: Key) -> Reaction:
        if not self._lay_out(self.screen):  # nobody should type blind
            if key == "^C":
                self.dismiss("Goodbye.")
            return None
        if isinstance(key, Mouse):
            return self._point(key)
        if isinstance(key, TextKey):
            self.inbox.keys.extendleft(reversed(self._meaning_of(key)))
            return None
        if isinstance(key, str) and self._is_rest_of_answer(key.lower()):
            return None
        if key == "^L":  # no screen hears it, or it would put away what is to be shown again
            self.redraw()
            return None
        self.note = _NO_NOTE
        if isinstance(key, Paste):
            if not self.prompt or isinstance(self.prompt, PasteBox):
                self.prompt = None
                return self.screen.pasted(key.text)
            self.type_ahead(" ".join(key.text.splitlines()))
            return None
        if not key.isascii() and self.display.typed_unicode():
            self.redraw()
            self._lay_out(self.screen)
        if not self.prompt:
            return self.screen.press(key)
        if isinstance(self.prompt, Menu) and self.prompt.is_yes_or_no and key.lower() in _RESTS:
            self._rest_of_answer = _RESTS[key.lower()], self.clock.now() + _REST_SECONDS
        return self._close_prompt(self.prompt.press(key))

    def _is_rest_of_answer(self, key: str) -> bool:
        """y and n answer at once, but a habit of "yes" or Enter must not press the next screen."""
        (rest, until), self._rest_of_answer = self._rest_of_answer, ("", -math.inf)
        if self.clock.now() < until and key == rest[:1]:
            self._rest_of_answer = rest[1:], until
        return self.clock.now() < until and key in (rest[:1], "enter")

    def _close_prompt(self, answer: Deed | None) -> Reaction:
        if answer is None:
            return None
        self.prompt = None
        return answer()

    def _meaning_of(self, key: TextKey) -> Sequence[str]:
        prompt = self.prompt
        if key.in_text and (prompt.takes_text if prompt else self.screen.has_text_line):
            return [key.in_text]
        is_talking = prompt and prompt.is_lasting  # an Esc would turn the rest of it into orders
        return [] if is_talking else key.elsewhere

    def _point(self, mouse: Mouse) -> Reaction:
        screen = self.screen
        if not (screen.wants_mouse and self.display.takes_mouse):
            return None  # it was on its way when the mouse was released
        if mouse.action is Action.PRESS:
            self.note = _NO_NOTE
            label = screen.label_at(mouse.row, mouse.col) or ""
            if self.prompt:
                return self._close_prompt(self.prompt.clicked(label))
            if key := key_labelled(label):
                return screen.clicked_key(key)
        return None if self.prompt else screen.pointed(mouse)

    def failed(self, error: Exception) -> None:
        if isinstance(error, EXPECTED) and self.screens:
            self.refuse(error)
        else:
            self.dismiss(sentence(explain(error, "a visit", self.session.caller.address)))

    def draw(self) -> None:
        if self.screens and not (self.session.is_backed_up or self._may_be_half_loaded()):
            try:
                screen = self.screens[-1]
                if fits := self._lay_out(screen):
                    screen.draw()
                self.display.finish_frame(fits and screen.wants_mouse)
            except Exception as error:
                self.failed(error)

    def _may_be_half_loaded(self) -> bool:
        """A screen that loads what it shows is drawn only between its keys and jobs."""
        inbox = self.inbox
        return inbox.has_jobs or (inbox.is_waiting and iscoroutinefunction(self.screen.shown))

    def send_frame(self) -> None:
        self.display.send_frame()

    def _lay_out(self, screen: Screen) -> bool:
        """Give the screen the canvas unless it has it, and say whether it fits."""
        if self._laid_out is screen:
            return True
        canvas = self.display.canvas
        if not screen.fits(canvas):
            if self._laid_out != screen.sizes:
                self._laid_out = screen.sizes
                self.display.ask_for_room(screen.sizes)
            return False
        canvas.clear()
        self._laid_out = screen
        screen.lay_out(canvas)
        return True

    def _end(self, last_words: str, status: int, was_dropped: bool) -> None:
        if not self.is_over:
            self.display.restore("\r\n".join([*self.guide.parting_words(), last_words]))
            self._clear_up(was_dropped)
            self.session.exit(status)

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
            self.prompt = self._laid_out = None
            self.guide.visit_ended(was_dropped)
            del self.guide
