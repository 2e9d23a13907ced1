"""Worms: crawl, eat and grow, and hit neither the box nor yourself."""

from collections import deque
from random import Random

from engine.errors import NotAllowed

Cell = tuple[int, int]  # (row, col), from the top left of the inside of the box

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
START_LENGTH = 4
MEAL_SCORE = 10
MAX_QUEUED_TURNS = 3


class Worms:
    """One game. The worm starts left of the middle of the box, heading right."""

    def __init__(self, rows: int, cols: int, seed: int) -> None:
        if rows < 1 or cols <= START_LENGTH:
            raise NotAllowed("the box is too small for a worm")
        self.rows, self.cols = rows, cols
        tail = (cols - START_LENGTH) // 4
        self.body = deque((rows // 2, tail + along) for along in range(START_LENGTH))  # head last
        self.score = 0
        self.over = False
        self._dice = Random(seed)
        self._covered = set(self.body)
        self._heading = STEPS["right"]
        self._turns: deque[Cell] = deque()
        self.food = self._free_cell()

    def turn(self, direction: str) -> None:
        """Queue a turn: each tick takes one. Straight on and straight back are ignored."""
        step = STEPS[direction]
        down, right = self._turns[-1] if self._turns else self._heading
        if step not in ((down, right), (-down, -right)) and len(self._turns) < MAX_QUEUED_TURNS:
            self._turns.append(step)

    def tick(self) -> list[Cell]:
        """Crawl one cell, and return the cells that changed, the one the head left among them."""
        if self.over:
            return []
        if self._turns:
            self._heading = self._turns.popleft()
        neck = self.body[-1]
        head = neck[0] + self._heading[0], neck[1] + self._heading[1]
        if self._is_fatal(head):
            self.over = True
            return []
        eats = head == self.food
        changed = [neck, head] if eats else [self._pull_tail(), neck, head]
        self.body.append(head)
        self._covered.add(head)
        self.score += 1
        return changed + self._eat() if eats else changed

    def _is_fatal(self, cell: Cell) -> bool:
        inside = 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols
        # The tail moves on in the same tick, so the head may follow it closely.
        return not inside or (cell in self._covered and cell != self.body[0])

    def _pull_tail(self) -> Cell:
        tail = self.body.popleft()
        self._covered.remove(tail)
        return tail

    def _eat(self) -> list[Cell]:
        self.score += MEAL_SCORE
        if len(self.body) == self.rows * self.cols:
            self.over = True  # nowhere is left for food, which stays under the head
            return []
        self.food = self._free_cell()
        return [self.food]

    def _free_cell(self) -> Cell:
        while True:
            cell = self._dice.randrange(self.rows), self._dice.randrange(self.cols)
            if cell not in self._covered:
                return cell
