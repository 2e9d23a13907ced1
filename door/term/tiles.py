"""A board as painters get it: what each cell is, whose, and how it is marked."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, Protocol

Thing = StrEnum("Thing", "FOG GROUND WALL MAN GOAL")
Mark = StrEnum("Mark", "ROUTE PLACE TARGET SELECTED HURT STRUCK")


class Tile(NamedTuple):
    thing: Thing
    char: str = " "
    is_theirs: bool = False
    mark: Mark | None = None


class Painter(Protocol):
    def paint(self, tiles: Iterable[tuple[int, Tile]]) -> None:
        """Take the cells that have changed."""
