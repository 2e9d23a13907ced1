"""The second painter: text goes to the page as strokes, and the board's cells as what they are."""

import json
from collections import defaultdict
from collections.abc import Iterable
from copy import copy

from door.term.canvas import Canvas
from door.term.kinds import Charset, sequences
from door.term.tiles import Area, Painter, Tile
from door.term.widths import cells

as_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode

_SEQUENCES = copy(sequences("xterm-256color"))
_SEQUENCES.clear, _SEQUENCES.clear_line = "\f", "\v"  # no other stroke holds a control character


class BrowserCanvas(Canvas):
    """It is its own board's painter, as a screen has at most one."""

    shows_life = True
    has_borders = False
    has_buttons = True

    def __init__(self, cols: int, rows: int, is_of_1985: bool) -> None:
        super().__init__(cols, rows, _SEQUENCES, Charset.UTF8, is_of_1985)

    def clear(self) -> None:
        super().clear()
        self.area: Area | None = None
        self._tiles: list[tuple[Tile, list[int]]] = []

    def painter(self, area: Area) -> Painter:
        self.area = area
        return self

    def paint(self, tiles: Iterable[tuple[int, Tile]]) -> None:
        """Like tiles go together, so that a whole board is only a few kilobytes."""
        alike = defaultdict(list)
        for cell, tile in tiles:
            alike[tile].append(cell)
        self._tiles += alike.items()

    def changes(self) -> dict[str, object]:
        """All that has been drawn since the last call. The page has no table of widths."""
        found: dict[str, object] = {}
        if self.strokes:
            found["text"] = [
                (style, offset, text if text.isascii() else cells(text))
                for style, offset, text, _ in self.strokes
            ]
            self.strokes.clear()
        if self._tiles:
            found["tiles"], self._tiles = self._tiles, []
        if self.rings:
            found["rings"], self.rings = True, False
        return found
