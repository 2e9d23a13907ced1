"""BBS terminals, on an emulated one."""

import re

import pytest

from door.sessions.caller import Caller
from door.term import bbs
from door.term.kinds import sequences
from door.term.styles import Style
from tests.support.bbs import seen_on_a_bbs_terminal
from tests.support.door import key_of

TERMS = ["syncterm", "ansi-256color", "ansi-bbs"]


def seen(client, rows=24):
    return seen_on_a_bbs_terminal(client.output, rows=rows)


@pytest.mark.parametrize("term", TERMS)
async def test_a_match_shows_as_on_an_xterm_and_never_scrolls(door, term):
    ada, _ = await door.match(term=term)
    cy, _ = await door.match("cyy", "dee", LANG="C.UTF-8")
    for client in (ada, cy):
        await client.type("a3j\r")
    await door.advance(12, step=1)
    screen = seen(ada)
    assert (screen.board, screen.screen.scrolls) == (cy.board, 0)
    assert screen.cell(5, 1)[:3] != screen.cell(20, 20)[:3] and "?" not in "".join(screen.board)
    assert screen.cell(12, 12).data == "A" and screen.cell(12, 12).fg != "default"


@pytest.mark.parametrize("kind", bbs.KINDS)
def test_colours_need_nothing_that_a_pc_screen_lacks(kind):
    restyle = sequences(kind).restyle
    used = ";".join(re.findall("[0-9;]+", "".join(change for row in restyle for change in row)))
    if kind != "bbs":
        used = re.sub("[34]8;5;[0-9]+", "0", used)
    assert {int(code) for code in used.split(";")} <= {0, 1, 10, *range(30, 38), *range(40, 48)}
    told_apart = (Style.PLAIN, Style.MINE, Style.ENEMY, Style.FLASH)
    assert len({restyle[Style.PLAIN][style] for style in told_apart}) == len(told_apart)


def test_what_cp437_lacks_keeps_its_cells():
    assert bbs.to_cp437("é░ 你 ж e\u0301 कि|") == b"\x82\xb0 ?? ? e ??|"


@pytest.mark.parametrize(
    ("term", "keys", "name"),
    [
        ("syncterm", b"xda\x1b[H\x7fa\x1b[Kx\x08m", "adam"),
        ("ansi-bbs", b"adax\x7f", "ada"),
    ],
)
async def test_home_end_delete_and_backspace(door, term, keys, name):
    visitor = await door.connect(None, term=term)
    await visitor.type(keys)
    assert re.search(rf"What is your name\? {name} ", seen(visitor).text)


async def test_an_accent_is_typed_and_shown_in_cp437(door):
    visitor = await door.connect(None, term="syncterm")
    await visitor.type("Jürgen".encode("cp437"))
    assert seen(visitor).shows("Jürgen")


async def test_netrunner_is_given_the_rows_that_it_really_has(door):
    await door.caller("ada")
    visitor = await door.connect("ada", "edit nice", term="ansi-256color", size=(80, 48))
    short = await door.connect("ada", "edit nice", term="ansi-256color", size=(80, 25))
    assert seen(visitor, 48).lines[20:] == seen(short, 48).lines[20:]


async def test_a_player_sets_a_password_and_so_outlasts_the_key_that_syncterm_made(door):
    ada = await door.connect(Caller("127.0.0.1", key=key_of("made")), term="syncterm")
    await ada.type("ada\r")
    assert seen(ada).shows("Choose a password")
    await ada.type("sesame\r", "sesame\r")
    for key in (key_of("made by the upgrade"), None):
        ada = await door.connect(Caller("127.0.0.1", key=key), term="syncterm")
        assert (
            seen(ada).shows("Played here before? Type your name") and "ssh " not in seen(ada).text
        )
        await ada.type("ada\r", "sesame\r")
        assert seen(ada).shows("You are ada")
