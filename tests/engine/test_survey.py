from engine.objects import read_army
from engine.setups import Setup, read_picture
from engine.survey import Survey, survey
from tests.samples import STANDARD


def surveyed(rows, army=STANDARD):
    setup, flaws = read_picture(army, "\n".join(rows))
    assert not flaws
    return survey(setup)


def behind(*barriers):
    """A goal in the top left corner, with the barriers as the lowest rows."""
    return ["#", *[""] * (9 - len(barriers)), *barriers]


def test_there_is_nothing_to_survey_without_a_goal():
    assert survey(Setup(STANDARD)) is None


def test_an_open_home_is_walked_straight_up_and_men_do_not_block():
    assert surveyed(behind("ABCDEFGH")) == Survey(walk=10, breaches=0)


def test_a_long_wall_is_worth_blasting():
    assert surveyed(behind("*" * 47)) == Survey(walk=57, breaches=1)


def test_a_short_wall_is_quicker_walked_round():
    assert surveyed(behind("***")) == Survey(walk=13, breaches=0)


def test_two_weak_walls_beat_one_strong_one():
    army = read_army("w * 30 0 0 1000\nw . 2 0 0 1000\ng # 5 0 1 1")
    assert surveyed(behind("**..." + "*" * 42, "  ..."), army).breaches == 2


def test_unbreakable_walls_are_never_breached():
    army = read_army("w * 100 0 0 1000\ng # 5 0 1 1")
    assert surveyed(behind("*" * 47), army) == Survey(walk=57, breaches=0)


def test_the_nearest_goal_counts_even_if_it_is_a_wall():
    army = read_army("gw # 100 0 1 2")
    assert surveyed(behind("#", "", ""), army) == Survey(walk=3, breaches=0)
