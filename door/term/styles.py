"""What text can look like. Every colour has a contrast of 3:1 on black and on white."""

from enum import IntEnum, auto
from typing import NamedTuple


class Style(IntEnum):
    PLAIN = 0
    DIM = auto()
    BOLD = auto()
    ACCENT = auto()
    KEY = auto()  # the name of a key, which a click presses
    GOOD = auto()
    WARNING = auto()
    ALERT = auto()
    SELECTED = auto()
    MINE = auto()
    HURT = auto()
    MINE_STRUCK = auto()
    LIFE = auto()
    LOW_LIFE = auto()
    ENEMY = auto()
    ENEMY_WALL = auto()
    FLASH = auto()
    ROUTE = auto()
    PLACE = auto()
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
    of_16: tuple[int, ...] = ()  # sent in turn: a terminal of eight colours ignores a bright one
    modes: tuple[str, ...] = ()
    mono_modes: tuple[str, ...] | None = None  # without colour, where they differ
    is_background: bool = False


# Of the sixteen, only these read on both. Bold would brighten the magenta too much.
_RED, _BLUE, _MAGENTA, _GREY = (1, 9), (4, 12), (5,), (4, 8)
BOLD, REVERSE, UNDERLINE = ("1",), ("7",), ("4",)
_OWN_RED = 1  # the terminal's own reads anywhere, and takes a third of the bytes of a numbered one
_BLOCKS = (
    *((160, _RED), (28, _BLUE), (133, _MAGENTA), (136, ())),
    *((33, _BLUE), (166, _RED), (30, _MAGENTA)),
)

LOOKS = {
    Style.PLAIN: Look(),
    Style.DIM: Look(244),
    Style.BOLD: Look(modes=BOLD),
    Style.ACCENT: Look(33, _BLUE, BOLD),
    Style.KEY: Look(modes=BOLD),
    Style.GOOD: Look(28, _BLUE, BOLD),
    Style.WARNING: Look(130, _MAGENTA, mono_modes=BOLD),
    Style.ALERT: Look(_OWN_RED, _RED, BOLD),
    Style.SELECTED: Look(modes=REVERSE),
    Style.MINE: Look(33, _BLUE, BOLD),
    Style.HURT: Look(135, _BLUE, BOLD + UNDERLINE, mono_modes=()),
    Style.MINE_STRUCK: Look(33, _BLUE, BOLD + REVERSE),
    Style.LIFE: Look(28, _BLUE, REVERSE),
    Style.LOW_LIFE: Look(135, _MAGENTA, REVERSE),
    Style.ENEMY: Look(_OWN_RED, _RED, BOLD, mono_modes=UNDERLINE),
    Style.ENEMY_WALL: Look(131, _RED),
    Style.FLASH: Look(_OWN_RED, _RED, BOLD + REVERSE),
    Style.ROUTE: Look(28, _BLUE, BOLD),
    Style.PLACE: Look(28, _MAGENTA, REVERSE),
    Style.FOG_MARK: Look(243, _GREY),
    Style.FOG_GROUND: Look(242, _GREY, is_background=True),
    **{Style(Style.BLOCK_0 + at): Look(*colours, REVERSE) for at, colours in enumerate(_BLOCKS)},
}

# On some terminal at least, a blank in one of these styles can be told from any other blank.
SHOW_ON_BLANKS = frozenset(
    style
    for style, look in LOOKS.items()
    if look.is_background or {*REVERSE, *UNDERLINE} & {*look.modes, *(look.mono_modes or ())}
)


def numbered(colour: int, first: int) -> str:
    """The code for one of 256 colours. `first` is 30 for a foreground, and 40 for a background."""
    return str(first + colour) if colour < 8 else f"{first + 8};5;{colour}"
