"""What text and tiles can look like, in each palette."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple


class Style(IntEnum):
    """At most 64, for a span's sake. Rows of the first 32 are the quickest to draw."""

    PLAIN = 0
    DIM = auto()
    BOLD = auto()
    UNDERLINED = auto()
    ACCENT = auto()
    KEY = auto()  # the name of a key, which a click presses
    GOOD = auto()
    WARNING = auto()
    ALERT = auto()
    SELECTED = auto()
    MINE = auto()
    HURT = auto()
    ENEMY = auto()
    BLOCK_0 = auto()
    BLOCK_1 = auto()
    BLOCK_2 = auto()
    BLOCK_3 = auto()
    BLOCK_4 = auto()
    BLOCK_5 = auto()
    BLOCK_6 = auto()
    # The rest bring their own background.
    LIFE = auto()
    LOW_LIFE = auto()
    LOST_LIFE = auto()
    WON = auto()
    LOST = auto()
    DRAWN = auto()
    SMALL_WALLS = auto()
    FOG = auto()
    GROUND = auto()
    ROUTE = auto()
    ROUTE_IN_FOG = auto()
    PLACE = auto()
    CURSOR = auto()
    FLASH = auto()
    RUBBLE = auto()
    MY_WALL = auto()
    MY_LETTERED_WALL = auto()
    MY_CROSSED_WALL = auto()
    MY_DUG_WALL = auto()
    MY_MAN = auto()
    MY_HURT_MAN = auto()
    MY_SELECTED = auto()
    MY_STRUCK_MAN = auto()
    MY_FALLEN_MAN = auto()
    MY_GOAL = auto()
    MY_STRUCK_GOAL = auto()
    THEIR_WALL = auto()
    THEIR_LETTERED_WALL = auto()
    THEIR_CROSSED_WALL = auto()
    THEIR_DUG_WALL = auto()
    THEIR_MAN = auto()
    THEIR_STRUCK_MAN = auto()
    THEIR_FALLEN_MAN = auto()
    THEIR_GOAL = auto()
    THEIR_STRUCK_GOAL = auto()


class Palette(Enum):
    NONE = auto()
    PC = auto()  # sixteen colours, of which only the dark eight can be a background
    SIXTEEN = auto()
    FULL = auto()  # 256


BOLD, UNDERLINE, REVERSE = "1", "4", "7"  # as terminals number them


class Ink(NamedTuple):
    """On the terminal's own background, so it has a contrast of 3:1 on black and on white."""

    of_256: int | None = None
    of_16: int | None = None
    modes: str = ""
    mono_modes: str | None = None  # without colour, where they differ


class Patch(NamedTuple):
    """A foreground and a background for each palette, alike on dark and light terminals."""

    of_256: tuple[int | None, int]
    of_16: tuple[int | None, int]
    of_pc: tuple[int | None, int]
    mono_modes: str = ""
    modes: str = ""


# Of the sixteen, only these read on both. Bold would brighten the magenta too much.
_RED, _BLUE, _MAGENTA = 9, 12, 5
_OWN_RED = 1  # the terminal's own reads anywhere, and takes a third of the bytes of a numbered one
_BLOCKS = (
    *((160, _RED), (28, _BLUE), (133, _MAGENTA), (136, None)),
    *((33, _BLUE), (166, _RED), (30, _MAGENTA)),
)

INKS = {
    Style.PLAIN: Ink(),
    Style.DIM: Ink(244),
    Style.BOLD: Ink(modes=BOLD),
    Style.UNDERLINED: Ink(modes=UNDERLINE),
    Style.ACCENT: Ink(33, _BLUE, BOLD),
    Style.KEY: Ink(modes=BOLD),
    Style.GOOD: Ink(28, _BLUE, BOLD),
    Style.WARNING: Ink(130, _MAGENTA, mono_modes=BOLD),
    Style.ALERT: Ink(_OWN_RED, _RED, BOLD),
    Style.SELECTED: Ink(modes=REVERSE),
    Style.MINE: Ink(33, _BLUE, BOLD),
    Style.HURT: Ink(33, _BLUE, BOLD + UNDERLINE, mono_modes=""),
    Style.ENEMY: Ink(_OWN_RED, _RED, BOLD, mono_modes=UNDERLINE),
    **{Style(Style.BLOCK_0 + at): Ink(*colours, REVERSE) for at, colours in enumerate(_BLOCKS)},
}

# Mine are blue and theirs are red, however they are marked, and their men are underlined too.
_GROUND, _MY_WALL, _THEIR_WALL, _GOLD = 236, 24, 95, 220
_B, _U, _R = BOLD, UNDERLINE, REVERSE
PATCHES = {
    Style.LIFE: Patch((16, 71), (0, 2), (0, 2), _R, _U),
    Style.LOW_LIFE: Patch((16, 214), (0, 11), (15, 3), _B + _R, _U),
    Style.LOST_LIFE: Patch((231, 238), (15, 0), (15, 0)),
    Style.WON: Patch((16, _GOLD), (0, 11), (0, 2), _R),
    Style.LOST: Patch((231, 124), (15, 1), (15, 1), _R),
    Style.DRAWN: Patch((16, 110), (0, 7), (0, 7), _R),
    Style.SMALL_WALLS: Patch((31, _GROUND), (12, 0), (12, 0)),
    Style.FOG: Patch((None, 16), (None, 0), (None, 0)),
    Style.GROUND: Patch((None, _GROUND), (None, 8), (8, 0)),
    Style.ROUTE: Patch((120, _GROUND), (10, 8), (10, 0), _B, _B),
    Style.ROUTE_IN_FOG: Patch((120, 16), (10, 0), (10, 0), _B, _B),
    Style.PLACE: Patch((16, 120), (0, 10), (0, 2), _B + _R),
    Style.CURSOR: Patch((16, 250), (0, 7), (0, 7)),
    Style.FLASH: Patch((16, 208), (0, 11), (15, 5), _B + _R),
    Style.RUBBLE: Patch((214, 58), (0, 3), (11, 0), _B),
    Style.MY_WALL: Patch((_MY_WALL, _MY_WALL), (4, 4), (4, 4), _R),
    Style.MY_LETTERED_WALL: Patch((153, _MY_WALL), (14, 4), (14, 4), _R),
    Style.MY_CROSSED_WALL: Patch((120, _MY_WALL), (10, 4), (10, 4), _B + _R, _B),
    Style.MY_DUG_WALL: Patch((226, 31), (11, 12), (11, 4), _B, _B),
    Style.MY_MAN: Patch((16, 81), (0, 14), (0, 6), _B, _B),
    Style.MY_HURT_MAN: Patch((16, 32), (0, 6), (4, 6), "", _B),
    Style.MY_SELECTED: Patch((19, 159), (15, 12), (15, 6), _B + _R, _B),
    Style.MY_STRUCK_MAN: Patch((231, 27), (15, 6), (15, 4), _R, _B),
    Style.MY_FALLEN_MAN: Patch((81, 18), (14, 12), (14, 0), _B, _B),
    Style.MY_GOAL: Patch((20, _GOLD), (4, 11), (4, 7), _B, _B),
    Style.MY_STRUCK_GOAL: Patch((_GOLD, 27), (11, 12), (11, 4), _B + _R, _B),
    Style.THEIR_WALL: Patch((_THEIR_WALL, _THEIR_WALL), (1, 1), (3, 3), _R + _U),
    Style.THEIR_LETTERED_WALL: Patch((224, _THEIR_WALL), (7, 1), (0, 3), _R + _U),
    Style.THEIR_CROSSED_WALL: Patch((120, _THEIR_WALL), (10, 1), (10, 3), _B + _R + _U, _B),
    Style.THEIR_DUG_WALL: Patch((226, 131), (11, 1), (11, 3), _B, _B),
    Style.THEIR_MAN: Patch((231, 196), (0, 9), (15, 1), _U, _B + _U),
    Style.THEIR_STRUCK_MAN: Patch((124, 217), (15, 9), (11, 1), _B + _R + _U, _B + _U),
    Style.THEIR_FALLEN_MAN: Patch((210, 52), (9, 7), (9, 0), _U, _B),
    Style.THEIR_GOAL: Patch((160, _GOLD), (1, 11), (1, 7), _B + _U, _B + _U),
    Style.THEIR_STRUCK_GOAL: Patch((226, 160), (11, 9), (11, 1), _B + _R + _U, _B + _U),
}

# On some terminal at least, a blank in one of these styles can be told from any other blank.
SHOW_ON_BLANKS = frozenset(PATCHES) | {
    style
    for style, ink in INKS.items()
    if {REVERSE, UNDERLINE} & {*ink.modes, *(ink.mono_modes or "")}
}
