"""Help for a player who is choosing a place."""

from collections.abc import Collection
from typing import NamedTuple

from engine.board import COLS, HOME_ROWS, ROWS, members
from engine.cellsets import beside, cell_set, rows
from engine.chart import Chart
from engine.legend import Legend
from engine.objects import Kind
from engine.tasks.posts import places_at, post_near
from engine.tasks.purposes import manner_of, purpose_of
from engine.tasks.task import Aim, Task
from engine.tasks.task_chart import TaskChart
from engine.tasks.walker import RESTING, Walker
from engine.tasks.ways import Ways
from engine.view import Man, View

_WIDEST_GAP = 3


class Preview(NamedTuple):
    cells: frozenset[int]  # of all the men's routes
    steps: int | None  # of the longest; None if no man knows a way
    walls: int = 0  # the most that one man has to blast
    warning: str = ""  # such as "C: blocked by G"
    places: frozenset[int] = frozenset()  # where they would stand, at a post


class Place(NamedTuple):
    cell: int
    name: str


def preview(chart: TaskChart, kinds: Collection[Kind], task: Task) -> Preview:
    assert task.cell is not None
    men = [man for man in chart.view.men if man.kind.moves and man.kind in kinds]
    ways, routes, warnings, places = Ways(chart), [], [], {}
    fighters = sum(man.kind.fights for man in men)
    if task.aim is Aim.POST:
        places = places_at(chart, post_near(chart, task.cell, fighters), men)
    elif chart.foes >> task.cell & 1 and not fighters:
        warnings.append("Only fighters can hurt that")
    for man in men:
        route = _route(chart, ways, man, task, places.get(man.kind.char))
        if route is None:
            warnings.append(f"{man.kind.char}: no way known")
            continue
        routes.append(route)
        if blockers := [chr(chart.view.cells[at]) for at in route if chart.standing >> at & 1]:
            warnings.append(f"{man.kind.char}: blocked by {blockers[0]}")
    return Preview(
        frozenset(at for route in routes for at in route),
        max(map(len, routes), default=None),
        max(((cell_set(route) & chart.solid).bit_count() for route in routes), default=0),
        warnings[0] if warnings else "",
        frozenset(places.values()),
    )


def planned_route(legend: Legend, view: View, man: Man, walker: Walker) -> list[int] | None:
    """The rest of the route that he set out on in the last round, if that still looks sound."""
    if walker.state is RESTING:
        return []
    if walker.way is None or not (route := walker.way.known_route(man.cell)):
        return None
    goal = walker.purpose.area if walker.spot is None else 1 << walker.spot
    if goal >> man.cell & 1:
        return []
    while len(route) > 1 and goal >> route[-2] & 1:
        route.pop()
    if not (man.kind.blasts or legend.solid.isdisjoint(map(view.cells.__getitem__, route))):
        return None
    return route[:-1] if view.cells[route[-1]] in legend.foes else route


def route_of(chart: TaskChart, man: Man, task: Task, spot: int | None) -> list[int]:
    return _route(chart, Ways(chart), man, task, spot) or []


def _route(
    chart: TaskChart, ways: Ways, man: Man, task: Task, spot: int | None
) -> list[int] | None:
    """The cells up to where he would stop, or None if no way is known."""
    purpose = purpose_of(chart, task, man.kind)
    if spot is not None:
        purpose = purpose._replace(targets=1 << spot, area=1 << spot)
    if not purpose.targets or purpose.area >> man.cell & 1:
        return []
    way = ways.to(purpose.targets, purpose.targets, manner_of(man.kind, purpose))
    route = []
    for cell in way.route(man.cell):
        route.append(cell)
        if purpose.area >> cell & 1:
            break
    if not route:
        return None
    return route[:-1] if (chart.foes | chart.standing) >> route[-1] & 1 else route


def places_of_interest(view: View) -> list[Place]:
    """Where the cursor may jump to, the likeliest first. There is always at least one."""
    chart = Chart(view.army)
    chart.look(view)
    their_front = ROWS - HOME_ROWS
    kinds = (
        ("their goal", chart.their_goals),
        ("your own goal", chart.my_goals),
        ("an enemy", chart.foes & ~chart.their_goals),
        ("their entrance", _gaps(chart, their_front) & ~chart.fog),
        ("your entrance", _gaps(chart, HOME_ROWS - 1)),
        ("their home", 1 << (ROWS - HOME_ROWS // 2) * COLS + COLS // 2),
        ("no man's land", 1 << (their_front - 2) * COLS + COLS // 2),
    )
    places: dict[int, Place] = {}
    for name, cells in kinds:
        for cell in sorted(members(cells)):
            places.setdefault(cell, Place(cell, name))
    return list(places.values())


def _gaps(chart: Chart, row: int) -> int:
    """The first cell of each narrow opening in a row of walls."""
    line = rows(row, row)
    free, gaps = chart.open & line, 0
    while free:
        first = free & -free
        run = free & ~(free + first)
        if run.bit_count() <= _WIDEST_GAP and beside(run) & chart.open & ~line:
            gaps |= first
        free ^= run
    return gaps
