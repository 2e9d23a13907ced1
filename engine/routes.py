"""Quickest routes, by a flood of cell sets that spreads out from the targets."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.board import COLS
from engine.cellsets import BESIDE, beside

NEVER = 10_000  # more rounds than any route takes


def steps_between(one: int, other: int) -> int:
    """On open ground."""
    return abs(one // COLS - other // COLS) + abs(one % COLS - other % COLS)


class Terrain(NamedTuple):
    passable: int
    delays: tuple[tuple[int, int], ...] = ()  # cells, and the extra rounds that entering one takes

    def without(self, cells: int) -> "Terrain":
        return Terrain(self.passable & ~cells, self.delays)


class Field:
    """The way to the nearest target from anywhere. It floods only as far as it is asked about.

    `lesser` are further targets, each set with the rounds by which it counts as farther off.
    """

    def __init__(
        self, terrain: Terrain, targets: int, lesser: Iterable[tuple[int, int]] = ()
    ) -> None:
        self._delays = [(cells, delay) for cells, delay in terrain.delays if cells]
        self._slow = 0
        for cells, _ in self._delays:
            self._slow |= cells
        self._due = {0: targets} if targets else {}
        self.targets = targets
        for cells, handicap in lesser:
            if cells:
                self._due[handicap] = self._due.get(handicap, 0) | cells
                self.targets |= cells
        self._unreached = terrain.passable & ~self.targets
        # _flooded[n] holds every cell that is at most _times[n] rounds from a target.
        self._flooded = [0]
        self._times = [-1]

    def rounds(self, cell: int, limit: int = NEVER) -> int:
        """How long a man at `cell` takes to a target; NEVER if he cannot within `limit`."""
        stage = self._first_stage(BESIDE[cell], limit)
        return self._times[stage] + 1 if stage and self._times[stage] < limit else NEVER

    def best_steps(self, cell: int) -> int:
        return self._flooded[self._first_stage(BESIDE[cell], NEVER)] & BESIDE[cell]

    def route(self, cell: int, heading: int = 0) -> Iterator[int]:
        """The cells to a target. It goes straight on where it can, as turns cost keys."""
        flooded, stage = self._flooded, self._first_stage(BESIDE[cell], NEVER)
        while stage:
            while flooded[stage - 1] & BESIDE[cell]:
                stage -= 1
            steps, ahead = flooded[stage] & BESIDE[cell], cell + heading
            step = ahead if ahead >= 0 and steps >> ahead & 1 else steps.bit_length() - 1
            heading, cell = step - cell, step
            yield cell
            if self.targets >> cell & 1:
                return

    def nearest(self, cells: int, count: int, limit: int = NEVER) -> int:
        """Up to `count` of these cells: those nearest a target, and within `limit` of it."""
        found = 0
        while found.bit_count() < count and (stage := self._first_stage(cells ^ found, limit)):
            if self._times[stage] >= limit:
                break
            arrived = self._flooded[stage] & (cells ^ found)
            found |= arrived & -arrived
        return found

    def _first_stage(self, cells: int, limit: int) -> int:
        """The stage at which the flood reaches any of these cells; 0 if it does not."""
        flooded = self._flooded
        if flooded[-1] & cells:
            return bisect_left(flooded, 1, key=cells.__and__)
        return len(flooded) - 1 if cells and self._flood_to(cells, limit) else 0

    def _flood_to(self, cells: int, limit: int) -> bool:
        due, flooded, times, slow = self._due, self._flooded, self._times, self._slow
        unreached, reached, has_arrived = self._unreached, flooded[-1], False
        while due and not has_arrived and (time := min(due)) < limit:
            front = due.pop(time)
            # Nearly all stages follow one from another, with nothing else due.
            while front and not has_arrived and time < limit:
                reached |= front
                flooded.append(reached)
                times.append(time)
                has_arrived, time = bool(front & cells), time + 1
                front = beside(front) & unreached
                unreached ^= front
                if front & slow:
                    front = self._hold_back(front, time)
                if time in due:
                    front |= due.pop(time)
            if front:
                due[time] = front
        self._unreached = unreached
        return has_arrived

    def _hold_back(self, front: int, time: int) -> int:
        """Put off the slow cells among these, and return the rest."""
        for cells, delay in self._delays:
            if slow := front & cells:
                self._due[time + delay] = self._due.get(time + delay, 0) | slow
                front ^= slow
        return front
