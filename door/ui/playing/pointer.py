"""What the mouse means in play."""

from typing import NamedTuple

from door.term.mouse import Action, Mouse
from door.ui.boardview.scene import LETTER_STYLES, Scene
from engine.board import COLS
from engine.view import View


class Select(NamedTuple):
    men: str  # their characters


class Send(NamedTuple):
    cell: int


class Pointer:
    """A press on a man selects him at once. Elsewhere the release tells a click from a drag."""

    def __init__(self) -> None:
        self._cell: int | None = None  # where the button went down, if on the board
        self._man = ""  # whom it went down on
        self._has_dragged = False

    def follow(self, mouse: Mouse, scene: Scene, view: View) -> Select | Send | None:
        listed = scene.panel.label_at(mouse.row, mouse.col, LETTER_STYLES) or ""
        if mouse.action is Action.PRESS:
            self._cell, self._has_dragged = scene.board.cell_at(mouse.row, mouse.col), False
            there = (man.kind.char for man in view.men if man.cell == self._cell and man.kind.moves)
            self._man = next(there, listed)
            return Select(self._man) if self._man else None
        first, man = self._cell, self._man
        if mouse.action is Action.RELEASE:
            self._cell, self._man = None, ""
        if first is None:
            return _listed_between(view, man, listed) if man and listed not in ("", man) else None
        last = scene.board.nearest_cell(mouse.row, mouse.col)
        if last != first and (boxed := _men_between(view, first, last)):
            self._has_dragged = True
            return Select(boxed)
        is_click = max(abs(first // COLS - last // COLS), abs(first % COLS - last % COLS)) <= 1
        if (
            mouse.action is Action.RELEASE
            and is_click
            and not (man or self._has_dragged or mouse.is_adding)
        ):
            return Send(first)
        return None


def _men_between(view: View, corner: int, other: int) -> str:
    top, bottom = sorted((corner // COLS, other // COLS))
    left, right = sorted((corner % COLS, other % COLS))
    return "".join(
        man.kind.char
        for man in view.men
        if man.kind.moves and top <= man.cell // COLS <= bottom and left <= man.cell % COLS <= right
    )


def _listed_between(view: View, first: str, last: str) -> Select | None:
    chars = "".join(man.kind.char for man in view.men)
    start, end = sorted((chars.find(first), chars.find(last)))
    return Select(chars[start : end + 1]) if start >= 0 else None
