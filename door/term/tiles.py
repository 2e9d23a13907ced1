"""A board as painters get it: what each cell is, whose, and how it is marked."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple, Protocol


class Thing(StrEnum):
    FOG = auto()
    GROUND = auto()
    WALL = auto()  # of the kind that an army's mazes are made of
    LETTERED_WALL = auto()  # any other, such as a window, which its character tells apart
    MAN = auto()
    GOAL = auto()


class Mark(StrEnum):
    ROUTE = auto()
    PLACE = auto()  # where a route ends
    TARGET = auto()  # of a lesson
    CURSOR = auto()
    SELECTED = auto()
    HURT = auto()
    STRUCK = auto()
    DUG = auto()
    RUBBLE = auto()
    MY_LOSS = auto()  # where a man or a goal has just fallen
    THEIR_LOSS = auto()


class Tile(NamedTuple):
    thing: Thing
    char: str = " "
    is_theirs: bool = False
    role: str = ""  # as `Kind.role` has it, unless several roles look like this
    mark: Mark | None = None
    life: tuple[int, int] | None = None  # left and in all, where the viewer knows it


class Area(NamedTuple):
    """Where a board lies on a canvas: the row and column of its first cell, and a cell's size."""

    top: int
    left: int
    rows: int  # of cells
    cell_width: int = 1
    cell_height: int = 1
    is_in_play: bool = True  # or else it is one home, with no fog


class Painter(Protocol):
    shows_life: bool  # if not, it is given none

    def paint(self, tiles: Iterable[tuple[int, Tile]]) -> None:
        """Take the cells that have changed. The first call has them all."""
