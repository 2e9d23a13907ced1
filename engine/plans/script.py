"""What all plans share: they see one side's view, and give only tasks."""

from collections.abc import Iterable

from engine.chart import Chart
from engine.objects import Army
from engine.tasks import Task, Tasks
from engine.view import Man, View


class Script:
    def __init__(self, army: Army) -> None:
        self.tasks_given = 0
        self._chart, self._tasks = Chart(army), Tasks(army)

    def orders(self, view: View) -> list[str]:
        """The orders to give just before each of my turns."""
        self._chart.look(view)
        self._think(view)
        return self._tasks.orders(view)

    def _think(self, view: View) -> None:
        raise NotImplementedError

    def _give(self, men: Iterable[Man], task: Task) -> None:
        if kinds := [man.kind for man in men if man.kind.moves]:
            self._tasks.assign(self._chart.view, kinds, task)
            self.tasks_given += 1
