"""Mazes of chambers that are laid like bricks and joined by one winding tree of doors."""

from collections import defaultdict
from random import Random

from engine.board import COLS
from engine.generator.plan import LAST_COL, RAMPART, at, block

Doors = dict[int, dict[int, list[int]]]  # doors[a][b]: the walls that could open from a into b


def chamber_maze(dice: Random, heights: list[int], widths: range) -> set[int]:
    """The walls round one course of chambers for each height, from row 0 down to the rampart."""
    chambers = _lay_courses(dice, heights, widths)
    chamber_of = {cell: number for number, cells in enumerate(chambers) for cell in cells}
    walls = block(0, 0, RAMPART, LAST_COL) - chamber_of.keys()
    gate = dice.choice([col for col in range(2, 20) if at(RAMPART - 1, col) in chamber_of])
    hall = chamber_of[at(RAMPART - 1, gate)]
    return walls - {at(RAMPART, gate)} - _open_doors(dice, _find_doors(walls, chamber_of), hall)


def _lay_courses(dice: Random, heights: list[int], widths: range) -> list[set[int]]:
    chambers: list[set[int]] = []
    joints: list[int] = []
    top = 0
    for height in heights:
        joints = _joints(dice, widths, joints)
        for left, right in zip([-1, *joints], [*joints, COLS], strict=True):
            chambers.append(block(top, left + 1, top + height - 1, right - 1))
        top += height + 1
    return chambers


def _joints(dice: Random, widths: range, above: list[int]) -> list[int]:
    """The columns of one course's dividing walls."""
    joints: list[int] = []
    col = -1
    while True:
        col += dice.choice(widths) + 1
        if col in above:  # the middle of a cross of walls would touch no open cell
            col += 1
        if col > LAST_COL - widths.start:
            return joints
        joints.append(col)


def _find_doors(walls: set[int], chamber_of: dict[int, int]) -> Doors:
    doors: Doors = defaultdict(lambda: defaultdict(list))
    for wall in sorted(walls):
        for step in (1, COLS):
            if wall - step in chamber_of and wall + step in chamber_of:
                one, other = chamber_of[wall - step], chamber_of[wall + step]
                if step == COLS or 0 < wall % COLS < LAST_COL:
                    doors[one][other].append(wall)
                    doors[other][one].append(wall)
    return doors


def _open_doors(dice: Random, doors: Doors, hall: int) -> set[int]:
    """A depth-first walk, as it makes one long way with few short cuts."""
    opened, visited, trail = set(), {hall}, [hall]
    while trail:
        ways = doors[trail[-1]]
        if unvisited := [chamber for chamber in ways if chamber not in visited]:
            chamber = dice.choice(unvisited)
            opened.add(dice.choice(ways[chamber]))
            visited.add(chamber)
            trail.append(chamber)
        else:
            trail.pop()
    return opened
