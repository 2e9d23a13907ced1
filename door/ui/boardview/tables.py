"""The tables of a scene's panel, in whichever form was chosen and in the rows that there are."""

from collections.abc import Sequence
from itertools import compress, count
from operator import attrgetter, ne

from door.term.canvas import Canvas
from door.term.styles import Style
from door.ui.boardview.army_table import FALLEN, man_row, strength_rows
from door.ui.boardview.table_of_1985 import object_rows, stats_rows, unordered_rows
from door.ui.toolkit.panel import BLANK, Row, in_columns, padded
from engine.objects import Army
from engine.tasks import Doing
from engine.view import View

_STRENGTH_ROWS, _STATS_ROWS = 5, 7
_NARROWEST_MAN = 16
_LIFE = attrgetter("life")


class Tables:
    """A man who falls keeps his row, so that the others stay where a click finds them."""

    def __init__(
        self,
        army: Army,
        heads: tuple[str, str],
        crib: list[Row],
        canvas: Canvas,
        columns: int,
        height: int,
    ) -> None:
        self.men_rows: list[Row] = []
        self._shown: tuple[object, ...] = ()  # what the rows were made from
        self._states: list[tuple[int, Doing, Style]] = []  # by living man
        self._heads, self._crib, self._is_of_1985 = heads, crib, canvas.medium.is_of_1985
        self._has_buttons = canvas.has_buttons
        self._columns, self._height = columns, height
        self._kinds = [kind for kind in army.kinds if kind.takes_orders]
        self._has_goal = any(kind.is_goal for kind in army.kinds)

    def rows(self, view: View, doings: Sequence[Doing], styles: Sequence[Style]) -> list[Row]:
        """As many as its height. `doings` and `styles` are for the view's men."""
        if self._is_of_1985:
            return padded(self._rows_of_1985(view, styles), self._height)
        if self._shown != (shown := ((view.mine, view.theirs), doings, styles)):
            self.men_rows = self._men(view, doings, styles)
            if not self._shown or self._shown[0] != shown[0]:  # as when a man has fallen
                self._below_men = self._strength_and_crib(view)
            self._shown, self._rows = shown, (self.men_rows + self._below_men)[: self._height]
        return self._rows

    def _strength_and_crib(self, view: View) -> list[Row]:
        room = max(self._height - len(self.men_rows), 0)
        strength = strength_rows(view.mine, view.theirs, self._heads, self._has_goal)
        spare = room - len(self._crib) - len(strength)
        if self._has_buttons:  # which must stay put when the foot grows over the last rows
            gap = [BLANK] if spare > 1 else []
            return padded(gap + self._crib + gap + (strength if spare >= 0 else []), room)
        rows = [BLANK, *strength, BLANK] if spare > 1 else padded(strength, _STRENGTH_ROWS + spare)
        return padded(rows + self._crib if spare >= 0 else self._crib, room)

    def _men(self, view: View, doings: Sequence[Doing], styles: Sequence[Style]) -> list[Row]:
        if len(view.men) != len(self._states) or not view.men:  # as many men are the same men
            self._lay_out(view)
        before = self._states
        self._states = [*zip(map(_LIFE, view.men), doings, styles, strict=True)]
        for at in compress(count(), map(ne, before, self._states)):
            row = man_row(view.men[at].kind, *self._states[at], self._columns // self._across)
            self._entries[self._indexes[at]] = row
        return in_columns(self._entries, self._across)

    def _lay_out(self, view: View) -> None:
        living = {man.kind.char for man in view.men}
        kinds = [kind for kind in self._kinds if kind.min or kind.char in living]
        room = self._room_for(len(kinds) or 1, _STRENGTH_ROWS + len(self._crib))
        self._across = -(-len(kinds) // room) or 1
        columns = self._columns // self._across
        self._entries = [man_row(kind, 0, FALLEN, Style.DIM, columns) for kind in kinds]
        self._indexes = [at for at, kind in enumerate(kinds) if kind.char in living]
        self._states = [(0, FALLEN, Style.DIM)] * len(living)

    def _room_for(self, men: int, below: int) -> int:
        """The rows for so many men: those that the rest leaves, but enough to read them."""
        enough = -(-men // max(self._columns // _NARROWEST_MAN, 2))
        return min(max(self._height - below, enough), self._height)

    def _rows_of_1985(self, view: View, styles: Sequence[Style]) -> list[Row]:
        room = self._room_for(len(view.men) or 1, _STATS_ROWS)
        self.men_rows = object_rows(view.men, styles, self._columns, room)
        rows = self.men_rows + unordered_rows(view.army.kinds)
        stats = stats_rows(view.mine, view.theirs, self._heads)
        return padded(rows, room) + (stats if self._height - room >= _STATS_ROWS else [])
