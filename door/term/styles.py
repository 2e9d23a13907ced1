"""What text can look like. Colours are middle tones, which read on dark and on light."""

from enum import IntEnum, auto
from typing import NamedTuple


class Style(IntEnum):
    PLAIN = 0
    DIM = auto()
    BOLD = auto()
    ACCENT = auto()
    GOOD = auto()
    WARNING = auto()
    ALERT = auto()
    SELECTED = auto()
    MINE = auto()
    HURT = auto()
    ENEMY = auto()
    ENEMY_WALL = auto()
    FLASH = auto()
    FOG_MARK = auto()
    FOG_GROUND = auto()
    BLOCK_0 = auto()
    BLOCK_1 = auto()
    BLOCK_2 = auto()
    BLOCK_3 = auto()
    BLOCK_4 = auto()
    BLOCK_5 = auto()
    BLOCK_6 = auto()


class Look(NamedTuple):
    of_256: int | None = None
    of_8: int | None = None
    modes: tuple[str, ...] = ()
    mono_modes: tuple[str, ...] | None = None  # without colour, where they differ
    is_background: bool = False


RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN = range(1, 7)
_BOLD, _REVERSE = ("bold",), ("reverse",)
_BLOCKS = ((160, RED), (34, GREEN), (133, MAGENTA), (178, YELLOW), (33, BLUE), (208, YELLOW))

# The terminal's own red reads anywhere, and takes a third of the bytes of a numbered one.
LOOKS = {
    Style.PLAIN: Look(),
    Style.DIM: Look(244),
    Style.BOLD: Look(modes=_BOLD),
    Style.ACCENT: Look(33, CYAN, _BOLD),
    Style.GOOD: Look(34, GREEN, _BOLD),
    Style.WARNING: Look(172, YELLOW, _BOLD),
    Style.ALERT: Look(RED, RED, _BOLD),
    Style.SELECTED: Look(modes=_REVERSE),
    Style.MINE: Look(33, CYAN, _BOLD),
    Style.HURT: Look(172, YELLOW, _BOLD),
    Style.ENEMY: Look(RED, RED, _BOLD, mono_modes=("underline",)),
    Style.ENEMY_WALL: Look(131, RED),
    Style.FLASH: Look(RED, RED, _BOLD + _REVERSE),
    Style.FOG_MARK: Look(243, BLUE),
    Style.FOG_GROUND: Look(242, BLUE, is_background=True),
    **{
        Style(Style.BLOCK_0 + number): Look(*colours, _REVERSE)
        for number, colours in enumerate((*_BLOCKS, (37, CYAN)))
    },
}

# On some terminal at least, a blank in one of these styles can be told from any other blank.
SHOW_ON_BLANKS = frozenset(
    style
    for style, look in LOOKS.items()
    if look.is_background or {"reverse", "underline"} & {*look.modes, *(look.mono_modes or ())}
)
