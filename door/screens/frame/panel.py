"""A column of styled rows, of which only those that changed are drawn again."""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import ne

from door.term.canvas import Canvas
from door.term.styles import Style
from door.term.widths import fit, width, wrap

Span = tuple[str, Style]
Row = tuple[Span, ...]

BLANK: Row = ()
_PLAIN = Style.PLAIN  # looking up an enum's member is slow


def row(*parts: str | Span) -> Row:
    return tuple([(part, _PLAIN) if isinstance(part, str) else part for part in parts])


def line(text: str, style: Style = Style.PLAIN) -> Row:
    return ((text, style),)


def paragraph(text: str, columns: int, style: Style = Style.PLAIN) -> list[Row]:
    return [((part, style),) for part in wrap(text, columns)] if text else []


def row_width(spans: Row) -> int:
    return sum([width(text) for text, _ in spans])


def beside(left: Row, right: Row, column: int) -> Row:
    return (*left, (" " * (column - row_width(left)), Style.PLAIN), *right)


def padded(rows: Iterable[Row], height: int) -> list[Row]:
    kept = list(rows)[:height]
    return kept + [BLANK] * (height - len(kept))


def with_foot(rows: Sequence[Row], foot: Sequence[Row], height: int) -> list[Row]:
    """Rows from the top, and a foot that grows upwards over them."""
    return padded(rows, max(height - len(foot), 0)) + list(foot[-height:])


class Panel:
    def __init__(self, canvas: Canvas, top: int, left: int, height: int, columns: int) -> None:
        self.top, self.left, self.height, self.columns = top, left, height, columns
        self._canvas = canvas
        self._rows: list[Row] = [BLANK] * height
        self._ends = [left] * height

    def show(self, rows: Sequence[Row], first: int = 0) -> None:
        for index in compress(count(first), map(ne, rows, self._rows[first:])):
            self._draw(index, rows[index - first])

    def point(self, index: int, column: int) -> None:
        self._canvas.cursor = (self.top + index, self.left + min(column, self.columns - 1))

    def _draw(self, index: int, spans: Row) -> None:
        """Spans that stand as and where they did are skipped, so give what changes its own."""
        put, row = self._canvas.put, self.top + index
        at, edge = self.left, self.left + self.columns
        before, self._rows[index] = self._rows[index], spans
        is_in_step = len(before) == len(spans)
        pairs = zip(spans, before if is_in_step else spans, strict=True)
        for (text, style), (old_text, old_style) in pairs:
            end = at + len(text)
            if end > edge or not text.isascii():
                text, is_in_step = fit(text, min(width(text), edge - at)), False
            elif is_in_step:
                if text == old_text and style is old_style:
                    at = end
                    continue
                is_in_step = len(text) == len(old_text) and old_text.isascii()
            at = put(row, at, text, style)
        if at < self._ends[index]:
            put(row, at, " " * (self._ends[index] - at))
        self._ends[index] = at
