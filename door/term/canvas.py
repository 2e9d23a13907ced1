"""A grid of styled cells that knows which have changed, and the bytes that show the change."""

from array import array
from itertools import compress
from operator import ne

from door.term.cells import BLANK, CHAR_MASK, HAS_MARKS, STYLE_SHIFT, encoded
from door.term.kinds import Charset, Sequences
from door.term.styles import Style

_LOST = -(2**20)  # where the cursor is when we cannot be sure
_UNKNOWN = -1  # a cell that differs from any other
_MANY_CHANGES = 200
_SHORTEST_MOVE = 4  # bytes


class Canvas:
    """A place is `row * cols + col`."""

    def __init__(self, cols: int, rows: int, sequences: Sequences, charset: Charset) -> None:
        self.cols, self.rows = cols, rows
        self.charset = charset
        self.cursor: tuple[int, int] | None = None  # hidden when None
        self.rings = False
        self._sequences = sequences
        # One cell over, so that every cell has a next.
        self._cells = array("I", [BLANK]) * (cols * rows + 1)
        self._marks: dict[int, str] = {}
        self._shown: dict[int, int] = {}  # what the terminal has, at the places changed since
        self._opening = sequences.clear
        self._at = 0
        self._style = 0
        self._cursor_shows: bool | None = None

    @property
    def fog(self) -> tuple[str, Style]:
        """How to shade unexplored ground: by a mark that is no ASCII character, or by colour."""
        if self.charset is Charset.UTF8:
            return "\N{LIGHT SHADE}", Style.FOG_MARK
        return " ", Style.FOG_GROUND if self._sequences.colours else Style.PLAIN

    def stamp(self, place: int, text: str, style: Style) -> None:
        """A quicker `put`, for narrow characters, on ground where no wide one ever stands."""
        cells, shown = self._cells, self._shown
        look = style << STYLE_SHIFT
        for char in text:
            if place not in shown:
                shown[place] = cells[place]
            is_blank = char == " " and not self._sequences.shows_on_blanks[style]
            cells[place] = BLANK if is_blank else look | ord(char)
            place += 1

    def put(self, row: int, col: int, text: str, style: Style = Style.PLAIN) -> int:
        """Write text, cut at the edge, and return the column after it."""
        new, marks = encoded(text, style, self._sequences.shows_on_blanks[style], not self.charset)
        end = col + len(new)
        if end > self.cols:
            new, end = _cut(new, max(self.cols - col, 0)), self.cols
        if not (0 <= row < self.rows and 0 <= col < end):
            return end
        cells, shown = self._cells, self._shown
        first = row * self.cols + col
        last = first + end - col
        old = cells[first:last]
        if old != new:
            # Half of a wide character cannot stay.
            if not old[0] & CHAR_MASK:
                self.stamp(first - 1, " ", Style.PLAIN)
            for place in compress(range(first, last), map(ne, old, new)):
                if place not in shown:
                    shown[place] = cells[place]
            cells[first:last] = new
            if not cells[last] & CHAR_MASK:
                self.stamp(last, " ", Style.PLAIN)
        for offset, combining in marks:
            if offset < len(new) and self._marks.get(first + offset) != combining:
                self._marks[first + offset], shown[first + offset] = combining, _UNKNOWN
        return end

    def clear(self) -> None:
        inked = {place: cell for place, cell in enumerate(self._cells) if cell != BLANK}
        self._shown = inked | self._shown
        self._cells = array("I", [BLANK]) * len(self._cells)

    def frame(self) -> bytes:
        """The bytes that bring the terminal up to date: none, if nothing has changed."""
        out = [self._opening]
        self._opening = ""
        if self._shown:
            self._send_changes(out)
        self._place_cursor(out)
        if self.rings:
            out.append("\a")
            self.rings = False
        return "".join(out).encode()

    def _send_changes(self, out: list[str]) -> None:
        """A few changes go in the order they were drawn, which tends to keep a style together."""
        shown, self._shown = self._shown, {}
        cells, cols, at, pen = self._cells, self.cols, self._at, self._style
        restyle, shows_on_blanks = self._sequences.restyle, self._sequences.shows_on_blanks
        corner = len(cells) - 2  # writing the last cell makes some terminals scroll
        for place in sorted(shown) if len(shown) > _MANY_CHANGES else shown:
            cell = cells[place]
            if cell == shown[place] or not (code := cell & CHAR_MASK):
                continue
            if place != at:
                out.append(self._way(at, place, pen))
            style = cell >> STYLE_SHIFT
            if style != pen and (cell != BLANK or shows_on_blanks[pen]):
                out.append(restyle[pen][style])
                pen = style
            at = place
            if cell == BLANK and (place + 3 in shown or place == corner) and self._erase(at, shown):
                out.append(self._sequences.clear_line)
            elif place != corner:
                out.append(chr(code) + self._marks[place] if cell & HAS_MARKS else chr(code))
                # Terminals disagree on the width of the rarer characters, and on the last column.
                is_sure = (code < 0x300 or 0x2500 <= code < 0x25A0) and not cell & HAS_MARKS
                at = place + 1 if is_sure and (place + 1) % cols else _LOST
        self._at, self._style = at, pen

    def _erase(self, place: int, shown: dict[int, int]) -> bool:
        """If the row is blank from here on, count it as shown so."""
        end = place - place % self.cols + self.cols
        if self._cells[end - 1] != BLANK or self._cells[place:end].count(BLANK) < end - place:
            return False
        for each in range(place, end):
            if each in shown:
                shown[each] = BLANK
        return True

    def _way(self, at: int, place: int, pen: int) -> str:
        """The shortest way there, which may be to write the cells between once more."""
        cols, sequences = self.cols, self._sequences
        row, col = place // cols, place % cols
        if at == _LOST:
            return sequences.move_to(row + 1, col + 1)
        gap = place - at
        if 0 < gap < _SHORTEST_MOVE and gap <= col and (between := self._as_text(at, place, pen)):
            return between
        way = sequences.down[row - at // cols] + sequences.right[col - at % cols]
        if len(way) <= 6 + (row > 8) + (col > 8):  # the length of an absolute move
            return way
        return sequences.move_to(row + 1, col + 1)

    def _as_text(self, start: int, end: int, pen: int) -> str:
        """Some cells as they can be written without a change of style; or nothing."""
        text = ""
        for cell in self._cells[start:end]:
            is_gap = cell == BLANK and not self._sequences.shows_on_blanks[pen]
            code = BLANK if is_gap else cell ^ pen << STYLE_SHIFT
            if not BLANK <= code < 0x7F:
                return ""
            text += chr(code)
        return text

    def _place_cursor(self, out: list[str]) -> None:
        shows = self.cursor is not None
        if shows != self._cursor_shows:
            out.append(self._sequences.show_cursor if shows else self._sequences.hide_cursor)
            self._cursor_shows = shows
        if self.cursor:
            row, col = self.cursor
            if row >= self.rows or col >= self.cols:
                row, col = min(row, self.rows - 1), min(col, self.cols - 1)
            if (place := row * self.cols + col) != self._at:
                out.append(self._way(self._at, place, self._style))
                self._at = place


def _cut(cells: "array[int]", room: int) -> "array[int]":
    kept = cells[:room]
    if kept and not cells[room] & CHAR_MASK:
        kept[-1] = BLANK
    return kept
