"""The ideas. Each draws a candidate with an army of its own, or raises `NotAllowed`.

Pieces are drawn as in a setup, with the front below; `_` is ground that stays open.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from engine.board import COLS, HOME_CELLS
from engine.cellsets import HOME, cell_set, near, reachable, rows
from engine.daily.draft import Draft
from engine.errors import NotAllowed
from engine.objects import Army, read_army
from engine.raids.holder import ALARM_REACH
from engine.raids.line_up import side_by_side
from engine.raids.stage import Stage
from engine.routes import Field, Terrain
from engine.setups import Setup, read_picture

_FIGHTERS, _GUARDS = "ABCDE", "KLMNOPQR"
_STONE, _STONE_IN_SIGHT = "w ** 100 0 0 1000", "wv ** 100 0 0 1000"
_SPY = "tx S3 3 10 0 1"
_TURNS = 1000
_FRONT = rows(9, 9)


class Idea(NamedTuple):
    title: str
    line: str  # it names the trouble, and neither the answer nor any place
    draw: Callable[[Random], Stage]
    is_easy: bool = False


def _gatehouse(dice: Random) -> Stage:
    """Find the one soft wall that has nothing behind it, and dig there."""
    men = _FIGHTERS[: dice.randint(2, 3)]
    army = _army(
        _STONE,
        f"w %% {dice.randint(4, 8)} 0 0 1000",
        *_kinds("f", men, "1", dice.randint(7, 10), 3),
        "b Y4 8 2 0 1",
        _SPY,
        *_kinds("fi", "TU", "T", dice.randint(60, 90), 2),
        f"gi ## {dice.randint(8, 14)} 1 0 1",
    )
    wide = dice.randint(9, 15)
    gate, decoy = dice.sample(range(2, wide - 2, 3), 2)
    hall = [[*"*" * wide], *([*f"*{'_' * (wide - 2)}*"] for _ in range(3)), [*"*" * wide]]
    hall[4][gate], hall[2][dice.randint(2, wide - 3)] = "T", "#"
    hall[4][decoy], hall[3][decoy] = "%", "U"
    row, col = dice.choice([(0, dice.randint(1, wide - 2)), (2, 0), (2, wide - 1)])
    hall[row][col] = "%"
    draft = Draft(army, dice)
    draft.put(_with_margin(["".join(each) for each in hall]), turns=False)
    draft.grow_maze()
    return Stage(_home(army, men + "YS"), draft.setup(), _TURNS)


def _light_sleepers(dice: Random) -> Stage:
    """Pick a way that passes no giant within his sight."""
    men, giants = _FIGHTERS[:2], _GUARDS[: dice.randint(6, 8)]
    army = _army(
        _STONE,
        *_kinds("f", men, "1", dice.randint(4, 6), 3),
        _SPY,
        *_kinds("f", giants, "G", dice.randint(50, 70), 2),
        f"gi ## {dice.randint(3, 5)} 0 0 1",
    )
    draft = Draft(army, dice)
    draft.grow_maze(doors=0.9)
    draft.scatter("#", [cell for cell, steps in draft.steps.items() if steps > 11])
    goal, floor = 1 << draft.cell_of("#"), HOME & ~cell_set(draft.walls) | rows(10, 10)
    safe = floor
    for giant in giants:  # each shuts the best way that is left, but never the last
        way = [*Field(Terrain(safe), goal).route(HOME_CELLS + COLS // 2)]
        for cell in dice.sample(way, len(way)):
            rest = safe & ~(near(1 << cell, 4, floor) & HOME)
            if cell < HOME_CELLS and rest & goal and reachable(goal, rest) & _FRONT:
                draft.cells[cell], safe = giant, rest
                break
    return Stage(_home(army, men + "S"), draft.setup(), _TURNS)


def _hotheads(dice: Random) -> Stage:
    """Take a post at their door, and draw them out into it one by one."""
    men, guards = _FIGHTERS[: dice.randint(3, 4)], _GUARDS[: dice.randint(2, 3)]
    life = dice.randint(10, 13)
    army = _army(
        _STONE_IN_SIGHT,
        *_kinds("f", men, "1", life, 4),
        *_kinds("fvx", guards, "2", round(1.4 * life * len(men) / len(guards)), 5),
        f"giv ## {dice.randint(6, 10)} 1 0 1",
    )
    neck, (first, second, third) = dice.randint(1, 2), [*guards, "_"][:3]
    draft = Draft(army, dice)
    draft.put(
        [
            f"******{' ' * neck}   ",
            f"*_{second}__*{'*' * neck}___",
            f"*#_{first}__{'_' * neck}___",
            f"*_{third}__*{'*' * neck}___",
            f"******{' ' * neck}   ",
        ]
    )
    draft.grow_maze()
    return Stage(_home(army, men), draft.setup(), _TURNS)


def _alarm(dice: Random) -> Stage:
    """Stop the barracks' door with the one man who can last, before touching the goal."""
    men, guards = _FIGHTERS[:3], _GUARDS[:4]
    army = _army(
        _STONE,
        *_kinds("f", men, "1", dice.randint(3, 4), 3),
        f"- W5 {dice.randint(50, 60)} 2 0 1",
        _SPY,
        *_kinds("f", guards, "2", dice.randint(25, 35), 1),
        f"gi ## {dice.randint(55, 65)} 3 0 1",
    )
    draft, left = Draft(army, dice), dice.randrange(COLS - 22)
    for piece in (["****", "*KL***_", "*MN____", "******_"], ["_____", "__#__", "_____"]):
        draft.put(piece, range(left, left + 22))
    draft.grow_maze(doors=0.6)
    floor = HOME & ~cell_set(draft.walls)
    walk = Field(Terrain(floor), 1 << draft.cell_of("#")).rounds(draft.cell_of("K"))
    if not 11 <= walk <= ALARM_REACH - 5:
        raise NotAllowed("the barracks is too near or too far")
    return Stage(_home(army, men + "WS"), draft.setup(), _TURNS)


def _dragon(dice: Random) -> Stage:
    """Dig its lair open, so that all can shoot at once."""
    men, life = _FIGHTERS[: dice.randint(4, 5)], dice.randint(9, 12)
    army = _army(
        _STONE,
        f"w %% {dice.randint(4, 7)} 0 0 1000",
        *_kinds("f", men, "1", life, 4),
        *_kinds("b", "YZ"[: dice.randint(1, 2)], "4", 6, 3),
        _SPY,
        f"fgi ## {round(1.5 * life * len(men))} 2 0 1",
    )
    draft, back = Draft(army, dice), dice.choice("%%*")
    draft.put(_with_margin([f"*{back}*", "%#%", "*_*"]))
    draft.grow_maze()
    blasters = "".join(kind.char for kind in army.kinds if kind.blasts)
    return Stage(_home(army, men + blasters + "S"), draft.setup(), _TURNS)


def _beacons(dice: Random) -> Stage:
    """Only one man can get at each, so split up."""
    men, life = _FIGHTERS[: dice.randint(3, 4)], dice.randint(34, 40)
    army = _army(
        _STONE_IN_SIGHT,
        *_kinds("f", men, "1", dice.randint(10, 14), 3),
        *_kinds("f", _GUARDS[:2], "2", dice.randint(3, 5), 3),
        f"giv ## {life} 0 0 3",
    )
    draft = Draft(army, dice)
    for left in range(0, COLS, COLS // 3):
        draft.put(["***", "*#*", "*_*", " _ "], range(left, left + COLS // 3))
    draft.grow_maze()
    draft.scatter(_GUARDS[:2], [cell for cell, steps in draft.steps.items() if steps > 3])
    return Stage(_home(army, men), draft.setup(), 12 * life // 10 * 10)


def _stragglers(dice: Random) -> Stage:
    """Wait for the last man, and go in together."""
    men, life = _FIGHTERS, dice.randint(5, 6)
    army = _army(
        _STONE_IN_SIGHT,
        *_kinds("f", men, "1", life, 3),
        f"fiv TT {dice.randint(8 * life, 9 * life)} 2 0 1",
        "giv ## 4 0 0 1",
    )
    draft, home = Draft(army, dice), Draft(army, dice)
    draft.put(["  ***  ", "__*#*__", "__*_*__", "___T___", "_______", "_______"])
    draft.grow_maze()
    for row in (3, 6, 9):
        gap = {9: dice.randrange(18, 30), 6: 0, 3: COLS - 1}[row]
        home.cells |= {row * COLS + col: "*" for col in range(COLS) if col != gap}
    steps = home.steps
    for at, man in enumerate(men):
        home.scatter(man, [cell for cell in steps if 0 <= steps[cell] - 15 * at - 2 <= 2])
    return Stage(home.setup(), draft.setup(), _TURNS)


def _open_day(dice: Random) -> Stage:
    men, guards = _FIGHTERS[: dice.randint(4, 5)], _GUARDS[: dice.randint(3, 5)]
    army = _army(
        f"w ** {dice.randint(3, 6)} 0 0 1000",
        *_kinds("f", men, "1", dice.randint(12, 15), 4),
        *_kinds("b", "YZ", "4", 12, 3),
        *_kinds("f", guards, "2", dice.randint(5, 7), 3),
        f"gi ## {dice.randint(12, 20)} 3 0 1",
    )
    draft = Draft(army, dice)
    draft.put(["___", "_#_", "___"])
    draft.grow_maze()
    draft.scatter(guards, [cell for cell, steps in draft.steps.items() if steps > 3])
    return Stage(_home(army, men + "YZ"), draft.setup(), _TURNS)


def _kinds(flags: str, chars: str, shown: str, life: int, view: int) -> list[str]:
    return [f"{flags} {char}{shown} {life} {view} 0 1" for char in chars]


def _army(*lines: str) -> Army:
    return read_army("\n".join(lines) + "\n")


def _home(army: Army, men: str) -> Setup:
    return read_picture(army, side_by_side(men))[0]


def _with_margin(piece: list[str]) -> list[str]:
    edge = "_" * (len(piece[0]) + 2)
    return [edge, *(f"_{row}_" for row in piece), edge]


EASY = Idea("Open day", "A small garrison, and no tricks. How fast can you be?", _open_day, True)
PUZZLES = (
    Idea("The gatehouse", "They spent all that they had on the gate.", _gatehouse),
    Idea("Hotheads", "They are stronger than you, and cannot let an intruder be.", _hotheads),
    Idea("Three beacons", "All three must fall, and time is short.", _beacons),
    Idea(
        "Light sleepers", "The giants are short-sighted, and you cannot beat one.", _light_sleepers
    ),
    Idea("The dragon", "This goal shoots back, and is a match for any queue.", _dragon),
    Idea("The alarm", "Touch their goal, and the barracks will hear of it.", _alarm),
    Idea("Stragglers", "Their champion is ready. Your men are not.", _stragglers),
)
