"""One side's tasks, turned into ordinary orders turn by turn."""

from collections.abc import Iterable, Mapping

from engine.board import NEIGHBOURS
from engine.cellsets import BESIDE, beside, cell_set, near
from engine.errors import NotAllowed
from engine.objects import Army, Kind
from engine.orders import spell
from engine.tasks.doing import Doing, on_program, on_programs, on_task
from engine.tasks.instructions import able_men
from engine.tasks.places import Preview, planned_route, preview, route_of
from engine.tasks.planner import Planner
from engine.tasks.programs import foresee, program_for
from engine.tasks.task import Aim, Task
from engine.tasks.task_chart import TaskChart
from engine.tasks.teams import Team
from engine.tasks.traffic import Traffic
from engine.tasks.walker import FIGHTING, PATIENCE, Walker
from engine.tasks.ways import Ways
from engine.view import Man, View

_CHASE = "c"  # in a saved task, in place of the key for going
_CHASE_REACH = 3  # steps
_RETREAT = 5  # steps for which a man who is sent away from a fight stops for nobody
_REPLAN_EVERY = 5  # rounds, while nothing stirs


class Tasks:
    def __init__(self, army: Army) -> None:
        self.revision = 0  # changes when `state` does
        self._army = army
        self._chart = TaskChart(army)
        self._ways = Ways(self._chart)
        self._surveyed: TaskChart | None = None
        self._walkers: dict[str, Walker] = {}
        self._grouped: list[Team] = []
        self._grouped_at: int | None = None
        self._still_rounds = 0
        self._last: View | None = None  # what the last orders were given from

    def assign(self, view: View, men: Iterable[Kind], task: Task) -> None:
        """Give men a task in place of any that they had, or raise `NotAllowed`."""
        if task.aim.takes_place and task.cell is None:
            raise NotAllowed(f"{task.aim} needs a place")
        able, before = able_men(view, tuple(men), task), self.state()
        foes = self._chart.legend.foes
        is_foe = task.cell is not None and view.cells[task.cell] in foes
        is_chasing = is_foe and task.aim is Aim.GO
        for man in view.men:
            if man.kind in able:
                walker = self._walkers[man.kind.char] = Walker(man, task, view.turn, is_chasing)
                is_engaged = any(view.cells[cell] in foes for cell in NEIGHBOURS[man.cell])
                if is_engaged and task.cell is not None and not is_foe:
                    walker.breaks_off = near(1 << man.cell, _RETREAT)
        self._grouped_at = None
        if self.state() != before:
            self.revision += 1

    def cancel(self, men: Iterable[Kind]) -> None:
        """End these men's tasks. They keep their programs, so give them new ones."""
        for kind in men:
            if self._walkers.pop(kind.char, None):
                self.revision += 1

    def orders(self, view: View) -> list[str]:
        """The orders to give just before each of my turns."""
        if not self._walkers or self._is_as_before(view):
            return []
        chart, walkers = self._chart, self._walkers
        chart.look(view)
        orders = self._follow(view)
        standing, steps = foresee(chart, walkers)
        at = {walker.cell: walker for walker in walkers.values()}
        shooting = [cell for cell, walker in at.items() if walker.state is FIGHTING]
        chart.note_comrades(standing, cell_set(shooting) & beside(chart.foes) if shooting else 0)
        Planner(chart, self._ways, at).plan(self._teams())

        floor = chart.open & ~(standing | chart.foes | chart.sentries)
        traffic = Traffic(at, floor, view.turn)
        for origin, cell in steps.items():
            traffic.keep_clear(origin, cell)
        traffic.steer()
        for char, walker in walkers.items():
            walker.conclude(view.turn)
            if (program := program_for(chart, walker)) != walker.man.program:
                orders.append(char + spell(program))
        return orders

    def __bool__(self) -> bool:
        return bool(self._walkers)

    def task_of(self, man: Man) -> Task | None:
        walker = self._walkers.get(man.kind.char)
        return walker.task if walker else None

    def route(self, view: View, man: Man) -> list[int]:
        """The cells that he means to pass through, the nearest first."""
        walker = self._walkers.get(man.kind.char)
        if walker is None:
            return []
        if (route := planned_route(self._chart.legend, view, man, walker)) is None:
            spot = walker.spot if walker.place is None else walker.place
            return route_of(self._survey(view, ()), man, walker.task, spot)
        return route

    def preview(self, view: View, men: Iterable[Kind], cell: int, aim: Aim = Aim.GO) -> Preview:
        """The routes that these men would take to a cell, or to their places at a post there."""
        men = tuple(men)
        return preview(self._survey(view, men), men, Task(aim, cell))

    def doings(self, view: View) -> list[Doing]:
        """For each of the view's men."""
        if not (walkers := self._walkers):
            return on_programs(view)
        return [
            on_task(view, walker, walkers.values(), self._chart.bumps)
            if (walker := walkers.get(man.kind.char))
            else on_program(view, man)
            for man in view.men
        ]

    def state(self) -> dict[str, str]:
        """Such as `{"A": "g517", "B": "eY", "C": "p263"}`. All else is worked out again."""
        return {char: _spell_task(walker) for char, walker in self._walkers.items()}

    def restore(self, state: Mapping[str, str]) -> None:
        """Take up the tasks of an earlier `state`. `revision` stays as it is."""
        self._walkers, self._grouped_at = {}, None
        for char, text in state.items():
            key, rest = text[0], text[1:]
            aim = Aim.GO if key == _CHASE else Aim(key)
            task = Task(aim, int(rest)) if aim.takes_place else Task(aim, ward=rest)
            man = Man(self._army[char], 0, 0, ())  # until a view shows him
            self._walkers[char] = Walker(man, task, 0, is_chasing=key == _CHASE)

    def _is_as_before(self, view: View) -> bool:
        """Whether nothing has stirred for so long that planning would only repeat itself."""
        last = self._last
        if last is None or view.cells != last.cells or self._grouped_at != self.revision:
            self._still_rounds = 0
            return False
        self._still_rounds += 1
        # Now and then it is done anyway, for what goes by time: memories, and the right of way.
        return self._still_rounds > PATIENCE and self._still_rounds % _REPLAN_EVERY != 0

    def _teams(self) -> list[Team]:
        """The men, grouped by task. That changes only with the revision."""
        if self._grouped_at != self.revision:
            men: dict[Task, list[Walker]] = {}
            for walker in self._walkers.values():
                men.setdefault(walker.task, []).append(walker)
            kept = {(team.task, *team.walkers): team for team in self._grouped}
            self._grouped = [kept.get((task, *its)) or Team(task, its) for task, its in men.items()]
            self._grouped_at = self.revision
        return self._grouped

    def _survey(self, view: View, also_busy: Iterable[Kind]) -> TaskChart:
        """A copy of the chart, so that what a player looks at has no effect on his men."""
        chart = self._surveyed = self._surveyed or TaskChart(self._army)
        chart.look(view)
        chart.bumps, chart.sentries = self._chart.bumps, self._chart.sentries
        busy = {*self._walkers, *(kind.char for kind in also_busy)}
        chart.note_comrades(foresee(chart, busy).standing, self._chart.engaged)
        return chart

    def _follow(self, view: View) -> list[str]:
        """Catch up with the last round. Returns orders to halt those whose ward has fallen."""
        men, halts = {man.kind.char: man for man in view.men}, []
        last, self._last, stopped = self._last, view, []
        for char, walker in [*self._walkers.items()]:
            man, ward = men.get(char), walker.task.ward
            if man is None or (ward and ward not in men):
                self.cancel([walker.man.kind])
                halts += [char] if man and man.program else []
                continue
            if man.cell != walker.cell:
                walker.heading = man.cell - walker.cell if man.cell == walker.step else 0
            elif walker.step is not None:
                stopped.append(man)
            walker.man, walker.cell = man, man.cell
            if walker.is_chasing:
                self._chase(walker)
        if stopped and last and view.turn == last.turn + 2:
            self._chart.note_bumps(last, stopped)
        self._chart.remember()
        return halts

    def _chase(self, walker: Walker) -> None:
        """If the enemy is lost, go to where he last was, and attack whoever shows near there."""
        cell, foes = walker.task.cell, self._chart.foes
        if cell is None or not foes or foes >> cell & 1:
            return
        if found := BESIDE[cell] & foes or near(1 << cell, _CHASE_REACH) & foes:
            walker.task = Task(Aim.GO, found.bit_length() - 1)
            self.revision += 1


def _spell_task(walker: Walker) -> str:
    aim, cell, ward = walker.task
    return (_CHASE if walker.is_chasing else aim.value) + (ward if cell is None else str(cell))
