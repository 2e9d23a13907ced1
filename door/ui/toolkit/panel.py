"""A column of styled rows, of which only those that changed are drawn again."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, compress, count
from operator import ne

from door.term.canvas import Canvas
from door.term.spans import Span, parts_of, span, text_of
from door.term.strokes import STRIDE, ascii_strokes, strokes
from door.term.styles import Style
from door.term.widths import width, wrap

Row = tuple[Span, ...]

BLANK: Row = ()


def row(*parts: str | tuple[str, Style]) -> Row:
    return tuple([span(part) if isinstance(part, str) else span(*part) for part in parts])


def line(text: str, style: Style = Style.PLAIN) -> Row:
    return (span(text, style),)


def paragraph(text: str, columns: int, style: Style = Style.PLAIN) -> list[Row]:
    return [(span(part, style),) for part in wrap(text, columns)] if text else []


def row_width(spans: Row) -> int:
    return sum([width(text_of(each)) for each in spans])


def beside(left: Row, right: Row, column: int) -> Row:
    return (*left, span(" " * (column - row_width(left))), *right)


def in_columns(entries: list[Row], across: int) -> list[Row]:
    """Entries of one width, down each column in turn."""
    if across == 1:
        return entries
    down = -(-len(entries) // across)
    return [tuple(chain.from_iterable(entries[first::down])) for first in range(down)]


def flowed(entries: Iterable[Row], columns: int) -> list[Row]:
    """As many to a row as fit. Each ends with two blanks, which need not."""
    rows: list[Row] = []
    for entry in entries:
        if rows and row_width(rows[-1] + entry) - 2 <= columns:
            rows[-1] += entry
        else:
            rows.append(entry)
    return rows


def padded(rows: Iterable[Row], height: int) -> list[Row]:
    kept = list(rows)[:height]
    return kept + [BLANK] * (height - len(kept))


def with_foot(rows: Sequence[Row], foot: Sequence[Row], height: int) -> list[Row]:
    """Rows from the top, and a foot that grows upwards over them."""
    return padded(rows, max(height - len(foot), 0)) + list(foot[-height:])


class Panel:
    """It starts out blank, and nothing else may draw on it."""

    def __init__(
        self, canvas: Canvas, top: int, left: int, height: int, columns: int, fenced: bool = False
    ) -> None:
        """`fenced` says that something stands to its right."""
        self.height, self.columns = height, columns
        self._canvas = canvas
        self._corner = top * STRIDE + left
        # Writing the last cell of all makes some terminals scroll.
        self._last_cell = (canvas.rows - 1) * STRIDE + canvas.cols - 1
        self._wipe = "" if fenced else canvas.sequences.clear_line
        self._drawn: list[Sequence[Span]] = [BLANK] * height

    def show(self, rows: Sequence[Sequence[Span]], first: int = 0) -> None:
        for index, spans in enumerate(rows, first):
            if spans != self._drawn[index]:
                self._draw(index, spans)

    def point(self, index: int, column: int) -> None:
        self._canvas.cursor = self._corner + index * STRIDE + min(column, self.columns - 1)

    def label_at(self, row: int, col: int, styles: Collection[Style]) -> str | None:
        """The last text in one of these styles that begins in a row at or before a column."""
        top, left = divmod(self._corner, STRIDE)
        if not (0 <= row - top < self.height and 0 <= col - left < self.columns):
            return None
        label = None
        for text, style in parts_of("".join(self._drawn[row - top])):
            if left <= col and style in styles:
                label = text.strip()
            left += width(text)
        return label

    def _draw(self, index: int, spans: Sequence[Span]) -> None:
        old, new = "".join(self._drawn[index]), "".join(spans)
        self._drawn[index] = spans
        canvas, offset = self._canvas, self._corner + index * STRIDE
        room = min(self.columns, self._last_cell - offset)
        if old.isascii() and new.isascii():
            canvas.add(ascii_strokes(old, new, room, self._wipe), offset)
        else:
            canvas.add(strokes(old, new, room, self._wipe, not canvas.charset), offset)


class FootedPanel(Panel):
    """A foot grows upwards over the rows, which are kept up to date beneath it."""

    def __init__(self, canvas: Canvas, top: int, left: int, height: int, columns: int) -> None:
        super().__init__(canvas, top, left, height, columns)
        self._beneath = [BLANK] * height
        self._foot: Sequence[Row] | None = None
        self._uncovered = 0

    def put(self, index: int, spans: Row) -> None:
        """Only the spans that changed are compared, as those recur far more than whole rows."""
        old, self._beneath[index] = self._beneath[index], spans
        if index >= self._uncovered:
            return
        changed = [*compress(count(), map(ne, old, spans))]
        if len(old) == len(spans) and changed:
            first, end = changed[0], changed[-1] + 1
            before, after = "".join(old[first:end]), "".join(spans[first:end])
            if len(before) == len(after) and "".join(old + spans).isascii():
                self._drawn[index], start = spans, self._corner + index * STRIDE
                offset = start + len("".join(old[:first])) - first  # less each span's mark of style
                room = min(start + self.columns, self._last_cell) - offset
                self._canvas.add(ascii_strokes(before, after, room, ""), offset)
                return
        self._draw(index, spans)

    def show_foot(self, foot: Sequence[Row]) -> None:
        if foot != self._foot:
            self._foot, foot = foot, foot[-self.height :]
            before, self._uncovered = self._uncovered, self.height - len(foot)
            if before < self._uncovered:
                self.show(self._beneath[before : self._uncovered], before)
            self.show(foot, self._uncovered)
