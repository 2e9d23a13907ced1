"""What is in the way of men on tasks, and what each kind of man pays to get past it."""

from enum import IntEnum
from functools import reduce
from operator import or_

from engine.cellsets import beside
from engine.chart import Chart
from engine.objects import Army
from engine.routes import Terrain
from engine.view import View

# Rounds that a route is charged for a cell, beyond the one for the step.
_LAST_RESORT = 1000  # any free way is better; with none, he walks up to it and says what it is
_FIGHT = 20
_UNSEEN_WALL = 10
_CROWD = 8

_GLIMPSES = 4  # rounds within which an enemy seen twice on one cell is taken to stand there
_LOOK_EVERY = 8  # rounds, for sentries who have left from farther off, as that is costly
_SENTRY_MEMORY = 120  # turns


class Manner(IntEnum):
    """How a man deals with what the enemy has put in his way."""

    FIGHTS = 0
    AVOIDS = 1
    DIGS = 2
    HURRIES = 3  # round an enemy if that is quicker than a fight


FIGHTS, AVOIDS, DIGS, HURRIES = Manner


class TaskChart(Chart):
    """A chart that also has the comrades who are in the way."""

    def __init__(self, army: Army) -> None:
        super().__init__(army)
        self.fallen = 0  # what was solid at the look before
        self.standing = 0  # comrades who have no task and are going nowhere
        self.engaged = 0  # comrades who have stopped to fight
        self.obstacles = 0  # all that a route is planned round, but for sentries
        self._sightings: tuple[int, ...] = ()  # the foes of the last rounds

    def look(self, view: View) -> None:
        solid = self.solid
        super().look(view)
        self.fallen = solid & self.open

    def note_comrades(self, standing: int, engaged: int) -> None:
        self.standing, self.engaged = standing, engaged
        self.obstacles = self.solid | standing | engaged | self.bumps

    def remember(self) -> None:
        """Once a round. Without it a man would turn from a sentry, forget him, and turn back."""
        if missing := self.sentries & ~self.foes:
            self.forget_sentries(missing & beside(self.men))
            if self.view.turn // 2 % _LOOK_EVERY == 0:
                self.forget_sentries(self.sentries_gone(_SENTRY_MEMORY))
        if self.foes:
            self.note_sentries(self.foes & reduce(or_, self._sightings, self.sentries))
        self._sightings = (self.foes, *self._sightings)[:_GLIMPSES]

    @property
    def unexplored(self) -> int:
        return self.fog & ~self.bumps

    def sentries_for(self, manner: Manner) -> int:
        return 0 if manner is FIGHTS else self.sentries

    def terrain(self, manner: Manner, crowd: int = 0) -> Terrain:
        walls = self.diggable() if manner is DIGS else []
        delays = (
            (self.standing, _LAST_RESORT),
            (self.engaged, _FIGHT),
            *walls,
            (self.sentries_for(manner), _FIGHT if manner is HURRIES else _LAST_RESORT),
            (crowd, _CROWD),
            (self.bumps, _UNSEEN_WALL if manner is DIGS else _LAST_RESORT),
        )
        return Terrain(self.open | sum(cells for cells, _ in walls), delays)
