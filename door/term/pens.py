"""A style as the codes that a terminal takes, and the shortest way from one to another."""

from typing import NamedTuple

from door.term.styles import BOLD, INKS, PATCHES, REVERSE, UNDERLINE, Ink, Palette, Patch, Style

_FOREGROUND, _BACKGROUND = 30, 40
_BLACK, _WHITE, _BRIGHT = 0, 7, 8
_CUBE, _LEVELS = range(16, 232), (0, 95, 135, 175, 215, 255)


class Pen(NamedTuple):
    modes: str = ""  # a digit each
    foreground: str = ""
    background: str = ""


def pen_of(style: Style, palette: Palette, is_bbs: bool) -> Pen:
    if patch := PATCHES.get(style):
        pen = _patch_pen(patch, palette)
        return pen._replace(modes=pen.modes.replace(UNDERLINE, "")) if is_bbs else pen
    ink = INKS[style]
    if palette is Palette.NONE:
        return Pen(ink.modes if ink.mono_modes is None else ink.mono_modes)
    if is_bbs:
        return _bbs_pen(ink, palette)
    return Pen(ink.modes, _code(ink.of_256 if palette is Palette.FULL else ink.of_16, _FOREGROUND))


def change(old: Pen, new: Pen) -> str:
    before, after = ([*modes, *filter(None, colours)] for modes, *colours in (old, new))
    loses_colour = any(was and not now for was, now in zip(old[1:], new[1:], strict=True))
    if loses_colour or {*old.modes} - {*new.modes}:
        return f"\x1b[{';'.join(['0', *after]) if after else ''}m"
    added = ";".join(code for code in after if code not in before)
    return added and f"\x1b[{added}m"


def _patch_pen(patch: Patch, palette: Palette) -> Pen:
    if palette is Palette.NONE:
        return Pen(patch.mono_modes)
    if palette is Palette.FULL:
        (front, back), modes = patch.of_256, patch.modes
    else:  # where bold would change the colour
        front, back = patch.of_pc if palette is Palette.PC else patch.of_16
        modes = patch.modes.replace(BOLD, "")
        if palette is Palette.PC and front and front >= _BRIGHT:
            front, modes = front - _BRIGHT, BOLD + modes
    return Pen(modes, _code(front, _FOREGROUND), _code(back, _BACKGROUND))


def _bbs_pen(ink: Ink, palette: Palette) -> Pen:
    """These terminals are always black, and cannot underline.

    They apply reverse and bold to the colours set so far. So reverse is spelled out, and bold is
    only the way to the bright eight of sixteen colours.
    """
    colour = ink.of_256
    if colour is not None and palette is Palette.PC:
        colour = _nearest_of_eight(colour)
    if REVERSE in ink.modes:
        return Pen("", _code(_BLACK, _FOREGROUND), _code(colour or _WHITE, _BACKGROUND))
    is_bright = BOLD in ink.modes and (colour or 0) < _BRIGHT
    return Pen(BOLD if is_bright else "", _code(colour, _FOREGROUND))


def _nearest_of_eight(colour: int) -> int | None:
    if colour not in _CUBE:
        return colour if colour < _BRIGHT else None
    rgb = [_LEVELS[(colour - _CUBE.start) // weight % 6] for weight in (36, 6, 1)]
    return sum(1 << bit for bit, level in enumerate(rgb) if 2 * level >= min(rgb) + max(rgb))


def _code(colour: int | None, first: int) -> str:
    if colour is None:
        return ""
    if colour in range(_BRIGHT, 2 * _BRIGHT):  # both, as a terminal of eight ignores the second
        return f"{first + colour - _BRIGHT};{first + 60 + colour - _BRIGHT}"
    return str(first + colour) if colour < _BRIGHT else f"{first + 8};5;{colour}"
