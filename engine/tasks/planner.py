"""What each man on a task wants to do in this turn, before comrades are taken into account."""

from collections.abc import Collection, Hashable

from engine.cellsets import BESIDE, BOARD, cell_set, near
from engine.objects import Kind
from engine.orders import FIGHT
from engine.tasks.posts import Post
from engine.tasks.purposes import (
    Purpose,
    at_place,
    behind_fighters,
    escorting,
    going_out,
    manner_of,
    purpose_of,
)
from engine.tasks.task_chart import TaskChart
from engine.tasks.teams import Team
from engine.tasks.walker import (
    DIGGING,
    FIGHTING,
    LOST,
    PATIENCE,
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

    def plan(self, teams: Collection[Team]) -> None:
        self._ways.start_turn()
        for team in teams:
            if team.takes_post:
                team.review_post(self._chart)
            for party in team.parties:
                self._plan_party(team, party)
            if team.diggers:
                self._use_tunnels(team)
            elif team.post:
                self._exchange_places(team, team.post)
        for walker in self._at.values():
            if walker.state is WALKING and self._has_reached_crowd(walker):
                self._join_crowd(walker)

    def _plan_party(self, team: Team, party: list[Walker]) -> None:
        chart, task, kind = self._chart, team.task, party[0].man.kind
        if team.post and party[0].place is not None:
            self._plan_post(team.post, party)
            return
        purpose = purpose_of(chart, task, kind)
        if party[0].is_chasing:  # he was sent to fight, even if that takes him home
            purpose = purpose._replace(wary=BOARD)
        if team.explores and purpose.targets and not kind.fights:
            fighters = cell_set([it.cell for it in team.fighters if it.state is not LOST])
            purpose = behind_fighters(chart, fighters) if fighters else purpose
        self._pursue(party, purpose, task)

    def _plan_post(self, post: Post, party: list[Walker]) -> None:
        chart, task = self._chart, party[0].task
        if chart.foes and party[0].man.kind.fights and (purpose := going_out(chart, task, post)):
            self._pursue(party, purpose, task)
        else:
            self._go_to_places(post, party)

    def _go_to_places(self, post: Post, walkers: list[Walker]) -> None:
        foes = self._chart.foes
        for walker in walkers:
            assert walker.place is not None
            is_settled = walker.state is RESTING and walker.purpose.area == 1 << walker.place
            if not (is_settled and walker.cell == walker.place) or BESIDE[walker.cell] & foes:
                self._pursue([walker], at_place(walker.task, post, walker.place), walker.place)

    def _exchange_places(self, team: Team, post: Post) -> None:
        """One who is in a comrade's way goes on to the comrade's place, and leaves him his own."""
        unchecked = [walker for walker in team.walkers if walker.state is WALKING]
        for _ in range(len(team.walkers) ** 2):
            if not unchecked:
                break
            walker = unchecked.pop()
            other = None if walker.wants is None else self._at.get(walker.wants)
            if not other or walker.purpose.verb or other.purpose.verb:
                continue
            is_in_way = other.state is RESTING or other.wants == walker.cell
            if is_in_way and team.may_exchange(walker, other):
                walker.place, other.place = other.place, walker.place
                self._go_to_places(post, [walker, other])
                unchecked.append(other)

    def _use_tunnels(self, team: Team) -> None:
        """Men who were sent with a blaster keep by him, where his way will be the quicker."""
        chart = self._chart
        walking = [
            it for it in team.walkers if it.state in (WALKING, LOST) and not it.man.kind.blasts
        ]
        for digger in team.diggers:
            if not (walking and digger.way) or digger.waited >= PATIENCE:
                continue
            route = digger.way.known_route(digger.cell)
            if chart.legend.solid.isdisjoint(map(chart.view.cells.__getitem__, route[:-1])):
                continue
            rounds, ward = digger.way.rounds(digger.cell), 1 << digger.cell
            for walker in [*walking]:
                assert walker.way
                if (walk := walker.way.rounds(walker.cell)) <= rounds:
                    continue
                kind = walker.man.kind
                purpose = escorting(chart, ward, kind)._replace(leaders=ward)
                way = self._way(digger, purpose, kind)
                if way.rounds(walker.cell) + len(route) < walk:
                    walking.remove(walker)
                    walker.spot = None
                    self._pursue([walker], purpose, digger)

    def _way(self, name: Hashable, purpose: Purpose, kind: Kind) -> Way:
        key = name, purpose.verb, bool(purpose.leaders)
        return self._ways.to(key, purpose.targets, manner_of(kind, purpose))

    def _pursue(self, party: list[Walker], purpose: Purpose, name: Hashable) -> None:
        """Those who are given one `name` share their way."""
        chart, kind = self._chart, party[0].man.kind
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
            if BESIDE[cell] & foes and (has_arrived or wary & ~walker.breaks_off & 1 << cell):
                walker.state = FIGHTING
            elif has_arrived and not (settles and targets):
                walker.state = RESTING
            else:
                way = way or self._way(name, purpose, kind)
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
