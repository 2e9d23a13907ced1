"""Routes that are kept from turn to turn, and shared by all who have the same targets."""

from collections.abc import Hashable, Iterator

from engine.board import members
from engine.cellsets import BESIDE, BOARD
from engine.routes import NEVER, Field, steps_between
from engine.tasks.task_chart import Manner, TaskChart

_LOOKAHEAD = 2  # steps of an outdated route that must be sound for a man to keep to it
_GRACE = 16  # turns for which he may


class Way:
    """The quickest routes to some targets.

    Floods are most of what tasks cost, so they are put off. An obstacle beside a quickest route
    leaves it a quickest one, and news from far ahead can wait a few rounds. A wall that falls, or
    a comrade who stops or leaves, is acted on at once if that changes a route.
    """

    def __init__(self, chart: TaskChart, targets: int, manner: Manner, crowd: int = 0) -> None:
        self._chart, self._manner, self._crowd = chart, manner, crowd
        self._targets = targets
        self._obstacles, self._sentries = chart.obstacles, chart.sentries_for(manner)
        self._standing = chart.standing
        self._skirted = 0  # the standing comrades whom routes were planned round
        self._field: Field | None = None
        self._onward: dict[int, int | None] = {}  # the next cell, for the routes in use
        self._in_use = 0  # the cells that those routes enter
        self._doubtful = 0  # those that the field takes to be better than they now are
        self._outdated: dict[int, int | None] = {}
        self._faults = 0  # of the outdated routes
        self._expiry = 0

    @property
    def field(self) -> Field:
        if self._field is None:
            terrain = self._chart.terrain(self._manner, self._crowd)
            self._field, self._doubtful = Field(terrain, self._targets), 0
            self._skirted = self._chart.standing
        return self._field

    def review(self, targets: int) -> None:
        """Call it once in each turn."""
        chart = self._chart
        if self._outdated and chart.view.turn >= self._expiry:
            self._outdated = {}
        obstacles, sentries = chart.obstacles, chart.sentries_for(self._manner)
        if obstacles == self._obstacles and targets == self._targets and sentries == self._sentries:
            return
        worse = obstacles & ~self._obstacles | sentries & ~self._sentries | self._targets & ~targets
        gone, new_targets = self._obstacles & ~obstacles, targets & ~self._targets
        stopped, left = worse & chart.standing, self._skirted & ~chart.standing
        gone &= ~self._standing
        self._obstacles, self._sentries, self._standing = obstacles, sentries, chart.standing
        earlier, self._targets = self._targets, targets
        self._skirted ^= left
        self._doubtful |= worse
        self._faults |= worse
        if openings := (chart.fallen | left) & ~self._in_use:
            self._doubtful = BOARD
        if self._is_upset_by(stopped, left) or (openings and self._is_shortened_by(openings)):
            self._start_again()
            self._outdated = {}
        elif new_targets or gone & ~(self._in_use | openings) or worse & self._in_use:
            if not self._outdated:
                self._faults, self._expiry = worse, chart.view.turn + _GRACE
            self._outdated.update(self._onward)
            self._follow_target(earlier)
            self._start_again()

    def step(self, cell: int, heading: int = 0) -> int | None:
        """The next cell from here; None on a target, or where no way is known."""
        if cell in self._onward:
            return self._onward[cell]
        if self._targets & 1 << cell:
            return None
        if self._can_keep_to_outdated(cell):
            return self._outdated[cell]
        self._trace(cell, heading)
        return self._onward[cell]

    def known_step(self, cell: int) -> int | None:
        return self._onward.get(cell, self._outdated.get(cell))

    def known_route(self, cell: int) -> list[int]:
        """As far as it has been worked out. Asking changes nothing."""
        route: dict[int, None] = {}
        onward, outdated, step = self._onward, self._outdated, self.known_step(cell)
        while step is not None and step not in route:  # outdated routes can form a ring
            route[step] = None
            step = onward[step] if step in onward else outdated.get(step)
        return [*route]

    def route(self, cell: int) -> Iterator[int]:
        step = self.step(cell)
        while step is not None:
            yield step
            step = self._onward.get(step)

    def is_best_step(self, cell: int, step: int) -> bool:
        return bool(self.field.best_steps(cell) & 1 << step)

    def rounds(self, cell: int) -> int:
        return 0 if self._targets & 1 << cell else self.field.rounds(cell)

    def _is_upset_by(self, stopped: int, left: int) -> bool:
        """By comrades. There is no field to tell whether an outdated route could be shorter."""
        if (stopped | left) & self._in_use:
            return True
        outdated = self._outdated
        return bool(outdated and (left or not outdated.keys().isdisjoint(members(stopped))))

    def _is_shortened_by(self, openings: int) -> bool:
        """Whether a man on these routes could gain by one, if he could walk straight to it."""
        field = self._field
        if field is None:
            return True
        for man in self._chart.view.men:
            if man.cell in self._onward:
                rounds = field.rounds(man.cell)
                for cell in members(openings):
                    limit = rounds - steps_between(man.cell, cell) - 1
                    if field.rounds(cell, limit) < NEVER:
                        return True
        return False

    def _follow_target(self, earlier: int) -> None:
        """If the one target has taken a step, the outdated routes need only that step more."""
        cell, targets = earlier.bit_length() - 1, self._targets
        if earlier.bit_count() == targets.bit_count() == 1 and BESIDE[cell] & targets:
            self._outdated[cell] = targets.bit_length() - 1
            self._outdated[targets.bit_length() - 1] = None
            self._faults &= ~(earlier | targets)

    def _can_keep_to_outdated(self, cell: int) -> bool:
        outdated, faults = self._outdated, self._faults
        for _ in range(_LOOKAHEAD):
            step = outdated.get(cell)
            if step is None:
                return bool(self._targets & 1 << cell)
            if faults & 1 << step:
                return False
            cell = step
        return True

    def _start_again(self) -> None:
        self._field, self._onward, self._in_use = None, {}, 0

    def _trace(self, start: int, heading: int) -> None:
        onward, cell, entered = self._onward, start, 0
        onward[start] = None
        for step in self.field.route(start, heading):
            onward[cell], cell = step, step
            entered |= 1 << step
            if step in onward:
                break
        self._in_use |= entered
        if entered & self._doubtful:
            self._start_again()
            self._trace(start, heading)


class Ways:
    """The ways that were used in the last turn. The others are dropped."""

    def __init__(self, chart: TaskChart) -> None:
        self._chart = chart
        self._current: dict[Hashable, Way] = {}
        self._earlier: dict[Hashable, Way] = {}

    def start_turn(self) -> None:
        self._earlier, self._current = self._current, {}

    def to(self, name: Hashable, targets: int, manner: Manner, crowd: int = 0) -> Way:
        key = name, manner
        if way := self._current.get(key):
            return way
        if way := self._earlier.get(key):
            way.review(targets)
        self._current[key] = way = way or Way(self._chart, targets, manner, crowd)
        return way
