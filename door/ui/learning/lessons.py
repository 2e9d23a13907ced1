"""What each lesson on the field sets up, says and checks."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.board import COLS, HOME_ROWS, ROWS
from engine.objects import read_army
from engine.setups import Setup, read_picture
from engine.view import ENEMY, View

ARMY = read_army("""
w   **  2 0 0 1000
f   A1 12 3 0 1
f   B1 12 3 0 1
f   D2  2 2 0 1
fv  E2  4 2 0 1
b   Y4 12 3 0 1
gi  ##  6 2 0 1
""")

Pieces = dict[tuple[int, int], str]  # text that starts at a row and column, as the learner sees it


def _cell(row: int, col: int) -> int:
    return row * COLS + col


def _row_of(view: View, char: str) -> int:
    man = view.man(char)
    return man.cell // COLS if man else -1


def _no_slip(start: View, now: View) -> str | None:
    return None


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    hint: str  # for whoever is stuck
    praise: str
    pieces: Pieces
    target: int | None = None  # a cell to reach
    is_done: Callable[[View], bool] | None = None  # by default, when the target is reached
    slip: Callable[[View, View], str | None] = _no_slip  # a trap that was sprung
    enemy_orders: tuple[str, ...] = ()
    buttons: tuple[str, ...] = ()  # the words of the crib that its text says to click

    def setups(self) -> tuple[Setup, Setup]:
        rows = [[" "] * COLS for _ in range(ROWS)]
        for (row, col), text in {(0, 0): "#", (ROWS - 1, 0): "#", **self.pieces}.items():
            rows[row][col : col + len(text)] = text
        lines = ["".join(row) for row in rows]
        homes = lines[:HOME_ROWS], lines[: -HOME_ROWS - 1 : -1]
        mine, theirs = (read_picture(ARMY, "\n".join(home))[0] for home in homes)
        return mine, theirs

    def is_passed(self, view: View) -> bool:
        if self.is_done:
            return self.is_done(view)
        return any(man.cell == self.target for man in view.men)


def _ran_past(start: View, now: View) -> str | None:
    if _row_of(now, "A") > 15 and now.theirs.fight.number:
        return "He ran past without a shot! A moving man shoots only if fa comes first."
    return None


def _broke_own_wall(start: View, now: View) -> str | None:
    if now.mine.walls < start.mine.walls:
        return "That wall was your own! A blaster breaks either side's, so aim: bj, not ba."
    return None


def _lost_a_man(start: View, now: View) -> str | None:
    return "Y cannot fight back by himself." if len(now.men) < len(start.men) else None


def _has_no_enemy(view: View) -> bool:
    return not view.theirs.fight.number


_FRONT_WALL = {(14, 4): "*" * 40}
_THEIR_WALL = {(14, 14): "*" * 11 + " " + "*" * 10, (23, 0): " "}

GO = Lesson(
    "Go there",
    "You are A. Send him to the mark x: click A, then the mark. Or type ag (A, go), move the "
    "cursor with the arrows, and press Enter.",
    "Type a, then g. Press the right arrow until the cursor is on the x, then Enter.",
    "He finds the way by himself, in any maze.",
    {(3, 18): "*****", (4, 22): "*", (5, 20): "A *", (6, 22): "*", (7, 18): "*****"},
    target=_cell(5, 26),
)
ATTACK = Lesson(
    "Attack together",
    "The 2 is an enemy. To attack, drag over A and B, and click him. Or type !g (all fighters, "
    "go), Tab to point at him, and Enter.",
    "Type ! and g, then Tab, then Enter.",
    "Two against one win cheaply. To save a hurt man, send him home.",
    {(9, 19): "A", (9, 21): "B", (14, 20): "E"},
    is_done=_has_no_enemy,
)
ESCORT = Lesson(
    "Dig, with an escort",
    "The blaster Y digs through enemy walls, but cannot fight. Let A escort him: type aey and "
    "Enter, or click A, escort and Y. Then send Y to the mark.",
    "Type aey and Enter. Then yg, 7j for seven down, and Enter.",
    "A blaster digs where that is quicker than walking round.",
    {(8, 20): "A", (9, 20): "Y", **_FRONT_WALL, (16, 21): "D"},
    target=_cell(16, 20),
    is_done=_has_no_enemy,
    slip=_lost_a_man,
    buttons=("escort",),
)
EXPLORE = Lesson(
    "Explore",
    "Their goal # is hidden in the fog. To search for it, type ax and Enter, or click A and then "
    "explore.",
    "Type a, then x, then Enter.",
    "Walls and goals stay on your map; enemies do not. While nothing needs you, the clock runs "
    "fast.",
    {(9, 20): "A", (18, 30): "#", **_THEIR_WALL},
    is_done=lambda view: ord("#") + ENEMY in view.cells,
    buttons=("explore",),
)
DEFEND = Lesson(
    "Defend",
    "An enemy is coming for your goal #. If it falls, you lose. Type *d and Enter, or click all "
    "and then defend.",
    "Type * and d, then Enter, and soon.",
    "Keep your army together, to attack or to defend: half an army loses both fights.",
    {(0, 0): " ", (2, 20): "#", (7, 27): "A", (8, 14): "B", (20, 20): "E"},
    is_done=_has_no_enemy,
    enemy_orders=("eJ",),
    buttons=("all", "defend"),
)
POST = Lesson(
    "Take a post",
    "An enemy must come through the gap x. Post your men there: type !p, or click fighters and "
    "then post, and choose the gap.",
    "Type ! and p, then 4j for four down, and Enter.",
    "At a gap, all of yours shoot and only one of theirs. Build your maze to have one.",
    {(0, 0): " ", (1, 20): "#", (4, 20): "AB", (8, 0): "*" * 20 + " " + "*" * 27, (22, 0): "E"},
    target=_cell(8, 20),
    is_done=_has_no_enemy,
    enemy_orders=("e20lJ",),
    buttons=("fighters", "post"),
)
WIN = Lesson(
    "Win",
    "Destroy their goal to win. Find it: *x and Enter, or click all and explore. Then storm it: "
    "*g, Tab and Enter, or click it.",
    "Once their # shows, type *g, then Tab and Enter.",
    "You are ready for the campaign: ^C l leaves. Four more lessons teach the typed orders of "
    "1985.",
    {(8, 20): "A", (8, 21): "B", (9, 20): "Y", (17, 25): "#", **_THEIR_WALL},
    is_done=lambda view: view.result == view.side,
    buttons=("all", "explore"),
)
MOVE = Lesson(
    "Typed orders",
    "An order is a man's letter, then commands. h j k l step left, down, up, right; a number "
    "repeats. Type a4l and Enter: 4 steps right.",
    "Type a, 4, l (a small L), then Enter. If he has strayed, ^R starts again.",
    "The arrow keys also send him running.",
    {(5, 20): "A"},
    target=_cell(5, 24),
)
CHAIN = Lesson(
    "Chain directions",
    "Capitals H J K L go on for ever, and a man does the first command that he can. Type aLJ and "
    "Enter: right, else down.",
    "Type aLJ with capital L and J, then Enter. ^R starts again.",
    "One order, many corners.",
    {
        (2, 18): "*****",
        (3, 18): "*A  *",
        (4, 18): "*** ***",
        (5, 20): "*   *",
        (6, 20): "*** ***",
        (7, 22): "*   *",
        (8, 22): "*** *",
    },
    target=_cell(8, 25),
)
FIGHT = Lesson(
    "Fight",
    "An enemy waits below. A moving man shoots only if fa (fight anyone) comes first. Type afaJ "
    "and Enter: fight, else go down.",
    "Type afaJ, then Enter, and watch.",
    "Half of all shots hit, and each takes one life.",
    {(9, 20): "A", (14, 21): "D"},
    is_done=_has_no_enemy,
    slip=_ran_past,
)
BLAST = Lesson(
    "Blast",
    "bj blasts the wall below, and ba any wall, even your own. To get Y to the mark, type ybjJ "
    "and Enter: blast down, else go down.",
    "Type ybjJ, then Enter. A wall may take a few tries.",
    "A typed order ends a man's task, so you can mix the two.",
    {(1, 2): "A", (8, 19): "*Y*", (9, 19): "* *", **_FRONT_WALL},
    target=_cell(16, 20),
    slip=_broke_own_wall,
)
