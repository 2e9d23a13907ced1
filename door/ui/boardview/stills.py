"""One home as rows of a page: at full size, with what raiders did in it, or as a small picture."""

from collections.abc import Sequence

from door.term.canvas import Canvas
from door.term.kinds import Charset
from door.term.painter import look
from door.term.styles import Style
from door.term.tiles import Area, Mark, Thing, Tile
from door.ui.boardview.board import tiles_of
from door.ui.toolkit.panel import Row, line, row
from engine.board import COLS, HOME_CELLS, HOME_ROWS
from engine.objects import Army
from engine.raids.trail import Trail

THUMBNAIL_COLUMNS, THUMBNAIL_ROWS = COLS // 2, HOME_ROWS // 2
_HOME = Area(0, 0, HOME_ROWS, is_in_play=False)
_WALKED, _DIED = Tile(Thing.GROUND, mark=Mark.ROUTE), Tile(Thing.GROUND, mark=Mark.THEIR_LOSS)
_DUG = Tile(Thing.GROUND, mark=Mark.RUBBLE)
# By which of four cells are walls, from the top left as 1 to the bottom right as 8.
_QUARTERS = {Charset.UTF8: " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█", Charset.CP437: " ▀▀▀▄▌▒█▄▒▐█▄███"}
_ASCII_QUARTERS = " ''\".|/F.\\|7_LJ8"


def home_rows(canvas: Canvas, army: Army, picture: str, trails: Sequence[Trail] = ()) -> list[Row]:
    """Ten rows of 48 columns. Where raiders died hides where they dug, and that where they went."""
    tiles = _tiles(army, picture)
    for cell in (cell for trail in trails for cell in trail.walked):
        if tiles[cell].thing is Thing.GROUND:
            tiles[cell] = _WALKED
    for tile, cells in ((_DUG, [each.dug for each in trails]), (_DIED, [t.died for t in trails])):
        for cell in set[int]().union(*cells):
            tiles[cell] = tile
    looks = [_look(canvas, tile) for tile in tiles]
    return [row(*looks[at : at + COLS]) for at in range(0, HOME_CELLS, COLS)]


def trails_legend(canvas: Canvas) -> Row:
    walked, dug, died = (_look(canvas, tile) for tile in (_WALKED, _DUG, _DIED))
    return row(walked, " walked  ", dug, " dug  ", died, " died")


def thumbnail(canvas: Canvas, army: Army, picture: str | None) -> list[Row]:
    """Four cells to a character, with the goals but no men. None is a maze that is secret."""
    if picture is None:
        fog = line(" " * THUMBNAIL_COLUMNS, Style.FOG)
        words = line("in the fog".center(THUMBNAIL_COLUMNS), Style.ROUTE_IN_FOG)
        return [fog, fog, words, fog, fog]
    tiles, quarters = _tiles(army, picture), _QUARTERS.get(canvas.charset, _ASCII_QUARTERS)

    def shrunk(corner: int) -> tuple[str, Style]:
        four = [tiles[corner + step] for step in (0, 1, COLS, COLS + 1)]
        if goal := next((tile for tile in four if tile.thing is Thing.GOAL), None):
            return _look(canvas, goal)
        walls = (tile.thing in (Thing.WALL, Thing.LETTERED_WALL) for tile in four)
        return quarters[sum(1 << at for at, wall in enumerate(walls) if wall)], Style.SMALL_WALLS

    return [row(*map(shrunk, range(at, at + COLS, 2))) for at in range(0, HOME_CELLS, 2 * COLS)]


def _look(canvas: Canvas, tile: Tile) -> tuple[str, Style]:
    return look(tile, canvas.medium, _HOME)


def _tiles(army: Army, picture: str) -> list[Tile]:
    """A character that the army lacks is left out, as it is when a maze is read."""
    known, lines = tiles_of(army), picture.split("\n")[:HOME_ROWS]
    chars = "".join(text[:COLS].ljust(COLS) for text in lines).ljust(HOME_CELLS)
    return [known[ord(kind.char)] if kind else Tile(Thing.GROUND) for kind in map(army.find, chars)]
