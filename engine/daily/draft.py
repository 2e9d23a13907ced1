"""A fort in the making: set pieces are put down at random, and a maze is grown round them."""

from collections.abc import Iterable, Sequence
from random import Random

from engine.board import COLS, HOME_CELLS, HOME_ROWS
from engine.errors import NotAllowed
from engine.objects import Army
from engine.setups import Setup, read_picture
from engine.survey import steps_from_row_10
from engine.walls import GrowingWalls

STONE = "*"
_FLOOR = "_"  # in a piece: open ground that no wall may take
_TRIES = 60
_DOORS = 0, 0.25, 0.6
_PITCHES = (2, 4), (3, 4), (3, 6), (2, 6), (3, 8)  # rows and columns between a maze's corners


class Draft:
    """Cells are those of the fort's own picture, whose last row is its front."""

    def __init__(self, army: Army, dice: Random) -> None:
        self.army, self.dice = army, dice
        self.cells: dict[int, str] = {}
        self._walls = {kind.char for kind in army.kinds if kind.is_wall}

    @property
    def walls(self) -> set[int]:
        return {cell for cell, char in self.cells.items() if char in self._walls}

    @property
    def steps(self) -> dict[int, int]:
        """To each open cell, from outside."""
        return steps_from_row_10(self.walls)

    def cell_of(self, char: str) -> int:
        return next(cell for cell, each in self.cells.items() if each == char)

    def put(self, piece: Sequence[str], columns: range = range(COLS), turns: bool = True) -> None:
        """Somewhere that it fits, mirrored or not; if it `turns`, facing any way."""
        for _ in range(_TRIES):
            rows = self._turned(piece, turns)
            height, width = len(rows), len(rows[0])
            if height >= HOME_ROWS or width > len(columns):
                continue
            left = self.dice.randint(columns.start, columns.stop - width)
            corner = self.dice.randrange(HOME_ROWS - height) * COLS + left
            cells = {
                corner + down * COLS + right: char
                for down, row in enumerate(rows)
                for right, char in enumerate(row)
                if char != " "
            }
            if self.cells.keys().isdisjoint(cells) and self._is_legal(cells):
                self.cells |= cells
                return
        raise NotAllowed("a piece does not fit")

    def grow_maze(self, doors: float | None = None) -> None:
        """Walls along a grid, wherever they shut nothing in. A share of them have a door."""
        dice, legal = self.dice, GrowingWalls(self.walls)
        high, wide = dice.choice(_PITCHES)
        doors = dice.choice(_DOORS) if doors is None else doors
        lines = []
        for row in range(HOME_ROWS - 1, 0, -high):
            for col in range(-1, COLS - 1, wide):
                lines.append([(row, col + step) for step in range(wide + 1)])
                lines.append([(row - step, col) for step in range(high + 1)])
        for line in dice.sample(lines, len(lines)):
            if dice.random() < doors:
                del line[dice.randrange(1, len(line) - 1)]
            for cell in [row * COLS + col for row, col in line if row >= 0 and 0 <= col < COLS]:
                if cell not in self.cells and legal.add(cell):
                    self.cells[cell] = STONE

    def scatter(self, chars: str, cells: Iterable[int]) -> None:
        free = sorted(cell for cell in cells if cell < HOME_CELLS and cell not in self.cells)
        if len(free) < len(chars):
            raise NotAllowed("there is no room for the men")
        self.cells |= dict(zip(self.dice.sample(free, len(chars)), chars, strict=True))

    def setup(self) -> Setup:
        cells = "".join(self.cells.get(cell, " ") for cell in range(HOME_CELLS))
        setup, flaws = read_picture(self.army, Setup(self.army, cells.replace(_FLOOR, " ")).picture)
        if flaws:
            raise NotAllowed(flaws[0].reason)
        return setup

    def _turned(self, piece: Sequence[str], turns: bool) -> list[str]:
        width = max(map(len, piece))
        rows = [row.ljust(width) for row in piece]
        if turns and self.dice.random() < 0.5:
            rows = ["".join(column) for column in zip(*rows, strict=True)]
        if turns and self.dice.random() < 0.5:
            rows.reverse()
        return [row[::-1] for row in rows] if self.dice.random() < 0.5 else rows

    def _is_legal(self, added: dict[int, str]) -> bool:
        legal = GrowingWalls(self.walls)
        return all(legal.add(cell) for cell, char in added.items() if char in self._walls)
