"""Each task, in small games whose enemy stands still or is given orders by the test."""

import pytest

from engine.board import COLS, NEIGHBOURS
from engine.errors import NotAllowed
from engine.objects import read_army
from engine.tasks import Activity, Aim, Doing, Task, Tasks, places_of_interest
from tests.engine.tasks.play import SKIRMISH, at, drawn
from tests.samples import STANDARD

TO_FRONT = "\n" * 9
WALL_WITH_FAR_GAP = "*" * (COLS - 1)
CORRIDOR = "{}\n" + "*" * 20  # along row 0, open at its right end


def stuck(player, char, rounds=60):
    player.play(rounds, lambda: player.doing(char).activity is Activity.STUCK)
    return player.doing(char).reason


def test_a_man_without_a_task_is_not_moved_and_the_other_goes_on_once_he_is():
    player = drawn(CORRIDOR.format("#C   G"))
    player.type("cg", at(5, 30))
    assert stuck(player, "C") == "blocked by G"
    assert (player.cell("C"), player.cell("G"), player.doing("G").text) == (4, 5, "idle")
    player.type("gL")
    player.play(60)
    assert player.cell("C") == at(5, 30)
    assert player.doing("C") == Doing("idle: arrived", Activity.IDLE)


def test_a_man_who_has_arrived_makes_way_and_comes_back():
    player = drawn(CORRIDOR.format("#C   G"))
    player.type("gg", 7)
    player.play(5)
    player.type("cg", at(5, 30))
    assert player.play(60, lambda: player.cell("C") == at(5, 30)) == 34
    player.play(20)
    assert player.cell("G") == 7


def test_two_men_change_places_in_a_dead_end():
    player = drawn(CORRIDOR.format("#A B"))
    player.type("ag", 3)
    player.type("bg", 1)
    player.play(80)
    assert (player.cell("A"), player.cell("B")) == (3, 1)


def test_no_way_is_known_to_a_cell_behind_my_goal():
    player = drawn(CORRIDOR.format("  #A"))
    assert player.tasks.preview(player.view, [STANDARD["A"]], 0)[1:4] == (
        None,
        0,
        "A: no way known",
    )
    player.type("ag", 0)
    assert stuck(player, "A") == "no way known"


def test_unseen_ground_is_taken_for_open_until_it_proves_otherwise():
    player = drawn("#" + TO_FRONT + "A", "#" + TO_FRONT + WALL_WITH_FAR_GAP)
    player.type("ag", at(16, 0))
    assert len(player.tasks.route(player.view, player.view.man("A"))) == 7
    assert player.play(200, lambda: player.cell("A") == at(16, 0)) <= 7 + 2 * 47 + 2


def test_a_blaster_digs_through_their_walls_but_walks_round_his_own():
    player = drawn("#A\n" + "\n" * 6 + "Y\n" + "*" * 20, "#" + TO_FRONT + WALL_WITH_FAR_GAP)
    before = player.view
    player.type("yg", at(16, 0))
    player.play(300, lambda: player.cell("Y") == at(16, 0))
    assert player.cell("Y") == at(16, 0)
    assert player.view.mine.walls == before.mine.walls
    assert player.view.theirs.walls < before.theirs.walls


def test_a_blaster_takes_down_the_wall_of_his_own_that_he_is_sent_to():
    player = drawn("#AY\n\n    *****")
    player.type("*g", at(2, 6))
    player.play(100)
    assert player.view.mine.walls == 4
    assert player.view.rows[2][6] in "AY"


@pytest.mark.parametrize(("place", "stops"), [(at(12, 40), True), (at(5, 5), False)])
def test_a_fighter_stops_to_shoot_unless_he_is_sent_home(place, stops):
    player = drawn("#" + TO_FRONT + "A", "#" + TO_FRONT + " Y", SKIRMISH)
    player.type("a5j")
    player.play(5)
    player.type("ag", place)
    player.play(3)
    assert (player.cell("A") == at(14, 0), player.doing("A").text == "fighting") == (stops, stops)


@pytest.mark.parametrize("order", ["ag", "ap"])
def test_sent_to_an_empty_place_he_breaks_off_a_fight(order):
    player = drawn("#" + TO_FRONT + "A", "#" + TO_FRONT + " A")
    player.type("a5j")
    player.play(6)
    assert player.doing("A").text == "fighting"
    player.type(order, at(11, 0))
    player.play(2)
    assert player.cell("A") == at(12, 0)


def test_sent_to_an_enemy_he_follows_and_kills_him():
    player = drawn("#" + TO_FRONT + "A", "#" + TO_FRONT + "Y", SKIRMISH)
    player.game.order(1, "y2j")
    player.play(2)
    player.type("ag", player.view.cells.index(ord("4") + 0x80))
    player.game.order(1, "y12l")
    player.play(60)
    assert player.view.theirs.blast.number == 0


def test_blasters_leave_the_end_of_a_dead_end_to_the_fighter():
    player = drawn("#" + TO_FRONT + " " * 20 + "YZ" + " " * 9 + "A", CORRIDOR.format("#"), SKIRMISH)
    player.type("*g", at(23, 0))
    player.play(200)
    assert player.game.result == 0


def test_a_defender_goes_for_an_intruder_and_returns():
    player = drawn("\n    #" + "\n" * 5 + " " * 30 + "A", "#" + TO_FRONT + " " * 8 + "Y", SKIRMISH)
    player.type("ad")
    player.play(40)
    assert player.doing("A").text == "on guard"
    player.game.order(1, "y12j")
    player.play(70)
    assert player.view.theirs.blast.number == 0
    assert player.cell("A") in NEIGHBOURS[player.cell("#")]


@pytest.mark.parametrize("order", ["yg", "y30l"])
def test_an_escort_keeps_close_and_never_holds_up_his_ward(order):
    player = drawn(CORRIDOR.format("#YA B"))
    player.type("a,bey")
    player.type(order, 31)
    assert player.play(60, lambda: player.cell("Y") == 31) <= 31
    player.play(6)
    for char in "AB":
        row, col = divmod(player.cell(char), COLS)
        assert row + abs(col - 31) <= 3


def test_an_escort_fights_for_his_ward_and_is_free_when_he_falls():
    army = read_army("f A1 90 4 1 1\nb Y4 9 4 1 1\ngi ## 9 1 1 1\n")
    player = drawn("#" + TO_FRONT + "Y A", "#" + TO_FRONT + "A", army)
    player.type("aey")
    player.game.order(1, "afjJ")
    player.play(100, lambda: not player.view.man("Y"))
    player.play()
    assert player.view.theirs.fight.life < 90
    assert player.tasks.state() == {}


def test_explorers_stop_once_the_goal_is_in_sight():
    player = drawn("#" + TO_FRONT + "AX", " " * 40 + "#\n\n\n" + WALL_WITH_FAR_GAP)
    player.type("*x")
    player.play(600, lambda: player.doing("A").activity is Activity.IDLE)
    assert player.doing("A").text == "idle: found it"
    assert places_of_interest(player.view)[0] == (at(23, 40), "their goal")


@pytest.mark.parametrize("char", "AY")
def test_a_man_gets_past_walls_that_he_cannot_see(char):
    army = read_army("w * 3 0 0 99\nf A1 9 3 0 1\nb Y4 9 3 0 1\ngi ## 9 1 1 1\n")
    player = drawn("#" + TO_FRONT + char, "#A" + TO_FRONT + "*" * 8, army)
    player.type(char + "g", at(16, 0))
    player.play(80)
    assert player.cell(char) == at(16, 0)


def test_a_typed_order_ends_a_task_and_a_straight_takes_one_order():
    player = drawn("#A")
    player.type("ag", 30)
    player.play(5)
    assert player.given == [["A29l"], [], [], [], []]
    player.type("aj")
    player.play(5)
    assert (player.cell("A"), player.tasks.task_of(player.view.man("A"))) == (at(1, 6), None)


def test_tasks_are_saved_only_when_they_change_and_go_on_after_a_restart():
    player = drawn("#ABC")
    for text in ("ag", "bea", "cd"):
        player.type(text, at(8, 30))
    revision = player.tasks.revision
    player.play(10)
    player.type("cd")
    player.type("#")
    state = player.tasks.state()
    assert (state, player.tasks.revision) == ({"A": "g414", "B": "eA", "C": "d"}, revision)
    player.tasks = Tasks(STANDARD)
    player.tasks.restore(state)
    assert player.doing("B").text == "escorting A"
    player.play(40)
    assert player.cell("A") == at(8, 30)


@pytest.mark.parametrize("cell", [None, -1, at(24, 0)])
def test_a_place_must_be_on_the_board(cell):
    player = drawn("#A")
    with pytest.raises(NotAllowed):
        player.tasks.assign(player.view, [STANDARD["A"]], Task(Aim.GO, cell))


@pytest.mark.parametrize(
    ("order", "text", "activity"),
    [
        ("a", "idle", Activity.IDLE),
        ("afn", "holding fire", Activity.IDLE),
        ("aK", "at the edge", Activity.STUCK),
        ("aJ", "at a wall", Activity.STUCK),
        ("aL", "blocked by Y", Activity.STUCK),
        ("yJL", "going right", Activity.BUSY),
        ("ybjJ", "blasting down", Activity.BUSY),
    ],
)
def test_typed_programs_are_put_in_words(order, text, activity):
    player = drawn(CORRIDOR.format("#AY"))
    player.type(order)
    assert player.doing(order[0])[:2] == (text, activity)


def test_a_file_of_men_on_typed_programs_is_not_stuck_and_is_not_in_the_way():
    player = drawn(CORRIDOR.format("#ABCD"))
    player.type("b,c,dL")
    assert player.doing("B").text == "going right"
    player.type("ag", 15)
    assert player.play(30, lambda: player.cell("A") == 15) == 14


def test_places_of_interest_begin_with_the_goals_and_have_my_entrance():
    view = drawn("#" + TO_FRONT + "***  " + "*" * 43, "  #", SKIRMISH).view
    assert places_of_interest(view)[:3] == [
        (at(23, 2), "their goal"),
        (0, "your own goal"),
        (at(9, 3), "your entrance"),
    ]


def test_a_breach_is_used_at_once_where_it_shortens_the_way():
    player = drawn("#    YA\n" + WALL_WITH_FAR_GAP)
    player.type("yg", at(1, 5))
    player.type("ag", at(2, 0))
    player.play(100, lambda: player.view.mine.walls < COLS - 1)
    player.type("yg", at(5, 5))
    row, col = divmod(player.cell("A"), COLS)
    assert row == 0
    assert player.play(100, lambda: player.cell("A") == at(2, 0)) <= abs(col - 5) + 2 + 5 + 1


@pytest.mark.parametrize(("order", "kills"), [("ad", True), ("ag", False)])
def test_a_defender_fights_through_where_one_who_is_sent_home_goes_the_long_way(order, kills):
    front = "* " + "*" * 45
    player = drawn("#" + "\n" * 8 + " A\n" + front, "#" + TO_FRONT + "  Y", SKIRMISH)
    player.type("a4j")
    player.game.order(1, "y4j")
    player.play(5)
    player.game.order(1, "yhj")
    player.play(3)
    assert player.view.rows[9][1] == "4"
    player.type(order, 1)
    player.play(60)
    assert (player.view.theirs.blast.number == 0) == kills


@pytest.mark.parametrize("wait", range(5, 10))
def test_a_hurt_man_who_is_sent_home_gets_out_past_those_who_queue_behind_him(wait):
    player = drawn("#" + "\n" * 5 + " C\n*B*\n* *\n* *\n*A*", "#" + TO_FRONT + " A")
    player.game.order(1, "a4j")
    player.play(wait)
    player.type("!g", at(10, 1))
    player.play(40, lambda: player.view.man("A").life <= 20)
    player.type("ag", at(1, 1))
    assert player.play(30, lambda: player.cell("A") != at(9, 1)) <= 1
    assert player.play(30, lambda: player.cell("A") == at(1, 1)) <= 10


def test_sent_to_an_enemy_in_his_own_home_he_attacks_though_he_loses_sight_of_him():
    player = drawn("  #" + "\n" * 9 + " " * 30 + "A", "#" + TO_FRONT + "  Y", SKIRMISH)
    player.game.order(1, "y10j")
    player.play(11)
    player.type("ag", at(4, 2))
    player.game.order(1, "y2j")
    assert player.doing("A").text == "attacking"
    player.play(80)
    assert player.view.theirs.blast.number == 0


def test_a_man_who_cannot_fight_is_not_called_idle_beside_an_enemy():
    player = drawn("#" + TO_FRONT + "Y", "#" + TO_FRONT + "A", SKIRMISH)
    player.game.order(1, "a4j")
    player.play(5)
    assert player.doing("Y") == Doing("by an enemy!", Activity.STUCK)
