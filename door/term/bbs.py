"""BBS terminals, such as SyncTERM: code page 437, and the keys of a PC."""

import re

from door.term.styles import Palette
from door.term.widths import cells

PALETTES = {"bbs": Palette.PC, "bbs-256color": Palette.FULL, "syncterm": Palette.FULL}
KINDS = tuple(PALETTES)
HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"

_BEYOND_ASCII = re.compile("[^\0-\x7f]+")


def to_cp437(frame: str) -> bytes:
    """What it lacks becomes a `?` in each cell, so that nothing moves."""

    def spelled(run: re.Match[str]) -> str:
        return "".join(char[:1] or "?" for char in cells(run[0]))

    return _BEYOND_ASCII.sub(spelled, frame).encode("cp437", "replace")


def as_xterm_input(data: bytes, kind: str) -> bytes:
    text = data.decode("cp437")
    # SyncTERM's Delete, where others may send it for Backspace.
    return (text.replace("\x7f", "\x1b[3~") if kind == "syncterm" else text).encode()
