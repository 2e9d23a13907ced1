"""Where men stand so that most of them can shoot whoever comes through, and he is alone."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from engine.board import NEIGHBOURS, ROWS, members
from engine.cellsets import BESIDE, beside, cell_set, near, reachable, rows
from engine.routes import Field, Terrain, steps_between
from engine.tasks.task_chart import TaskChart
from engine.view import Man

# In steps.
_SHIFT = 4  # from the chosen cell, along the enemy's way, to a better one
_FROM_GOAL = 10  # within which defenders look for room to fight side by side
_AROUND = 6  # within which a way round a post counts
_GUARDED = 2  # from a station, within which men go for an enemy


class Post(NamedTuple):
    """Each but `crossfire` is a set of cells."""

    crossfire: int  # the cell that the enemy is to step into
    stations: int  # beside it
    outside: int  # what he can reach without passing the crossfire or a station

    @property
    def exposed(self) -> int:
        """The stations that can be shot at from elsewhere than the crossfire."""
        return self.stations & beside(self.outside)

    def guarded(self, floor: int) -> int:
        """Where an enemy is worth leaving a station for. One who must come through is awaited."""
        cells = near(self.stations, _GUARDED, floor)
        return cells if self.exposed else cells & ~(self.outside | 1 << self.crossfire)


def post_near(chart: TaskChart, cell: int, fighters: int) -> Post:
    """The best post on the enemy's way through this cell."""
    inward, outward = _field_to(chart, chart.my_goals or rows(0, 0)), _way_out(chart)
    if chart.solid >> cell & 1:
        cell = next(outward.route(cell), cell)
    cells = [cell, *islice(inward.route(cell), _SHIFT), *islice(outward.route(cell), _SHIFT)]
    posts = [_post_at(chart, outward, at, fighters) for at in cells if chart.open >> at & 1]
    return min(
        posts,
        key=lambda post: (
            -post.stations.bit_count(),
            post.exposed.bit_count(),
            steps_between(cell, post.crossfire),
        ),
        default=Post(cell, 0, 0),
    )


def post_before(chart: TaskChart, goal: int, fighters: int) -> Post | None:
    """One at which two or more can shoot an enemy before he is beside the goal.

    It is the door of the goal's room if that is small, and otherwise the nearest.
    """
    outward, close = _way_out(chart), near(1 << goal, _FROM_GOAL)
    floor, nearest = chart.open & (close | beside(close)), None
    for cell in islice(outward.route(goal), 1, _FROM_GOAL):
        if min(fighters, (BESIDE[cell] & floor).bit_count() - 1) >= 2:
            post = _post_at(chart, outward, cell, fighters)
            if not (post.exposed or reachable(1 << goal, floor ^ 1 << cell) & ~close):
                return post
            nearest = nearest or post
    return nearest


def places_at(chart: TaskChart, post: Post, men: Sequence[Man], goal: int = 0) -> dict[str, int]:
    """A cell for each man: fighters at the stations, and the rest round any goal or behind them."""
    field = _field_to(chart, post.stations or 1 << post.crossfire)
    crossfire = 1 << post.crossfire
    floor = reachable(crossfire, chart.open) & ~(chart.solid | chart.standing | goal)
    room = near(crossfire, len(men) + 1, chart.open) & floor & ~(post.stations | crossfire)
    cells = [*members(beside(goal) & floor & ~(post.stations | post.outside))]
    for part in (room & ~post.outside, room & post.outside):
        cells += sorted(members(field.nearest(part & ~beside(goal), len(men))), key=field.rounds)
    places = _matched([man for man in men if man.kind.fights], [*members(post.stations & floor)])
    others = [man for man in men if man.kind.char not in places]
    return places | _matched(others, cells + [post.crossfire] * len(others))


def _matched(men: Iterable[Man], cells: list[int]) -> dict[str, int]:
    """The first of these cells are filled: by whoever stands there, or else by the nearest."""
    free = {man.cell: man.kind.char for man in men}
    places = {}
    for cell in sorted(cells[: len(free)], key=lambda cell: cell not in free):
        places[free.pop(min(free, key=lambda at: steps_between(at, cell)))] = cell
    return places


def _post_at(chart: TaskChart, outward: Field, cell: int, fighters: int) -> Post:
    entry = cell_set(islice(outward.route(cell), 1)) & chart.open
    floor = near(1 << cell, _AROUND, chart.open) ^ 1 << cell
    sides = BESIDE[cell] & floor & ~entry
    outside = reachable(entry, floor & ~sides)
    # Of sides that are alike, first the one that bars his way.
    order = sorted(
        (side for side in NEIGHBOURS[cell] if sides >> side & 1),
        key=lambda side: (bool(BESIDE[side] & outside), -outward.rounds(side)),
    )
    return Post(cell, cell_set(order[:fighters]), outside)


def _way_out(chart: TaskChart) -> Field:
    return _field_to(chart, chart.their_goals or rows(ROWS - 1, ROWS - 1))


def _field_to(chart: TaskChart, targets: int) -> Field:
    return Field(Terrain(chart.open), targets)
