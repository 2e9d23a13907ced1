"""Choosing, by keyboard, the place to which men are to go."""

from collections.abc import Iterable
from functools import lru_cache, partial

from door.matches.viewers import Participant
from door.term.styles import Style
from door.term.tiles import Mark
from door.ui.playing.routes import preview_marks
from door.ui.toolkit.keytable import crib_rows
from door.ui.toolkit.panel import Row, paragraph
from engine.board import COLS, DIRECTIONS, HOME_CELLS, ROWS
from engine.tasks import Instruction, Place, Preview, name_men, places_of_interest
from engine.text import counted
from engine.view import ENEMY

_ARROWS = {"left": "h", "down": "j", "up": "k", "right": "l"}
_LEAP = 5  # cells, for a capital
_CRIB = (("hjkl", "aim"), ("Tab", "next"), ("Enter", "go"))
_crib_rows = lru_cache(maxsize=64)(partial(crib_rows, _CRIB))


def describe_route(preview: Preview) -> str:
    if preview.steps is None:
        return "no way known"
    walls = f", {counted(preview.walls, 'wall')}" if preview.walls else ""
    return counted(preview.steps, "step") + walls


class PlaceCursor:
    """It starts on the first of the men."""

    def __init__(
        self, participant: Participant, instruction: Instruction, marks: Iterable[int]
    ) -> None:
        self._participant, self._instruction = participant, instruction
        self._marks = [Place(cell, "the mark") for cell in marks]
        self.cell = next(man.cell for man in participant.view.men if man.kind in instruction.men)
        self.has_moved = False
        self._count = 0
        self._name = ""  # of the place of interest that it is on
        self._index: int | None = None  # of the last one that it was on
        self._drawn_for: tuple[int, int] | None = None  # a round, and a cell
        self._preview, self._pins = Preview(frozenset(), None), {self.cell: Mark.PLACE}

    def press(self, key: str) -> bool:
        """Say whether the key is one of its own."""
        key = _ARROWS.get(key, key)
        if key in "0123456789" and len(key) == 1:
            self._count = min(self._count * 10 + int(key), COLS)
            return True
        row, col = divmod(self.cell, COLS)
        if key in ("tab", "shift-tab"):
            self._jump(1 if key == "tab" else -1)
        elif key.lower() in DIRECTIONS:
            steps = self._count or (_LEAP if key.isupper() else 1)
            down, right = (steps * each for each in DIRECTIONS[key.lower()])
            row, col = min(max(row + down, 0), ROWS - 1), min(max(col + right, 0), COLS - 1)
            self.cell, self._name = row * COLS + col, ""
        else:
            return False
        self._count, self.has_moved = 0, True
        return True

    def _jump(self, step: int) -> None:
        """Places at home come last, as a slip that sends men back there costs the most."""
        view = self._participant.view
        places = places_of_interest(view)
        places.sort(key=lambda place: place.cell < HOME_CELLS and view.cells[place.cell] < ENEMY)
        places = self._marks + places
        self._index = (min(step, 0) if self._index is None else self._index + step) % len(places)
        self.cell, self._name = places[self._index]

    def pins(self) -> dict[int, Mark]:
        self._refresh()
        return self._pins

    def rows(self, columns: int) -> list[Row]:
        preview, who = self.preview(), name_men(self._instruction.men)
        where = self._name or "row {}, col {}".format(*divmod(self.cell, COLS))
        text = (
            f"{who}: {describe_route(preview)} to {where}"
            if self.has_moved
            else f"{who}: where? Arrows choose."
        )
        rows = paragraph(f"{text} [{self._count}]" if self._count else text, columns)
        if preview.steps is not None:
            rows += paragraph(preview.warning, columns, Style.WARNING)
        return rows + _crib_rows(columns)

    def preview(self) -> Preview:
        self._refresh()
        return self._preview

    def _refresh(self) -> None:
        if self.has_moved and self._drawn_for != (now := (self._participant.rounds, self.cell)):
            self._drawn_for = now
            self._preview = self._participant.preview(self._instruction, self.cell)
            self._pins = preview_marks(self._preview, self.cell)
