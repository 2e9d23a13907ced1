"""The wheel, clicks that add to a selection, and where Tab leads."""

import pytest

from tests.support.door import WINNING_ORDER, click, control, drag

WHEEL_UP, WHEEL_DOWN, SHIFT, CTRL = 64, 65, 4, 16
A, B, C = (9, 12), (8, 11), (8, 13)  # on the screen, in the maze `nice`


@pytest.mark.parametrize("flags", ["", "--typed"])
async def test_the_wheel_is_reported_and_gives_no_order(door, flags):
    ada, _ = await door.match(flags=f"-s nice {flags}")
    await ada.type("a\r")
    before = ada.text
    await ada.type(*(f"\x1b[<{code};20;12M" for code in (WHEEL_UP, WHEEL_DOWN, WHEEL_UP + CTRL)))
    assert (ada.has_mouse, ada.text) == (True, before)


async def test_with_the_mouse_off_the_terminal_is_told_to_send_no_arrows_for_the_wheel(door):
    ada, _ = await door.match()
    await ada.type(control("C"), "m")
    assert ada.output.rfind(b"\x1b[?1007l") > ada.output.rfind(b"\x1b[?1007h")
    ada.dismiss("Stopping.")
    assert ada.output.rfind(b"\x1b[?1007l") < ada.output.rfind(b"\x1b[?1007h")


@pytest.mark.parametrize("game", ["tetris", "worms"])
async def test_the_wheel_steers_no_side_game_and_esc_leaves_it(door, game):
    ada = await door.connect("ada", game)
    before = ada.text
    await ada.type(*(f"\x1b[<{code};20;12M" for code in (WHEEL_UP, WHEEL_DOWN)))
    assert (ada.has_mouse, ada.text) == (True, before)
    ada.in_lobby.account.preferences.mouse = False
    ada = await door.connect("ada", game)
    assert ada.output.rfind(b"\x1b[?1007l") > ada.output.rfind(b"\x1b[?1007h")
    await ada.escape()
    assert ada.status == 0


async def test_a_replay_takes_clicks_and_the_wheel_steps_through_it(door):
    ada, _ = await door.duel()
    await ada.type(WINNING_ORDER)
    await door.advance_until(lambda: ada.shows("You won"))
    for label in ("v replay", "+ faster", "Space stop"):
        await ada.type(click(*ada.find(label)))
    await ada.type(*(f"\x1b[<{code};20;12M" for code in (WHEEL_DOWN,) * 3 + (WHEEL_UP,)))
    assert ada.has_mouse and ada.shows("paused") and ada.shows("turn 2")
    await ada.type(click(*ada.find("q back")))
    assert ada.shows("You won")


@pytest.mark.parametrize("key", [SHIFT, CTRL])
async def test_ctrl_or_shift_with_a_click_adds_a_man_or_takes_him_out(door, key):
    ada, _ = await door.match()
    await ada.type(click(*A), click(*B, key), click(*ada.find("Y blaster"), key))
    assert ada.shows("> A,B,Y ?")
    await ada.type(click(*A, key), click(12, 20, key))
    assert ada.shows("> B,Y ?")
    await ada.type(drag((7, 10), C, button=key))
    assert ada.shows("> B,C,D,Y ?")
    await ada.type(
        click(*B, key), click(8, 12, key), click(*C, key), click(*ada.find("Y blaster"), key)
    )
    assert ada.shows("> ? help")


async def test_a_visit_begins_by_releasing_the_mouse(door):
    ada = await door.connect("ada", "edit")
    assert 0 <= ada.output.find(b"\x1b[?1002l") < ada.output.find(b"\x1b[?1002h")


async def test_tab_goes_to_the_enemy_first_and_home_last_and_shift_tab_goes_back(door):
    ada = await door.connect("ada", "tutorial")
    await ada.type(control("N"), "!g", "\t")
    assert ada.shows("to an enemy")
    await ada.type("\t")
    assert not ada.shows("to your own goal")
    await ada.type("\x1b[Z")
    assert ada.shows("to an enemy")
    await ada.type("\x1b[Z")
    assert ada.shows("to your own goal")


async def test_a_post_is_ordered_by_clicks(door):
    ada, _ = await door.match()
    await ada.type(click(*A), click(*ada.find("p post")), click(11, 12))
    assert ada.shows("A: take a post")


async def test_a_watchers_keys_take_clicks(door):
    ada = await door.connect("ada", "watch general")
    await ada.type(click(*ada.find("? help")))
    assert ada.shows("Help: Watching")


async def test_q_leaves_the_help_in_play_and_esc_the_end_of_a_game(door):
    ada, _ = await door.duel()
    await ada.type("?", "q", WINNING_ORDER)
    await door.advance_until(lambda: ada.shows("You won"), 60)
    await ada.escape()
    assert ada.shows("Whom do you want to fight?")
