"""What the page makes of the server's frames, without a browser."""

import json
from unittest import mock

from door.model.browsers import browser_key
from door.term.strokes import STRIDE
from door.ui.toolkit.display import SessionWithDisplay
from door.web.display import BrowserDisplay
from tests.support.door import Client


class PageModel:
    def __init__(self):
        self.frames, self.cells, self.tiles, self.state = [], {}, {}, {}
        self.last_words = None

    def take(self, frame):
        self.frames.append(frame)
        for _, offset, text in frame.get("text", ()):
            if text == "\f":
                self.cells, self.tiles = {}, {}
            elif text == "\v":
                self.cells |= dict.fromkeys(range(offset, offset - offset % STRIDE + 250), " ")
            else:
                self.cells |= enumerate(text, offset)
        for tile, cells in frame.get("tiles", ()):
            self.tiles |= dict.fromkeys(cells, tile)
        self.state = frame.get("state", self.state)
        self.last_words = frame.get("end", self.last_words)

    @property
    def lines(self):
        cols, rows = self.state.get("size", (0, 0))
        return [
            "".join(self.cells.get(row * STRIDE + col, " ") for col in range(cols))
            for row in range(rows)
        ]

    @property
    def text(self):
        return "\n".join(self.lines)

    def shows(self, words):
        return words in " ".join(self.text.split())


class BrowserClient(Client, SessionWithDisplay):
    """A client of the `door` fixture that is sent a browser's frames."""

    def __init__(self, door, caller, *size):
        caller.key = caller.key or _key_of(str(id(caller)))
        super().__init__(door, caller, *size)

    def open_display(self, request):
        self.page = PageModel()
        return BrowserDisplay(self, request)

    def write(self, data):
        super().write(data)
        if hasattr(self, "page"):
            self.page.take(json.loads(data))

    @property
    def lines(self):
        return self.page.lines

    def _catch_up(self):
        return self.screen


def _key_of(name):
    return browser_key(name, "Chrome on Linux")


def in_browsers():
    return mock.patch.multiple("tests.support.door", Client=BrowserClient, key_of=_key_of)
