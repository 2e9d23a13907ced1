"""The measure of a fair level: a raider who scouts, gathers, digs and chooses where to fight."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile

from engine.board import COLS, HOME_ROWS, ROWS, members
from engine.cellsets import BESIDE, ENEMY_HOME, beside, cell_set, near
from engine.objects import Army
from engine.plans.dangers import Dangers
from engine.plans.script import Script
from engine.raids.holder import NEAR_GOAL
from engine.routes import steps_between
from engine.tasks import Activity, Aim, Task
from engine.view import Man, View

MOST_TASKS = 20
_LAST_TASKS = 2  # are kept for the goal
_SPY_SIGHT = 5
_OUTSIDE = (ROWS - HOME_ROWS - 2) * COLS  # the first cell of a row that no holder can shoot into
_LURED_FROM = 12  # steps
_STILL_ROUNDS = 4
_LONGEST_WAIT = 150  # rounds

Rounds = Iterator[None]  # a part of the plan, which yields to let a round pass


class CarefulPlan(Script):
    _known: Dangers

    def __init__(self, army: Army) -> None:
        super().__init__(army)
        self._rounds: Rounds | None = None

    def _think(self, view: View) -> None:
        if self._rounds is None:
            self._known, self._rounds = Dangers(view), self._raid()
        self._known.look(view)
        next(self._rounds, None)

    @property
    def _men(self) -> list[Man]:
        """All but a spy, who stays outside."""
        return [man for man in self._known.view.men if man.kind.moves and not _is_spy(man)]

    @property
    def _fighters(self) -> list[Man]:
        return [man for man in self._men if man.kind.fights]

    @property
    def _diggers(self) -> list[Man]:
        return [man for man in self._men if man.kind.blasts]

    @property
    def _can_take_care(self) -> bool:
        return bool(self._fighters) and self.tasks_given < MOST_TASKS - _LAST_TASKS

    def _raid(self) -> Rounds:
        known = self._known
        yield from self._scout()
        while self.tasks_given < MOST_TASKS and self._men:
            if not (goals := known.their_goals):
                self._give(self._men, Task(Aim.EXPLORE))
                while not known.their_goals:
                    yield
                continue
            start = (self._fighters or self._men)[0].cell
            goal = min(members(goals), key=lambda cell: steps_between(start, cell))
            if (known.guards or known.turrets) and self._can_take_care:
                yield from self._advance(goal)
            elif 1 < goals.bit_count() <= len(self._fighters) and self._can_take_care:
                yield from self._split(goals)
            else:
                yield from self._strike(self._men, goal, is_wary=self._can_take_care)
            yield

    def _scout(self) -> Rounds:
        """A spy walks along their front."""
        if spies := [man for man in self._known.view.men if _is_spy(man)][:1]:
            margin = min(spies[0].kind.view, COLS // 2)
            ends = _OUTSIDE + COLS + margin, _OUTSIDE + 2 * COLS - 1 - margin
            for cell in sorted(ends, key=lambda cell: steps_between(spies[0].cell, cell)):
                yield from self._walk(spies, cell)
            self._go(spies, _OUTSIDE - COLS + cell % COLS)

    def _advance(self, goal: int) -> Rounds:
        """Get one stage nearer: round what can be avoided, and together up to what cannot."""
        known, men = self._known, self._men
        start = min((man.cell for man in self._fighters), key=lambda at: steps_between(at, goal))
        route = known.safest_route(start, goal, bool(self._diggers))
        at_goal = near(1 << goal, NEAR_GOAL, known.open)
        hazards = known.zone | at_goal | known.solid
        clear = [start, *takewhile(lambda cell: not hazards >> cell & 1, route)]
        ahead = route[len(clear) - 1 :]
        guarded = known.zone & cell_set(ahead) & ~(at_goal if known.turrets >> goal & 1 else 0)
        is_gathered = all(
            near(1 << clear[-1], len(men) + 1, known.open) >> it.cell & 1 for it in men
        )
        if not is_gathered:
            yield from self._walk(men, self._waypoint(clear[:-2] or clear, known.zone | at_goal))
        elif ahead and known.solid >> ahead[0] & 1:
            yield from self._dig(ahead[0])
            beyond = [*takewhile(lambda cell: not hazards >> cell & 1, ahead[1 : len(men)])]
            if beyond and self._can_take_care:  # or some would take another way that is as short
                yield from self._walk(self._men, beyond[-1])
        elif guarded:
            yield from self._fight([start, *route], guarded)
        else:
            yield from self._prepare_and_strike(goal, start)

    def _waypoint(self, route: list[int], hazards: int) -> int:
        """The farthest cell to which men who find their own way would keep out of danger."""
        view, kinds = self._known.view, [man.kind for man in self._men]
        for cell in route[::-2]:
            if not cell_set(self._tasks.preview(view, kinds, cell).cells) & hazards:
                return cell
        return route[-1]

    def _fight(self, route: list[int], guarded: int) -> Rounds:
        """Draw guards through a door if there is one, or else fall on the nearest together."""
        known = self._known
        first = next(at for at, cell in enumerate(route) if guarded >> cell & 1)
        foes = known.guards | known.turrets
        foe = min(members(foes), key=lambda cell: steps_between(cell, route[first]))
        before = takewhile(lambda cell: not beside(foes) >> cell & 1, route)
        doors = [
            cell
            for cell, entry in pairwise(before)
            if ENEMY_HOME >> cell & 1
            and near(1 << foe, _LURED_FROM, known.open) >> cell & 1
            and known.is_doorway(cell, entry)
        ]
        if doors and known.guards >> foe & 1 and len(self._fighters) > 1:
            yield from self._lure(doors[-1], route[route.index(doors[-1]) :])
        else:
            left = known.view.theirs.fight.number
            self._go(self._fighters, foe)
            yield from self._wait(lambda: known.view.theirs.fight.number < left)

    def _lure(self, door: int, route: list[int]) -> Rounds:
        """One man shows himself and runs back. If that brings nobody, he goes in farther."""
        known, depth = self._known, 0
        self._give(self._fighters, Task(Aim.POST, door))
        yield from self._wait()
        while self._can_take_care and near(1 << door, _LURED_FROM, known.open) & known.guards:
            spots = [cell for cell in route if known.zone >> cell & 1][: depth + 1]
            baits = [man for man in self._fighters if BESIDE[door] >> man.cell & 1]
            if not (spots and baits):
                return
            left = known.view.theirs.fight.number
            yield from self._show(max(baits, key=lambda man: man.life), spots[-1])
            self._give(self._fighters, Task(Aim.POST, door))
            yield from self._wait()
            depth = 0 if known.view.theirs.fight.number < left else depth + 2

    def _show(self, bait: Man, cell: int) -> Rounds:
        posts = self._known.guards
        self._go([bait], cell)
        yield from self._wait(lambda: self._known.guards != posts)

    def _prepare_and_strike(self, goal: int, start: int) -> Rounds:
        """Open every side of a goal that shoots back, and shut out those whom it would call."""
        known = self._known
        if known.turrets >> goal & 1:
            for wall in members(BESIDE[goal] & known.showing(known.legend.breakable)):
                if self._diggers and self._can_take_care:
                    yield from self._dig(wall)
        men = self._men
        if (door := known.cell_to_block(goal, start)) is not None and len(men) > 1:
            toughest = max(men, key=lambda man: man.life)
            men.remove(toughest)
            if self._can_take_care:
                yield from self._walk([toughest], door)
        yield from self._strike(men, goal, is_wary=False)

    def _split(self, goals: int) -> Rounds:
        """The men are shared out, from left to right."""
        cells = sorted(members(goals), key=lambda cell: cell % COLS)
        men = sorted(self._fighters, key=lambda man: man.cell % COLS)
        for at, goal in enumerate(cells):
            self._go(men[at * len(men) // len(cells) : (at + 1) * len(men) // len(cells)], goal)
        yield from self._wait()

    def _strike(self, men: Sequence[Man], goal: int, is_wary: bool) -> Rounds:
        known = self._known
        self._go(men, goal)
        while known.their_goals >> goal & 1 and not (is_wary and (known.guards or known.turrets)):
            yield

    def _dig(self, wall: int) -> Rounds:
        self._go(self._diggers, wall)
        for _ in range(_LONGEST_WAIT):
            yield
            if not (self._known.solid >> wall & 1 and self._diggers):
                return

    def _walk(self, men: Sequence[Man], cell: int) -> Rounds:
        self._go(men, cell)
        yield from self._wait(lambda: self._have_stopped(men))

    def _have_stopped(self, men: Sequence[Man]) -> bool:
        view, kinds = self._known.view, [man.kind for man in men]
        pairs = zip(view.men, self._tasks.doings(view), strict=True)
        return all(doing.activity is Activity.IDLE for man, doing in pairs if man.kind in kinds)

    def _wait(self, is_over: Callable[[], bool] = bool) -> Rounds:
        """Until it is over, or nobody has moved or fought for a while."""
        known, still = self._known, 0
        for _ in range(_LONGEST_WAIT):
            before = known.view.cells
            yield
            is_still = known.view.cells == before and not beside(known.men) & known.foes
            still = still + 1 if is_still else 0
            if still >= _STILL_ROUNDS or is_over():
                return

    def _go(self, men: Sequence[Man], cell: int) -> None:
        living = [man for man in men if self._known.view.man(man.kind.char)]
        if self.tasks_given < MOST_TASKS:
            self._give(living, Task(Aim.GO, cell))


def _is_spy(man: Man) -> bool:
    kind = man.kind
    return (
        kind.moves and kind.x_ray and kind.view >= _SPY_SIGHT and not (kind.fights or kind.blasts)
    )
