import string
from random import Random

import pytest

from door.term.styles import Style
from tests.bench import players
from tests.support.door import DOWN, LEFT, TABLE_OF_1985, WINNING_ORDER, control

STOUT_GOAL = "f A1 9 3 1 1\ngi ## 30 1 1 1\n"


async def test_an_order_is_explained_as_it_is_typed_and_its_man_is_highlighted(door):
    ada, _ = await door.match()
    await ada.type("ybjJ")
    assert ada.lines[22][51:].rstrip() == "Y: blast down, else go down"
    assert ada.lines[23][51:].startswith("> ybjJ")
    assert (ada.cursor, ada.is_styled(8, 43, Style.MY_SELECTED)) == ((23, 57), True)
    assert [line[0] + line[49] for line in ada.lines[8:10]] == ["||", "++"]


@pytest.mark.parametrize(
    ("order", "why"), [("aq", "'q' is no command"), ("q", "no man 'q'"), ("a0j", "cannot be 0")]
)
async def test_an_illegal_order_rings_says_why_and_changes_nothing(door, order, why):
    ada, _ = await door.match()
    await ada.type("a9j ")
    bells = ada.bells
    await ada.type(order + "\r")
    assert (ada.shows(why), ada.bells) == (True, bells + 1)
    await door.advance(4)
    await ada.type(TABLE_OF_1985)
    assert ada.shows("A 1 25 3 f 7j")


async def test_arrows_send_the_last_man_addressed(door):
    ada, _ = await door.match()
    await ada.type(TABLE_OF_1985, "e\r", LEFT)
    assert ada.shows("E 2 20 2 f H")
    await ada.type("afa", DOWN)
    assert ada.shows("A 1 25 3 f faJ")


async def test_hits_flash_and_an_attack_on_the_goal_rings(door):
    ada, bob = await door.duel(army=STOUT_GOAL)
    bells = bob.bells
    await ada.type(WINNING_ORDER)
    await door.advance_until(lambda: bob.shows("GOAL HIT! 29 hits left."))
    assert (bob.bells, bob.is_styled(9, 1, Style.MY_STRUCK_GOAL)) == (bells + 1, True)
    assert ada.shows("You hit their goal!")
    await door.advance(1)
    assert not bob.is_styled(9, 1, Style.MY_STRUCK_GOAL)


async def test_a_long_order_never_hides_the_warning(door):
    ada, bob = await door.duel(army=STOUT_GOAL)
    await ada.type(WINNING_ORDER)
    await bob.type("afaKLfj")
    await door.advance_until(lambda: bob.shows("GOAL HIT!"))
    await bob.type("\r")
    assert bob.shows("GOAL HIT!")


async def test_one_write_a_frame_and_none_while_nothing_changes(door):
    ada, bob = await door.match()
    idler = await door.connect("eve")
    await door.advance(1)
    writes, idle = ada.writes, idler.writes
    await door.advance(10, step=1)
    assert (ada.writes, idler.writes) == (writes + 10, idle)
    for player in (ada, bob):
        await player.type(control("P"))
    await door.advance(10, step=1)
    writes = ada.writes
    await door.advance(100, step=10)
    assert ada.writes == writes


async def test_a_redraw_leaves_the_message_that_it_was_asked_for(door):
    ada, _ = await door.match()
    await ada.type("af*\r", control("L"))
    assert ada.shows("f needs one of")


async def test_a_client_that_stops_reading_skips_frames_and_is_redrawn(door):
    ada, _ = await door.match()
    await ada.type("aJ\r")
    ada.is_backed_up, writes = True, ada.writes
    await door.advance(20, step=1)
    assert ada.writes == writes
    ada.is_backed_up = False
    ada.handler.woke()
    await door.settle()
    assert ada.board == ada.handler.screen.view.rows


@pytest.mark.parametrize("size", [(80, 24), (190, 52), (50, 30)])
async def test_a_screen_kept_up_to_date_is_the_screen_drawn_afresh(door, size):
    dice = Random(1)
    ada, bob = await door.match(size=size)
    typing = players.keys(dice)
    for player in (ada, bob):
        await player.type(players.opening(dice))
    detours = ["?", "???", control("C"), control("T") + "a word\r", "q", "*x\r", "!g\t", "\x15"]
    for _ in range(12):
        for _ in range(15):
            await ada.type(next(typing))
            await door.advance(1)
        await ada.type(dice.choice(detours))
        await door.advance(2, step=1)
        kept = ada.looks, ada.cursor
        await ada.type(control("L"))
        assert (ada.looks, ada.cursor) == kept
        await ada.escape()
    assert len(ada.handler.screen.view.men) < 12  # so the table was laid out anew


async def test_25_kinds_stay_usable(door):
    men = string.ascii_uppercase[:24] + "?"
    for name in ("ada", "bob"):
        await door.run(name, "import -o many", "".join(f"f {man}1 7 1 1 1\n" for man in men))
        await door.run(name, "import", f'"m"\n{men}')
    editor = await door.connect("ada", "war -e -o many")
    assert all(editor.shows(f"{man} fighter 0") for man in men)
    ada, _ = await door.match(flags="-o many -s m")
    await ada.type("?3j\r")
    assert all(ada.shows(f"{man} 7") for man in men)
    assert ada.shows("? 7 going")
    await ada.type(TABLE_OF_1985)
    assert all(ada.shows(f"{man} 7") for man in men)
    assert ada.shows("? 7 3j")


async def test_help_and_questions_never_cover_the_board(door):
    ada, _ = await door.match()
    board = ada.board
    pages = ("?", "A escorts Y"), ("?", "fight anyone"), ("?", "let a friend")
    for keys, words in (*pages, (control("C"), "resign")):
        await ada.type(keys)
        assert (ada.shows(words), ada.board) == (True, board)


async def test_a_large_terminal_gets_the_wide_board_and_a_log_just_under_it(door):
    ada, bob = await door.match(size=(160, 50))
    await bob.type(control("T"), "hello\r")
    assert ada.find("+" + "**" * 11 + "A ") == (18, 12)
    assert ada.find("<bob> hello") == (ada.find("+- ENEMY -")[0] + 1, 13)


async def test_men_who_were_never_placed_take_no_room_from_the_walls_rows(door):
    army = "".join(f"f {man}1 7 1 0 1\n" for man in string.ascii_uppercase[:20]) + "w ** 2 0 0 9\n"
    for name in ("ada", "bob"):
        await door.run(name, "import -o few", army)
        await door.run(name, "import", '"m"\nA')
    ada, _ = await door.match(flags="-o few -s m", size=(80, 30))
    await ada.type(TABLE_OF_1985)
    assert ada.lines[4][51:].split() == ["*", "*", "2", "0", "w"]


async def test_talk_is_drawn_again_once_a_terminal_turns_out_to_speak_utf8(door):
    ada, bob = await door.match(size=(80, 30), LANG="C")
    await bob.type(control("T"), "héllo wörld\r")
    assert ada.shows("<bob> h?llo w?rld")
    await ada.type(control("T"), "héllo wörld\r")
    assert ada.shows("<bob> héllo wörld")
    assert ada.shows("<ada> héllo wörld")


async def test_a_draw_needs_both_and_a_rematch_keeps_mazes_and_terms(door):
    ada, bob = await door.match(flags="-s nice -p fast")
    await door.advance(1)
    await ada.type(control("C"), "d")
    assert not bob.shows("Agreed")
    await bob.type(control("C"), "d")
    assert ada.shows("Draw Agreed by both.")
    await ada.type("r")
    assert bob.shows("ada wants a rematch")
    assert bob.shows("ada has left the board")
    assert not bob.shows("ada has gone")
    await bob.type("r", "sy\r")
    await ada.type("sy\r")
    assert (ada.match.id, ada.match.terms.pace) == (2, "fast")


async def test_a_replay_plays_steps_seeks_and_changes_sides(door):
    ada, _ = await door.duel()
    await ada.type(WINNING_ORDER)
    await door.advance(200)
    last = ada.match.turn
    await ada.type("q", "games\r", "\r")
    await door.advance(1, step=0.25)
    assert ada.shows("turn 4")
    for keys, words in (("l", "turn 5"), ("hh", "turn 3"), ("g9\r", "turn 9"), ("v", "ada's view")):
        await ada.type(keys)
        assert ada.shows(words)
    await ada.type("v", "++++ ")
    await door.advance(5, step=0.125)
    assert ada.shows(f"turn {last}")
    assert ada.shows("ada won bob's view, paused")
