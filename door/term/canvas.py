"""A terminal's screen: strokes go in, and the fewest bytes that show them come out."""

from collections.abc import Iterable

from door.term.kinds import Charset, Sequences
from door.term.painter import Medium, TerminalPainter
from door.term.strokes import LOST, STRIDE, Stroke
from door.term.styles import SHOW_ON_BLANKS, Style
from door.term.tiles import Area, Painter


class Canvas:
    """It keeps no cells: whoever draws knows what they drew, and draws only what has changed.

    Strokes are sent in the order they come, so draw like styles together.
    """

    has_borders = True  # round a board
    has_buttons = False  # which it makes of keys' names

    def __init__(
        self, cols: int, rows: int, sequences: Sequences, charset: Charset, is_of_1985: bool = False
    ) -> None:
        self.cols, self.rows = cols, rows
        self.sequences, self.charset = sequences, charset
        self.medium = Medium(sequences.palette, charset, is_of_1985)
        self.strokes: list[Stroke] = []
        self.cursor: int | None = None  # its offset; hidden when None
        self.rings = False
        self._cursor_shows: bool | None = None
        self.clear()

    def painter(self, area: Area) -> Painter:
        """A display that is no terminal makes a canvas that gives another."""
        return TerminalPainter(self.strokes, self.medium, area)

    def clear(self) -> None:
        self._at, self._pen = 0, Style.PLAIN
        self.strokes[:] = [(self._pen, self._at, self.sequences.clear, 0)]

    def put(self, row: int, col: int, text: str, style: Style = Style.PLAIN) -> None:
        """Write our own text that fits, a character a cell. All else goes through a `Panel`."""
        width = len(text) if col + len(text) < self.cols else LOST
        self.strokes.append((style, row * STRIDE + col, text, width))

    def add(self, strokes: Iterable[Stroke], offset: int) -> None:
        for style, at, text, width in strokes:
            self.strokes.append((style, offset + at, text, width))

    def frame(self) -> bytes:
        """The bytes that bring the terminal up to date: none, if nothing has changed."""
        sequences, at, pen, out = self.sequences, self._at, self._pen, ""
        ways = sequences.short_ways
        for style, offset, text, width in self.strokes:
            if offset != at:
                out += ways.get(offset - at) or sequences.move_to(offset)
            if style is not pen and not (
                text.isspace() and SHOW_ON_BLANKS.isdisjoint((style, pen))
            ):
                out += sequences.restyle[pen][style]
                pen = style
            out += text
            at = offset + width
        self.strokes.clear()
        cursor = self.cursor
        if (cursor is not None) is not self._cursor_shows:
            self._cursor_shows = cursor is not None
            out += sequences.hide_cursor if cursor is None else sequences.show_cursor
        if cursor is not None and cursor != at:
            out += ways.get(cursor - at) or sequences.move_to(cursor)
            at = cursor
        if self.rings:
            out += "\a"
            self.rings = False
        self._at, self._pen = at, pen
        return sequences.encode(out)
