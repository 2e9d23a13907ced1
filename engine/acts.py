"""What a man's program will do next, and what it has failed to do. Views alone tell both."""

from collections.abc import Iterator

from engine.board import COLS, TOWARDS
from engine.cellsets import cell_set
from engine.legend import VACANT
from engine.orders import FIGHT, FIGHT_ANY, HOLD_FIRE, MOVE, Command, Program
from engine.view import ENEMY, Man, View

DIRECTION_OF_STEP = {-COLS: "k", 1: "l", COLS: "j", -1: "h"}
_REACH = {way: [*map(cell_set, cells)] for way, cells in TOWARDS.items()}


def next_act(man: Man, free: int, foes: int, walls: int) -> tuple[Command | None, int]:
    """The command that looks set to succeed, and the set of the cells that it may act on."""
    kind, origin, _, program = man
    for command in program if HOLD_FIRE in program else (*program, FIGHT_ANY):
        verb, direction, _ = command
        if verb == MOVE:
            is_able, suitable = kind.moves, free
        elif verb == FIGHT:
            is_able, suitable = kind.fights, foes
        else:
            is_able, suitable = kind.blasts, walls
        if is_able and (cells := suitable & _REACH[direction][origin]):
            return command, cells
    return None, 0


def bumped_into(before: View, after: View, man: Man) -> Iterator[int]:
    """The cells that looked free, but that this man failed to enter between the two views."""
    was = before.man(man.kind.char)
    assert was
    for verb, direction, _ in _passed_over(was, man):
        reach = TOWARDS[direction][was.cell]
        if verb == MOVE:
            # Both views count, as a comrade may have stepped in just ahead of him.
            yield from (cell for cell in reach if _looks_free(cell, before, after))
        elif man.cell == was.cell and _may_have_struck(before, after, verb, reach):
            return


def _looks_free(cell: int, *views: View) -> bool:
    return all(view.cells[cell] in VACANT for view in views)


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
