"""The search for the cheapest way through a guard, on pictures of the board's top left corner."""

from engine.board import COLS, members
from engine.bots.kill_order import Defences, first_strike
from engine.bots.wounds import after_moves
from engine.cellsets import BOARD, cell_set, reachable

LIFE = {"#": 50, "F": 20, "w": 5, "y": 30}  # the goal, a fighter, a weak one, and a blaster


def strike(picture, fighters=4, can_dig=True):
    """The first victim, and the cells that he is shot from, as rows and columns."""
    chars = {
        row * COLS + col: char
        for row, line in enumerate(picture.split("\n"))
        for col, char in enumerate(line)
    }

    def cells(wanted):
        return cell_set(cell for cell, char in chars.items() if char in wanted)

    men, walls = cells(LIFE), cells("*")
    passable = BOARD if can_dig else BOARD ^ walls
    outside = reachable(1 << 20 * COLS, passable & ~men)
    goal = next(members(cells("#")))
    defences = Defences(goal, men, cells("Fw"), walls & passable, passable, outside, fighters)
    victim, stations = first_strike(defences, {cell: LIFE[chars[cell]] for cell in members(men)})
    return divmod(victim, COLS), sorted(divmod(cell, COLS) for cell in members(stations))


def test_a_goal_is_shot_from_the_side_that_no_guard_covers():
    assert strike("# F") == ((0, 0), [(1, 0)])


def test_a_guard_who_covers_every_side_is_killed_first_and_from_all_round():
    assert strike("#\n F") == ((1, 1), [(0, 1), (1, 0), (1, 2), (2, 1)])


def test_no_more_stations_are_taken_than_there_are_fighters():
    assert len(strike("#\n F", fighters=2)[1]) == 2


def test_a_wall_is_blasted_to_save_a_fight_if_there_is_a_blaster():
    assert strike("#*\nF") == ((0, 0), [(0, 1)])
    assert strike("#*\nF", can_dig=False)[0] == (1, 0)


def test_a_man_who_cannot_shoot_back_is_the_cheapest_way_in():
    assert strike("#y\nw")[0] == (0, 1)


def test_wounds_follow_an_enemy_who_steps_aside():
    assert after_moves({5: 3.0}, were=1 << 5, are=1 << 6) == {6: 3.0}
