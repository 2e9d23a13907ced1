"""What one side sees, remembers and has explored, kept up to date as objects come and go."""

from collections.abc import Iterator
from functools import lru_cache

from engine.board import CELLS, HOME_CELLS
from engine.lines import BIT, CELL_AT, MAX_REACH, in_shadow, window
from engine.objects import Army, Kind
from engine.view import EMPTY, ENEMY, FOG

_BEYOND_HOME = sum(BIT[HOME_CELLS:])
_BLANK_CHART = bytes([EMPTY] * HOME_CELLS + [FOG] * (CELLS - HOME_CELLS))


@lru_cache(maxsize=32)
def _disguises(army: Army) -> tuple[dict[int, int], set[str]]:
    """What each enemy shows as, and those whose look belies whether they block sight.

    That may be a secret, so exploring goes by the look.
    """
    shows = {ord(kind.char) + ENEMY: ord(kind.shown) + ENEMY for kind in army.kinds}
    solid_looks = {kind.shown for kind in army.kinds if not kind.transparent} - {" "}
    return shows, {k.char for k in army.kinds if k.transparent == (k.shown in solid_looks)}


class _Eye:
    """Keeps its last field of view, with the blockers that made it."""

    __slots__ = ("_blockers", "_field", "cell", "is_near_fog", "reach", "window", "x_ray")

    def __init__(self, kind: Kind, cell: int) -> None:
        self.reach = min(kind.view, MAX_REACH)
        self.x_ray = kind.x_ray
        self.move_to(cell)

    def move_to(self, cell: int) -> None:
        self.cell, self.is_near_fog = cell, True
        self.window = self._field = window(cell, self.reach)
        self._blockers = BIT[cell]  # he is never in his own way

    def field(self, opaque: int) -> int:
        if not self.x_ray and (blockers := opaque & self.window) != self._blockers:
            self._blockers = blockers
            self._field = self.window ^ (self.window & in_shadow(self.cell, self.reach, blockers))
        return self._field


class Sight:
    """Cells are in this side's own view, and the integers are bit sets of them.

    It is told of each change to `board` just after it is made.
    """

    def __init__(self, army: Army, board: bytearray) -> None:
        self._board = board
        self._shows, self._misleading = _disguises(army)
        self._eyes: dict[int, _Eye] = {}
        self._sightings: dict[_Eye, int] = {}
        self._opaque = 0
        self._disguised = 0  # enemies that are opaque and do not look it, or the reverse
        self._enemies = 0  # all but those that show as a blank
        self._fixed = 0
        self._known = 0  # enemies that need not be in sight: the obvious, and the fixed once seen
        self._shown = 0
        self._fog = _BEYOND_HOME
        self._stirred = 0  # cells that changed since the last refresh
        self._chart = bytearray(_BLANK_CHART)
        self._uncharted = 0

    def add_mine(self, kind: Kind, cell: int) -> None:
        self._chart[cell] = self._board[cell]
        self._toggle_mine(kind, BIT[cell])
        if kind.view:
            self._eyes[cell] = _Eye(kind, cell)

    def move_mine(self, kind: Kind, origin: int, cell: int) -> None:
        chart = self._chart
        if chart[cell] == FOG:
            self._fog ^= self._fog & BIT[cell]
        chart[cell], chart[origin] = chart[origin], EMPTY
        self._toggle_mine(kind, BIT[origin] | BIT[cell])
        if kind.view:
            eye = self._eyes[cell] = self._eyes.pop(origin)
            eye.move_to(cell)

    def remove_mine(self, kind: Kind, cell: int) -> None:
        self._chart[cell] = EMPTY
        self._toggle_mine(kind, BIT[cell])
        if kind.view:
            self._sightings.pop(self._eyes.pop(cell), None)

    def add_enemy(self, kind: Kind, cell: int) -> None:
        self._toggle_enemy(kind, BIT[cell])
        if not kind.moves:
            self._fixed |= BIT[cell]

    def move_enemy(self, kind: Kind, origin: int, cell: int) -> None:
        self._toggle_enemy(kind, BIT[origin] | BIT[cell])
        if self._chart[cell] > ENEMY:  # he has taken the place of one who may look different
            self._uncharted |= BIT[cell]

    def remove_enemy(self, kind: Kind, cell: int) -> None:
        self._toggle_enemy(kind, BIT[cell])
        self._fixed ^= self._fixed & BIT[cell]
        self._known &= self._enemies

    def _toggle_mine(self, kind: Kind, bits: int) -> None:
        self._stirred |= bits
        if not kind.transparent:
            self._opaque ^= bits

    def _toggle_enemy(self, kind: Kind, bits: int) -> None:
        self._stirred |= bits
        if not kind.transparent:
            self._opaque ^= bits
        if kind.char in self._misleading:
            self._disguised ^= bits
        if kind.shown != " ":
            self._enemies ^= bits
            if kind.always_visible:
                self._known ^= bits

    def work_out_sight(self) -> Iterator[None]:
        """The first `refresh`, which yields after each eye."""
        eyes, self._stirred = list(self._eyes.values()), 0
        for eye in eyes:
            self._look([eye])
            yield
        self.refresh()
        for eye in eyes:
            self._explore([eye])
            yield

    def refresh(self) -> None:
        """Work out sight, once everything has moved. An eye far from all that sees as it did."""
        stirred, self._stirred = self._stirred, 0
        eyes = [eye for eye in self._eyes.values() if eye.window & stirred]
        shown = self._look(eyes)
        if shown != self._shown:
            flipped, self._shown = shown ^ self._shown, shown
            self._known |= shown & self._fixed
            self._fog ^= self._fog & shown
            self._uncharted |= flipped
            if lost := flipped ^ (flipped & (shown | stirred)):  # from sight, with its shadow
                eyes += [eye for eye in self._eyes.values() if eye.window & lost]
        if eyes:
            self._explore(eyes)

    def _look(self, eyes: list[_Eye]) -> int:
        shown, sightings = self._known, self._sightings
        if eyes:
            unknown = self._enemies ^ shown
            for eye in eyes:
                if (near := eye.window & unknown) and (seen := near & eye.field(self._opaque)):
                    sightings[eye] = seen
                elif eye in sightings:
                    del sightings[eye]
        for seen in sightings.values():
            shown |= seen
        return shown

    def _explore(self, eyes: list[_Eye]) -> None:
        # Only known objects cast shadows here: the shadow of an unseen one would betray it.
        looks_opaque = self._opaque ^ self._disguised
        known_opaque = looks_opaque ^ (looks_opaque & (self._enemies ^ self._shown))
        fog = self._fog
        for eye in eyes:
            if eye.is_near_fog:
                if not (near := eye.window & fog):
                    eye.is_near_fog = False
                elif found := near & eye.field(known_opaque):
                    fog ^= found
        if fog is not self._fog:
            self._uncharted |= fog ^ self._fog
            self._fog = fog

    def chart(self) -> bytes:
        """The map as `View.cells` has it."""
        due, self._uncharted = self._uncharted, 0
        while due:
            cell = CELL_AT[due.bit_length() - 1]
            due ^= BIT[cell]
            code = self._board[cell]
            if code > ENEMY:
                code = self._shows[code] if self._shown & BIT[cell] else EMPTY
            self._chart[cell] = code or EMPTY
        return bytes(self._chart)
