"""A few seeded games against each kind of opponent. The rates are in `tests/bench/bots.py`."""

import pytest

from door.model.terms import Terms
from door.tools.arena.command import competitor
from door.tools.arena.programs import ProgramLimits
from door.tools.arena.series import series
from tests.bench import sparring
from tests.levels.bots import goals, in_a_back_corner
from tests.support.arena import NEWCOMER, example, formations, score
from tests.support.racers import racer


@pytest.mark.parametrize("name", ["corner", "chequered-with-walls", "niches", "hardest"])
def test_general_beats_a_packed_guard(name):
    assert score("general", "standing", 2, mazes=[formations("standard")[name]]) == (2, 0, 0)


def test_general_beats_the_packed_guards_of_a_skirmish_but_for_bad_dice():
    packed = list(formations("skirmish").values())
    _, lost, drawn = score("general", "standing", 2 * len(packed), "skirmish", packed)
    assert lost == 0
    assert drawn <= 1


@pytest.mark.parametrize("script", [sparring.script("rush"), racer("pocket")], ids=["rush", "race"])
def test_general_beats_a_script(script):
    """He wins nine in ten, so a change that only shuffles the games seldom fails this."""
    assert sum(score("general", script, 1, seed=seed)[0] for seed in range(8)) >= 6


def test_the_generals_goal_is_seldom_in_a_corner():
    places = goals(range(60))
    assert in_a_back_corner(places) < 24
    assert len(set(places)) > 24


def test_the_benchmark_plays_a_script_as_the_arena_does():
    ways = sparring.script("rush"), competitor(example("sparring.py", "rush"), ProgramLimits())
    recruit, terms = competitor("recruit", ProgramLimits()), Terms.shipped("skirmish")
    (direct,), (piped,) = (series([recruit, way], terms, 1, seed=1) for way in ways)
    assert direct.record == piped.record


@pytest.mark.parametrize(("stronger", "weaker"), [("general", "sergeant"), ("sergeant", "recruit")])
def test_each_level_beats_the_one_below(stronger, weaker):
    assert score(stronger, weaker, 3)[0] >= 2


def test_a_newcomer_who_sends_his_fighters_at_the_goal_beats_recruit():
    assert score(NEWCOMER, "recruit", 10, "skirmish")[0] >= 7
