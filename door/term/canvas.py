"""A grid of styled cells that knows which have changed, and the bytes that show the change."""

from door.term.kinds import Charset, Sequences
from door.term.styles import Style
from door.term.widths import cells

_STYLE_BYTE = [bytes([style]) for style in Style]
_LOST = (-9, -9)  # where the cursor is when we cannot be sure


class Canvas:
    def __init__(self, cols: int, rows: int, sequences: Sequences, charset: Charset) -> None:
        self.cols, self.rows = cols, rows
        self.charset = charset
        self.cursor: tuple[int, int] | None = None  # hidden when None
        self.rings = False
        self._sequences = sequences
        self._chars = [[" "] * cols for _ in range(rows)]
        self._styles = [bytearray(cols) for _ in range(rows)]
        # For each row touched since the last frame: how it was then, and the spans touched.
        self._touched: dict[int, tuple[list[str], bytearray, list[tuple[int, int]]]] = {}
        self._out = [sequences.clear]
        self._at = (0, 0)
        self._style = 0
        self._cursor_shows: bool | None = None

    @property
    def fog(self) -> tuple[str, Style]:
        """How to shade unexplored ground: by a mark that is no ASCII character, or by colour."""
        if self.charset is Charset.UTF8:
            return "\N{LIGHT SHADE}", Style.FOG_MARK
        return " ", Style.FOG_GROUND if self._sequences.colours else Style.PLAIN

    def put(self, row: int, col: int, text: str, style: Style = Style.PLAIN) -> int:
        """Write text, cut at the edge, and return the column after it."""
        new = text if text.isascii() and text.isprintable() else self._safe_cells(text)
        end = col + len(new)
        if end > self.cols:
            room = max(self.cols - col, 0)
            new = new[:room] if new[room] else [*new[: room - 1], " "][:room]
            end = self.cols
        if not (0 <= row < self.rows and 0 <= col < end):
            return end
        chars, styles = self._chars[row], self._styles[row]
        touched = self._touched.get(row)
        if touched is None:
            touched = self._touched[row] = (chars.copy(), styles.copy(), [])
        # Half of a wide character cannot stay.
        first, last = col, end
        if not chars[col]:
            first -= 1
            chars[first] = " "
        if end < self.cols and not chars[end]:
            chars[end] = " "
            last += 1
        chars[col:end] = new
        styles[col:end] = _STYLE_BYTE[style] * (end - col)
        touched[2].append((first, last))
        return end

    def clear(self) -> None:
        for row in range(self.rows):
            chars, styles, _ = self._touched.get(row) or (self._chars[row], self._styles[row], [])
            self._touched[row] = (chars, styles, [(0, self.cols)])
            self._chars[row], self._styles[row] = [" "] * self.cols, bytearray(self.cols)

    def frame(self) -> bytes:
        """The bytes that bring the terminal up to date: none, if nothing has changed."""
        for row in sorted(self._touched):
            old_chars, old_styles, spans = self._touched[row]
            if old_chars != self._chars[row] or old_styles != self._styles[row]:
                done = 0
                for start, end in sorted(spans):
                    if end > done:
                        done = self._send(row, max(start, done), end, old_chars, old_styles)
        self._touched.clear()
        self._place_cursor()
        if self.rings:
            self._out.append("\a")
            self.rings = False
        data = "".join(self._out).encode()
        self._out.clear()
        return data

    def _safe_cells(self, text: str) -> list[str]:
        found = cells(text)
        if self.charset is Charset.ASCII:
            return [cell[0] if cell and cell[0].isascii() else "?" for cell in found]
        return found

    def _send(
        self, row: int, start: int, end: int, old_chars: list[str], old_styles: bytearray
    ) -> int:
        """Send the changed cells of a span, and return the column up to which the row is right."""
        chars, styles, visible = (
            self._chars[row],
            self._styles[row],
            self._sequences.shows_on_blanks,
        )
        changed = [
            col
            for col in range(start, end)
            if chars[col] != old_chars[col]
            or (
                styles[col] != old_styles[col]
                and (chars[col] != " " or visible[styles[col]] or visible[old_styles[col]])
            )
        ]
        for index, col in enumerate(changed):
            if not chars[col]:
                continue
            if self._at != (row, col):
                self._move(row, col)
            if chars[col] == " " and changed[-1] - col > 3 and self._is_blank_from(row, col):
                self._use(self._style if not visible[self._style] else 0)
                self._out.append(self._sequences.clear_line)
                return self.cols
            if index == len(changed) - 1 and (row, col) == (self.rows - 1, self.cols - 1):
                break  # writing the last cell makes some terminals scroll
            self._write(row, col, chars[col], styles[col])
        return end

    def _is_blank_from(self, row: int, col: int) -> bool:
        if self._chars[row][col:].count(" ") < self.cols - col:
            return False
        visible = self._sequences.shows_on_blanks
        return not any(visible[style] for style in set(self._styles[row][col:]))

    def _write(self, row: int, col: int, char: str, style: int) -> None:
        if style != self._style and not self._looks_alike(char, style):
            self._use(style)
        self._out.append(char)
        # Terminals disagree on the width of the rarer characters, and on the last column.
        is_sure = (char < "\u0300" and len(char) == 1) or "\u2500" <= char < "\u25a0"
        self._at = (row, col + 1) if is_sure and col + 1 < self.cols else _LOST

    def _looks_alike(self, char: str, style: int) -> bool:
        visible = self._sequences.shows_on_blanks
        return char == " " and not visible[style] and not visible[self._style]

    def _use(self, style: int) -> None:
        self._out.append(self._sequences.restyle[self._style][style])
        self._style = style

    def _move(self, row: int, col: int) -> None:
        """Take the shortest way there, which may be to write the cells between once more."""
        at_row, at_col = self._at
        way = self._sequences.move_to(row, col)
        if at_row >= 0:
            way = min(way, self._sequences.move_by(row - at_row, col - at_col), key=len)
        if at_row == row and 0 < col - at_col < len(way):
            between, styles = self._chars[row][at_col:col], self._styles[row][at_col:col]
            if all(
                " " <= char <= "~" and (style == self._style or self._looks_alike(char, style))
                for char, style in zip(between, styles, strict=True)
            ):
                way = "".join(between)
        self._out.append(way)
        self._at = (row, col)

    def _place_cursor(self) -> None:
        shows = self.cursor is not None
        if shows != self._cursor_shows:
            self._out.append(self._sequences.show_cursor if shows else self._sequences.hide_cursor)
            self._cursor_shows = shows
        if self.cursor and self.cursor != self._at:
            self._move(min(self.cursor[0], self.rows - 1), min(self.cursor[1], self.cols - 1))
            self.cursor = self._at
