"""Tiles as characters and styles."""

from collections.abc import Iterable
from functools import lru_cache

from door.term.strokes import STRIDE, Stroke
from door.term.styles import Style
from door.term.tiles import Mark, Thing, Tile
from engine.board import COLS

_SIGNS = {Mark.ROUTE: ":", Mark.PLACE: "o", Mark.TARGET: "x"}  # on empty ground


class TerminalPainter:
    def __init__(self, strokes: list[Stroke], width: int, fog: tuple[str, Style]) -> None:
        self._strokes, self._width, self._fog = strokes, width, fog

    def paint(self, tiles: Iterable[tuple[int, Tile]]) -> None:
        strokes, width = [], self._width
        for cell, tile in tiles:
            text, style = _look(tile, width, self._fog)
            strokes.append((style, cell // COLS * STRIDE + 1 + cell % COLS * width, text, width))
        self._strokes += sorted(strokes)


@lru_cache(maxsize=4096)
def _look(tile: Tile, width: int, fog: tuple[str, Style]) -> tuple[str, Style]:
    thing, char, is_theirs, mark = tile
    text, style = char.ljust(width), Style.ENEMY if is_theirs else Style.MINE
    if thing is Thing.WALL:
        text, style = char * width, Style.ENEMY_WALL if is_theirs else Style.PLAIN
    elif char == " " and mark in _SIGNS:
        text = _SIGNS[mark].ljust(width)
    elif thing is Thing.FOG:
        text, style = fog[0] * width, fog[1]
    if mark is Mark.STRUCK:
        return text, Style.FLASH if is_theirs or thing is not Thing.MAN else Style.MINE_STRUCK
    return text, Style.BLOCK_1 if mark is Mark.TARGET else Style[mark.name] if mark else style
