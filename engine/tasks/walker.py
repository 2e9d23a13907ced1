"""A man who has a task, and how far he has got with it."""

from enum import Enum, auto

from engine.tasks.purposes import Purpose
from engine.tasks.task import Task
from engine.tasks.ways import Way
from engine.view import Man

PATIENCE = 3  # rounds that a man waits before he counts as stuck
_YIELD_AFTER = 2  # rounds of waiting, after which a man loses his right of way
_JAM = 6  # steps by which he makes way a second time, having got nowhere in between


class State(Enum):
    WALKING = auto()
    WAITING = auto()  # for the cell that he wants
    MAKING_WAY = auto()
    RESTING = auto()
    FIGHTING = auto()
    DIGGING = auto()
    LOST = auto()  # no way is known


# Reading a member from its class is slow, and these are read for every man in every turn.
WALKING, WAITING, MAKING_WAY, RESTING, FIGHTING, DIGGING, LOST = State


class Walker:
    def __init__(self, man: Man, task: Task, turn: int, is_chasing: bool = False) -> None:
        self.man, self.cell, self.task = man, man.cell, task
        self.is_chasing = is_chasing  # he was sent to an enemy, so the task's cell follows him
        self.breaks_off = 0  # the cells in which he does not stop to fight
        self.purpose = Purpose(0)
        self.state = WALKING
        self.way: Way | None = None
        self.place: int | None = None  # his own cell at a post
        self.spot: int | None = None  # his cell in a crowd, when he can get no nearer
        self.wants: int | None = None  # the cell to enter, or to attack
        self.step: int | None = None  # the cell that he is to enter in this turn
        self.heading = 0
        self.since: float = turn  # when he set out: the earliest has the right of way
        self.waited = 0  # rounds in a row
        self._visited = 0
        self._yielded = 0  # the cells into which he has made way since any progress
        self._repeats = 0  # how often he has done that again
        self._rested = 0  # rounds in a row, at rest or at work

    @property
    def is_in_jam(self) -> bool:
        return self._repeats >= _JAM

    def conclude(self, turn: int) -> None:
        """Take in what the traffic allowed him."""
        step = self.step
        if self.state is not WALKING:
            self.since = turn
        if step is not None:
            self.waited = self._rested = 0
            if not self._visited & 1 << step:
                self._visited |= 1 << step
                self._yielded = self._repeats = 0
            if step != self.wants or self.state is not WALKING:
                self.state = MAKING_WAY
                if self._yielded & 1 << step:
                    self._repeats += 1
                self._yielded |= 1 << step
        elif self.state is WALKING:
            self.state, self._rested = WAITING, 0
            self.waited += 1
            if self.waited >= _YIELD_AFTER:  # by lot, so that each man in a jam gets to lead
                self.since = turn + hash((self.cell, turn)) % 100 / 100
        else:
            self.waited, self._rested = 0, self._rested + 1
            if self._rested == PATIENCE:
                self._yielded = self._repeats = 0
