from tests.support.door import click, control

PHONE = (50, 30)


async def test_the_panel_is_under_the_board_and_a_menu_borrows_rows_from_it(door):
    ada, _ = await door.match(size=PHONE)
    board = ada.participant.view.rows
    assert ada.board == board
    assert ada.lines[24].split() == ["A", "25", "idle", "E", "20", "idle", "X", "15", "idle"]
    await ada.type(control("C"))
    assert (ada.board[:15], ada.shows("r resign")) == (board[:15], True)
    await ada.escape()
    assert ada.board == board


async def test_a_terminal_that_is_too_small_is_told_both_sizes(door):
    assert (await door.connect("ada", size=(60, 24))).shows("needs 80x24 or 50x30")


async def test_a_game_is_begun_and_played_by_taps(door):
    ada = await door.connect("ada", "recruit", size=PHONE)
    for label in ("g generate", "s start", "y yes", "* all"):
        await ada.type(click(*ada.find(label)))
    await ada.type(click(12, 25))
    assert ada.shows("A 25 on his way")


async def test_the_turn_is_shown_where_the_men_leave_no_row_for_a_heading(door):
    ada = await door.connect("ada", "war -s nice recruit", size=PHONE)
    await ada.type("sy\r")
    await door.advance(30)
    assert ada.shows(f"turn {ada.match.turn}")
