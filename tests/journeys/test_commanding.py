"""Over real ssh, a newcomer's first game is won with the mouse alone, or with a few keys."""

import pytest

from tests.support.door import click, drag

GAMES = 8  # at most: mazes and dice are random, and one plan does not win them all
LONGEST = 600  # turns; a game that goes on is heading for a slow draw
PANEL = 51


def with_the_mouse(ada):
    for label in ("g generate", "s start", "y yes"):
        ada.type(click(*ada.expect(label).find(label)))
    ada.expect("MEN/LIFE")
    ada.type(drag(ada.find("A fighter", PANEL), ada.find("Z blaster", PANEL)))
    row = next(row for row in range(14, 24) if "#" in ada.board[row])
    ada.type(click(row, ada.lines[row].index("#")))


def with_eight_keys(ada):
    ada.type("gsy\r").expect("MEN/LIFE").type("*g\t\r")


@pytest.mark.parametrize("play", [with_the_mouse, with_eight_keys])
def test_a_skirmish_against_the_recruit_is_won(server, play):
    server.start("--turn-seconds", 0.01).register("ada")

    def wins():
        ada = server.terminal("ada", "war -o skirmish recruit").expect("recruit is ready")
        play(ada)
        ada.until(lambda: ada.shows("r rematch") or ada.turn > LONGEST).close()
        return ada.shows("You won")

    assert any(wins() for _ in range(GAMES))
