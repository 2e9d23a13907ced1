"""What just happened, worked out from one side's successive views."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from door.term.styles import Style
from door.term.tiles import Mark, Thing
from door.term.widths import wrap
from door.ui.boardview.board import NO_MARKS, tiles_of
from door.ui.toolkit.panel import Row, paragraph, row
from engine.acts import next_act
from engine.board import NEIGHBOURS, members
from engine.cellsets import cell_set
from engine.legend import VACANT, legend_of
from engine.narration import Happening, blows, fallen_cells
from engine.orders import BLAST
from engine.tasks import Doing
from engine.view import EMPTY, ENEMY, View

_GRAVE_TURNS = 8  # for which grave news outranks the rest
_STALE_TURNS = 20
_REMAINS_TURNS = 4  # for which a fall leaves its mark
_KEPT = 16


class Commentary:
    def __init__(self, view: View) -> None:
        self.marks: Mapping[int, Mark] = NO_MARKS
        self._history: list[tuple[int, Happening]] = []
        self.latest: Happening | None = None
        self.blow_turn = -_STALE_TURNS  # the last in which a man or a goal was hit
        self._view = view
        self._struck: list[int] = []
        self._dug: list[int] = []
        self._remains: list[tuple[int, int, Mark]] = []  # each one's last turn, and its cell
        self._last_two: tuple[Happening, ...] = ()
        self._reasons: dict[str, str] = {}  # by man
        self._latest_turn = 0
        self._grave_until = 0
        self._goal_hit_turn = -_STALE_TURNS

    @property
    def is_grave(self) -> bool:
        return self.latest is not None and self.latest.is_grave

    def latest_rows(self, columns: int) -> list[Row]:
        return _rows(self.latest, columns) if self.latest else []

    def log(self, columns: int) -> list[Row]:
        return [each for entry in self._history for each in _log_rows(*entry, columns)]

    def follow(self, view: View) -> bool:
        """Take the next view, and say whether an attack on my goal has just begun."""
        before, self._view = self._view, view
        if view.turn == before.turn:
            return False
        # An enemy stays lit until my next turn, so that a long fight does not blink.
        lit, self._struck = self._struck, []
        if lit and view.turn % 2 == view.side:
            self._struck = [cell for cell in lit if view.cells[cell] == before.cells[cell] > ENEMY]
        if view.turn - self._latest_turn > _STALE_TURNS:
            self.latest = None
        found = blows(before, view)
        if found:
            self._struck += found.struck
            self._note_remains(before, view)
        self._mark(view)
        if found is None:
            return False
        if (view.mine.total, view.theirs.total) != (before.mine.total, before.theirs.total):
            self.blow_turn = view.turn
        for happening in found.happenings:
            self._tell(view.turn, happening)
        is_new_attack = found.goal_hit and view.turn - self._goal_hit_turn >= _STALE_TURNS
        if found.goal_hit:
            self._goal_hit_turn = view.turn
        return is_new_attack

    def _note_remains(self, before: View, view: View) -> None:
        for cell in fallen_cells(before, view):
            tile = tiles_of(view.army)[before.cells[cell]]
            loss = Mark.THEIR_LOSS if tile.is_theirs else Mark.MY_LOSS
            mark = loss if tile.thing in (Thing.MAN, Thing.GOAL) else Mark.RUBBLE
            self._remains.append((view.turn + _REMAINS_TURNS - 1, cell, mark))

    def _mark(self, view: View) -> None:
        marks, cells = {}, view.cells
        if self._remains:
            self._remains = [each for each in self._remains if each[0] >= view.turn]
            marks = {cell: mark for _, cell, mark in self._remains if cells[cell] == EMPTY}
        if view.turn % 2 != view.side:  # my men have acted
            self._dug = _walls_being_dug(view)
        for cell in self._dug:
            marks.setdefault(cell, Mark.DUG)
        for cell in self._struck:
            marks[cell] = Mark.STRUCK
        self.marks = marks

    def report(self, doings: Sequence[Doing]) -> None:
        """Take what the latest view's men are doing, and tell of whoever cannot get on."""
        pairs = zip(self._view.men, doings, strict=True)
        before, self._reasons = self._reasons, {m.kind.char: d.reason for m, d in pairs if d.reason}
        news: dict[str, list[str]] = {}
        for char, reason in self._reasons.items():
            if before.get(char) != reason:
                news.setdefault(reason, []).append(char)
        for reason, chars in news.items():
            self._tell(self._view.turn, Happening(f"{' '.join(chars)}: {reason}."))

    def explain_stop(self, words: str) -> None:
        """Say why a fast clock has slowed, unless this turn has had grave news."""
        turn = self._view.turn
        if not (self.is_grave and self._latest_turn == turn):
            self._grave_until = 0
            self._tell(turn, Happening(words))

    def _tell(self, turn: int, happening: Happening) -> None:
        if happening.is_loss or happening not in self._last_two:
            self._last_two = (*self._last_two[-1:], happening)
            self._history = [*self._history, (turn, happening)][-_KEPT:]
        if happening.is_grave:
            self._grave_until = turn + _GRAVE_TURNS
        if happening.is_grave or turn >= self._grave_until:
            self.latest, self._latest_turn = happening, turn


def _walls_being_dug(view: View) -> list[int]:
    """By my blasters. A view does not hold what the enemy's are doing."""
    cells, legend, dug = view.cells, legend_of(view.army), list[int]()
    for man in view.men:
        if man.kind.blasts and any(command.verb == BLAST for command in man.program):
            sorts = VACANT, legend.foes, legend.breakable
            near = (cell_set([c for c in NEIGHBOURS[man.cell] if cells[c] in s]) for s in sorts)
            command, targets = next_act(man, *near)
            dug += members(targets) if command and command.verb == BLAST else ()
    return dug


def _style_of(happening: Happening) -> Style:
    return Style.ALERT if happening.is_grave else Style.PLAIN


@lru_cache(maxsize=512)
def _rows(happening: Happening, columns: int) -> list[Row]:
    return paragraph(happening.text, columns, _style_of(happening))


@lru_cache(maxsize=2048)
def _log_rows(turn: int, happening: Happening, columns: int) -> list[Row]:
    return [
        row((f"{'' if at else turn:>4} ", Style.DIM), (text, _style_of(happening)))
        for at, text in enumerate(wrap(happening.text, columns - len("14400 ")))
    ]
