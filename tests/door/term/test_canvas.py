import sys
from functools import cache
from random import Random

import pytest

from door.term import kinds
from door.term.canvas import Canvas
from door.term.kinds import KINDS, Charset, Sequences, charset_of, kind_of, sequences
from door.term.styles import Style
from door.term.widths import width, wrap
from tests.support.screen import EmulatedScreen

COLS, ROWS = 30, 6


def look(cell):
    """A cell as the eye has it: a plain blank has no colour."""
    is_blank = cell.data == " " and cell.bg == "default" and not (cell.reverse or cell.underscore)
    return None if is_blank else cell


def looks(screen):
    return [look(screen.cell(row, col)) for row in range(ROWS) for col in range(COLS)][:-1]


@cache
def look_alone(kind, char, style):
    canvas, screen = Canvas(4, 2, sequences(kind), Charset.UTF8), EmulatedScreen(4, 2)
    canvas.put(0, 0, char, style)
    screen.output = canvas.frame()
    return look(screen.cell(0, 0))


@pytest.mark.parametrize("kind", KINDS)
def test_after_each_frame_every_cell_looks_as_it_was_last_drawn(kind):
    dice = Random(kind)
    canvas, screen = Canvas(COLS, ROWS, sequences(kind), Charset.UTF8), EmulatedScreen(COLS, ROWS)
    expected = [None] * (COLS * ROWS)
    for _ in range(250):
        if dice.random() < 0.02:
            canvas.clear()
            expected = [None] * (COLS * ROWS)
        for _ in range(dice.randint(1, 4)):
            letters = dice.choice([" ", "a  ", "ab*     \N{LIGHT SHADE}"])
            text = "".join(dice.choices(letters, k=dice.choice([1, 1, 2, 6, COLS])))
            row, col = dice.randrange(ROWS), dice.randrange(COLS)
            style = dice.choice([*Style, *[Style.PLAIN, Style.ALERT] * 10])
            may_stamp = len(text) <= 2 and col < COLS - 2
            (canvas.stamp if may_stamp and dice.random() < 0.5 else canvas.put)(
                row, col, text, style
            )
            for place, char in enumerate(text[: COLS - col], row * COLS + col):
                expected[place] = look_alone(kind, char, style)
        canvas.cursor = (dice.randrange(ROWS), dice.randrange(COLS))
        screen.output += canvas.frame()
        assert (screen.cursor, looks(screen)) == (canvas.cursor, expected[:-1])


def test_wide_and_accented_characters_can_be_overwritten_anywhere():
    dice = Random(1)
    canvas, screen = Canvas(12, 2, sequences("xterm"), Charset.UTF8), EmulatedScreen(12, 2)
    spellings = {"a": "a", " ": " ", "é": "e\u0301", "è": "e\u0300", "你": "你", "好": "好"}
    expected = [" "] * 13  # an empty string is the second half of a wide character
    for _ in range(1000):
        col, chars = dice.randrange(12), dice.choices([*spellings], k=dice.randint(1, 4))
        canvas.put(0, col, "".join(map(spellings.get, chars)))
        new = [cell for char in chars for cell in [char, ""][: width(char)]]
        expected[col : col + len(new)] = new
        expected = [*expected[:12], " "]
        for at, cell in enumerate(expected[:12]):
            is_cut = width(cell) == 2 and expected[at + 1]
            if is_cut or (not cell and width(expected[at - 1]) != 2):
                expected[at] = " "
        screen.output += canvas.frame()
        assert screen.lines[0] == "".join(expected[:12])


def test_talk_in_other_scripts_is_not_kept_once_it_is_sent():
    dice, canvas = Random(1), Canvas(250, 2, sequences("xterm"), Charset.UTF8)
    before = sys.getallocatedblocks()
    for _ in range(200):
        canvas.put(0, 0, "".join(dice.choices("жщюя ", k=200)))
        assert "ж" in canvas.frame().decode()
    assert sys.getallocatedblocks() - before < 2000  # for 40,000 characters


def test_a_frame_costs_what_changed():
    canvas = Canvas(80, 24, sequences("xterm-256color"), Charset.UTF8)
    canvas.put(3, 0, "the same old words")
    canvas.frame()
    canvas.put(3, 0, "the same old words")
    assert canvas.frame() == b""
    canvas.put(3, 0, "the same odd words")
    assert len(canvas.frame()) < 9


def test_wide_characters_keep_their_columns_and_controls_never_pass():
    canvas, screen = Canvas(10, 2, sequences("xterm"), Charset.UTF8), EmulatedScreen(10, 2)
    assert canvas.put(0, 0, "你好e\u0301\x1b\x9b!") == 6
    canvas.put(0, 1, "x")
    canvas.put(1, 5, "你好你")
    screen.output = canvas.frame()
    assert screen.lines == [" x好é!    ", "     你好 "]
    assert all(width(line) <= 7 for line in wrap("你好 " * 9 + "你" * 20, 7))


def test_an_ascii_terminal_gets_only_ascii():
    canvas = Canvas(10, 2, sequences("vt100"), Charset.ASCII)
    canvas.put(0, 0, "é你", Style.ALERT)
    assert b"???" in canvas.frame()


@pytest.mark.parametrize(
    ("term", "kind"),
    [
        ("", "vt100"),
        ("__init__", "vt100"),
        ("dumb", "vt100"),
        ("xterm-mono", "vt100"),
        ("putty", "xterm"),
        ("tmux-256color", "screen-256color"),
        ("xterm-direct", "xterm-256color"),
        ("alacritty", "xterm-256color"),
    ],
)
def test_a_clients_term_picks_a_known_kind(term, kind):
    assert kind_of(term) == kind


def test_the_locale_says_how_much_beyond_ascii_is_safe():
    assert charset_of("xterm", {"LANG": "de_DE.UTF-8"}) is Charset.UTF8
    assert charset_of("xterm", {"LANG": "de_DE.UTF-8", "LC_ALL": "C"}) is Charset.ASCII
    assert charset_of("vt100", {"LANG": "C.utf8"}) is Charset.ASCII


def test_the_servers_own_environment_changes_nothing(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLORTERM", "truecolor")
    kinds.terminal.cache_clear()
    assert Sequences("xterm-256color", True).colours == 256
    assert Sequences("vt100", True).colours == 0
