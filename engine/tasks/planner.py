"""What each man on a task wants to do in this turn, before comrades are taken into account."""

from collections.abc import Collection

from engine.cellsets import BESIDE, BOARD, near
from engine.orders import FIGHT
from engine.tasks.purposes import Purpose, manner_of, purpose_of
from engine.tasks.task_chart import TaskChart
from engine.tasks.walker import (
    DIGGING,
    FIGHTING,
    LOST,
    RESTING,
    WALKING,
    Walker,
)
from engine.tasks.ways import Way, Ways

_SPOT_SEARCH = 8  # steps that a man will go round a crowd to get nearer


class Planner:
    """It serves for one turn, and sets each walker's purpose, way, state and wanted cell."""

    def __init__(self, chart: TaskChart, ways: Ways, at: dict[int, Walker]) -> None:
        self._chart, self._ways, self._at = chart, ways, at

    def plan(self, parties: Collection[Collection[Walker]]) -> None:
        """The men of a party have the same task and the same abilities."""
        self._ways.start_turn()
        for party in parties:
            self._plan_party(party)
        for walker in self._at.values():
            if walker.state is WALKING and self._has_reached_crowd(walker):
                self._join_crowd(walker)

    def _plan_party(self, party: Collection[Walker]) -> None:
        chart, first = self._chart, next(iter(party))
        task, kind = first.task, first.man.kind
        purpose = purpose_of(chart, task, kind)
        if first.is_chasing:  # he was sent to fight, even if that takes him home
            purpose = purpose._replace(wary=BOARD)
        targets, area, verb, wary, settles = purpose[:5]
        foes, way = chart.foes if kind.fights else 0, None
        for walker in party:
            cell = walker.cell
            walker.purpose = purpose
            walker.wants = walker.step = walker.way = None
            if verb and (victims := BESIDE[cell] & targets):
                walker.wants = victims.bit_length() - 1
                walker.state = FIGHTING if verb == FIGHT else DIGGING
                continue
            has_arrived = not targets or area & 1 << cell
            if foes and BESIDE[cell] & foes and (has_arrived or wary & 1 << cell):
                walker.state = FIGHTING
            elif has_arrived and not (settles and targets):
                walker.state = RESTING
            else:
                way = way or self._ways.to((task, verb), targets, manner_of(kind, purpose))
                walker.way = way
                if has_arrived:
                    walker.state, walker.spot = RESTING, None
                elif walker.spot is None or not self._keep_to_spot(walker, way, purpose):
                    self._set_out(walker, way)

    def _set_out(self, walker: Walker, way: Way) -> None:
        chart, kind = self._chart, walker.man.kind
        walker.way = way
        walker.wants = wants = way.step(walker.cell, walker.heading)
        if wants is None:
            walker.state = LOST
        elif kind.blasts and chart.view.cells[wants] in chart.legend.breakable:
            walker.state = DIGGING
        elif kind.fights and chart.view.cells[wants] in chart.legend.foes:
            walker.state = FIGHTING
        else:
            walker.state = WALKING

    def _keep_to_spot(self, walker: Walker, way: Way, purpose: Purpose) -> bool:
        """He stays on his spot until there is room ahead, and gives it up if he is put off it."""
        spot, cell = walker.spot, walker.cell
        if purpose.settles and spot == cell:
            ahead = way.step(cell)
            if ahead is not None and (ahead in self._at or self._chart.standing & 1 << ahead):
                walker.state = RESTING
                return True
        elif purpose.settles and spot is not None and walker.state is WALKING:
            self._set_out(walker, self._way_to_spot(walker, spot))
            return True
        walker.spot = None
        return False

    def _way_to_spot(self, walker: Walker, spot: int) -> Way:
        manner = manner_of(walker.man.kind, walker.purpose)
        return self._ways.to(spot, 1 << spot, manner, self._chart.men)

    def _has_reached_crowd(self, walker: Walker) -> bool:
        """Whether men stand all the way from him to his place, or to one who was sent there too."""
        cell, purpose, standing = walker.wants, walker.purpose, self._chart.standing
        if not purpose.settles or walker.way is None or walker.spot is not None:
            return False
        while cell is not None:
            other = self._at.get(cell)
            if other is None:
                return bool(standing and standing & purpose.area & 1 << cell)
            if other.state is not RESTING:
                break
            if other.task == walker.task or purpose.area & 1 << cell:
                return True
            cell = walker.way.step(cell)
        return False

    def _join_crowd(self, walker: Walker) -> None:
        """Choose the nearest cell to his place that he can get to without moving anybody."""
        chart, cell, way = self._chart, walker.cell, walker.way
        assert way is not None
        free = chart.open & ~(chart.men | chart.obstacles | chart.foes)
        options = near(1 << cell, _SPOT_SEARCH, free)
        for other in self._at.values():
            if other.spot is not None:
                options &= ~(1 << other.spot)
        best = way.field.nearest(options, 1).bit_length() - 1
        if best >= 0 and way.rounds(best) < way.rounds(cell):
            walker.spot = best
            self._set_out(walker, self._way_to_spot(walker, best))
        else:
            walker.spot, walker.state, walker.wants = cell, RESTING, None
