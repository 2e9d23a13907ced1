import re

import pyte

from door.term.kinds import sequences
from door.term.styles import Style

_FRAMED = re.compile(r" *[|│](.{48}|.{96}|.{144})[|│]")
_END = re.compile(r" *\+-[ -].*-{20}\+")


class _CountingScreen(pyte.Screen):
    bells = 0

    def bell(self, *args):
        self.bells += 1


def _look(cell):
    is_blank = cell.data == " " and cell.bg == "default" and not (cell.reverse or cell.underscore)
    return None if is_blank else cell


class EmulatedScreen:
    """What a person would see of the bytes that a server sent."""

    def __init__(self, cols=80, rows=24):
        self.screen = _CountingScreen(cols, rows)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._fed = 0

    def _catch_up(self):
        self._stream.feed(self.output[self._fed :])
        self._fed = len(self.output)
        return self.screen

    @property
    def lines(self):
        screen = self._catch_up()
        rows = (screen.buffer[row] for row in range(screen.lines))
        return ["".join(row[col].data for col in range(screen.columns)) for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def board(self):
        """The rows of 48 cells, where each is one character, with marks that are no ASCII blank."""
        lines = self.lines
        left = self._borders(lines)[0]
        framed = [line for line in lines if line[left] in "|+" and not _END.match(line)][:24]
        rows = (line[left + 1 : left + 49] for line in framed + lines[len(framed) : 24])
        return ["".join(char if char.isascii() else " " for char in row) for row in rows]

    @staticmethod
    def _borders(lines):
        """The columns of the board's, or where they would be at 80x24."""
        found = (_FRAMED.match(line) for line in lines)
        return next(((each.start(1) - 1, each.end(1)) for each in found if each), (0, 49))

    @property
    def looks(self):
        """Each cell as the eye has it: a plain blank has no colour."""
        screen = self._catch_up()
        rows = (screen.buffer[row] for row in range(screen.lines))
        return [[_look(row[col]) for col in range(screen.columns)] for row in rows]

    @property
    def bells(self):
        return self._catch_up().bells

    @property
    def cursor(self):
        cursor = self._catch_up().cursor
        return cursor.y, cursor.x

    def find(self, text, from_col=0):
        """The row and column at which it first stands."""
        found = ((row, line.find(text, from_col)) for row, line in enumerate(self.lines))
        return next(spot for spot in found if spot[1] >= 0)

    @property
    def has_mouse(self):
        return self.output.rfind(b"\x1b[?1002h") > self.output.rfind(b"\x1b[?1002l")

    def cell(self, row, col):
        return self._catch_up().buffer[row][col]

    def is_styled(self, row, col, style, kind="xterm-256color"):
        sample = EmulatedScreen(2, 1)
        sample.output = (sequences(kind).restyle[Style.PLAIN][style] + "x").encode()
        return self.cell(row, col)[1:] == sample.cell(0, 0)[1:]

    def shows(self, text):
        """Whether the words are on the screen, even if wrapped in the editor's or play's panels."""
        lines = self.lines
        left, right = self._borders(lines)
        parts = (
            lines,
            [each[left + 1 : right] for each in lines],
            [each[right + 2 :] for each in lines],
        )
        return any(" ".join(text.split()) in " ".join(" ".join(part).split()) for part in parts)
