"""How the board looks, where it lies, and how a fight shows on it."""

import pytest

from door.term.canvas import Canvas
from door.term.kinds import Charset, sequences
from door.term.styles import Style
from door.term.tiles import Area, Mark, Thing, Tile
from door.ui.boardview.board import Board, tiles_of
from door.ui.boardview.commentary import Commentary
from door.ui.boardview.stills import home_rows, thumbnail
from door.ui.toolkit.panel import Panel
from engine.game import Game
from engine.generator import generate
from engine.narration import fallen_cells
from engine.objects import read_army
from engine.raids.trail import Trail
from engine.replay import Replay
from engine.view import EMPTY, ENEMY
from tests.samples import NICE, RECORDS, STANDARD
from tests.support.door import TABLE_OF_1985, control
from tests.support.screen import EmulatedScreen

UTF8 = {"LANG": "C.UTF-8"}


@pytest.mark.parametrize("term", ["xterm-256color", "xterm", "linux"])
async def test_a_copy_is_still_the_maze_and_walls_fog_and_ground_all_differ(door, term):
    ada, _ = await door.match(term=term, **UTF8)
    assert ada.board == ada.participant.view.rows
    wall, ground, fog = ada.looks[0][1], ada.looks[0][2], ada.looks[20][20]
    assert wall.fg == wall.bg
    assert wall != ground != fog


async def test_without_colour_walls_are_solid_and_the_ground_is_dotted(door):
    ada, _ = await door.match(**UTF8)
    ada.handler.display.preferences.colour = False
    await ada.type(control("L"))
    assert (ada.cell(0, 1).reverse, ada.cell(0, 2).data, ada.looks[20][20]) == (True, "·", None)


@pytest.mark.parametrize(
    ("size", "corner", "cell"),
    [
        ((80, 24), (0, 1), 1),
        ((127, 24), (0, 21), 1),
        ((128, 24), (0, 1), 2),
        ((177, 50), (9, 22), 2),
        ((178, 49), (9, 22), 2),
        ((178, 50), (1, 1), 3),
        ((250, 80), (12, 34), 3),
        ((70, 60), (6, 11), 1),
    ],
)
async def test_cells_grow_with_the_terminal_and_the_screen_is_centred(door, size, corner, cell):
    ada, _ = await door.match(size=size)
    assert ada.find("*" * cell + " " * 4 * cell + "*") == corner


async def test_in_the_largest_cells_a_man_shows_his_life(door):
    ada, _ = await door.match(size=(178, 50))
    row, col = ada.find("*** A ***")
    assert ada.lines[row + 1][col : col + 9] == "*** 25***"


async def test_the_look_of_1985_is_plain_and_comes_with_its_table(door):
    ada, _ = await door.match(size=(190, 52))
    await ada.type(TABLE_OF_1985)
    assert (ada.board, ada.shows("+ + 10 4 vwx")) == (ada.participant.view.rows, True)
    assert {cell.bg for row in ada.looks for cell in row if cell} == {"default"}
    await door.settle()
    assert (await door.connect("ada", "edit")).shows("vwx")
    editor = await door.connect("eve", "edit")
    assert (editor.shows("+ sentry 10 4 0/2"), editor.shows("INF")) == (True, False)


async def test_a_wall_shows_as_it_is_dug_and_for_a_while_after_it_falls(door):
    ada = await door.connect("ada", "tutorial", **UTF8)
    await ada.type(control("N") * 11, control("C"), "s", "ybjJ\r")
    styles = (Style.THEIR_WALL, Style.THEIR_DUG_WALL, Style.RUBBLE, Style.MY_SELECTED)
    seen = []
    while styles[-1] not in seen:
        await door.advance(0.5)
        seen += [each for each in styles if ada.is_styled(14, 21, each) and each not in seen]
    assert tuple(seen) == styles


async def test_an_enemy_keeps_his_look_on_a_route_and_leaves_a_mark_where_he_falls(door):
    ada = await door.connect("ada", "tutorial", **UTF8)
    await ada.type(control("N"), "!g\t")
    assert ada.is_styled(14, 21, Style.THEIR_MAN)
    await ada.type("\r")
    was_struck = False
    while ada.board[14][20] == "2":
        was_struck |= ada.is_styled(14, 21, Style.THEIR_STRUCK_MAN)
        await door.advance(0.5)
    assert was_struck and ada.is_styled(14, 21, Style.THEIR_FALLEN_MAN)


@pytest.mark.parametrize("record", RECORDS[:8])
def test_a_fall_is_marked_only_where_something_was_destroyed(record):
    replay, marked = Replay(record), 0
    while not replay.at_end and replay.game.turn < 150:
        before = [(replay.game.view(at), replay.game.view_without_fog(at).cells) for at in (0, 1)]
        replay.step()
        for was, stood in before:
            now = replay.game.view(was.side)
            counts = [sum(s.total.number + s.walls for s in (v.mine, v.theirs)) for v in (was, now)]
            cells, truth = fallen_cells(was, now), replay.game.view_without_fog(was.side).cells
            assert len(cells) <= counts[0] - counts[1]
            assert all(EMPTY != stood[cell] != truth[cell] for cell in cells)
            marked += len(cells)
    assert marked or replay.game.view(0).mine.walls == Replay(record).game.view(0).mine.walls


def test_a_disguise_works_on_the_board_too():
    tiles = tiles_of(read_army("w ** 1 0 0 9\nf A* 1 1 0 1\nf B2 1 1 0 1\ngi #2 1 1 0 1\n"))
    theirs = [tiles[ord(char) + ENEMY] for char in "*2"]
    assert theirs == [Tile(Thing.WALL, "*", True), Tile(Thing.MAN, "2", True)]
    assert [tiles[ord(char)].thing for char in "A#"] == [Thing.MAN, Thing.GOAL]


def test_another_painter_is_told_what_each_changed_cell_is():
    class Noting(Canvas):
        shows_life = True

        def painter(self, area):
            return self

        def paint(self, tiles):
            self.told = dict(tiles)

    canvas = Noting(80, 24, sequences("xterm"), Charset.ASCII)
    board = Board(canvas, NICE.army, Area(0, 1, 1))
    board.draw(b"*A ")
    assert len(canvas.told) == 3
    board.draw(b"* A", {2: Mark.HURT}, {2: (9, 25)})
    man = Tile(Thing.MAN, "A", False, "fighter", Mark.HURT, (9, 25))
    assert canvas.told == {1: Tile(Thing.GROUND), 2: man}


def shown(make, charset, *arguments):
    canvas, screen = Canvas(50, 11, sequences("xterm-256color"), charset), EmulatedScreen(50, 11)
    Panel(canvas, 0, 0, 10, 48).show(make(canvas, NICE.army, *arguments))
    screen.output = canvas.frame()
    return [line.rstrip() for line in screen.lines]


def test_the_raid_map_shows_deaths_over_digging_over_walking():
    trails = [Trail([0, 1, 2, 3], [1], []), Trail([], [2], [2])]
    assert shown(home_rows, Charset.ASCII, "***  #", trails)[0] == "*%x: #"


def test_a_thumbnail_has_four_cells_to_a_character_and_nothing_of_a_secret_maze():
    assert shown(thumbnail, Charset.UTF8, "***  #A\n*  *")[:2] == ["▛▚#", ""]
    assert "".join(shown(thumbnail, Charset.ASCII, NICE.picture)).isascii()
    assert "".join(shown(thumbnail, Charset.UTF8, None)).strip() == "in the fog"


def test_the_log_tells_of_every_enemy_who_falls():
    view = Game((generate(STANDARD, 1),) * 2, seed=1).view(0)
    commentary = Commentary(view)
    for turn in 1, 2:
        view = view._replace(turn=turn, theirs=view.theirs.changed(STANDARD["D"], -1, -20))
        commentary.follow(view)
    assert len(commentary.log(40)) == 2
