"""Text that can be clicked. It is equal to the same text that cannot, so a panel draws it alike."""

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


def meaning_at(spans: Row, column: int) -> Meaning | None:
    for each in spans:
        columns = width(text_of(each))
        if 0 <= column < columns:
            return each.meaning if isinstance(each, _Target) else None
        column -= columns
    return None
