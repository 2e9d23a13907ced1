"""Lines of sight, on bit sets of the board.

Rows are twice as wide as the board, so that a shifted set never wraps into the next row.
"""

from functools import lru_cache

from engine.board import CELLS, COLS, ROWS, members

STRIDE = 2 * COLS
PLACE = tuple(cell // COLS * STRIDE + cell % COLS for cell in range(CELLS))
CELL_AT = {place: cell for cell, place in enumerate(PLACE)}
BIT = tuple(1 << place for place in PLACE)
MAX_REACH = COLS - 1


@lru_cache(maxsize=8 * CELLS)
def window(cell: int, reach: int) -> int:
    """The cells within `reach` of `cell` in both rows and columns."""
    row, col = divmod(cell, COLS)
    strip = (1 << min(col + reach + 1, COLS)) - (1 << max(col - reach, 0))
    return sum(strip << r * STRIDE for r in range(max(row - reach, 0), min(row + reach + 1, ROWS)))


def in_shadow(cell: int, reach: int, blockers: int) -> int:
    """The cells that `blockers`, all within `reach` of `cell`, hide from it."""
    above = min(reach, ROWS - 1)
    margin = above * STRIDE + reach
    nearby = blockers << margin >> PLACE[cell]
    strip = (2 << 2 * reach) - 1
    dark, down = 0, -above
    while nearby:
        if pattern := nearby & strip:
            dark |= _row_shadow(reach, down, pattern)
        nearby >>= STRIDE
        down += 1
    return dark << PLACE[cell] >> margin


@lru_cache(maxsize=8192)
def _row_shadow(reach: int, down: int, pattern: int) -> int:
    dark = 0
    for place in members(pattern):
        dark |= _shadow(reach, down, place - reach)
    return dark


@lru_cache(maxsize=16384)
def _shadow(reach: int, r: int, c: int) -> int:
    """What a blocker at (r, c) from the viewer hides, with the window's corner as bit 0."""
    if r == c == 0:
        return 0
    above = min(reach, ROWS - 1)
    return sum(
        1 << (dr + above) * STRIDE + dc + reach
        for dr in _at_or_past(r, above)
        for dc in _at_or_past(c, reach)
        if 4 * (dr * c - dc * r) ** 2 <= dr * dr + dc * dc and (dr, dc) != (r, c)
    )


def _at_or_past(offset: int, reach: int) -> range:
    return range(offset if offset > 0 else -reach, (offset if offset < 0 else reach) + 1)
