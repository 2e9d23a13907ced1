"""A visitor's browser: frames as JSON, with what the page must know of the screen on top."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from door.lobby.challenge import FriendCode
from door.model.files import DEFAULT_FILE
from door.sessions.connection import Session, SessionRequest
from door.term.tiles import Area
from door.ui.building.editor import EditorScreen
from door.ui.building.mazes import MazesScreen
from door.ui.events.event import EventScreen
from door.ui.navigator import Navigator
from door.ui.playing.play import PlayScreen
from door.ui.results.replay import ReplayScreen
from door.ui.toolkit.display import Display
from door.ui.toolkit.pages import Page
from door.ui.toolkit.prompts import Question
from door.ui.toolkit.visit import Visit
from door.web.canvas import BrowserCanvas, as_json


class PageState(NamedTuple):
    """It is sent whenever it changes. `State` in static/link.js is the same."""

    size: tuple[int, int]
    area: Area | None
    targets: Sequence[tuple[int, int, int]]  # of clicks: a row, a column and a width
    has_mouse: bool
    is_asking: bool
    field: str  # the type of input that takes what is being asked for, if that is text
    alert: str  # for the tab's title
    way_back: str | None  # the command that leads here again, once they have logged in
    replay: str  # its address, if that is what shows
    has_files: bool
    to_copy: Sequence[str]  # a heading, and lines
    foot: int  # the first of a page's rows that stay in sight while the others scroll


class BrowserDisplay(Display):
    canvas: BrowserCanvas
    _state: PageState | None = None
    _cursor: int | None = None
    is_terminal = False

    def __init__(self, session: Session, request: SessionRequest) -> None:
        super().__init__(session, request)
        self.is_touch = request.term == "touch"

    @property
    def takes_mouse(self) -> bool:
        return True

    def renew(self) -> None:
        self.canvas = BrowserCanvas(*self.size, self.preferences.table_of_1985)

    def finish_frame(self, wants_mouse: bool) -> None:
        visit, canvas = self._session.handler, self.canvas
        assert isinstance(visit, Visit)
        screen, frame = visit.screen, canvas.changes()
        state = PageState(
            (canvas.cols, canvas.rows),
            canvas.area,
            screen.targets() if wants_mouse else (),
            wants_mouse,
            visit.prompt is not None,
            _field(visit),
            visit.guide.banner(),
            _way_back(visit),
            screen.address if isinstance(screen, ReplayScreen) else "",
            isinstance(screen, MazesScreen),
            screen.to_copy() if isinstance(screen, EditorScreen) else (),
            screen.foot_top if isinstance(screen, Page) else 0,
        )
        if state != self._state:
            frame["state"], self._state = state._asdict(), state
        if canvas.cursor != self._cursor:
            frame["cursor"] = self._cursor = canvas.cursor
        if frame:
            self._frame = as_json(frame).encode(errors="replace")

    def send_frame(self) -> None:
        frame, self._frame = self._frame, b""
        if frame:
            self._session.write(frame)

    def restore(self, last_words: str) -> None:
        self._frame = b""
        self._session.write_error(last_words.encode())


def _field(visit: Visit) -> str:
    if isinstance(visit.prompt, Question):
        return "password" if visit.prompt.is_secret else "text"
    return "text" if visit.screen.has_text_line and not visit.prompt else ""


def _way_back(visit: Visit) -> str | None:
    screen = visit.screen
    if not isinstance(visit.guide, Navigator):
        return None
    if any(isinstance(each, EventScreen) and each.is_joined for each in visit.screens):
        return "resume"
    if isinstance(screen, PlayScreen) and not screen.match.outcome:
        return f"resume {screen.match.id}"
    if not isinstance(screen, EditorScreen):
        return ""
    if isinstance(offer := screen.me.client.state, FriendCode):
        flags = ["-o", offer.terms.army_name, "-p", offer.terms.pace]
        return shlex.join(["friend", *flags, *(["--typed"] if offer.terms.is_typed else [])])
    work = screen.me.work
    if screen.me.client.named:
        return "resume"
    if work.name and not work.is_unsaved:  # so there is no draft to come back to
        file = [] if work.file == DEFAULT_FILE else ["-f", work.file]
        return shlex.join(["edit", "-o", work.terms.army_name, *file, "--", work.name])
    return "edit"
