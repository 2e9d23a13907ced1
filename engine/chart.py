"""The board as one side knows it. Bots, tasks and a fort's holder each read their views by it."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from engine.acts import bumped_into
from engine.board import COLS, members
from engine.cellsets import BOARD, ENEMY_HOME, Layer, cell_set
from engine.legend import UNSEEN, VACANT, Codes, legend_of
from engine.lines import BIT, MAX_REACH, window
from engine.objects import Army
from engine.view import EMPTY, Man, View


class Chart:
    """The latest view, and what earlier ones showed. Every integer is a set of cells."""

    view: View

    def __init__(self, army: Army) -> None:
        self.legend = legend_of(army)
        self.solid = 0  # walls, and whatever of mine never moves
        self.open = BOARD  # all else, unseen ground included
        self.foes = 0  # their men in sight
        self.sentries = 0  # enemies who stand still, or did when they were last in sight
        self.bumps = 0  # cells that look free, but could not be entered
        self._last_stood: dict[int, int] = {}  # by each sentry's cell, the turn
        self._layers: dict[Codes, Layer] = {}

    def look(self, view: View) -> None:
        self.view = view
        self.foes = self.showing(self.legend.foes)
        if (solid := self.showing(self.legend.solid)) is not self.solid:
            self.solid, self.open = solid, BOARD ^ solid
        vars(self).pop("men", None)
        if self.bumps:
            self.bumps &= self.showing(VACANT)

    def showing(self, codes: Codes) -> int:
        layer = self._layers.get(codes) or self._layers.setdefault(codes, Layer(codes))
        return layer.on(self.view.cells)

    @cached_property
    def men(self) -> int:
        """Mine that can move."""
        return cell_set([man.cell for man in self.view.men]) & self.open

    @property
    def my_goals(self) -> int:
        return self.showing(self.legend.my_goals)

    @property
    def their_goals(self) -> int:
        return self.showing(self.legend.their_goals)

    @property
    def fog(self) -> int:
        """No man's land is known to hold no walls, so its fog does not count."""
        return self.showing(UNSEEN) & ENEMY_HOME

    def diggable(self) -> list[tuple[int, int]]:
        """Their walls that can be blasted, with the rounds that one should take."""
        return [(self.showing(codes), life) for codes, life in self.legend.diggable]

    def note_bumps(self, before: View, men: Iterable[Man]) -> None:
        """Learn from the steps that these men have failed to take since the round before."""
        for man in men:
            if (self.legend.has_blanks or not man.kind.view) and man.kind.moves:
                self.bumps |= cell_set(set(bumped_into(before, self.view, man)))

    def note_sentries(self, cells: int) -> None:
        self.sentries |= cells
        self._last_stood.update(dict.fromkeys(members(cells), self.view.turn))

    def forget_sentries(self, cells: int) -> None:
        self.sentries &= ~cells

    def oldest_sentries(self, cells: int, count: int) -> int:
        return cell_set(sorted(members(cells), key=self._last_stood.__getitem__)[:count])

    def sentries_gone(self, turns: float) -> int:
        """Those who would be in sight if they were there, or were last seen so many turns ago."""
        if not (missing := self.sentries & ~self.foes):
            return 0
        view, in_range = self.view, 0
        for man in view.men:
            in_range |= window(man.cell, min(man.kind.view, MAX_REACH))
        return cell_set(
            cell
            for cell in members(missing)
            if view.turn - self._last_stood[cell] >= turns
            or (in_range & BIT[cell] and _is_in_sight(view, cell, missing))
        )


def _is_in_sight(view: View, cell: int, hidden: int) -> bool:
    """Whether a man surely sees a cell: every object between them is taken to block sight."""
    for kind, origin, _, _ in view.men:
        down, right = cell // COLS - origin // COLS, cell % COLS - origin % COLS
        if abs(down) <= kind.view >= abs(right):
            between = [origin + offset for offset in _between(down, right)]
            is_clear = all(view.cells[at] == EMPTY and not hidden >> at & 1 for at in between)
            if is_clear or kind.x_ray or view.cells[cell] != EMPTY:
                return True
    return False


@lru_cache(maxsize=1024)
def _between(down: int, right: int) -> list[int]:
    return [
        r * COLS + c
        for r in range(min(down, 0), max(down, 0) + 1)
        for c in range(min(right, 0), max(right, 0) + 1)
        if 4 * (down * c - right * r) ** 2 <= down * down + right * right
        and (r, c) not in ((0, 0), (down, right))
    ]
