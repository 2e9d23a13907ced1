"""Whether two pictures are of one maze, though mirrored, manned anew or a little altered."""

from collections.abc import Iterable

from engine.board import COLS, HOME_CELLS, HOME_ROWS

_DIGITS = bytes(b"10"[code == ord(" ")] for code in range(256))
_ALIKE = 0.8  # of the cells that either fills, the share that both do


def outline(picture: str, is_mirrored: bool = False) -> int:
    """The set of its filled cells."""
    rows = (row[:COLS].ljust(COLS) for row in picture.split("\n", HOME_ROWS)[:HOME_ROWS])
    cells = "".join(row[::-1] if is_mirrored else row for row in rows).ljust(HOME_CELLS)
    return int(cells.encode("ascii", "replace").translate(_DIGITS), 2)


def is_among(picture: str, outlines: Iterable[int]) -> bool:
    own = outline(picture), outline(picture, is_mirrored=True)
    return any(
        (one & other).bit_count() >= _ALIKE * (one | other).bit_count()
        for other in outlines
        for one in own
    )
