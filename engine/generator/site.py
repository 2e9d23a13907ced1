"""A home under construction, and the ways through it."""

from engine.board import HOME_CELLS
from engine.objects import Kind
from engine.setups import Setup
from engine.survey import BESIDE, steps_from_row_10
from engine.walls import GrowingWalls


class Site:
    """Unlike a `Setup` it changes in place, which is quicker; like one, it stays legal."""

    def __init__(self, setup: Setup) -> None:
        self.army = setup.army
        self.objects = dict(setup.objects())
        self.walls = set(setup.walls())
        self._legal_walls = GrowingWalls(self.walls)

    def setup(self) -> Setup:
        cells = [" "] * HOME_CELLS
        for cell, kind in self.objects.items():
            cells[cell] = kind.char
        return Setup(self.army, "".join(cells))

    def put(self, kind: Kind, cell: int) -> bool:
        """Place an object if the cell is free and nothing is sealed off; say whether it was."""
        if cell in self.objects or (kind.is_wall and not self._legal_walls.add(cell)):
            return False
        self.objects[cell] = kind
        if kind.is_wall:
            self.walls.add(cell)
        return True

    def goals(self) -> list[int]:
        return [cell for cell, kind in self.objects.items() if kind.is_goal]

    def steps(self) -> dict[int, int]:
        return steps_from_row_10(self.walls)

    def exits(self, cell: int) -> int:
        return sum(near not in self.walls for near in BESIDE[cell])

    def way_out(self, cell: int, steps: dict[int, int]) -> list[int]:
        """A shortest walk from beside `cell` to the front row."""
        way = []
        while steps[cell] > 1:
            cell = min(
                (near for near in BESIDE[cell] if near not in self.walls), key=steps.__getitem__
            )
            way.append(cell)
        return way
