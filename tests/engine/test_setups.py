from contextlib import suppress
from random import Random

import pytest

from engine.board import COLS, HOME_CELLS, NEIGHBOURS
from engine.editor import Editor
from engine.errors import NotAllowed, Unreadable
from engine.objects import read_army
from engine.setups import Sealing, Setup, read_picture
from tests.samples import STANDARD, UNUSUAL

SINGLE_WALLS = read_army("w ** 1 0 0 1000\nwf WW 1 1 0 1\nw %% 1 0 0 3\nf A1 1 1 0 1\n- N 1 0 0 0")
ARMIES = [STANDARD, UNUSUAL, SINGLE_WALLS]


def is_legal(setup):
    """The rule, read plainly."""
    walls, reached, queue = set(setup.walls()), set(), list(range(HOME_CELLS, HOME_CELLS + COLS))
    for cell in queue:
        for near in set(NEIGHBOURS[cell]) - reached:
            if near < HOME_CELLS:
                reached.add(near)
                queue += [near] * (near not in walls)
    return len(reached) == HOME_CELLS and all(setup.count(k) <= k.max for k in setup.army.kinds)


@pytest.mark.parametrize("seed", range(18))
def test_no_keystrokes_give_an_illegal_setup_and_each_reads_back_the_same(seed):
    dice, army = Random(seed), ARMIES[seed % 3]
    keys = [*"hjklyubnHJKLYUBN" * 3, *"..xf\r-\t^$ 0359~", *(f"p{k.char}" for k in army.kinds)]
    editor = Editor(Setup(army))
    for _ in range(8):
        for key in "".join(dice.choices([*keys, *["p*"] * 12], k=60)):
            with suppress(NotAllowed, Unreadable):
                editor.press(key)
        assert is_legal(editor.setup)
        assert read_picture(army, editor.setup.picture) == (editor.setup, [])


@pytest.mark.parametrize("seed", range(30))
def test_reading_a_picture_places_its_characters_as_the_editor_would(seed):
    dice, army = Random(seed), ARMIES[seed % 3]
    chars = "*" * dice.randint(5, 60) + " " * 20 + "".join(kind.char for kind in army.kinds)
    cells = dice.choices(chars, k=HOME_CELLS)
    expected = Setup(army)
    for cell, char in enumerate(cells):
        with suppress(NotAllowed):
            expected = expected.place(army[char], cell) if char != " " else expected
    picture = "\n".join("".join(cells[at : at + COLS]) for at in range(0, HOME_CELLS, COLS))
    assert read_picture(army, picture)[0] == expected


def test_what_a_picture_loses_is_reported_with_its_cell():
    setup, flaws = read_picture(STANDARD, " *A?\n*\tA" + " " * 39 + "*")
    assert setup.rows[:2] == [" *", "        A"]
    assert [(flaw.row, flaw.col, flaw.reason.split()[0]) for flaw in flaws] == [
        (0, 2, "drawn"),
        (0, 3, "the"),
        (1, 0, "that"),
        (1, 48, "beyond"),
    ]


def test_a_refused_wall_names_the_cells_that_it_would_seal():
    setup, _ = read_picture(STANDARD, "  *\n*")
    with pytest.raises(Sealing) as refusal:
        setup.place(STANDARD["*"], COLS + 1)
    assert refusal.value.cells == [0, 1]
