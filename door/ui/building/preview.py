"""A stored maze, as a list shows it."""

from itertools import zip_longest
from typing import TypeVar

from door.model.terms import Terms
from door.term.canvas import Canvas
from door.term.styles import Style
from door.ui.boardview.stills import home_rows
from door.ui.toolkit.pages import Chooser
from door.ui.toolkit.panel import BLANK, Row, beside, line, padded
from door.ui.visitor import Visitor
from engine.board import COLS, HOME_ROWS
from engine.objects import Army

T = TypeVar("T")


def army_for(me: Visitor, picture: str) -> Army | None:
    """A maze does not say which army it is for: the one in use or the standard one, if it fits."""
    chars = set("".join(picture.split()))
    armies = me.work.terms.army, Terms.shipped().army
    return next((army for army in armies if all(map(army.find, chars))), None)


def maze_rows(me: Visitor, canvas: Canvas, picture: str) -> list[Row]:
    if army := army_for(me, picture):
        return home_rows(canvas, army, picture)
    return [line(text.ljust(COLS)) for text in picture.split("\n")]


class MazeChooser(Chooser[T]):
    """A list, with the maze of the chosen row beside it or below it."""

    def __init__(self, me: Visitor) -> None:
        super().__init__(me.window)
        self.me = me
        self.picture: str | None = None

    async def picture_of(self, item: T) -> str | None:
        raise NotImplementedError

    def caption(self) -> list[Row]:
        raise NotImplementedError

    async def move_to(self, position: int) -> None:
        super().move_to(position)
        self.picture = None if self.chosen is None else await self.picture_of(self.chosen)

    def body(self) -> list[Row]:
        maze = [] if self.picture is None else maze_rows(self.me, self.canvas, self.picture)
        if self.is_narrow:
            below = maze or self.caption()
            height = self.room - HOME_ROWS - 1
            listed = padded(self.list_rows(height, self.columns), height)
            return [*listed, line("-" * COLS, Style.DIM), *below]
        left = self.columns - COLS
        right = [BLANK, *maze, *([BLANK] if maze else []), *self.caption()]
        sides = zip_longest(self.list_rows(self.room, left - 1), right, fillvalue=BLANK)
        return [beside(*each, left) for each in sides]
