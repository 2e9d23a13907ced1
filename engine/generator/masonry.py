"""Builds a plan out of the kinds of wall that an army has."""

from collections.abc import Iterator
from itertools import islice

from engine.board import COLS, HOME_CELLS
from engine.generator.plan import RAMPART, Plan, at
from engine.generator.site import Site
from engine.objects import Army, Kind
from engine.setups import Setup

_MAX_POSTS = 2
_WINDOWS = 4


def wall_kinds(army: Army) -> list[Kind]:
    """What an army can build with, the best for plain walls first."""
    kinds = [kind for kind in army.kinds if kind.is_wall and kind.max and not kind.is_goal]
    return sorted(kinds, key=lambda kind: (kind.always_visible, kind.transparent, -kind.life))


def wall_budget(army: Army) -> int:
    """The most walls that a plan may have, leaving room for everything else."""
    walls = wall_kinds(army)
    others = sum(max(kind.min, 1) for kind in army.kinds if kind.max and kind not in walls)
    return max(min(sum(kind.max for kind in walls), HOME_CELLS - others), 0)


def build(army: Army, plan: Plan) -> Site:
    """The plan must be within the army's budget."""
    kinds = wall_kinds(army)
    stock = {kind.char: kind.max for kind in kinds}
    cells = [" "] * HOME_CELLS
    unbuilt = sorted(plan.walls)

    def lay(kind: Kind, places: list[int], number: int) -> None:
        free = (cell for cell in places if cells[cell] == " ")
        for cell in islice(free, max(min(number, stock[kind.char]), 0)):
            cells[cell] = kind.char
            stock[kind.char] -= 1

    # Mins come first: a plan that is full of one kind may have no room left for another.
    spare = len(unbuilt) - sum(kind.min for kind in kinds)
    posts, windows = _lookouts(plan)
    for kind in kinds[1:]:
        places, number = (posts, _MAX_POSTS) if kind.view else (windows, _WINDOWS)
        if kind.view or kind.transparent:
            lay(kind, places, min(number, kind.min + max(spare, 0)))
            spare -= max(kind.max - stock[kind.char] - kind.min, 0)
    for kind in reversed(kinds):
        lay(kind, unbuilt[::-1], kind.min - (kind.max - stock[kind.char]))
    for kind in kinds:
        lay(kind, unbuilt, HOME_CELLS)
    return Site(Setup(army, "".join(cells)))


def _lookouts(plan: Plan) -> tuple[list[int], list[int]]:
    """Places in the rampart for sentry posts and for windows.

    Windows are weak, so they flank the gate, where a breach gains the enemy nothing. One post
    watches the gate, and the other the far half of the front, where a blaster would try.
    """
    gate = next(_gates(plan), COLS // 2)
    far_side = gate + 20 if gate < COLS // 2 else gate - 20
    posts = [gate + (1 if gate < far_side else -1), far_side]
    windows = [gate - 2, gate + 2, gate - 3, gate + 3]
    return _in_rampart(plan, posts), _in_rampart(plan, windows)


def _gates(plan: Plan) -> Iterator[int]:
    """The columns of the gaps in the rampart."""
    for col in range(1, COLS - 1):
        cell = at(RAMPART, col)
        if cell not in plan.walls and {cell - 1, cell + 1} <= plan.walls:
            yield col


def _in_rampart(plan: Plan, cols: list[int]) -> list[int]:
    return [at(RAMPART, col) for col in cols if 0 <= col < COLS and at(RAMPART, col) in plan.walls]
