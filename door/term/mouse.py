"""Mouse reports: asking a terminal for them, and reading them."""

import re
from dataclasses import dataclass
from enum import Enum, auto

CAPTURE, RELEASE = "\x1b[?1002h\x1b[?1006h", "\x1b[?1006l\x1b[?1002l"
# While the mouse is not captured, most terminals send arrow keys for the wheel unless told not to.
MUTE_WHEEL, UNMUTE_WHEEL = "\x1b[?1007l", "\x1b[?1007h"

_SGR = re.compile(r"\x1b\[<([0-9]{1,3});([0-9]{1,4});([0-9]{1,4})([Mm])")
_OLD_START = "\x1b[M"  # from a terminal that does not know SGR reports
_OLD_OFFSET = 32
_BUTTON, _SHIFT, _ALT, _CTRL, _MOVED, _WHEEL = 3, 4, 8, 16, 32, 64
_MIDDLE, _RIGHT, _NONE = 1, 2, 3


class Action(Enum):
    PRESS = auto()
    DRAG = auto()
    RELEASE = auto()
    WHEEL_UP = auto()
    WHEEL_DOWN = auto()


_WHEEL_ACTIONS = {_WHEEL: Action.WHEEL_UP, _WHEEL + 1: Action.WHEEL_DOWN}


@dataclass(frozen=True)
class Mouse:
    action: Action
    row: int
    col: int
    is_right: bool = False
    is_adding: bool = False  # with Ctrl or Shift

    @property
    def is_wheel(self) -> bool:
        return self.action in _WHEEL_ACTIONS.values()


def read_mouse(sequence: str) -> Mouse | None:
    """None for any other sequence, the middle button, and a pointer outside the window."""
    if found := _SGR.fullmatch(sequence):
        code, col, row = map(int, found.groups()[:3])
        is_release = found[4] == "m"
    elif sequence.startswith(_OLD_START) and len(sequence) > len(_OLD_START):
        code, col, row = (ord(char) % 256 - _OLD_OFFSET for char in sequence[-3:])
        is_release = code & (_BUTTON | _MOVED) == _NONE
    else:
        return None
    if min(row, col) <= 0:
        return None
    if wheel := _WHEEL_ACTIONS.get(code & ~(_SHIFT | _ALT | _CTRL)):
        return Mouse(wheel, row - 1, col - 1)
    button = code & _BUTTON
    is_wanted = button != _MIDDLE and (is_release or button != _NONE)
    if not (is_wanted and 0 <= code < _WHEEL):
        return None
    action = Action.RELEASE if is_release else Action.DRAG if code & _MOVED else Action.PRESS
    return Mouse(action, row - 1, col - 1, button == _RIGHT, bool(code & (_SHIFT | _CTRL)))
