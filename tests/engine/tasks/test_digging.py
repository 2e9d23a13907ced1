import pytest

from tests.engine.tasks.play import at, drawn

# Their wall can be dug from one cell only.
NOOK = "#" + "\n" * 8 + "      ***\n      * *"
WALL, BEFORE_IT = at(15, 7), at(14, 7)


@pytest.mark.parametrize("place_of_z", [WALL, BEFORE_IT])
def test_a_blaster_is_left_to_dig_by_one_who_wants_his_cell(place_of_z):
    player = drawn("\n" * 9 + "     YZ #", NOOK)
    player.type("*g", at(13, 7))
    player.play(20)
    player.type("zg", place_of_z)
    player.play(2)
    player.type("yg", WALL)
    walls = player.view.theirs.walls
    assert player.play(60, until=lambda: player.view.theirs.walls < walls) < 60
