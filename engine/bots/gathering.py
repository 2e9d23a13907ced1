"""Keeping the attackers in one body, so that they do not meet the enemy a few at a time."""

from collections.abc import Iterator

from engine.bots.assignments import Assignment, Duty, follow
from engine.bots.ground import Ground
from engine.cellsets import HOME, cell_set, near, reachable
from engine.routes import NEVER, Field, Terrain

_LINK = 3  # half the steps between two men of one body
_ENOUGH = 0.75  # the share of the fighters with which a body goes on


def gather(ground: Ground, raids: list[Assignment], fights: list[Assignment]) -> list[Assignment]:
    """The same raids, but that the main body waits for the others, who make for it."""
    if ground.chart.lulls or not ground.chart.view.theirs.fight.number:
        return raids
    cells = cell_set(part.man.cell for part in raids + fights)
    fighting = cell_set(fight.man.cell for fight in fights)
    walkable = ground.open & ~ground.fog
    bodies = list(_bodies(cells, walkable))
    if len(bodies) < 2:
        return raids
    main = max(
        bodies, key=lambda body: (body.bit_count() + 2 * (body & fighting).bit_count(), body)
    )
    way = Field(Terrain(walkable & ~ground.enemies, ((ground.under_fire, 6),)), main)
    walks = {
        raid.man.cell: follow(raid.man, Duty.ADVANCE, way)
        for raid in raids
        if not main >> raid.man.cell & 1 and way.rounds(raid.man.cell) < NEVER
    }
    is_short = main.bit_count() < _ENOUGH * (main.bit_count() + len(walks))
    waits = is_short and not main & (fighting | HOME)
    gathered = []
    for raid in raids:
        if raid.man.cell in walks:
            walk = walks[raid.man.cell]
            is_ahead = main & HOME and raid.man.cell > main.bit_length()
            gathered.append(Assignment(raid.man, Duty.RESERVE) if is_ahead else walk)
        elif waits and raid.duty is Duty.ADVANCE:
            gathered.append(Assignment(raid.man, Duty.RESERVE))
        else:
            gathered.append(raid)
    return gathered


def _bodies(cells: int, walkable: int) -> Iterator[int]:
    around = near(cells, _LINK, walkable)
    while cells:
        body = reachable(cells & -cells, around) & cells
        yield body
        cells ^= body
