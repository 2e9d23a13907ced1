"""A grid of styled cells, as a terminal has them, and the bytes that show each change."""

from array import array

from door.term.cells import BLANK, CHAR_MASK, SHORTEST_MOVE, STYLE_SHIFT, ascii_patch, unicode_patch
from door.term.kinds import Charset, Sequences
from door.term.styles import Style
from door.term.widths import cells as cells_of

_PLAIN = Style.PLAIN  # looking up an enum's member is slow


class Canvas:
    """Changes are sent in the order they are drawn, so draw like styles together."""

    def __init__(self, cols: int, rows: int, sequences: Sequences, charset: Charset) -> None:
        self.cols, self.rows = cols, rows
        self.charset = charset
        self.cursor: tuple[int, int] | None = None  # hidden when None
        self.rings = False
        self._sequences = sequences
        self._cursor_shows: bool | None = None
        self.clear()

    @property
    def fog(self) -> tuple[str, Style]:
        """How to shade unexplored ground: by a mark that is no ASCII character, or by colour."""
        if self.charset is Charset.UTF8:
            return "\N{LIGHT SHADE}", Style.FOG_MARK
        return " ", Style.FOG_GROUND if self._sequences.colours else _PLAIN

    def clear(self) -> None:
        self._cells = array("I", [BLANK]) * (self.cols * self.rows + 1)  # every cell has a next
        self._out = [self._sequences.clear]
        self._row = 0
        self._col: int | None = 0  # None when we cannot be sure where the cursor is
        self._pen = _PLAIN

    def put(self, row: int, col: int, text: str, style: Style = _PLAIN) -> int:
        """Write text, cut at the edge, and return the column after it."""
        spelled = None if text.isascii() and text.isprintable() else self._spell(text)
        length = len(text if spelled is None else spelled)
        cells, cols, end = self._cells, self.cols, col + length
        if end >= cols:  # writing the last cell makes some terminals scroll
            end, length = cols, cols - col - (row == self.rows - 1)
        if not (0 <= row < self.rows and col >= 0 and length > 0):
            return end
        first = row * cols + col
        last = first + length
        # Half of a wide character cannot stay.
        if not cells[first] & CHAR_MASK:
            self.put(row, col - 1, "  ")
        if not cells[last] & CHAR_MASK:
            self.put(row, col + length - 1, "  ")
        shows_on_blanks, out = self._sequences.shows_on_blanks, self._out
        under = cells[first:last].tobytes()
        cells[first:last], strokes, only_wipes = (
            ascii_patch(under, text, style, shows_on_blanks[style])
            if spelled is None
            else unicode_patch(under, spelled, style, shows_on_blanks[style])
        )
        for start, chars, stop in strokes:
            if col + start != self._col or row != self._row:
                self._move(row, col + start)
            if style is not self._pen and (not only_wipes or shows_on_blanks[self._pen]):
                self._take_pen(style)
            if only_wipes and len(chars) >= SHORTEST_MOVE and self._is_blank(row, col + start):
                out.append(self._sequences.clear_line)
                break
            out.append(chars)
            # Terminals disagree on where the cursor is after the last column.
            self._col = None if stop is None or col + stop == cols else col + stop
        return end

    def stamp(self, row: int, col: int, text: str, style: Style) -> None:
        """A quicker `put`, for a narrow character or two, away from wide ones and from the edge."""
        cells, shows_on_blanks = self._cells, self._sequences.shows_on_blanks
        margin = row * self.cols
        for char in text:
            is_blank = char == " " and not shows_on_blanks[style]
            cell = BLANK if is_blank else style << STYLE_SHIFT | ord(char)
            if cell != cells[margin + col]:
                cells[margin + col] = cell
                if col != self._col or row != self._row:
                    self._move(row, col)
                if style is not self._pen and (not is_blank or shows_on_blanks[self._pen]):
                    self._take_pen(style)
                self._out.append(char)
                self._col = col + 1
            col += 1

    def frame(self) -> bytes:
        """The bytes that bring the terminal up to date: none, if nothing has changed."""
        out, shows = self._out, self.cursor is not None
        if shows is not self._cursor_shows:
            out.append(self._sequences.show_cursor if shows else self._sequences.hide_cursor)
            self._cursor_shows = shows
        if self.cursor and self.cursor != (self._row, self._col):
            row, col = self.cursor
            if row >= self.rows or col >= self.cols:
                row, col = min(row, self.rows - 1), min(col, self.cols - 1)
            self._move(row, col)
        if self.rings:
            out.append("\a")
            self.rings = False
        self._out = []
        return "".join(out).encode()

    def _spell(self, text: str) -> list[str]:
        """One string a cell, in the characters that this terminal has."""
        chars = cells_of(text)
        if self.charset:
            return chars
        return [char[0] if char and char[0].isascii() else "?" for char in chars]

    def _take_pen(self, style: Style) -> None:
        self._out.append(self._sequences.restyle[self._pen][style])
        self._pen = style

    def _is_blank(self, row: int, from_col: int) -> bool:
        rest = self._cells[row * self.cols + from_col : (row + 1) * self.cols]
        return rest.count(BLANK) == len(rest)

    def _move(self, row: int, col: int) -> None:
        """By the shortest way, which may be to write the cells between once more."""
        sequences, way = self._sequences, None
        if self._col is not None:
            down, right = row - self._row, col - self._col
            if not down and 0 < right < SHORTEST_MOVE:
                way = self._as_text(row * self.cols + self._col, right)
            way = way or sequences.down[down] + sequences.right[right]
        if way is None or len(way) > 6 + (row > 8) + (col > 8):  # the length of an absolute move
            way = sequences.move_to(row + 1, col + 1)
        self._out.append(way)
        self._row, self._col = row, col

    def _as_text(self, first: int, length: int) -> str:
        """Some cells as they can be written without a change of style; or nothing."""
        text, pen = "", self._pen
        for cell in self._cells[first : first + length]:
            is_gap = cell == BLANK and not self._sequences.shows_on_blanks[pen]
            code = BLANK if is_gap else cell ^ pen << STYLE_SHIFT
            if not BLANK <= code < 0x7F:
                return ""
            text += chr(code)
        return text
