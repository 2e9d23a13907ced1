"""Getting fighters to their stations. No man has to pass another, so they cannot jam."""

from typing import NamedTuple

from engine.board import members
from engine.bots.assignments import Assignment, Duty, follow
from engine.bots.ground import Ground
from engine.cellsets import beside, cell_set
from engine.routes import NEVER, Field, Terrain
from engine.view import Man

# In rounds.
_THROUGH_COMRADE = 3  # lost when a comrade moves up to make room
_UNDER_FIRE = 2
_PER_LIFE = 0.3  # that a stronger man may come from farther off, to a station under fire
_TOGETHER = 1  # within which men who close in must all arrive
_LONGEST_WAIT = 10


class Manning(NamedTuple):
    holders: list[Man]  # who are at their stations
    approaches: list[Assignment]


def man_stations(ground: Ground, men: list[Man], stations: int) -> Manning:
    """Send men to the vacant stations. A comrade who is in the way moves up instead."""
    holders = {man.cell: man for man in men if stations >> man.cell & 1}
    spare = {man.cell: man for man in men if man.cell not in holders}
    cells = cell_set(man.cell for man in men)
    terrain = Terrain(
        ground.open & ~ground.enemies & ~(ground.engaged & ~cells),
        (
            (ground.still, _THROUGH_COMRADE),
            (ground.under_fire, _UNDER_FIRE),
            (ground.fog | stations, 1),
        ),
    )
    # The farthest first, or those who get to the near ones would bar the way.
    vacant = sorted(members(stations & ~cells), key=Field(terrain, cell_set(spare)).rounds)
    del vacant[len(spare) :]  # or men would leave their stations for farther ones, round and round
    approaches = []
    while vacant and spare:
        station = vacant.pop()
        field = Field(terrain, 1 << station)
        per_life = _PER_LIFE if ground.under_fire >> station & 1 else 0
        man = min(spare.values(), key=lambda man: field.rounds(man.cell) - per_life * man.life)
        if field.rounds(man.cell) == NEVER:
            continue
        route = [man.cell, *field.route(man.cell)]
        last = [cell for cell in route if cell in holders or cell in spare][-1]
        if last in holders:
            vacant.append(last)
        man = holders.pop(last) if last in holders else spare.pop(last)
        approaches.append(follow(man, Duty.CLOSE_IN, field))
    return Manning(list(holders.values()), approaches)


def together(ground: Ground, manning: Manning) -> list[Assignment]:
    """The approaches, but that men who would draw fresh fire wait until all are nearly there."""
    last = max((approach.rounds for approach in manning.approaches), default=0)
    held = cell_set(man.cell for man in manning.holders)
    quiet = beside(ground.armed & ~beside(held | ground.my_goals))
    return [
        Assignment(approach.man, Duty.RESERVE)
        if not approach.steps & ~quiet
        and not ground.under_fire >> approach.man.cell & 1
        and approach.rounds < last - _TOGETHER
        and ground.chart.rounds_still(approach.man) < _LONGEST_WAIT
        else approach
        for approach in manning.approaches
    ]
