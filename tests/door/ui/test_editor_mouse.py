from tests.samples import NICE
from tests.support.door import click, control, drag

RIGHT_BUTTON = 2


async def test_a_click_moves_a_drag_lays_and_the_right_button_erases(door):
    ada = await door.connect("ada", "edit")
    await ada.type(click(2, 6), "pa", click(4, 9))
    assert (ada.cursor, ada.board[4].strip()) == ((4, 9), "")
    await ada.type(click(*ada.find("* wall", 50)), drag((2, 3), (2, 4), (2, 11)))
    assert ada.board[2].rstrip() == "  ***A*****"
    await ada.type(click(2, 3, RIGHT_BUTTON), drag((2, 9), (2, 30), button=RIGHT_BUTTON))
    assert ada.board[2].rstrip() == "   **A**"
    await ada.type("zz")
    assert ada.board[2].rstrip() == "  ***A*****"
    await ada.type("z")
    assert ada.board[2].rstrip() == "     A"


async def test_a_drag_stays_in_the_home_and_never_seals_it(door):
    ada = await door.connect("ada", "edit")
    await ada.type(drag((5, 1), (5, 70)))
    assert (ada.board[5], ada.shows("would seal off")) == ("*" * 47 + " ", True)
    await ada.type(drag((7, 5), (20, 5)))
    assert [row[4] for row in ada.board[6:10]] == [" ", "*", "*", "*"]


async def test_it_says_what_is_held_and_when_a_run_moves_the_goal(door):
    ada = await door.connect("ada", "edit")
    assert ada.shows("Holding * (wall)")
    await ada.type("p#", "L")
    assert ada.shows("Holding # (goal)")
    assert ada.shows("You hold #, so that moved it. z undoes; p* for walls.")


async def test_the_mouse_can_be_switched_off(door):
    ada = await door.connect("ada", "edit")
    assert ada.has_mouse
    await ada.type(control("C"), "m", click(4, 9))
    assert (ada.has_mouse, ada.cursor) == (False, (0, 1))
    await door.restart()
    assert not (await door.connect("ada", "edit")).has_mouse


async def test_a_paste_that_is_not_marked_is_taken_after_v(door):
    ada = await door.connect("ada", "edit")
    await ada.type("v", NICE.picture.replace("\n", "\r\n"), control("D"))
    assert [row.rstrip() for row in ada.board[:10]] == NICE.rows
