"""Whether walls leave every cell of a home within reach of row 10.

Both tests work on a bit set of the home, row 10, and a fence along the top and both sides.
"""

from collections.abc import Iterable

from engine.board import COLS, HOME_CELLS, HOME_ROWS, members

_STRIDE = COLS + 2
_SIZE = _STRIDE * (HOME_ROWS + 2)
_PLACE = tuple((cell // COLS + 1) * _STRIDE + cell % COLS + 1 for cell in range(HOME_CELLS + COLS))
_CELL = {place: cell for cell, place in enumerate(_PLACE)}
_HOME = sum(1 << place for place in _PLACE[:HOME_CELLS])
_ROW_10 = sum(1 << place for place in _PLACE[HOME_CELLS:])
_FENCE = (1 << _SIZE) - 1 ^ _HOME ^ _ROW_10

# A cell's eight neighbours, clockwise from the one above.
_RING = (-_STRIDE, 1 - _STRIDE, 1, 1 + _STRIDE, _STRIDE, _STRIDE - 1, -1, -1 - _STRIDE)
_RING_BITS = tuple(1 << offset + _STRIDE + 1 for offset in _RING)
_RING_MASK = sum(_RING_BITS)


def _spread(cells: int) -> int:
    return cells << 1 | cells >> 1 | cells << _STRIDE | cells >> _STRIDE


def sealed_off(walls: Iterable[int]) -> list[int]:
    """The cells, walls included, that cannot be reached. A legal setup has none."""
    unvisited = _HOME ^ sum(1 << _PLACE[cell] for cell in walls)
    touched, front = 0, _ROW_10
    while front:
        around = _spread(front)
        touched |= around
        front = around & unvisited
        unvisited ^= front
    return sorted(_CELL[place] for place in members(_HOME & ~touched))


def _arcs(ring: int) -> tuple[int, ...]:
    """One offset for each group of walls in a ring; an open side cell parts two groups."""
    walled = [bool(ring & bit) for bit in _RING_BITS]
    start = next((side for side in range(0, 8, 2) if not walled[side]), 0)
    arcs, in_arc = [], False
    for at in [(start + step) % 8 for step in range(8)]:
        if walled[at] and not in_arc:
            arcs.append(_RING[at])
        in_arc = walled[at] or (in_arc and at % 2 == 1)
    return tuple(arcs)


_RINGS = [sum(_RING_BITS[at] for at in members(choice)) for choice in range(256)]
_ARCS = {ring: _arcs(ring) for ring in _RINGS}
_NO_WALLS = [place if place in _CELL else 0 for place in range(_SIZE)]


class GrowingWalls:
    """Judges walls added one by one without a flood for each, so that files are read quickly.

    Open ground is cut in two exactly when a wall closes a loop of walls that touch, corners
    included. Union-find tells which walls are joined; the fence is group 0.
    """

    def __init__(self, legal_walls: Iterable[int] = ()) -> None:
        self._solid = _FENCE
        self._open = _HOME | _ROW_10
        self._parent = _NO_WALLS.copy()
        for cell in legal_walls:
            self.add(cell)

    def add(self, cell: int) -> bool:
        """Add a wall unless it would seal something off, and say whether it was added."""
        place, parent = _PLACE[cell], self._parent
        groups: list[int] = []
        for offset in _ARCS[self._solid >> place - _STRIDE - 1 & _RING_MASK]:
            group = place + offset
            while parent[group] != group:
                parent[group] = parent[parent[group]]
                group = parent[group]
            if group in groups:
                return False
            groups.append(group)
        bit = 1 << place
        if _spread(self._open ^ bit) & _HOME != _HOME:
            return False
        self._solid |= bit
        self._open ^= bit
        for group in groups:
            parent[group] = parent[place] = groups[0]
        return True
