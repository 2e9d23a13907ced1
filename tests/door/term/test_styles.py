import pytest

from door.term.kinds import sequences
from door.term.styles import BOLD, LOOKS, Style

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


def worst_contrast(colour):
    """As WCAG 2 has it, against black and against white."""
    parts = (each / 255 for each in rgb(colour))
    linear = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts
    )
    light = sum(map(float.__mul__, linear, (0.2126, 0.7152, 0.0722))) + 0.05
    return min(light / 0.05, 1.05 / light)


@pytest.mark.parametrize("style", Style)
def test_every_colour_reads_on_dark_and_on_light(style):
    look = LOOKS[style]
    colours = [*look.of_16[-1:], *filter(None, [look.of_256])]
    colours += [each + 8 for each in colours if each < 8 and BOLD[0] in look.modes]
    assert [each for each in colours if worst_contrast(each) < 3] == []


def test_the_measure_fails_the_colours_that_are_known_to_be_bad():
    assert all(worst_contrast(each) < 3 for each in (2, 3, 4, 6, 34, 172))


@pytest.mark.parametrize("kind", ["xterm-256color", "xterm", "vt100"])
def test_my_hurt_men_never_look_like_the_enemy(kind):
    look_of = sequences(kind).restyle[Style.PLAIN]
    assert len({look_of[each] for each in (Style.MINE, Style.HURT, Style.ENEMY)}) == 3
    for mine in (Style.HURT, Style.MINE_STRUCK):
        assert not {"31", "91"} & {*look_of[mine].strip("\x1b[m").split(";")}


def test_sixteen_colours_are_asked_for_so_that_eight_will_do():
    assert sequences("xterm").restyle[Style.PLAIN][Style.MINE] == "\x1b[1;34;94m"
