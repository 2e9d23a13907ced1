import json
from dataclasses import replace

import pytest

from door.term.styles import Style
from tests.support.door import DOWN, RIGHT, click, control, drag

ARMY = """\
w ** 3 0 0 1000
f A1 10 3 1 1
f B1 10 3 1 1
b Y4 10 3 1 1
giv ## 30 2 1 1
"""
MAZE = """\
"m"
#

   ***
   A *   B
   ***     Y
"""
A, B, Y = (3, 4), (3, 10), (4, 12)  # on the screen, which has a border


async def match(door, flags="", opponent="bob", **terminal):
    for name in ("ada", "bob"):
        await door.run(name, "import -o small", ARMY)
        await door.run(name, "import", MAZE)
    if opponent == "bob":
        return (await door.match(flags=f"-o small -s m {flags}", **terminal))[0]
    ada = await door.connect("ada", f"war -o small -s m {opponent}", **terminal)
    await ada.type("sy\r")
    return ada


def cell_of(client, char):
    return divmod(client.participant.view.man(char).cell, 48)


async def test_the_route_is_drawn_with_its_length_while_the_game_goes_on(door):
    ada = await match(door)
    await ada.type("ag", "\r")
    assert ada.shows("Choose the place")
    await ada.type("3l", RIGHT)
    assert ada.shows("A: 10 steps to row 3, col 7")
    assert (ada.cursor, ada.board[3][7], "".join(ada.board).count(":")) == ((3, 8), "o", 9)
    await door.advance(3, step=1)
    assert (ada.shows("turn 3"), ada.cursor) == (True, (3, 8))
    await ada.type("\r")
    await door.advance(8, step=1)
    assert (ada.shows("A fighter 10 on his way"), "".join(ada.board).count(":")) == (True, 5)
    await door.advance(14)
    assert (cell_of(ada, "A"), ada.shows("A fighter 10 idle: arrived")) == ((3, 7), True)


async def test_two_clicks_send_a_man_from_the_board_or_from_the_table(door):
    ada = await match(door)
    await ada.type(click(*A), click(8, 21), click(*ada.find("B fighter")), click(0, 31))
    await door.advance(60)
    assert [cell_of(ada, man) for man in "ABY"] == [(8, 20), (0, 30), (4, 11)]


async def test_a_click_finds_its_cell_on_the_wide_board_and_on_a_phone(door):
    ada = await match(door, size=(160, 50))
    top, left = ada.find("##")  # my goal, in the corner
    await ada.type(click(top + 3, left + 19), click(top + 1, left + 20))
    await ada.resize(50, 30)
    await ada.type(click(25, 25), click(7, 12))
    await door.advance(10)
    assert [cell_of(ada, man) for man in "BY"] == [(1, 10), (7, 11)]


@pytest.mark.parametrize("where", [[(2, 8), (3, 9), (6, 14)], [(2, 60), (3, 52)]])
async def test_a_drag_selects_several(door, where):
    ada = await match(door)
    await ada.type(drag(*where))
    assert ada.lines[23][51:].startswith("> B,Y ")
    await ada.type(click(*ada.find("x explore")))
    assert ada.shows("A fighter 10 idle B fighter 10 exploring Y blaster 10 exploring")


async def test_a_click_with_nobody_selected_sends_nobody(door):
    ada = await match(door)
    await ada.type("b\r")
    await ada.escape()
    await ada.type(click(8, 20))
    assert ada.shows("First choose who")


@pytest.mark.parametrize("keys", ["bey\r", "be" + click(*Y), click(*B) + click(*Y, button=2)])
async def test_escorting(door, keys):
    ada = await match(door)
    await ada.type(keys)
    assert ada.shows("B fighter 10 escorting Y")


async def test_a_man_who_cannot_get_on_says_why(door):
    ada = await match(door)
    await ada.type("aL\r")
    await door.advance(4, step=1)
    assert ada.shows("A fighter 10 at a wall")
    await ada.type("bg7h\r")  # to the mouth of A's nook
    await door.advance_until(lambda: cell_of(ada, "B") == (3, 2))
    await ada.type("b\r", "ag9l\r")
    assert ada.shows("A: blocked by B."), "at once"
    await ada.escape()
    await door.advance_until(lambda: ada.shows("A: blocked by B."), seconds=12)
    assert ada.shows("A fighter 10 blocked by B")


async def test_three_keys_recall_the_army_and_a_typed_order_ends_a_task(door):
    ada = await match(door)
    await ada.type("*d\r", "y\r")
    await door.advance(40)
    assert ada.shows("A fighter 10 on guard B fighter 10 on guard Y blaster 10 idle")
    assert cell_of(ada, "Y") == (4, 11)


async def test_tasks_outlast_a_restart_and_leave_only_ordinary_orders_in_the_record(door):
    ada = await match(door, opponent="recruit")
    await ada.type("bg", "30l", "\r")
    await door.advance(10)
    await door.restart()
    ada = await door.connect("ada", "resume")
    await door.advance(60)
    assert cell_of(ada, "B") == (3, 39)
    await ada.type(control("C"), "r", "y\r")
    await door.run("ada", "share 1")
    record = json.loads((await door.run("ada", "record 1")).stdout)
    assert "B30l" in json.dumps(record)
    assert "Bg" not in json.dumps(record)


async def test_tasks_and_held_arrows_do_not_use_up_the_allowance(door):
    await door.restart(orders=1)
    ada = await match(door)
    bells = ada.bells
    await ada.type("*x\r")
    await door.advance(1.5)
    await ada.type("b", DOWN * 500, "a\r")
    assert (ada.bells, ada.shows("B fighter 10 going down")) == (bells, True)


async def test_typed_only_terms_refuse_the_rest_and_are_kept(door):
    ada = await match(door, "--typed")
    await door.restart()
    ada = await door.connect("ada", "resume")
    for keys in ("*J\r", "a,bJ\r", "ad\r", "ag\r"):
        await ada.type(keys)
        assert ada.shows("typed orders only")
    await ada.type(click(*B), click(8, 20), "yJ\r")
    assert ada.shows("B fighter 10 idle Y blaster 10 going down")


async def test_the_clock_runs_fast_against_a_bot_until_something_happens(door):
    ada = await match(door, opponent="recruit")
    await ada.type("bg5l\r", "\t")
    await door.advance(1)
    assert (cell_of(ada, "B"), ada.match.is_fast) == ((3, 14), False)
    assert (ada.match.turn in (11, 12), ada.shows("B: arrived.")) == (True, True)
    await ada.type("\t")
    await door.advance(0.2)
    assert ada.shows("Fast")
    await ada.type("a")
    turn = ada.match.turn
    await door.advance(2.1)
    assert ada.match.turn == turn + 2


async def test_a_fast_clock_slows_before_a_raid_runs_out_of_turns(door):
    ada = await door.connect("ada", "raid nice")
    ada.match.raid = replace(ada.match.raid, turns=150)
    await ada.type("\t")
    await door.advance(4)
    assert (ada.match.is_fast, ada.shows("100 turns are left")) == (False, True)


async def test_the_clock_never_runs_fast_against_a_person(door):
    ada = await match(door)
    await ada.type("\t")
    assert ada.shows("only against a bot")


async def test_hurt_men_and_their_bars_are_not_in_the_enemys_colour(door):
    ada = await match(door)
    bob = door.clients[-1]
    await ada.type("ag\t\r")
    await bob.type("*d\r")
    await door.advance_until(lambda: (man := ada.participant.view.man("A")) and man.life <= 4)
    await ada.escape()
    row, col = cell_of(ada, "A")
    assert ada.cell(row, col + 1).bg != ada.cell(23, 1).bg
    assert 0 < sum(ada.is_styled(1, col, Style.LOW_LIFE) for col in range(61, 65)) <= 2


@pytest.mark.parametrize("ending", ["goodbye", "evicted", "switched off", "too small"])
async def test_the_mouse_is_released_however_play_ends(door, ending):
    ada = await match(door)
    assert ada.has_mouse
    if ending == "evicted":
        ada.dismiss("Stopping.")
    elif ending == "too small":
        await ada.resize(40, 10)
    else:
        keys = {"goodbye": "ry\r\x03y\r", "switched off": "m"}[ending]
        await ada.type(control("C"), *keys)
    assert not ada.has_mouse


async def test_a_menu_and_a_question_can_be_answered_by_clicks(door):
    ada = await match(door)
    for label in ("^C menu", " r resign", "y yes"):
        await ada.type(click(*ada.find(label)))
    assert ada.shows("r rematch")


async def test_a_program_has_groups_and_tasks_unless_it_asks_for_typed_orders(door):
    for orders in ("any", "typed"):
        program = await door.connect("prog", "api", term=None)
        told = await program.send(type="challenge", name="recruit", orders=orders)
        assert [each["orders"] for each in told if each["type"] == "paired"] == [orders]
        await program.send(type="setup", name="nice")
        answers = [
            (await program.send(type="order", **fields))[-1]
            for fields in ({"order": "ag", "row": 11, "col": 3}, {"order": "!d"}, {"order": "ag"})
        ]
        kinds = ["ok", "ok", "error"] if orders == "any" else ["error"] * 3
        assert [each["type"] for each in answers] == kinds
        assert ('"row"' if orders == "any" else "typed orders only") in answers[2]["message"]


async def test_a_fast_clock_slows_in_time_to_save_a_man_but_not_at_every_hit(door, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    ada = await door.connect("ada", "tutorial")
    await ada.type(control("N") * 2, "yg7j\r")  # to an enemy whom he cannot fight
    place, lives = ada.handler.screen.participant, []
    for _ in range(8):
        lives += [man.life for man in place.view.men if man.kind.char == "Y"]
        await ada.type("\t")
        while place.match.is_fast:
            await door.advance(1 / 16)
        if not place.view.man("Y"):
            break
    assert ({11, 6, 3} <= set(lives), place.view.man("Y")) == (True, None)


async def test_tab_cuts_short_the_countdown_against_a_bot(door):
    ada = await match(door, opponent="recruit")
    await ada.type(control("P"), "\t")
    assert ada.shows("The game is paused")
    await ada.type(control("P"), "\t")
    await door.advance(0.25)
    assert ada.match.turn >= 3


async def test_a_game_against_a_bot_can_be_paused_any_number_of_times(door):
    ada = await match(door, opponent="recruit")
    await ada.type(control("P") * 61)
    assert ada.shows("Paused. ^P to play on.")


async def test_while_a_place_is_chosen_a_click_on_a_comrade_means_his_cell(door):
    ada = await match(door)
    await ada.type("yg", click(*B))
    assert ada.shows("Y blaster 10 on his way")


async def test_a_fast_clock_slows_for_an_enemy_near_my_goal(door):
    ada = await door.connect("ada", "tutorial")
    await ada.type(control("N") * 4, "\t")
    await door.advance(2)
    assert not ada.handler.screen.match.is_fast
    assert ada.shows("An enemy is near your goal!")


@pytest.mark.parametrize(("men", "is_warned"), [("y", True), ("a,y", False)])
async def test_sending_only_unarmed_men_at_the_goal_says_that_they_cannot_hurt_it(
    door, men, is_warned
):
    ada = await match(door)
    await ada.type(men + "g\t")
    assert (ada.shows("their goal"), ada.shows("Only fighters can hurt")) == (True, is_warned)
    await ada.type("\r")
    assert ada.shows("Only fighters can hurt") == is_warned


@pytest.mark.parametrize("how", ["keys", "mouse"])
async def test_a_post_is_previewed_and_taken_round_the_gap(door, how):
    ada = await door.connect("ada", "campaign corridor")
    await ada.type("\r", control("P"))
    stations = {(5, 22), (5, 24), (4, 23)}
    if how == "keys":
        await ada.type("!p3j13l")
        assert len({ada.cell(row, col + 1).bg for row, col in stations}) == 1
        assert ada.cell(5, 23).bg != ada.cell(1, 30).bg
        await ada.type("\r")
    else:
        await ada.type(click(*ada.find("! fighters")), click(*ada.find("p post")), click(6, 24))
    assert ada.shows("A B C: take a post")
    await ada.type(control("P"))
    await door.advance(75)
    assert {cell_of(ada, man) for man in "ABC"} == stations


async def test_a_program_can_post_its_men(door):
    program = await door.connect("prog", "api", term=None)
    await program.send(type="challenge", name="recruit")
    await program.send(type="setup", name="nice")
    assert 'p need "row"' in (await program.send(type="order", order="!p"))[-1]["message"]
    await program.send(type="order", order="ap", row=9, col=3)
    assert program.match.controllers[program.participant.side].state() == {"A": "p435"}
