"""Tiles as characters and styles. Each object keeps its character, so a copy is still a maze."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from door.term.kinds import Charset
from door.term.strokes import STRIDE, Stroke
from door.term.styles import Palette, Style
from door.term.tiles import Area, Mark, Thing, Tile
from engine.board import CELLS, COLS

Sides = tuple[Style, Style]  # for mine, and for theirs

_SIGNS = {  # on empty ground: in ASCII, in Unicode and in code page 437
    Mark.ROUTE: (":··", Style.ROUTE),
    Mark.PLACE: ("ooo", Style.PLACE),
    Mark.TARGET: ("xxx", Style.PLACE),
    Mark.CURSOR: ("   ", Style.CURSOR),
    Mark.STRUCK: ("   ", Style.FLASH),
    Mark.RUBBLE: ("%▒▒", Style.RUBBLE),
    Mark.MY_LOSS: ("x\N{MULTIPLICATION SIGN}≈", Style.MY_FALLEN_MAN),
    Mark.THEIR_LOSS: ("x\N{MULTIPLICATION SIGN}≈", Style.THEIR_FALLEN_MAN),
}
_REMAINS = Mark.RUBBLE, Mark.MY_LOSS, Mark.THEIR_LOSS
_UNMARKED: dict[Thing, Sides] = {
    Thing.WALL: (Style.MY_WALL, Style.THEIR_WALL),
    Thing.LETTERED_WALL: (Style.MY_LETTERED_WALL, Style.THEIR_LETTERED_WALL),
    Thing.MAN: (Style.MY_MAN, Style.THEIR_MAN),
    Thing.GOAL: (Style.MY_GOAL, Style.THEIR_GOAL),
}
_MARKED: dict[tuple[Thing, Mark | None], Sides] = {
    **{
        (wall, mark): (Style.MY_DUG_WALL, Style.THEIR_DUG_WALL)
        for wall in (Thing.WALL, Thing.LETTERED_WALL)
        for mark in (Mark.DUG, Mark.STRUCK, Mark.PLACE)
    },
    **{
        (thing, mark): (Style.MY_SELECTED, _UNMARKED[thing][1])
        for thing in (Thing.WALL, Thing.LETTERED_WALL, Thing.MAN)
        for mark in (Mark.SELECTED, Mark.CURSOR)
    },
    (Thing.WALL, Mark.ROUTE): (Style.MY_CROSSED_WALL, Style.THEIR_CROSSED_WALL),
    (Thing.LETTERED_WALL, Mark.ROUTE): (Style.MY_CROSSED_WALL, Style.THEIR_CROSSED_WALL),
    (Thing.MAN, Mark.HURT): (Style.MY_HURT_MAN, Style.THEIR_MAN),
    (Thing.MAN, Mark.STRUCK): (Style.MY_STRUCK_MAN, Style.THEIR_STRUCK_MAN),
    (Thing.GOAL, Mark.STRUCK): (Style.MY_STRUCK_GOAL, Style.THEIR_STRUCK_GOAL),
}
_GROUNDS = {Palette.PC: "\N{LIGHT SHADE}", Palette.NONE: "·"}  # which have no grey to paint with


class Medium(NamedTuple):
    """What a terminal has to paint with, and whether its visitor wants the look of 1985."""

    palette: Palette
    charset: Charset
    is_of_1985: bool = False

    @property
    def has_symbols(self) -> bool:
        return self.charset >= Charset.UTF8 and not self.is_of_1985


class TerminalPainter:
    def __init__(self, strokes: list[Stroke], medium: Medium, area: Area) -> None:
        self.shows_life = area.cell_height > 1
        self._strokes, self._offsets = strokes, _offsets(area)
        self._looks = _looks(medium, area._replace(top=0, left=0, rows=0))

    def paint(self, tiles: Iterable[tuple[int, Tile]]) -> None:
        offsets, looks = self._offsets, self._looks
        self._strokes += sorted(
            [
                (style, offsets[cell] + offset, text, width)
                for cell, tile in tiles
                for style, offset, text, width in looks[tile]
            ]
        )


@lru_cache(maxsize=64)
def _offsets(area: Area) -> Sequence[int]:
    down, right = area.cell_height * STRIDE, area.cell_width
    corner = area.top * STRIDE + area.left
    return array("I", (corner + cell // COLS * down + cell % COLS * right for cell in range(CELLS)))


class _Looks(dict[Tile, list[Stroke]]):
    """Each tile's strokes, from the corner of its cell."""

    MOST_KEPT = 2048

    def __init__(self, medium: Medium, area: Area) -> None:
        self._medium, self._area = medium, area

    def __missing__(self, tile: Tile) -> list[Stroke]:
        if len(self) >= self.MOST_KEPT:
            self.clear()
        return self.setdefault(tile, _strokes(tile, self._medium, self._area))


_looks = lru_cache(maxsize=32)(_Looks)


def _strokes(tile: Tile, medium: Medium, area: Area) -> list[Stroke]:
    (char, style), width = look(tile, medium, area), area.cell_width
    fills = (
        tile.thing in (Thing.WALL, Thing.GOAL)
        or tile.role == "window"
        or char in "\N{LIGHT SHADE}▒"
    )
    text = char * width if fills else f"{char:^{width}}"
    strokes = [(style, 0, text, width)]
    if area.cell_height == 1:
        return strokes
    if not tile.life:
        return [*strokes, (style, STRIDE, text if fills else " " * width, width)]
    offset = STRIDE
    for part, bar_style in life_bar(*tile.life, width):
        if part:  # without colour, a bar would look like a wall
            its_style = style if medium.palette is Palette.NONE else bar_style
            strokes.append((its_style, offset, part, len(part)))
        offset += len(part)
    return strokes


def look(tile: Tile, medium: Medium, area: Area) -> tuple[str, Style]:
    """A tile's character and style."""
    thing, char, is_theirs, _, mark, _ = tile
    if medium.is_of_1985:
        return _look_of_1985(tile, area)
    if thing in _UNMARKED:
        return char, _MARKED.get((thing, mark), _UNMARKED[thing])[is_theirs]
    if mark is None or mark not in _SIGNS:
        if thing is Thing.FOG:
            return " ", Style.FOG
        is_drawn = medium.has_symbols and area.is_in_play
        return _GROUNDS.get(medium.palette, " ") if is_drawn else " ", Style.GROUND
    signs, style = _SIGNS[mark]
    if (thing, mark) == (Thing.FOG, Mark.ROUTE):
        style = Style.ROUTE_IN_FOG
    if medium.has_symbols and medium.palette is not Palette.NONE:
        return signs[2 if medium.charset is Charset.CP437 else 1], style
    # A copy would have it for an object, so it is left out where colour can tell of the fall.
    is_copyable = area.is_in_play and area.cell_width == 1
    if mark in _REMAINS and is_copyable and medium.palette in (Palette.FULL, Palette.SIXTEEN):
        return " ", style
    return signs[0], style


def _look_of_1985(tile: Tile, area: Area) -> tuple[str, Style]:
    thing, char, is_theirs, _, mark, _ = tile
    if mark in (Mark.SELECTED, Mark.STRUCK):
        return char, Style.SELECTED
    if thing in (Thing.MAN, Thing.GOAL):
        return char, Style.UNDERLINED if is_theirs else Style.BOLD
    if char == " " and mark in _SIGNS and not (mark in _REMAINS and area.is_in_play):
        return _SIGNS[mark][0][0], Style.PLAIN
    return char, Style.BOLD if mark in (Mark.DUG, Mark.PLACE) else Style.PLAIN


def life_bar(life: int, whole: int, length: int) -> list[tuple[str, Style]]:
    """A number on a bar, which is full only for a man who is unhurt."""
    number = str(life) if life < 10**length else "9" * (length - 1) + "+"
    bar = number.rjust(3).center(length) if length > 3 else number.center(length)
    full = min(-(-length * life // max(whole, 1)), length - 1) if life < whole else length
    style = Style.LOW_LIFE if life < whole and 2 * life <= whole else Style.LIFE
    return [(bar[:full], style), (bar[full:], Style.LOST_LIFE)]
