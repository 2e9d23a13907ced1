"""The measure of a level that needs no thought."""

from engine.plans.script import Script
from engine.tasks import Aim, Task
from engine.view import View


class Recipe(Script):
    """`*x`, and then `*g` to the enemy's goal once it is seen; and so again for any other goal."""

    _task: Task | None = None

    def _think(self, view: View) -> None:
        goals, task = self._chart.their_goals, self._task
        if task and task.cell is not None and goals >> task.cell & 1:
            return
        wanted = Task(Aim.GO, (goals & -goals).bit_length() - 1) if goals else Task(Aim.EXPLORE)
        if wanted != task:
            self._task = wanted
            self._give(view.men, wanted)
