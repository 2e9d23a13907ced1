"""What one side sees, remembers and has explored, kept up to date as objects come and go."""

from engine.board import CELLS, HOME_CELLS, members
from engine.lines import BIT, CELL_AT, MAX_REACH, in_shadow, window
from engine.objects import Army, Kind
from engine.view import EMPTY, ENEMY, FOG

_BEYOND_HOME = sum(BIT[HOME_CELLS:])
_BLANK_CHART = bytes([EMPTY] * HOME_CELLS + [FOG] * (CELLS - HOME_CELLS))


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
    """Cells are in this side's own view, and the integers are bit sets of them."""

    def __init__(self, army: Army) -> None:
        # Whether an enemy blocks sight may be a secret, so exploring goes by how it looks.
        self._solid_looks = {kind.shown for kind in army.kinds if not kind.transparent}
        self._eyes: dict[int, _Eye] = {}
        self._looks = bytearray(CELLS)  # how each object would show, were it in sight
        self._mine = 0
        self._opaque = 0
        self._looks_opaque = 0
        self._enemies = 0  # all but those that show as a blank
        self._fixed = 0
        self._obvious = 0
        self._shown = 0
        self._remembered = 0
        self._fog = _BEYOND_HOME
        self._known_opaque = 0
        self._stirred = 0  # my cells that changed since the last refresh
        self._chart = bytearray(_BLANK_CHART)
        self._uncharted = 0

    def add_mine(self, kind: Kind, cell: int) -> None:
        self._looks[cell] = ord(kind.char)
        self._toggle_mine(kind, BIT[cell])
        if kind.view:
            self._eyes[cell] = _Eye(kind, cell)

    def move_mine(self, kind: Kind, origin: int, cell: int) -> None:
        self._looks[cell] = self._looks[origin]
        self._toggle_mine(kind, BIT[origin] | BIT[cell])
        if eye := self._eyes.pop(origin, None):
            self._eyes[cell] = eye
            eye.move_to(cell)

    def remove_mine(self, kind: Kind, cell: int) -> None:
        self._toggle_mine(kind, BIT[cell])
        self._eyes.pop(cell, None)

    def add_enemy(self, kind: Kind, cell: int) -> None:
        self._looks[cell] = ord(kind.shown) + ENEMY
        self._toggle_enemy(kind, BIT[cell])

    def move_enemy(self, kind: Kind, origin: int, cell: int) -> None:
        self._looks[cell] = self._looks[origin]
        self._toggle_enemy(kind, BIT[origin] | BIT[cell])
        self._uncharted |= BIT[cell]  # he may have taken the place of one who looks different

    def remove_enemy(self, kind: Kind, cell: int) -> None:
        self._toggle_enemy(kind, BIT[cell])
        self._remembered &= self._enemies

    def _toggle_mine(self, kind: Kind, bits: int) -> None:
        self._mine ^= bits
        self._stirred |= bits
        if not kind.transparent:
            self._opaque ^= bits
            self._looks_opaque ^= bits

    def _toggle_enemy(self, kind: Kind, bits: int) -> None:
        if not kind.transparent:
            self._opaque ^= bits
        if kind.shown == " ":
            return
        self._enemies ^= bits
        if kind.shown in self._solid_looks:
            self._looks_opaque ^= bits
        if not kind.moves:
            self._fixed ^= bits
        if kind.always_visible:
            self._obvious ^= bits

    def refresh(self) -> None:
        """Work out sight, once everything has moved."""
        hidden = self._enemies ^ (self._remembered | self._obvious)
        for eye in self._eyes.values():
            if eye.window & hidden and (seen := hidden & eye.field(self._opaque)):
                hidden ^= seen
        shown = self._enemies ^ hidden
        if shown != self._shown:
            self._uncharted |= shown ^ self._shown
            self._shown, self._remembered = shown, shown & self._fixed
        self._explore(self._looks_opaque ^ (self._looks_opaque & hidden))

    def _explore(self, known_opaque: int) -> None:
        # Only known objects cast shadows here: the shadow of an unseen one would betray it.
        cleared = self._known_opaque ^ (self._known_opaque & known_opaque)
        changed = self._stirred | cleared  # a new blocker uncovers nothing
        fog = self._fog ^ (self._fog & (self._shown | self._stirred))
        if changed:
            for eye in self._eyes.values():
                if eye.is_near_fog and eye.window & changed:
                    if nearby := eye.window & fog:
                        fog ^= nearby & eye.field(known_opaque)
                    else:
                        eye.is_near_fog = False
        self._uncharted |= self._stirred | fog ^ self._fog
        self._fog, self._known_opaque, self._stirred = fog, known_opaque, 0

    def chart(self) -> bytes:
        """The map as `View.cells` has it."""
        if self._uncharted:
            due = self._uncharted ^ (self._uncharted & self._fog)
            occupied = self._mine | self._shown
            for place in members(due):
                cell = CELL_AT[place]
                self._chart[cell] = self._looks[cell] if occupied & BIT[cell] else EMPTY
            self._uncharted = 0
        return bytes(self._chart)
