"""A computer player: it learns, hands out tasks, and types the orders that it has time for."""

from engine.bots.attack import Attack
from engine.bots.chart import Chart
from engine.bots.defence import defend
from engine.bots.ground import Ground
from engine.bots.levels import LEVELS
from engine.bots.programs import program_for
from engine.bots.tasks import Duty, Task
from engine.bots.traffic import Traffic
from engine.generator import generate
from engine.objects import Army
from engine.orders import Order
from engine.setups import Setup
from engine.view import View

KEY_BANK = 24  # unspent keys that carry over; no order is longer


class Bot:
    def __init__(self, level: str, army: Army, seed: int) -> None:
        self.level = LEVELS[level]
        self._army = army
        self._seed = seed
        self._chart = Chart(army)
        self._traffic = Traffic()
        self._keys = 0.0

    def setup(self) -> Setup:
        return generate(self._army, self._seed)

    def observe(self, view: View) -> None:
        """Learn from the view before one of my turns, as `decide` does, but plan nothing."""
        self._chart.learn(view)

    def decide(self, view: View, seconds: float) -> list[str]:
        """The orders for my coming turn, when a round of two turns lasts `seconds`."""
        self.observe(view)
        self._keys = min(self._keys + seconds * self.level.keys_per_second, KEY_BANK)
        ground = Ground(self._chart)
        self.tasks = tasks = self._traffic.untangle(ground, self._assign(ground))
        return self._type(ground, sorted(tasks, key=lambda task: (task.duty, task.rounds)))

    def gives_up(self, view: View) -> bool:
        """Whether I have nothing left to win with, while the enemy has fighters who can come."""
        legend = self._chart.legend
        can_win = view.mine.fight.number or (legend.has_wall_goal and view.mine.blast.number)
        return not can_win and view.theirs.fight.number > legend.fixed_fighters

    def _assign(self, ground: Ground) -> list[Task]:
        attack = Attack(ground, self.level)
        men = [man for man in self._chart.view.men if man.kind.moves]
        tasks = [task for man in men if man.kind.fights and (task := attack.strike(man))]

        def spare() -> list:
            busy = {task.man.cell for task in tasks}
            return [man for man in men if man.cell not in busy and not man.kind.is_goal]

        tasks += defend(ground, self.level, [man for man in spare() if man.kind.fights])
        left = spare()
        tasks += attack.send(
            [man for man in left if man.kind.fights],
            [man for man in left if man.kind.blasts and not man.kind.fights],
        )
        busy = {task.man.cell for task in tasks}
        return tasks + [Task(man, Duty.REST) for man in men if man.cell not in busy]

    def _type(self, ground: Ground, tasks: list[Task]) -> list[str]:
        """Give orders, most urgent first, until one is too long for the keys that are left."""
        wary = not self.level.runs_past or self._chart.legend.has_hidden_men
        orders = []
        for task in tasks:
            program = program_for(ground, task, wary and task.duty is not Duty.GIVE_WAY)
            if program is None or program == task.man.program:
                continue
            text = str(Order(task.man.kind, program))
            if len(text) + 1 > self._keys:
                break
            self._keys -= len(text) + 1
            orders.append(text)
        return orders
