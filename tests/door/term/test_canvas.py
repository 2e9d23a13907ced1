from random import Random

import pytest

from door.term import kinds
from door.term.canvas import Canvas
from door.term.kinds import KINDS, Charset, Sequences, charset_of, kind_of, sequences
from door.term.styles import Style
from door.term.widths import width, wrap
from tests.support.screen import EmulatedScreen


def looks(screen):
    """Each cell as the eye has it: a plain blank has no colour."""
    cells = [screen.cell(row, col) for row in range(6) for col in range(30)]
    is_blank = [
        c.data == " " and c.bg == "default" and not (c.reverse or c.underscore) for c in cells
    ]
    return [None if blank else cell for cell, blank in zip(cells, is_blank, strict=True)][:-1]


@pytest.mark.parametrize("kind", KINDS)
def test_a_run_of_frames_leaves_the_screen_as_one_whole_drawing_would(kind):
    dice = Random(kind)
    canvas, screen, puts = Canvas(30, 6, sequences(kind), Charset.UTF8), EmulatedScreen(30, 6), []
    for _ in range(150):
        for _ in range(dice.randint(1, 4)):
            text = "".join(dice.choices("ab*     \N{LIGHT SHADE}", k=dice.choice([1, 1, 3, 30])))
            puts.append((dice.randrange(6), dice.randrange(30), text, dice.choice(list(Style))))
            canvas.put(*puts[-1])
        canvas.cursor = (dice.randrange(6), dice.randrange(30))
        screen.output += canvas.frame()
        assert screen.cursor == canvas.cursor
    whole, reference = Canvas(30, 6, sequences(kind), Charset.UTF8), EmulatedScreen(30, 6)
    for put in puts:
        whole.put(*put)
    reference.output = whole.frame()
    assert looks(screen) == looks(reference)


def test_a_frame_costs_what_changed():
    canvas = Canvas(80, 24, sequences("xterm-256color"), Charset.UTF8)
    canvas.put(3, 0, "the same old words")
    canvas.frame()
    canvas.clear()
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
