"""BBS terminals, such as SyncTERM: code page 437, and the colours of a PC's text screen."""

import re

from door.term.styles import BOLD, REVERSE, Look, numbered
from door.term.widths import cells

COLOURS = {"bbs": 16, "bbs-256color": 256, "syncterm": 256}
KINDS = tuple(COLOURS)
HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"

_BEYOND_ASCII = re.compile("[^\0-\x7f]+")
_BLUE, _WHITE = 4, 7
_CUBE, _LEVELS = range(16, 232), (0, 95, 135, 175, 215, 255)


def to_cp437(frame: str) -> bytes:
    """What it lacks becomes a `?` in each cell, so that nothing moves."""

    def spelled(run: re.Match[str]) -> str:
        return "".join(char[:1] or "?" for char in cells(run[0]))

    return _BEYOND_ASCII.sub(spelled, frame).encode("cp437", "replace")


def as_xterm_input(data: bytes, kind: str) -> bytes:
    text = data.decode("cp437")
    # SyncTERM's Delete, where others may send it for Backspace.
    return (text.replace("\x7f", "\x1b[3~") if kind == "syncterm" else text).encode()


def parts(look: Look, colours: int) -> tuple[tuple[str, ...], str, str]:
    """A look's modes, foreground and background, on a screen that is always black.

    These terminals cannot underline, and apply reverse and bold to the colours set so far. So
    reverse is spelled out, and bold is only the way to the bright eight of sixteen colours.
    """
    colour = look.of_256
    if colour is not None and colours < 256:
        colour = _nearest_of_eight(colour, look)
    if REVERSE[0] in look.modes:
        return (), numbered(0, 30), numbered(_WHITE if colour is None else colour, 40)
    modes = BOLD if BOLD[0] in look.modes and (colour or 0) < 8 else ()
    if colour is None:
        return modes, "", ""
    return (
        ((), "", numbered(colour, 40)) if look.is_background else (modes, numbered(colour, 30), "")
    )


def _nearest_of_eight(colour: int, look: Look) -> int | None:
    if colour not in _CUBE:
        return colour if colour < 8 else _BLUE if look.of_16 else None  # fog, or dim text
    rgb = [_LEVELS[(colour - _CUBE.start) // weight % 6] for weight in (36, 6, 1)]
    return sum(1 << bit for bit, level in enumerate(rgb) if 2 * level >= min(rgb) + max(rgb))
