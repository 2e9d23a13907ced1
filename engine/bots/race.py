"""Whose goal would fall first, if both armies went on as they are. Each figure is a guess."""

from functools import cached_property

from engine.board import CELLS, members
from engine.bots.ground import Ground
from engine.cellsets import ENEMY_HOME, beside, rows
from engine.routes import NEVER, Field, Terrain

_ROUNDS_PER_HIT = 2
_HIS_SEARCH, _MY_SEARCH = 35, 25  # rounds that finding a goal takes, beyond the way to it
_BY_THE_GOAL = 12  # steps within which a man will fall before it does
_GUARD = 12  # rounds that each defender holds an attack up
_BACK_ROWS = rows(21, 23)


class Race:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._way_home = Field(Terrain(ground.open), ground.my_goals)
        self._walls_to_dig = ground.my_walls if ground.chart.view.theirs.blast.number else 0

    def at_home(self, men: int, rounds: int, count: int = CELLS) -> int:
        """Up to `count` of these men, who can walk to my goal in so many rounds."""
        return self._way_home.nearest(men, count, rounds)

    def rounds_home(self, men: int) -> int:
        """How long it takes most of these men to walk to my goal."""
        return sorted(map(self._way_home.rounds, members(men)))[men.bit_count() // 2]

    @cached_property
    def rounds_to_arrive(self) -> int:
        """How long the enemy takes to my goal, if he goes straight there."""
        ground, chart = self._ground, self._ground.chart
        digging, walls = chart.legend.hardest_wall * 2 // 3, self._walls_to_dig
        way = Field(Terrain(ground.open | walls, ((walls, digging),)), ground.my_goals)
        return min(map(way.rounds, members(chart.last_intrusion)), default=0)

    def rounds_to_lose(self, attackers: int) -> int:
        ground, chart, walk = self._ground, self._ground.chart, self.rounds_to_arrive
        sides = beside(ground.my_goals) & (ground.open | self._walls_to_dig)
        guards = self.at_home(chart.men, _BY_THE_GOAL)
        life = chart.view.mine.goal.life
        life += sum(man.life for man in chart.view.men if guards >> man.cell & 1)
        search = 0 if chart.goal_is_under_fire else min(2 * walk, _HIS_SEARCH)
        return walk + search + _shooting(life, min(sides.bit_count(), attackers))

    def rounds_to_win(self) -> int:
        ground, chart = self._ground, self._ground.chart
        goals = chart.enemy_goals
        way = Field(ground.blasting if ground.blasters else ground.on_foot, goals or _BACK_ROWS)
        walk = min(map(way.rounds, members(ground.fighters)), default=NEVER)
        sides = beside(goals).bit_count() if goals else 2
        return (
            walk
            + (0 if goals else _MY_SEARCH)
            + _GUARD * (ground.armed & ENEMY_HOME).bit_count()
            + _shooting(chart.view.theirs.goal.life, min(sides, 3, ground.fighters.bit_count()))
        )


def _shooting(life: int, shooters: int) -> int:
    return life * _ROUNDS_PER_HIT // max(shooters, 1)
