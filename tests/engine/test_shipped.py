import pytest

import mazes
from engine.objects import read_army
from engine.setups import read_picture
from engine.survey import steps_from_row_10, survey
from tests.samples import STANDARD

OUR_MAZES = sorted(mazes.setup_files().keys() - {"nice"})


@pytest.mark.parametrize("name", OUR_MAZES)
def test_a_shipped_maze_is_ready_to_play(name):
    title, _, picture = mazes.setup_files()[name].partition("\n")
    setup, flaws = read_picture(STANDARD, picture)
    assert (title, flaws, setup.missing()) == (f'"{name}"', [], [])
    assert survey(setup).walk >= 60
    assert survey(setup).breaches >= 2

    attackers = {setup.cells.index(man) for man in "ABXYZ"}
    guards = {setup.cells.index(man) for man in "FGH#"}
    assert attackers <= steps_from_row_10(guards | set(setup.walls())).keys()


@pytest.mark.parametrize("name", ["skirmish", "siege"])
def test_a_shipped_army_begins_with_a_description_for_the_lobby(name):
    army = read_army(mazes.object_files()[name])
    description = army.text.partition("\n")[0]
    assert description.startswith("# ")
    assert len(description) <= 45
