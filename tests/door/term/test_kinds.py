import pytest

from door.term import kinds
from door.term.kinds import Charset, Sequences, charset_of, kind_of
from door.term.styles import Palette


@pytest.mark.parametrize(
    ("term", "kind"),
    [
        ("", "vt100"),
        ("__init__", "vt100"),
        ("dumb", "vt100"),
        ("xterm-mono", "vt100"),
        ("putty", "xterm"),
        ("st", "xterm"),
        ("stv52", "vt100"),
        ("ms-terminal", "xterm-256color"),
        ("nsterm", "xterm-256color"),
        ("nsterm-m", "vt100"),
        ("vscode", "xterm-256color"),
        ("dvtm-color", "xterm"),
        ("SyncTERM", "syncterm"),
        ("ansi-256color", "bbs-256color"),
        ("pcansi", "bbs"),
        ("ansi", "ansi"),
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
    assert Sequences("xterm-256color", True).palette is Palette.FULL
    assert Sequences("vt100", True).palette is Palette.NONE
