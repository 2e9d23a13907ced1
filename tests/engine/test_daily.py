from collections import Counter

import pytest

from door.base.slices import at_once
from engine.daily import choosing
from engine.daily.choosing import choose, idea_of
from engine.daily.ideas import EASY, PUZZLES
from engine.plans import CarefulPlan, Recipe
from engine.plans.careful import MOST_TASKS

MONDAY = 20_458  # 2026-01-05


def test_mondays_are_easy_and_the_puzzles_take_turns():
    ideas = [idea_of(day) for day in range(MONDAY, MONDAY + 49)]
    assert set(ideas[::7]) == {EASY}
    assert Counter(ideas) == {EASY: 7} | dict.fromkeys(PUZZLES, 6)
    assert all(len(set(ideas[at : at + 7])) == 7 for at in range(43))


@pytest.mark.parametrize("idea", PUZZLES, ids=lambda idea: idea.title)
def test_the_careful_plan_clears_a_puzzle_that_the_recipe_does_not(idea, monkeypatch):
    monkeypatch.setattr(choosing, "_GAMES", 2)
    stage, par = at_once(choose(idea, seed=1))
    careful, recipe = CarefulPlan(stage.fort.army), Recipe(stage.fort.army)
    assert at_once(stage.play(recipe.orders, seed=2)) is None
    assert par / 2 < at_once(stage.play(careful.orders, seed=2)) < 2 * par
    assert careful.tasks_given <= MOST_TASKS
