"""Scripts that hide, wait for a sign that the enemy's army has left home, and race for his goal."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from door.tools.arena.players import ArenaPlayer, Competitor
from engine.board import COLS
from engine.cellsets import HOME, rows
from engine.plans import Recipe
from engine.setups import read_picture
from engine.tasks import Aim, Task

# The standard army stands in a pocket that opens on no man's land, away from the gate.
HIDEOUT = (Path(__file__).parents[1] / "data" / "hideout.war").read_text().partition("\n")[2]
LONGEST_WAIT = 800  # turns


def at(row, col):
    return row * COLS + col


# The signs. Each is given the script's chart, and the first view of the game.
def is_inside(chart, first):
    return chart.foes & HOME or chart.view.mine.walls < first.mine.walls


def is_deep_inside(chart, first):
    return chart.foes & rows(0, 4) or chart.view.mine.walls < first.mine.walls - 1


def has_hit_the_goal(chart, first):
    return chart.view.mine.goal.life < first.mine.goal.life


def has_been_hurt(chart, first):
    return chart.view.theirs.fight.number < first.theirs.fight.number - 1


def has_had_time(chart, first):
    return chart.view.turn >= 240


class Plan(NamedTuple):
    hiding_place: int | None  # in a generated maze; with none, it brings the hideout
    sign: Callable
    delay: int  # turns after the sign
    targets: tuple[int, ...] = ()  # the army splits between them; with none, it explores
    digs: bool = False  # whether the blasters first dig straight to the back, and the rest follow
    guards: str = ""  # the men who defend their goal throughout


CORNERS = at(23, 0), at(23, 47)
PLANS = {
    "corners": Plan(at(12, 0), is_inside, 0, CORNERS),
    "pocket": Plan(None, is_inside, 70, CORNERS),
    "middle": Plan(None, is_deep_inside, 20, (at(22, 24),)),
    "sweep": Plan(at(9, 47), is_deep_inside, 20, (at(22, 8), at(19, 39))),
    "explore": Plan(None, is_inside, 70),
    "dig": Plan(None, is_deep_inside, 0, digs=True),
    "last": Plan(at(10, 0), has_hit_the_goal, 0, CORNERS),
    "timer": Plan(None, has_had_time, 0, (at(23, 12), at(23, 36))),
    "doorstep": Plan(at(13, 47), is_inside, 0, (at(22, 24),)),
    "guarded": Plan(at(10, 47), is_inside, 0, (at(23, 24),), guards="FGH"),
    "lair": Plan(at(1, 24), has_been_hurt, 20, (at(23, 24),)),
}


class Racer(Recipe):
    """Those who find no goal at their target explore, and once it is seen all go for it."""

    def __init__(self, army, plan):
        super().__init__(army)
        self._plan, self._first, self._start = plan, None, LONGEST_WAIT
        self._parties, self._typed, self._is_digging = None, [], False

    def orders(self, view):
        self._typed = []
        return super().orders(view) + self._typed

    def _think(self, view):
        chart, plan = self._chart, self._plan
        men = [man for man in view.men if man.kind.moves and man.kind.char not in plan.guards]
        if self._first is None:
            self._first = view
            self._give([man for man in view.men if man.kind.char in plan.guards], Task(Aim.DEFEND))
            if plan.hiding_place:
                self._give(men, Task(Aim.GO, plan.hiding_place))
        elif view.turn < self._start:
            if plan.sign(chart, self._first):
                self._start = min(self._start, view.turn + plan.delay)
        elif self._parties is None:
            self._set_out(men)
        elif self._is_digging and not chart.their_goals:
            self._is_digging = any(man.kind.blasts and man.cell < at(22, 0) for man in men)
        elif chart.their_goals or not plan.targets:
            super()._think(view._replace(men=tuple(men)))
        else:
            for target in [target for target in self._parties if not chart.fog >> target & 1]:
                party = self._parties.pop(target)
                self._give([man for man in men if man.kind in party], Task(Aim.EXPLORE))

    def _set_out(self, men):
        targets, self._parties = self._plan.targets, {}
        for number, target in enumerate(targets):
            party = men[number :: len(targets)]
            self._parties[target] = [man.kind for man in party]
            self._give(party, Task(Aim.GO, target))
        blasters = [man.kind.char for man in men if man.kind.blasts]
        if self._plan.digs and blasters:
            self._typed, self._is_digging = [f"{char}bjJ" for char in blasters], True
            self._give([man for man in men if man.kind.fights], Task(Aim.ESCORT, ward=blasters[0]))


class _Planned(ArenaPlayer):
    def __init__(self, script, seat):
        super().__init__(seat)
        self.orders = script(seat.terms.army).orders


RECIPE = Competitor("recipe", partial(_Planned, Recipe))


def racer(name):
    def sit(seat):
        if plan.hiding_place is None:
            maze, _ = read_picture(seat.terms.army, HIDEOUT)
            seat = seat._replace(maze=maze.mirrored() if seat.seed % 2 else maze)
        return _Planned(partial(Racer, plan=plan), seat)

    plan = PLANS[name]
    return Competitor(name, sit)
