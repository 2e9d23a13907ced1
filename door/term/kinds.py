"""Kinds of terminal: what a client's `TERM` and locale allow, and each kind's sequences."""

import io
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import IntEnum
from functools import cache
from typing import Any

from blessed import Terminal

from door.term import bbs
from door.term.mouse import RELEASE
from door.term.pens import change, pen_of
from door.term.strokes import STRIDE
from door.term.styles import Palette, Style

# A client's TERM never reaches blessed: it only picks one of these, by how it begins.
_FAMILIES = {
    "syncterm": "syncterm",
    "bbs-256color": "ansi-256",
    "bbs": "ansi-bbs|pcansi|pc-ansi",
    "vt220": "vt[2-5]",
    "ansi": "ansi|cons25|cygwin",
    "linux": "linux",
    "screen": "screen|tmux",
    "xterm": "xterm|putty|rxvt|konsole|gnome|vte|st(term)?(-|$)|(dt|e|h|k|ml|tera)term|.*color",
}
_RICH = re.compile(
    "256|direct|truecolor|kitty|alacritty|foot|wezterm|ghostty|iterm|mintty"
    "|^(ms-terminal|nsterm|apple_terminal|vscode|contour|rio|termin(ator|ology)|termite)"
)
KINDS = ("vt100", *_FAMILIES, "screen-256color", "xterm-256color")
_FROM_BEFORE_UNICODE = ("vt100", "vt220", "ansi", "bbs", "bbs-256color")
_LONGEST_WAY = 7  # bytes; naming an offset takes eight, or fewer near the top left
_LEAKY_VARIABLES = ("NO_COLOR", "COLORTERM", "FORCE_COLOR", "CLICOLOR_FORCE", "TERM_PROGRAM")

_Move = tuple[int, str]  # a distance, negative for up and left, and the way to go it


class Charset(IntEnum):
    ASCII = 0
    LIKELY_UTF8 = 1  # other people's words pass, but our own drawing stays ASCII
    UTF8 = 2
    CP437 = 3  # last, as what is typed on such a terminal is no sign of UTF-8


def kind_of(term: str) -> str:
    term = term.lower()
    family = next((kind for kind, start in _FAMILIES.items() if re.match(start, term)), "vt100")
    if term.endswith(("-m", "-mono")):
        return "vt100"
    if family not in bbs.KINDS and _RICH.search(term):
        return "screen-256color" if family == "screen" else "xterm-256color"
    return family


def charset_of(kind: str, environment: Mapping[str, str]) -> Charset:
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), None)
    if kind in bbs.KINDS:
        return Charset.CP437
    if kind in _FROM_BEFORE_UNICODE:
        return Charset.ASCII
    if locale is None:
        return Charset.LIKELY_UTF8
    return Charset.UTF8 if "utf8" in locale.lower().replace("-", "") else Charset.ASCII


@contextmanager
def _without_the_servers_variables() -> Iterator[None]:
    hidden = {name: os.environ.pop(name) for name in _LEAKY_VARIABLES if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)


@cache
def terminal(kind: str) -> Terminal:
    with _without_the_servers_variables():
        return Terminal(kind, stream=io.StringIO(), force_styling=True)


def _template(sequence: str, *numbers: int) -> str:
    """A sequence with blanks for its numbers, as blessed is slow to fill them in."""
    for number in numbers:
        sequence = sequence.replace(str(number), "{}")
    return str(sequence)


@cache
def _moves(step_on: str, leap_on: str, step_back: str, leap_back: str) -> tuple[_Move, ...]:
    def shortest(step: str, leap: str, distance: int) -> str:
        way = _template(leap, 111).format(distance if distance > 1 else "")
        return min(way, str(step) * distance or way, key=len)

    distances = range(1, STRIDE // 2)
    on = [(distance, shortest(step_on, leap_on, distance)) for distance in distances]
    back = [(-distance, shortest(step_back, leap_back, distance)) for distance in distances]
    return (0, ""), *on, *back


@cache
def _short_ways(downs: tuple[_Move, ...], rights: tuple[_Move, ...]) -> dict[int, str]:
    """By the distance between two offsets, the ways that are shorter than naming the second."""
    return {
        rows * STRIDE + cols: down + right
        for rows, down in downs
        for cols, right in rights
        if len(down) + len(right) <= _LONGEST_WAY
    }


@cache
def _move_to(template: str) -> Callable[[int], str]:
    return cache(lambda offset: template.format(offset // STRIDE + 1, offset % STRIDE + 1))


def _palette_of(kind: str, colours: int) -> Palette:
    """terminfo gives most terminals of sixteen colours only eight."""
    if kind == "linux":
        return Palette.PC
    general = Palette.FULL if colours >= 256 else Palette.SIXTEEN if colours else Palette.NONE
    return bbs.PALETTES.get(kind, general)


class Sequences:
    """One kind's escape sequences, in tables that all its visitors share."""

    def __init__(self, kind: str, coloured: bool) -> None:
        is_bbs = kind in bbs.KINDS
        # blessed types its capabilities as if none took numbers
        term: Any = terminal("ansi" if is_bbs else kind)
        self.encode = bbs.to_cp437 if is_bbs else str.encode
        self.palette = _palette_of(kind, term.number_of_colors) if coloured else Palette.NONE
        self.plain = str(term.normal)
        self.clear = self.plain + term.clear
        self.clear_line = str(term.clear_eol)
        self.hide_cursor, self.show_cursor = str(term.hide_cursor), str(term.normal_cursor)
        if is_bbs:
            self.hide_cursor, self.show_cursor = bbs.HIDE_CURSOR, bbs.SHOW_CURSOR
        self.has_mouse = kind not in _FROM_BEFORE_UNICODE
        # A visit that was dropped could not release the mouse, so the next begins by doing that.
        on, off = (RELEASE + "\x1b[?2004h", RELEASE + "\x1b[?2004l") if self.has_mouse else ("", "")
        self.enter = term.enter_fullscreen + on
        self.leave = self.clear + self.show_cursor + off + term.exit_fullscreen
        pens = [pen_of(style, self.palette, is_bbs) for style in Style]
        self.restyle = [[change(old, new) for new in pens] for old in pens]
        self.move_to = _move_to(_template(term.move_yx(110, 221), 111, 222))
        self.short_ways = _short_ways(
            _moves(term.cud1, term.cud(111), "", term.cuu(111)),
            _moves("", term.cuf(111), "\b", term.cub(111)),
        )


@cache
def sequences(kind: str, coloured: bool = True) -> Sequences:
    return Sequences(kind, coloured)
