from colorsys import rgb_to_hsv

import pytest

from door.term.kinds import sequences
from door.term.styles import BOLD, INKS, PATCHES, Style
from tests.support.screen import EmulatedScreen

# The first sixteen colours in xterm. With bold, it shows the first eight as the second.
SIXTEEN = [
    *("000000", "cd0000", "00cd00", "cdcd00", "0000ee", "cd00cd", "00cdcd", "e5e5e5"),
    *("7f7f7f", "ff0000", "00ff00", "ffff00", "5c5cff", "ff00ff", "00ffff", "ffffff"),
]
LEVELS = (0, 95, 135, 175, 215, 255)


def rgb(colour):
    if colour < 16:
        return bytes.fromhex(SIXTEEN[colour])
    if colour >= 232:
        return [8 + 10 * (colour - 232)] * 3
    return [LEVELS[(colour - 16) // each % 6] for each in (36, 6, 1)]


def light(colour):
    """As WCAG 2 has it, so that a ratio of two is their contrast."""
    parts = (each / 255 for each in rgb(colour))
    linear = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts
    )
    return sum(map(float.__mul__, linear, (0.2126, 0.7152, 0.0722))) + 0.05


def contrast(one, other):
    return max(light(one) / light(other), light(other) / light(one))


def worst_contrast(colour):
    return min(contrast(colour, 16), contrast(colour, 231))


@pytest.mark.parametrize("style", INKS)
def test_every_ink_reads_on_dark_and_on_light(style):
    ink = INKS[style]
    colours = [*filter(None, [ink.of_16, ink.of_256])]
    colours += [each + 8 for each in colours if each < 8 and BOLD in ink.modes]
    assert [each for each in colours if worst_contrast(each) < 3] == []


def test_every_letter_on_the_board_can_be_read_and_fog_is_the_darkest_thing():
    fog = PATCHES[Style.FOG].of_256[1]
    for style, (front, back) in ((style, patch.of_256) for style, patch in PATCHES.items()):
        assert front in (None, back) or contrast(front, back) >= 2.9, style
        assert light(back) > light(fog) or style in (Style.FOG, Style.ROUTE_IN_FOG)


@pytest.mark.parametrize("palette", ["of_256", "of_16", "of_pc"])
def test_however_a_thing_is_marked_it_has_its_sides_hue_and_never_the_others(palette):
    def hues(style):
        shades = (rgb_to_hsv(*rgb(colour)) for colour in getattr(PATCHES[style], palette))
        angles = [360 * hue for hue, saturation, _ in shades if saturation]
        return any(170 < each < 250 for each in angles), any(each < 15 for each in angles)

    for style in PATCHES:
        if style.name.startswith("MY_"):
            assert hues(style) == (True, False), style
        elif style.name.startswith("THEIR_"):
            is_brown_wall = palette == "of_pc" and style.name.endswith("WALL")
            assert hues(style) == (False, not is_brown_wall), style


def test_the_measure_fails_the_colours_that_are_known_to_be_bad():
    assert all(worst_contrast(each) < 3 for each in (2, 3, 4, 6, 34, 172))


@pytest.mark.parametrize("kind", ["xterm-256color", "xterm", "vt100"])
def test_the_sides_men_and_goals_differ_without_their_colours(kind):
    for style in PATCHES:
        if style.name.endswith(("MAN", "GOAL", "SELECTED")) and "FALLEN" not in style.name:
            screen = EmulatedScreen(2, 1)
            screen.output = (sequences(kind).restyle[Style.PLAIN][style] + "x").encode()
            assert screen.cell(0, 0).underscore == style.name.startswith("THEIR_"), style


def test_sixteen_colours_are_asked_for_so_that_eight_will_do():
    assert sequences("xterm").restyle[Style.PLAIN][Style.MINE] == "\x1b[1;34;94m"
