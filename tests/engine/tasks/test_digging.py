import pytest

from tests.engine.tasks.play import at, drawn

# Their wall can be dug from one cell only.
RAMPART = "#" + "\n" * 9 + "*" * 30
WALL, BEFORE_IT = at(14, 7), at(13, 7)


@pytest.mark.parametrize("place_of_z", [WALL, BEFORE_IT])
def test_a_blaster_is_left_to_dig_by_one_who_wants_his_cell(place_of_z):
    player = drawn("#A" + "\n" * 9 + "     YZ", RAMPART)
    player.type("y,zg", at(12, 7))
    player.play(20)
    player.type("zg", place_of_z)
    player.type("yg", WALL)
    player.play(4)
    walls, cells = player.view.theirs.walls, set()
    for _ in range(100):
        if player.view.theirs.walls == walls:
            cells.add((player.cell("Y"), player.cell("Z")))
            player.play()
    assert (player.view.theirs.walls, len(cells)) == (walls - 1, 1)
