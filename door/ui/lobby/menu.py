"""The lobby's menu."""

from collections.abc import Mapping, Sequence

from door.term.styles import Style
from door.ui.toolkit.panel import Row, row, row_width
from door.ui.visitor import Link

KEYS = "0123456789*#+@!"  # none is a letter, as those begin names
_GROUPS = "PLAY", "MINE", "MORE"


def menu_rows(links: Sequence[Link], nudges: Mapping[str, str], columns: int) -> list[Row]:
    """`nudges` are words to add to some entries, by key."""
    rows: list[Row] = []
    for title in _GROUPS:
        rows.append(row((f"{title} ", Style.DIM)))
        for _, _, key, label in (each for each in links if each.group == title):
            entry = row((f" {key} ", Style.ACCENT), label, (nudges.get(key, "") + " ", Style.GOOD))
            if row_width(rows[-1] + entry) > columns + 1:
                rows.append(row(" " * len(f"{title} ")))
            rows[-1] += entry
    return rows
