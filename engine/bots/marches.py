"""From a route to a program, in few keys.

A program is a list of preferences, not of steps. Counted moves do run one after another, but only
until one is blocked: then the man takes the next, which may lead him astray.
"""

from itertools import groupby, islice, pairwise, takewhile

from engine.acts import DIRECTION_OF_STEP
from engine.board import TOWARDS
from engine.bots.ground import Ground
from engine.cellsets import cell_set
from engine.orders import BLAST, MOVE, Command, Program
from engine.routes import Field
from engine.view import Man

_OPPOSITE = {"k": "j", "j": "k", "h": "l", "l": "h"}
_MAX_STEPS = 60
_FOLLOWING_DISTANCE = 3


def march(ground: Ground, man: Man, field: Field, first_step: int, max_moves: int) -> Program:
    """A program for as much of a man's route as `max_moves` moves can safely say."""
    route = list(islice(field.route(man.cell, first_step - man.cell), _MAX_STEPS))
    # Behind a comrade he is often blocked, and must not have a way back to fall into.
    following = cell_set(route[:_FOLLOWING_DISTANCE]) & ground.chart.men
    # Whether to go under fire is decided anew when he gets there.
    exposed = ground.under_fire & ~(1 << first_step)
    route = list(takewhile(lambda cell: not (exposed & ground.open) >> cell & 1, route))
    moves: list[Command] = []
    for direction, run in _straights([man.cell, *route]):
        turns_back = any(move.direction == _OPPOSITE[direction] for move in moves)
        if len(moves) == max_moves or (turns_back and following):
            break
        if man.kind.blasts and cell_set(run) & ground.walls:
            # He would go on blasting that way during any later move, so none may follow.
            steps = len(run) - 1 if ground.under_fire >> run[-1] & 1 else len(run)
            onward = [Command(MOVE, direction, steps)] if steps else []
            return (*moves, Command(BLAST, direction, None), *onward)
        clear = _clear_steps(ground, run)
        if clear == len(run) and ground.fog >> run[-1] & 1:
            return (*moves, Command(MOVE, direction, None))
        if clear:
            moves = _joined(ground, man.cell, moves, Command(MOVE, direction, clear))
        if clear < len(run):
            break
    return tuple(moves)


def _straights(route: list[int]) -> list[tuple[str, list[int]]]:
    runs = groupby(pairwise(route), key=lambda step: DIRECTION_OF_STEP[step[1] - step[0]])
    return [(direction, [cell for _, cell in run]) for direction, run in runs]


def _clear_steps(ground: Ground, run: list[int]) -> int:
    blocked = ground.chart.standing_enemies | ground.engaged | ground.bumps | ~ground.open
    return next((count for count, cell in enumerate(run) if blocked >> cell & 1), len(run))


def _joined(ground: Ground, start: int, moves: list[Command], move: Command) -> list[Command]:
    """Add a move. `3l2j` and `4l` become `7l2j` where the walls make that end at the same cell."""
    longhand = [*moves, move]
    if len(moves) < 2 or moves[-2].direction != move.direction:
        return longhand
    *earlier, alike, between = moves
    merged = move._replace(times=(alike.times or 0) + (move.times or 0))
    end = _destination(ground, start, longhand)
    shorthands = ([*earlier, merged, between], [*earlier, between, merged])
    return next((way for way in shorthands if _destination(ground, start, way) == end), longhand)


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
