"""In which order to kill men who stand round a goal, so as to lose the least life.

Each armed enemy beside any of my men fires once a round. So a victim costs his life, times the
enemies who can fire on the cells that he is shot from, over the number of those cells.
"""

from collections.abc import Mapping
from heapq import heappop, heappush
from itertools import combinations
from typing import NamedTuple

from engine.board import members
from engine.cellsets import BESIDE, beside, near, reachable

# In life.
_SHOT = 0.03  # the time that one hit takes a lone fighter
_WALL = 0.8  # opening a cell to shoot from
_ENTRY = 0.7  # stepping up to an armed enemy, who fires first
_STEP_TO_GO = 6  # a guess at each step that still lies between my men and the goal

# These bound the time of a decision.
_MAX_STATES = 70
_MAX_VICTIMS = 8
_MAX_DEPTH = 8


class Defences(NamedTuple):
    """Every integer but `goal` and `fighters` is a set of cells."""

    goal: int
    men: int  # the goal among them
    armed: int
    walls: int  # that can be blasted
    passable: int  # once those walls and the men are gone
    outside: int  # what can be reached without a fight
    fighters: int  # how many I have


class Strike(NamedTuple):
    victim: int
    stations: int  # the cells to shoot him from


def first_strike(defences: Defences, life: Mapping[int, float]) -> Strike | None:
    """The start of the cheapest order that a bounded search finds."""
    goal = 1 << defences.goal
    rings = [near(goal, steps) for steps in range(1, _MAX_DEPTH + 1)]
    prices = _Prices(defences, life)
    queue: list[tuple[float, float, int, int, Strike | None]] = [(0, 0, 0, defences.outside, None)]
    queued = {0: 0.0}  # the least cost of each set of dead men
    nearest: tuple[int, Strike | None] = (_MAX_DEPTH + 1, None)
    for _ in range(_MAX_STATES):
        if not queue:
            break
        _, cost, dead, ground, first = heappop(queue)
        if dead & goal:
            return first
        alive = defences.men ^ dead
        ground = reachable(ground, defences.passable & ~alive)
        if first and (steps := _steps_to_go(rings, ground)) < nearest[0]:
            nearest = steps, first
        for victim in _victims(rings, beside(ground) & alive):
            price, stations = prices.of(victim, BESIDE[victim] & ground, defences.armed & alive)
            total, cell = cost + price, 1 << victim
            if total < queued.get(dead | cell, total + 1):
                queued[dead | cell] = total
                guess = total + _STEP_TO_GO * _steps_to_go(rings, ground | cell)
                strike = first or Strike(victim, stations)
                heappush(queue, (guess, total, dead | cell, ground | cell, strike))
    return min((entry for entry in queue if entry[2] & goal), default=(nearest[1],))[-1]


def _steps_to_go(rings: list[int], ground: int) -> int:
    for steps, ring in enumerate(rings):
        if ring & ground:
            return steps
    return len(rings)


def _victims(rings: list[int], exposed: int) -> list[int]:
    """Those nearest the goal. Men farther off matter only when they are all that can be hit."""
    chosen = 0
    for steps, ring in enumerate(rings):
        if chosen.bit_count() >= _MAX_VICTIMS or (chosen and steps > _MAX_DEPTH // 2):
            break
        chosen = ring & exposed
    return list(members(chosen or exposed))[: 2 * _MAX_VICTIMS]


class _Prices:
    """What it costs to kill a man, and from where. Most states ask what others have asked."""

    def __init__(self, defences: Defences, life: Mapping[int, float]) -> None:
        self._defences, self._life = defences, life
        self._known: dict[tuple[int, int, int], tuple[float, int]] = {}

    def of(self, victim: int, sides: int, armed: int) -> tuple[float, int]:
        key = victim, sides, armed & beside(sides)
        if key not in self._known:
            self._known[key] = self._cheapest(*key)
        return self._known[key]

    def _cheapest(self, victim: int, sides: int, armed: int) -> tuple[float, int]:
        cells, offers = [(1 << side, BESIDE[side] & armed) for side in members(sides)], []
        for count in range(1, min(len(cells), self._defences.fighters) + 1):
            for choice in combinations(cells, count):
                stations = fire = 0
                for cell, covering in choice:
                    stations, fire = stations | cell, fire | covering
                guns, walls = fire.bit_count(), (stations & self._defences.walls).bit_count()
                price = self._life[victim] * (guns + _SHOT) / count + guns * _ENTRY
                offers.append((price + walls * _WALL * (1 if guns else 0.1), stations))
        return min(offers)
