"""The board's geometry. A cell is `row * COLS + col`, in one side's own view."""

from collections.abc import Iterator

ROWS = 24
COLS = 48
CELLS = ROWS * COLS
HOME_ROWS = 10
HOME_CELLS = HOME_ROWS * COLS

# In the order in which the dice choose among targets: up, right, down, left.
DIRECTIONS = {"k": (-1, 0), "l": (0, 1), "j": (1, 0), "h": (0, -1)}


def _beside(cell: int, down: int, right: int) -> tuple[int, ...]:
    row, col = cell // COLS + down, cell % COLS + right
    return (row * COLS + col,) if 0 <= row < ROWS and 0 <= col < COLS else ()


_ONE_WAY = {
    letter: tuple(_beside(cell, *step) for cell in range(CELLS))
    for letter, step in DIRECTIONS.items()
}
NEIGHBOURS = tuple(sum(ways, ()) for ways in zip(*_ONE_WAY.values(), strict=True))

# TOWARDS[direction][cell]: the cells that a command with that direction can reach.
TOWARDS: dict[str, tuple[tuple[int, ...], ...]] = {**_ONE_WAY, "a": NEIGHBOURS, "n": ((),) * CELLS}

# MIRROR[cell]: the same cell in the other side's view.
MIRROR = tuple((ROWS - 1 - cell // COLS) * COLS + cell % COLS for cell in range(CELLS))

_AS_FLAGS = b"\0" + b"\1" * 255


def members(bits: int) -> Iterator[int]:
    """The members of a bit set, highest first."""
    while bits:
        top = bits.bit_length() - 1
        yield top
        bits ^= 1 << top


def differences(before: bytes, after: bytes) -> list[int]:
    """The cells in which two maps differ."""
    bits = int.from_bytes(before) ^ int.from_bytes(after)
    return flagged(bits.to_bytes(len(after)).translate(_AS_FLAGS))


def flagged(flags: bytes) -> list[int]:
    """The cells whose byte is 1, found so that Python looks at no others."""
    found, cell = [], -1
    while (cell := flags.find(1, cell + 1)) >= 0:
        found.append(cell)
    return found
