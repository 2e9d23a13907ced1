"""Holds a fort. Its men keep the posts that their author gave them, and never leave their home."""

from engine.acts import DIRECTION_OF_STEP
from engine.cellsets import BESIDE, HOME, near
from engine.chart import Chart
from engine.objects import Army
from engine.routes import Field, Terrain
from engine.view import Man, View

GUARD_REACH = 5  # steps that a man goes to meet an intruder
ALARM_REACH = 25  # to one who is at the goal
NEAR_GOAL = 2  # steps, within which he is at the goal
_PAST_COMRADE = 6  # rounds that a route is charged


class Holder:
    """It has no dice and no memory but the posts, so the same views give the same orders."""

    def __init__(self, army: Army) -> None:
        self._chart = Chart(army)
        self._posts: dict[str, int] = {}

    def observe(self, view: View) -> None:
        self._posts = self._posts or {man.kind.char: man.cell for man in view.men}

    def orders(self, view: View) -> list[str]:
        self.observe(view)
        chart = self._chart
        chart.look(view)
        foes, men, floor = chart.foes, chart.men, HOME & chart.open
        terrain = Terrain(floor & ~foes, ((men, _PAST_COMRADE),))
        at_goal = foes & near(chart.my_goals, NEAR_GOAL, floor) if foes else 0
        alarms = (Field(terrain, foes & HOME), GUARD_REACH), (Field(terrain, at_goal), ALARM_REACH)
        orders = []
        for man in view.men:
            if man.kind.moves and man.kind.fights:
                step = None if BESIDE[man.cell] & foes else self._step(man, terrain, alarms)
                way = "" if step is None or men >> step & 1 else DIRECTION_OF_STEP[step - man.cell]
                if way != "".join(map(str, man.program)):
                    orders.append(man.kind.char + way)
        return orders

    def _step(
        self, man: Man, terrain: Terrain, alarms: tuple[tuple[Field, int], ...]
    ) -> int | None:
        for field, reach in alarms:
            if field.rounds(man.cell, reach) <= reach:
                return next(field.route(man.cell), None)
        post = self._posts[man.kind.char]
        return None if man.cell == post else next(Field(terrain, 1 << post).route(man.cell), None)
