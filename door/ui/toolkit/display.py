"""A visitor's terminal: its kind and size, and the sending of frames."""

from collections.abc import Sequence

from door.model.accounts import Preferences
from door.sessions.connection import Session, SessionRequest
from door.term import mouse
from door.term.canvas import Canvas
from door.term.kinds import Charset, charset_of, kind_of, sequences
from door.term.styles import Style
from door.ui.toolkit.panel import Panel, paragraph

DEFAULT_SIZE = (80, 24)
PHONE_SIZE = (50, 30)
LARGEST = (250, 80)  # more of a terminal than this is left blank


class Display:
    is_terminal = True
    is_touch = False  # worked by fingers, with no mouse or keyboard

    def __init__(self, session: Session, request: SessionRequest) -> None:
        self.preferences = Preferences()
        self._session = session
        self._kind = kind_of(request.term or "")
        self._charset = charset_of(self._kind, request.environment)
        self._has_entered = False
        self._frame = b""
        self._has_mouse = self._is_wheel_muted = False
        self.set_size(*request.size)
        self.renew()

    @property
    def takes_mouse(self) -> bool:
        return self.preferences.mouse

    def worded(self, hint: str) -> str:
        if not self.is_touch:
            return hint
        return hint.replace("click", "tap").replace("Click", "Tap").replace("^C l", "Menu")

    def set_size(self, cols: int, rows: int) -> None:
        """It takes effect with the next `renew`."""
        self.size = (
            min(cols or DEFAULT_SIZE[0], LARGEST[0]),
            min(rows or DEFAULT_SIZE[1], LARGEST[1]),
        )

    def renew(self) -> None:
        """Start from a blank canvas, which will redraw the whole terminal."""
        self._sequences = sequences(self._kind, self.preferences.colour)
        is_of_1985 = self.preferences.table_of_1985
        self.canvas = Canvas(*self.size, self._sequences, self._chosen_charset(), is_of_1985)

    def typed_unicode(self) -> bool:
        """A client that types UTF-8 can show it, whatever it said. Says whether that is news."""
        self._charset = max(self._charset, Charset.LIKELY_UTF8)
        return self._chosen_charset() > self.canvas.charset

    def ask_for_room(self, sizes: Sequence[tuple[int, int]]) -> None:
        canvas = self.canvas
        canvas.clear()
        canvas.cursor = None
        notice = f"Please enlarge your terminal: it is {canvas.cols}x{canvas.rows}, "
        needs = " or ".join(f"{cols}x{rows}" for cols, rows in sizes)
        text = paragraph(f"{notice}and this needs {needs}.", canvas.cols, Style.WARNING)
        Panel(canvas, 0, 0, canvas.rows, canvas.cols).show(text[: canvas.rows])

    def finish_frame(self, wants_mouse: bool) -> None:
        """While the mouse is captured, a terminal cannot select text with it."""
        has_mouse = wants_mouse and self._sequences.has_mouse and self.takes_mouse
        if has_mouse != self._has_mouse:
            self._has_mouse = has_mouse
            self._frame += (mouse.CAPTURE if has_mouse else mouse.RELEASE).encode()
        if (mutes := self._sequences.has_mouse and not has_mouse) != self._is_wheel_muted:
            self._is_wheel_muted = mutes
            self._frame += (mouse.MUTE_WHEEL if mutes else mouse.UNMUTE_WHEEL).encode()
        self._frame += self.canvas.frame()

    def send_frame(self) -> None:
        data, self._frame = self._frame, b""
        if data:
            if not self._has_entered:
                data, self._has_entered = self._sequences.enter.encode() + data, True
            self._session.write(data)

    def restore(self, last_words: str) -> None:
        self._frame = b""
        leave = self._sequences.leave if self._has_entered else ""
        leave += mouse.UNMUTE_WHEEL if self._is_wheel_muted else ""
        self._session.write((leave + last_words + "\r\n").encode("ascii", "replace"))

    def _chosen_charset(self) -> Charset:
        if self.preferences.unicode is None:
            return self._charset
        return Charset.UTF8 if self.preferences.unicode else Charset.ASCII


class SessionWithDisplay(Session):
    """One whose client is no terminal."""

    def open_display(self, request: SessionRequest) -> Display:
        raise NotImplementedError


def display_for(session: Session, request: SessionRequest) -> Display:
    if isinstance(session, SessionWithDisplay):
        return session.open_display(request)
    return Display(session, request)
