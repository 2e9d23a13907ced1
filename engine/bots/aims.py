"""Where attackers want to go, best first."""

from collections.abc import Iterator
from itertools import tee

from engine.bots.ground import Ground
from engine.bots.levels import Level
from engine.bots.openings import Opening
from engine.cellsets import ENEMY_HOME, beside, near, rows
from engine.routes import NEVER, Field, Terrain

# Goals tend to lie deep. Bands of the enemy's home, and the rows from each to his back row:
_BANDS = ((rows(22, 23), 0), (rows(20, 21), 2), (rows(17, 19), 5), (rows(14, 16), 8))
_OFF_FLANK = 6  # rounds that a searcher will go out of his way to keep to his flank


class Aims:
    """Fields in order of preference. Each is made only when a man can use none before it."""

    def __init__(self, fields: Iterator[Field]) -> None:
        self._fields = fields

    def best_from(self, cell: int) -> Field | None:
        self._fields, fields = tee(self._fields)
        return next((field for field in fields if field.rounds(cell) < NEVER), None)


def for_fighters(ground: Ground, level: Level, opening: Opening) -> Iterator[Field]:
    terrain, unsearched = ground.on_foot, ground.chart.unsearched & ground.open
    if ground.is_careful:
        unsearched &= ~(ground.under_fire | ground.enemies)
    yield Field(terrain, ground.objective)
    yield _exploration(ground, level, opening, terrain)
    # What is left to find either moves or is invisible.
    yield Field(terrain, unsearched & ENEMY_HOME)
    yield Field(terrain, ground.enemies | ground.bumps)
    yield Field(terrain, unsearched)


def for_blasters(ground: Ground, level: Level, opening: Opening) -> Iterator[Field]:
    terrain, chart, objective = ground.blasting, ground.chart, ground.objective
    breakable, digging = ground.enemy_walls & terrain.passable, chart.legend.hardest_wall
    yield Field(terrain, chart.showing(chart.legend.possible_goals) & ground.enemy_walls)
    if objective:
        # First a way to every side of the goal and of its bodyguards, then elbow room.
        sides = beside(objective | beside(objective) & ground.enemies) & terrain.passable
        yield Field(terrain, sides & chart.unsearched & ~breakable, [(sides & breakable, digging)])
        yield Field(terrain, 0, [(near(objective, 3) & breakable, digging)])
    else:
        yield _exploration(ground, level, opening, terrain)
    yield Field(terrain, 0, [(near(ground.engaged, 2) & breakable, digging)])
    if chart.legend.has_wall_goal:
        yield Field(terrain, ground.bumps & ground.walls)
        yield Field(terrain, chart.unsearched & ground.open & ENEMY_HOME)


def for_scouts(ground: Ground, level: Level, opening: Opening) -> Iterator[Field]:
    if not ground.objective:
        yield _exploration(ground, level, opening, ground.on_foot.without(ground.enemies))


def _exploration(ground: Ground, level: Level, opening: Opening, terrain: Terrain) -> Field:
    fog = ground.fog & ~ground.bumps
    flanks = ((fog & opening.flank, 0), (fog & ~opening.flank, _OFF_FLANK))
    return Field(
        terrain,
        0,
        [
            (cells & band, short * level.depth_bias + detour)
            for band, short in _BANDS
            for cells, detour in flanks
        ],
    )
