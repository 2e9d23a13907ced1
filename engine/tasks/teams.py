"""The men who have one task, and what they work out together: a post, and a place for each."""

from engine.cellsets import near
from engine.tasks.posts import Post, places_at, post_before, post_near
from engine.tasks.task import Aim, Task
from engine.tasks.task_chart import TaskChart
from engine.tasks.walker import PATIENCE, Walker

_WATCHED = 10  # steps from a post, within which a change may call for another


class Team:
    """It lasts until a man joins or leaves it."""

    def __init__(self, task: Task, walkers: list[Walker]) -> None:
        self.task, self.walkers = task, walkers
        self.fighters = [it for it in walkers if it.man.kind.fights and not it.man.kind.is_goal]
        parties: dict[object, list[Walker]] = {}
        for walker in walkers:
            kind, walker.place = walker.man.kind, None
            key = walker.is_chasing, kind.fights, kind.blasts, kind.is_goal
            parties.setdefault(key, []).append(walker)
        self.parties = list(parties.values())  # the men of each have the same abilities
        blasters = [it for it in walkers if it.man.kind.blasts]
        is_mixed = len(blasters) < len(walkers)
        self.diggers = blasters if task.aim is Aim.GO and is_mixed else []  # for the others
        self.takes_post = task.aim in (Aim.POST, Aim.DEFEND)
        self.explores = task.aim is Aim.EXPLORE
        self.post: Post | None = None
        self._watched = 0
        self._chosen_for: tuple[int, int] | None = None

    def review_post(self, chart: TaskChart) -> None:
        """Set each walker's `place`, if there is a post."""
        centre = chart.my_goals if self.task.cell is None else 1 << self.task.cell
        fixed = chart.solid | chart.standing
        if self._chosen_for != (centre, fixed & self._watched):
            self._watched = near(centre, _WATCHED)
            self._chosen_for = centre, fixed & self._watched
            self._choose_post(chart, centre)

    def may_exchange(self, walker: Walker, other: Walker) -> bool:
        """Whether two men can take each other's places. Only a jam gives the unarmed a station."""
        if self.post is None or walker.place is None or other.place is None:
            return False
        if other not in self.walkers:
            return False
        if walker.is_in_jam or other.is_in_jam or walker.waited > PATIENCE:
            return True
        pairs = (walker.man.kind, other.place), (other.man.kind, walker.place)
        return all(kind.fights or not self.post.stations >> place & 1 for kind, place in pairs)

    def _choose_post(self, chart: TaskChart, centre: int) -> None:
        men, goal, self.post = [walker.man for walker in self.walkers], 0, None
        if self.task.cell is not None:
            self.post = post_near(chart, self.task.cell, len(self.fighters))
        elif centre.bit_count() == 1:
            men, goal = [man for man in men if not man.kind.is_goal], centre
            self.post = post_before(chart, goal.bit_length() - 1, len(self.fighters))
        places = places_at(chart, self.post, men, goal) if self.post else {}
        for walker in self.walkers:
            walker.place = places.get(walker.man.kind.char)
