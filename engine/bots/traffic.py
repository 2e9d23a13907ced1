"""Letting a comrade past in a corridor."""

from itertools import islice
from typing import NamedTuple

from engine.bots.cellsets import cell_set
from engine.bots.ground import Ground
from engine.bots.routes import NEVER, Field
from engine.bots.tasks import Duty, Task, follow
from engine.view import Man

_LOOKAHEAD = 40  # steps of a comrade's route that are kept clear
_GRACE = 4  # rounds that he gets to pass, once the way is clear


class _Courtesy(NamedTuple):
    lane: int  # the cells to keep out of
    comrade: str
    until: int


class Traffic:
    def __init__(self) -> None:
        self._courtesies: dict[str, _Courtesy] = {}

    def untangle(self, ground: Ground, tasks: list[Task]) -> list[Task]:
        """The same tasks, but that men who are in a comrade's way step aside."""
        now = ground.chart.round
        self._courtesies = {
            char: courtesy for char, courtesy in self._courtesies.items() if now < courtesy.until
        }
        at = {task.man.cell: self._keep_aside(ground, task) for task in tasks}
        for cell in sorted(at, key=lambda cell: at[cell].duty):
            task = at[cell]
            if not task.steps or task.steps & ~ground.still or not ground.still >> cell & 1:
                continue
            other = at.get(task.steps.bit_length() - 1)
            if other and _obstructs(ground, other, task):
                if self._ask(ground, other, task):
                    at[other.man.cell] = self._keep_aside(ground, other)
                elif self._ask(ground, task, other):
                    at[cell] = self._keep_aside(ground, task)
        return list(at.values())

    def _ask(self, ground: Ground, giver: Task, passer: Task) -> bool:
        """Have one man clear another's route, if he has anywhere to go."""
        if passer.field is None:
            return False
        route = islice(passer.field.route(passer.man.cell), _LOOKAHEAD)
        lane = cell_set(route) | 1 << passer.man.cell
        if earlier := self._courtesies.get(passer.man.kind.char):
            lane |= earlier.lane
        rounds = _way_aside(ground, giver.man, lane, passer.man).rounds(giver.man.cell)
        if rounds == NEVER:
            return False
        until = ground.chart.round + rounds + _GRACE
        self._courtesies[giver.man.kind.char] = _Courtesy(lane, passer.man.kind.char, until)
        return True

    def _keep_aside(self, ground: Ground, task: Task) -> Task:
        man = task.man
        courtesy = self._courtesies.get(man.kind.char)
        comrade = courtesy and ground.chart.view.man(courtesy.comrade)
        if not courtesy or not comrade or task.duty is Duty.STRIKE:
            return task
        if courtesy.lane >> man.cell & 1:
            return follow(man, Duty.GIVE_WAY, _way_aside(ground, man, courtesy.lane, comrade))
        return Task(man, Duty.GIVE_WAY) if task.steps & courtesy.lane else task


def _obstructs(ground: Ground, other: Task, task: Task) -> bool:
    """Whether a man will stay in the way unless he is asked to move."""
    if other.steps:
        return other.steps == 1 << task.man.cell
    if ground.engaged >> other.man.cell & 1:
        return False
    return other.duty > task.duty or other.duty is Duty.GUARD


def _way_aside(ground: Ground, man: Man, lane: int, comrade: Man) -> Field:
    terrain = ground.blasting if man.kind.blasts else ground.on_foot.without(ground.enemies)
    terrain = terrain.without(1 << comrade.cell | ground.engaged)
    refuges = terrain.passable & ~(lane | ground.chart.men | ground.fog)
    walls = refuges & ground.walls
    digging = ground.chart.legend.hardest_wall
    return Field(
        terrain,
        refuges ^ walls,
        [(walls & ground.enemy_walls, digging), (walls & ground.my_walls, 3 * digging)],
    )
