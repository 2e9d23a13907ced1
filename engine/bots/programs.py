"""From a task to an order, in few keys.

A program is a list of preferences, not of steps. Counted moves do run one after another, but only
until one is blocked: then the man takes the next, which may lead him astray.
"""

from itertools import groupby, islice

from engine.board import COLS, TOWARDS
from engine.bots.cellsets import BESIDE
from engine.bots.ground import Ground
from engine.bots.tasks import Duty, Task
from engine.orders import BLAST, FIGHT, FIGHT_ANY, MOVE, Command, Program
from engine.view import Man

_DIRECTION = {-COLS: "k", 1: "l", COLS: "j", -1: "h"}
_OPPOSITE = {"k": "j", "j": "k", "h": "l", "l": "h"}
_MAX_STEPS = 60
_MAX_MOVES = 5
_FOLLOWING_DISTANCE = 3


def next_act(ground: Ground, man: Man) -> int:
    """The cell that a man's program will have him enter, or those that it may have him attack."""
    for verb, direction, _ in (*man.program, FIGHT_ANY):
        reach = TOWARDS[direction][man.cell]
        if not reach:
            continue
        cells = BESIDE[man.cell] if direction == "a" else 1 << reach[0]
        if verb == MOVE:
            cells &= ground.free
        elif verb == FIGHT:
            cells &= ground.chart.enemies if man.kind.fights else 0
        else:
            cells &= ground.walls if man.kind.blasts else 0
        if cells:
            return cells
    return 0


def program_for(ground: Ground, task: Task, wary: bool) -> Program | None:
    """A new program for the task, or None if the one that he has will do for this turn.

    A `wary` man stops to shoot at any enemy that he passes.
    """
    man, enemies = task.man, ground.chart.enemies
    act = next_act(ground, man)
    if act and not act & ~task.steps:
        return None
    if victims := task.steps & enemies if man.kind.fights else 0:
        return _shoot(man, victims, enemies)
    if act & enemies and (wary or not task.steps & ground.free):
        return None
    possible = ground.free | (ground.walls if man.kind.blasts else 0)
    if task.field is None or not task.steps & possible:
        return () if act else None
    first = (task.steps & possible).bit_length() - 1
    moves = _march(ground, task, first)
    return (FIGHT_ANY, *moves) if wary and man.kind.fights else moves


def _shoot(man: Man, victims: int, enemies: int) -> Program:
    if BESIDE[man.cell] & enemies == victims:
        return ()
    return (Command(FIGHT, _DIRECTION[victims.bit_length() - 1 - man.cell], None),)


def _march(ground: Ground, task: Task, first: int) -> Program:
    assert task.field
    start = task.man.cell
    route = list(islice(task.field.route(start, first - start), _MAX_STEPS))
    # Behind a comrade he is often blocked, and must not have a way back to fall into.
    may_turn_back = not any(ground.chart.men >> cell & 1 for cell in route[:_FOLLOWING_DISTANCE])
    moves: list[Command] = []
    for direction, run in _runs(start, route):
        turns_back = any(move.direction == _OPPOSITE[direction] for move in moves)
        if len(moves) == _MAX_MOVES or (turns_back and not may_turn_back):
            break
        if task.man.kind.blasts and any(ground.walls >> at & 1 for at in run):
            # A blast goes on for ever, so nothing can follow it.
            blast, move = Command(BLAST, direction, None), Command(MOVE, direction, len(run))
            return (*moves, blast, move)
        clear = _clear_steps(ground, run)
        if clear:
            _append(ground, moves, start, Command(MOVE, direction, clear))
        if clear < len(run):
            break
        if ground.fog >> run[-1] & 1:
            if moves[-1].direction == direction:
                moves[-1] = Command(MOVE, direction, None)
            break
    return tuple(moves)


def _runs(start: int, route: list[int]) -> list[tuple[str, list[int]]]:
    steps = zip([start, *route], route, strict=False)
    straights = groupby(steps, key=lambda step: _DIRECTION[step[1] - step[0]])
    return [(direction, [cell for _, cell in run]) for direction, run in straights]


def _clear_steps(ground: Ground, run: list[int]) -> int:
    blocked = ground.chart.standing_enemies | ground.engaged | ground.bumps | ~ground.open
    return next((count for count, cell in enumerate(run) if blocked >> cell & 1), len(run))


def _append(ground: Ground, moves: list[Command], start: int, move: Command) -> None:
    """Add a move. `3l2j` and `4l` become `7l2j` where the walls make that end at the same cell."""
    if len(moves) >= 2 and moves[-2].direction == move.direction:
        merged = move._replace(times=(moves[-2].times or 0) + (move.times or 0))
        end = _destination(ground, start, [*moves, move])
        for pair in ([merged, moves[-1]], [moves[-1], merged]):
            if _destination(ground, start, moves[:-2] + pair) == end:
                moves[-2:] = pair
                return
    moves.append(move)


def _destination(ground: Ground, cell: int, moves: list[Command]) -> int:
    """Where counted moves take a man who meets only walls."""
    left = [move.times or 0 for move in moves]
    ways = [TOWARDS[move.direction] for move in moves]
    while True:
        for position, way in enumerate(ways):
            if left[position] and way[cell] and ground.open >> way[cell][0] & 1:
                left[position] -= 1
                cell = way[cell][0]
                break
        else:
            return cell
