"""Obstacles that no view shows, found by a move that did not happen.

Only views are used, never the orders given, so that a rebuilt bot learns the same.
"""

from engine.board import NEIGHBOURS, TOWARDS
from engine.orders import BLAST, FIGHT, MOVE, Program
from engine.view import EMPTY, ENEMY, FOG, Man, View

_LOOKS_FREE = (EMPTY, FOG)


def bumped_into(before: View, was: Man, after: View, man: Man) -> int | None:
    """The cell that looked free, but that this man failed to enter between the two views."""
    for verb, direction, _ in _passed_over(was, man):
        reach = TOWARDS[direction][was.cell]
        if verb != MOVE:
            if man.cell == was.cell and _may_have_struck(before, was, verb, reach):
                return None
        elif reach and before.cells[reach[0]] in _LOOKS_FREE:
            # A comrade may have stepped in just ahead of him.
            return reach[0] if after.cells[reach[0]] in _LOOKS_FREE else None
    return None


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


def _may_have_struck(view: View, man: Man, verb: str, reach: tuple[int, ...]) -> bool:
    if verb == FIGHT:
        return any(view.cells[cell] > ENEMY for cell in NEIGHBOURS[man.cell])
    return verb == BLAST and any(view.cells[cell] not in _LOOKS_FREE for cell in reach)
