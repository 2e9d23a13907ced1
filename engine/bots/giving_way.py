"""Letting a comrade past in a corridor."""

from itertools import islice
from typing import NamedTuple

from engine.bots.assignments import Assignment, Duty, follow
from engine.bots.ground import Ground
from engine.cellsets import beside, cell_set
from engine.routes import NEVER, Field
from engine.view import Man

_LOOKAHEAD = 40  # steps of a comrade's route that are kept clear
_GRACE = 4  # rounds that he gets to pass, once the way is clear


class _Promise(NamedTuple):
    lane: int  # the cells to keep out of
    comrade: str
    until: int


class GivingWay:
    """A bot has too few keys to steer each step, so a man is sent aside for several rounds."""

    def __init__(self) -> None:
        self._promises: dict[str, _Promise] = {}

    def clear_lanes(self, ground: Ground, assignments: list[Assignment]) -> list[Assignment]:
        """The same assignments, but that men who are in a comrade's way step aside."""
        now = ground.chart.round
        self._promises = {
            char: promise for char, promise in self._promises.items() if now < promise.until
        }
        at = {
            assignment.man.cell: self._keep_aside(ground, assignment) for assignment in assignments
        }
        for cell in sorted(at, key=lambda cell: at[cell].duty):
            assignment = at[cell]
            is_held_up = ground.still >> cell & 1 and not assignment.steps & ~ground.still
            other = at.get(assignment.steps.bit_length() - 1) if is_held_up else None
            if other and _obstructs(ground, other, assignment):
                self._settle(ground, assignment, other)
                for party in (assignment, other):
                    at[party.man.cell] = self._keep_aside(ground, party)
        return list(at.values())

    def _settle(self, ground: Ground, assignment: Assignment, other: Assignment) -> None:
        """Decide which of two men makes room. `assignment` is the more urgent."""
        lane = self._lane(assignment)
        if self._ask(ground, other.man, lane, assignment.man):
            return
        if not other.steps:
            # He idles in a dead end, so the other must back out and let him leave.
            way_out = _way_aside(ground, other.man, lane, avoiding=0)
            other = follow(other.man, Duty.GIVE_WAY, way_out)
            self._promise(ground, other.man, lane, assignment.man, other.rounds)
        self._ask(ground, assignment.man, self._lane(other), other.man)

    def _lane(self, assignment: Assignment) -> int:
        """The cells that a man needs, and those that he is himself keeping clear."""
        route = (
            islice(assignment.field.route(assignment.man.cell), _LOOKAHEAD)
            if assignment.field
            else ()
        )
        promise = self._promises.get(assignment.man.kind.char)
        return cell_set(route) | 1 << assignment.man.cell | (promise.lane if promise else 0)

    def _ask(self, ground: Ground, man: Man, lane: int, comrade: Man) -> bool:
        """Have a man clear a comrade's lane, if he has anywhere to go."""
        rounds = _way_aside(ground, man, lane, 1 << comrade.cell).rounds(man.cell)
        self._promise(ground, man, lane, comrade, rounds)
        return rounds < NEVER

    def _promise(self, ground: Ground, man: Man, lane: int, comrade: Man, rounds: int) -> None:
        if rounds < NEVER:
            until = ground.chart.round + rounds + _GRACE
            self._promises[man.kind.char] = _Promise(lane, comrade.kind.char, until)

    def _keep_aside(self, ground: Ground, assignment: Assignment) -> Assignment:
        man = assignment.man
        promise = self._promises.get(man.kind.char)
        comrade = promise and ground.chart.view.man(promise.comrade)
        is_shot_at = ground.under_fire >> man.cell & 1 and not ground.is_careful
        is_fighting = assignment.duty <= Duty.FIGHT or (is_shot_at and man.kind.fights)
        is_shield = beside(ground.my_goals) >> man.cell & 1 and ground.chart.goal_is_under_fire
        if not promise or not comrade or is_fighting or is_shield:
            return assignment
        if promise.lane >> man.cell & 1:
            way = _way_aside(ground, man, promise.lane, 1 << comrade.cell)
            return follow(man, Duty.GIVE_WAY, way)
        return Assignment(man, Duty.GIVE_WAY) if assignment.steps & promise.lane else assignment


def _obstructs(ground: Ground, other: Assignment, assignment: Assignment) -> bool:
    """Whether a man will stay in the way unless he is asked to move."""
    if other.steps:
        # One who is making for a place to wait may be held up for good by those who have one.
        is_stuck = ground.settled >> other.man.cell & 1 and not other.steps & ~ground.settled
        is_head_on = other.steps == 1 << assignment.man.cell
        can_wait = other.duty >= Duty.ESCORT and assignment.duty < min(other.duty, Duty.RESERVE)
        return is_head_on or bool(is_stuck and can_wait)
    if ground.engaged >> other.man.cell & 1:
        return False
    return other.duty > assignment.duty or other.duty is Duty.GUARD


def _way_aside(ground: Ground, man: Man, lane: int, avoiding: int) -> Field:
    terrain = ground.blasting if man.kind.blasts else ground.on_foot.without(ground.enemies)
    terrain = terrain.without(avoiding | ground.engaged)
    refuges = terrain.passable & ~(lane | ground.chart.men | ground.fog)
    walls = refuges & ground.walls
    digging = ground.chart.legend.hardest_wall
    return Field(
        terrain,
        refuges ^ walls,
        [(walls & ground.enemy_walls, digging), (walls & ground.my_walls, 3 * digging)],
    )
