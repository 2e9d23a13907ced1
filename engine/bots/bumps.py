"""Obstacles that no view shows, found by a move that did not happen.

Only views are used, never the orders given, so that a rebuilt bot learns the same.
"""

from collections.abc import Iterator

from engine.board import TOWARDS
from engine.orders import FIGHT, MOVE, Program
from engine.view import EMPTY, ENEMY, FOG, Man, View


def bumped_into(before: View, was: Man, after: View, man: Man) -> Iterator[int]:
    """The cells that looked free, but that this man failed to enter between the two views."""
    for verb, direction, _ in _passed_over(was, man):
        reach = TOWARDS[direction][was.cell]
        if verb == MOVE:
            # Both views count, as a comrade may have stepped in just ahead of him.
            yield from (cell for cell in reach if _looks_free(cell, before, after))
        elif man.cell == was.cell and _may_have_struck(before, after, verb, reach):
            return


def _looks_free(cell: int, *views: View) -> bool:
    return all(view.cells[cell] in (EMPTY, FOG) for view in views)


def _passed_over(was: Man, man: Man) -> Program:
    """The commands that he must have tried before the step he took, if he took one."""
    if man.cell == was.cell:
        return man.program
    for position, command in enumerate(was.program):
        if command.verb == MOVE and man.cell in TOWARDS[command.direction][was.cell]:
            earlier = was.program[:position]
            kept_his_program = man.program[:position] == earlier
            return earlier if kept_his_program else ()
    return ()


def _may_have_struck(before: View, after: View, verb: str, reach: tuple[int, ...]) -> bool:
    if verb == FIGHT:
        has_hit = after.theirs.total.life < before.theirs.total.life
        return has_hit or any(before.cells[cell] > ENEMY for cell in reach)
    return not all(_looks_free(cell, before) for cell in reach)
