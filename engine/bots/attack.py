"""Finding the enemy's goal, opening a way to it, and destroying it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from engine.bots.cellsets import BESIDE, ENEMY_HOME, beside, near, rows
from engine.bots.ground import Ground
from engine.bots.levels import Level
from engine.bots.routes import NEVER, Field, Terrain
from engine.bots.tasks import Duty, Task, follow
from engine.view import Man

# Goals tend to lie deep, so shallow fog counts as this many rounds farther off.
_DEPTHS = ((rows(20, 23), 0), (rows(17, 19), 6), (rows(14, 16), 14))
_ESCORT_DISTANCE = 3
_ESCORT_MARGIN = 8  # rounds that a breach must save before a fighter waits for it


class _Breach(NamedTuple):
    """The next wall that a blaster will break."""

    waiting_places: int
    way_there: Field
    rounds: int  # until he is through to his target
    rounds_beyond: int  # of which, after he has reached the wall


class Attack:
    def __init__(self, ground: Ground, level: Level) -> None:
        self._ground, self._level = ground, level
        chart = ground.chart
        self._goal_walls = chart.legend.enemy_goal_walls.on(chart.view.cells)
        has_goal = chart.view.theirs.goal.number > 0
        self.quarry = (
            chart.legend.enemy_goal_men.on(chart.view.cells) if has_goal else ground.enemies
        )
        self._fields: dict[bool, list[Field]] = {False: [], True: []}
        self._aims = {False: self._fighters_aims(), True: self._blasters_aims()}

    def strike(self, man: Man) -> Task | None:
        """A fighter who can shoot the goal does nothing else."""
        reach = BESIDE[man.cell] & self.quarry & self._ground.chart.enemies
        return Task(man, Duty.STRIKE, None, reach) if reach else None

    def send(self, fighters: list[Man], blasters: list[Man]) -> list[Task]:
        digs = _foremost([self._dig(man) for man in blasters], self._level.blasters)
        breach = self._next_breach(digs)
        raids = [self._raid(man, breach) for man in fighters]
        return digs + _foremost(raids, self._level.raiders)

    def _dig(self, man: Man) -> Task:
        return self._pursue(man, Duty.DIG)

    def _raid(self, man: Man, breach: _Breach | None) -> Task:
        digs_too = man.kind.blasts and not BESIDE[man.cell] & self._ground.chart.enemies
        task = self._pursue(man, Duty.DIG if digs_too and not self.quarry else Duty.ADVANCE)
        if task.rounds > 3 and self._melee.rounds(man.cell, self._level.gang_reach + 1) < NEVER:
            return follow(man, Duty.GANG_UP, self._melee)
        return self._escort(task, breach) if breach else task

    def _pursue(self, man: Man, duty: Duty) -> Task:
        """Go for the first aim that he can reach. Its field is made when first needed."""
        blasting = duty is Duty.DIG
        fields, tried = self._fields[blasting], 0
        while True:
            if tried == len(fields):
                if (field := next(self._aims[blasting], None)) is None:
                    return Task(man, Duty.REST, rounds=NEVER)
                fields.append(field)
            if fields[tried].rounds(man.cell) < NEVER:
                return follow(man, duty, fields[tried])
            tried += 1

    def _fighters_aims(self) -> Iterator[Field]:
        ground = self._ground
        yield Field(ground.on_foot, self.quarry)
        yield self._exploration(ground.on_foot)
        yield Field(ground.on_foot, ground.chart.unsearched & ground.open & ENEMY_HOME)
        yield Field(ground.on_foot, ground.enemies | ground.bumps)
        yield Field(ground.on_foot, ground.chart.unsearched & ground.open)

    def _blasters_aims(self) -> Iterator[Field]:
        ground, terrain = self._ground, self._ground.blasting
        yield Field(terrain, self._goal_walls)
        if self.quarry:
            # First a way to every side of the goal and of its bodyguards, then elbow room.
            sides = beside(self.quarry | beside(self.quarry) & ground.enemies) & terrain.passable
            shut = sides & (ground.enemy_walls | ground.chart.unsearched)
            yield Field(terrain, shut)
            yield Field(terrain, near(self.quarry, 3) & ground.enemy_walls & terrain.passable)
        else:
            yield self._exploration(terrain)
        yield Field(terrain, near(ground.engaged, 2) & ground.enemy_walls & terrain.passable)
        if ground.chart.legend.has_wall_goal:
            yield Field(terrain, ground.bumps & ground.walls)
            yield Field(terrain, ground.chart.unsearched & terrain.passable & ENEMY_HOME)

    def _exploration(self, terrain: Terrain) -> Field:
        fog = self._ground.fog & ~self._ground.bumps
        return Field(terrain, 0, [(fog & band, handicap) for band, handicap in _DEPTHS])

    @cached_property
    def _melee(self) -> Field:
        """The way to the enemies who hold up my men."""
        ground = self._ground
        held_up = ground.chart.standing_enemies & beside(ground.still)
        return Field(ground.on_foot, held_up)

    def _next_breach(self, digs: list[Task]) -> _Breach | None:
        ground = self._ground
        for task in digs:
            if task.field is None:
                continue
            site, approach = task.man.cell, 1 << task.man.cell
            for cell in task.field.route(task.man.cell):
                if ground.enemy_walls >> cell & 1:
                    places = near(1 << site, _ESCORT_DISTANCE, ground.open & ~ground.fog)
                    places &= ~(approach | ground.enemies | BESIDE[site])
                    way = Field(ground.on_foot, places & ~ground.chart.men or 1 << site)
                    return _Breach(places, way, task.rounds, task.field.rounds(site))
                site, approach = cell, approach | 1 << cell
        return None

    def _escort(self, walk: Task, breach: _Breach) -> Task:
        """Go with the blaster where his way is quicker than walking round."""
        man, worthwhile = walk.man, walk.rounds - _ESCORT_MARGIN
        if breach.rounds >= worthwhile:
            return walk
        if breach.waiting_places >> man.cell & 1:
            return Task(man, Duty.ESCORT, rounds=breach.rounds)
        rounds = breach.way_there.rounds(man.cell, worthwhile - breach.rounds_beyond)
        if rounds == NEVER:
            return walk
        task = follow(man, Duty.ESCORT, breach.way_there)
        return task._replace(rounds=max(breach.rounds, rounds + breach.rounds_beyond))


def _foremost(tasks: list[Task], count: int) -> list[Task]:
    """Keep the tasks of the men who are furthest on. The others wait in reserve."""
    tasks.sort(key=lambda task: task.rounds)
    return tasks[:count] + [Task(task.man, Duty.REST) for task in tasks[count:]]
