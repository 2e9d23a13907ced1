"""A hundred days in a row, each played once more with dice that had no part in choosing it."""

from collections import Counter
from random import Random

from door.base.slices import at_once
from engine.board import COLS
from engine.daily.choosing import choose, idea_of
from engine.plans import CarefulPlan, Recipe
from engine.plans.careful import MOST_TASKS
from tests.levels import Figure

DAYS = range(23_000, 23_100)


def measure(days=DAYS):
    clears, goal_rows, most_tasks = Counter(), Counter(), 0
    for day in days:
        stage = at_once(choose(idea_of(day), seed=day)).stage
        for plan in (Recipe, CarefulPlan):
            raider, seed = plan(stage.fort.army), Random(f"other dice {day}").getrandbits(32)
            clears[plan] += bool(at_once(stage.play(raider.orders, seed)))
            most_tasks = max(most_tasks, raider.tasks_given)
        goal_rows[stage.fort.cells.index("#") // COLS] += 1
    yield Figure(f"of {len(days)} dailies, the recipe clears", clears[Recipe], at_most=20)
    yield Figure("the careful plan clears", clears[CarefulPlan], at_least=80)
    yield Figure("the most tasks that it gave", most_tasks, at_most=MOST_TASKS)
    yield Figure("dailies with a goal in the commonest row", max(goal_rows.values()))
