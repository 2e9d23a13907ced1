"""A side that is played through tasks, as a match would play it."""

from collections import deque

import mazes
from engine.board import COLS, NEIGHBOURS
from engine.game import Game
from engine.generator import generate
from engine.objects import read_army
from engine.setups import Setup, read_picture
from engine.tasks import Tasks, read_instruction
from engine.view import EMPTY
from tests.samples import STANDARD

SKIRMISH = read_army(mazes.object_files()["skirmish"])


def at(row, col):
    return row * COLS + col


class Player:
    def __init__(self, game, side=0):
        self.game, self.side, self.tasks = game, side, Tasks(game.army)
        self.given = []

    @property
    def view(self):
        return self.game.view(self.side)

    def cell(self, char):
        return self.view.man(char).cell

    def doing(self, char):
        return self.tasks.doings(self.view)[self.view.men.index(self.view.man(char))]

    def type(self, text, cell=None):
        instruction = read_instruction(self.view, text)
        if instruction.needs_place:
            instruction = instruction.to(cell)
        if instruction.task:
            self.tasks.assign(self.view, instruction.men, instruction.task)
        else:
            self.tasks.cancel(instruction.men)
        for order in instruction.orders:
            self.game.order(self.side, order)

    def play(self, rounds=1, until=None):
        """Play so many rounds at most, and return how many it took for `until` to hold."""
        for count in range(rounds):
            if until and until():
                return count
            if self.game.result is not None:
                return rounds if until else count
            for _ in range(2):
                if self.game.turn % 2 == self.side:
                    self.given.append(self.tasks.orders(self.view))
                    for order in self.given[-1]:
                        self.game.order(self.side, order)
                if self.game.result is None:
                    self.game.play_turn()
        return rounds


def drawn(mine, theirs="#", army=STANDARD):
    """A player in a game of two pictures, each as its owner draws it."""
    readings = [read_picture(army, picture) for picture in (mine, theirs)]
    assert not any(flaws for _, flaws in readings)
    return Player(Game((readings[0][0], readings[1][0]), seed=1))


def in_maze(seed, chars, dice):
    """A player whose men are strewn over a generated maze, and the cells that are left free."""
    maze = generate(STANDARD, seed)
    cells = [" " if char.isalpha() else char for char in maze.cells]

    board = [ord(char) for char in cells] + [EMPTY] * 4 * COLS
    floor = sorted(cell for cell in steps_from(board, len(cells)) if cell < len(cells))
    for char, cell in zip(chars, dice.sample(floor, len(chars)), strict=True):
        cells[cell] = char
    setups = Setup(STANDARD, "".join(cells)), read_picture(STANDARD, "#")[0]
    return Player(Game(setups, seed)), floor


def steps_from(board, start, through=""):
    """The steps to each cell that can be reached, by a search that shares no code with routes."""
    steps, queue = {start: 0}, deque([start])
    while queue:
        cell = queue.popleft()
        for to in NEIGHBOURS[cell]:
            if to < len(board) and to not in steps and chr(board[to]) in f" \0{through}":
                steps[to] = steps[cell] + 1
                queue.append(to)
    return steps
