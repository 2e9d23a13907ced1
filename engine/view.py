"""What one side may know. A view is the only thing that leaves a game."""

from typing import Literal, NamedTuple

from engine.board import CELLS, COLS
from engine.objects import Army, Kind
from engine.orders import Program

# The bytes of `View.cells`: my objects are their characters, and these are the rest.
FOG = 0  # never in sight, as far as I can tell
EMPTY = ord(" ")
ENEMY = 0x80  # added to the character that an enemy shows

Result = int | Literal["draw"]  # the winning side

_AS_TEXT = bytes((code & ~ENEMY) or EMPTY for code in range(256))


class Man(NamedTuple):
    """One of my objects that take orders, with what is left of his program."""

    kind: Kind
    cell: int
    life: int
    program: Program


class Tally(NamedTuple):
    number: int = 0
    life: int = 0

    def plus(self, number: int, life: int) -> "Tally":
        return tuple.__new__(Tally, (self.number + number, self.life + life))  # twice as quick


class Stats(NamedTuple):
    fight: Tally = Tally()
    move: Tally = Tally()
    blast: Tally = Tally()
    goal: Tally = Tally()
    total: Tally = Tally()
    walls: int = 0

    def changed(self, kind: Kind, number: int, life: int) -> "Stats":
        fight, move, blast, goal, total, walls = self
        return Stats(
            fight.plus(number, life) if kind.fights else fight,
            move.plus(number, life) if kind.moves else move,
            blast.plus(number, life) if kind.blasts else blast,
            goal.plus(number, life) if kind.is_goal else goal,
            total if kind.is_wall else total.plus(number, life),
            walls + number * kind.is_wall,
        )

    def as_json(self) -> dict[str, list[int] | int]:
        tallies = zip(self._fields, self[:5], strict=False)
        return {**{name: list(tally) for name, tally in tallies}, "walls": self.walls}


class View(NamedTuple):
    army: Army
    side: int
    turn: int  # the last one played
    cells: bytes
    men: tuple[Man, ...]  # the living, in the order of the object file
    wounded_copies: tuple[tuple[int, int], ...]  # cell and life of my hurt men that take no orders
    mine: Stats
    theirs: Stats
    result: Result | None

    @property
    def rows(self) -> list[str]:
        text = self.cells.translate(_AS_TEXT).decode("ascii")
        return [text[at : at + COLS] for at in range(0, CELLS, COLS)]

    @property
    def enemies(self) -> list[tuple[int, str]]:
        """Each enemy on my map as a cell and its shown character, sorted by cell."""
        return [(cell, chr(code - ENEMY)) for cell, code in enumerate(self.cells) if code > ENEMY]

    def man(self, char: str) -> Man | None:
        kind = self.army.find(char)
        for man in self.men:
            if man.kind is kind:
                return man
        return None
