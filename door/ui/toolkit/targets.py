"""Text that can be clicked. It is equal to the same text that cannot, so a panel draws it alike."""

from collections.abc import Iterator
from itertools import groupby

from door.term.spans import Span, text_of
from door.term.widths import width
from door.ui.toolkit.panel import Row

Meaning = int | str  # a position in a list, or else a key


class _Target(str):
    meaning: Meaning


def clickable(spans: Row, meaning: Meaning) -> Row:
    targets = [*map(_Target, spans)]
    for each in targets:
        each.meaning = meaning
    return tuple(map(Span, targets))


def extents(spans: Row) -> Iterator[tuple[int, int]]:
    """The first column and the width of each target."""
    column = 0
    for meaning, alike in groupby(spans, lambda each: getattr(each, "meaning", None)):
        columns = sum(width(text_of(each)) for each in alike)
        if meaning is not None:
            yield column, columns
        column += columns


def meaning_at(spans: Row, column: int) -> Meaning | None:
    for each in spans:
        columns = width(text_of(each))
        if 0 <= column < columns:
            return each.meaning if isinstance(each, _Target) else None
        column -= columns
    return None
