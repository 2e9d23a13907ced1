"""The board of one turn, and what it costs to cross on foot or by blasting."""

from engine.board import members
from engine.bots.bot_chart import BotChart
from engine.cellsets import BESIDE, beside, cell_set, rows
from engine.orders import BLAST
from engine.routes import Terrain

# Rounds that a route is charged for a cell, beyond the one for the step.
_KILL = 30
_BUSY_COMRADE = 30
_IDLE_COMRADE = 2
_COMRADE_BEFORE_BLASTER = 8
_UNDER_FIRE = 3
_CAREFULLY_UNDER_FIRE = 20
_BLASTER_UNDER_FIRE = 20
_FOG_ON_FOOT = 2
_FOG_FOR_BLASTER = 3
_BUMP = 20
_OWN_WALL_FACTOR = 5  # a breach in my maze serves the enemy too

DEEP = rows(17, 23)  # enemies who stand nearer to the front are waiting to set out

_SETTLED = 3  # rounds without a step, after which a man is an obstacle


class Ground:
    """Every integer here is a set of cells. Fog counts as open."""

    def __init__(self, chart: BotChart, is_careful: bool) -> None:
        legend, men = chart.legend, chart.view.men
        self.chart = chart
        self.is_careful = is_careful  # whether life matters, and time does not
        self.fog = chart.fog
        self.my_goals = chart.my_goals
        self.my_walls = chart.showing(legend.my_walls)
        self.enemy_walls = chart.showing(legend.their_walls)
        self.armed = chart.armed
        self.under_fire = beside(chart.armed)
        self.enemies = chart.foes | chart.sentries
        self.bumps = chart.bumps
        self.open = chart.open
        # What a blaster would fire at.
        self.walls = self.my_walls | self.enemy_walls
        if legend.has_hidden_walls:
            self.walls |= self.bumps

        self.fighters = cell_set(man.cell for man in men if man.kind.fights) & chart.men
        self.blasters = cell_set(man.cell for man in men if man.kind.blasts) & chart.men
        self.still = cell_set(man.cell for man in men if chart.rounds_still(man)) & chart.men
        self.engaged = self.fighters & self.still & beside(chart.foes)
        # Where a step can be expected to succeed: a comrade on the move will have gone on.
        self.free = self.open & ~(chart.foes | self.bumps | self.still)
        self.settled = cell_set(man.cell for man in men if chart.rounds_still(man) >= _SETTLED)
        self._digging = self.still & cell_set(
            man.cell for man in men if man.program and man.program[0].verb == BLAST
        )
        # The men whose death wins the game, or where they probably are.
        has_goal = chart.view.theirs.goal.number > 0
        suspected = 0 if is_careful else self._guarded_fog()
        self.objective = (chart.enemy_goals or suspected) if has_goal else self.enemies
        self.on_foot = self._on_foot()
        self.blasting = self._blasting()

    def _guarded_fog(self) -> int:
        """Bodyguards hide a goal, but give it away: unseen cells that they flank or shut in."""
        guards = self.chart.sentries & DEEP
        return cell_set(
            cell
            for cell in members(self.fog & beside(guards))
            if (BESIDE[cell] & guards).bit_count() > 1 or not BESIDE[cell] & self.open & ~guards
        )

    def _on_foot(self) -> Terrain:
        return Terrain(
            self.open & ~(self.chart.unseen_walls | (self.enemies if self.is_careful else 0)),
            (
                (self.fog & ~self.bumps, _FOG_ON_FOOT),
                (self.chart.sentries | self.bumps, _KILL),
                (self.engaged, _BUSY_COMRADE),
                (self.under_fire, _CAREFULLY_UNDER_FIRE if self.is_careful else _UNDER_FIRE),
                (self._digging, _COMRADE_BEFORE_BLASTER),
                (self.settled, _IDLE_COMRADE),
            ),
        )

    def _blasting(self) -> Terrain:
        walls = self.chart.diggable()
        passable = self.open | self.my_walls | sum(cells for cells, _ in walls)
        return Terrain(
            passable & ~(self.chart.sentries | self.engaged),
            (
                (self.bumps, _BUMP),
                (self.under_fire, _BLASTER_UNDER_FIRE),
                (self.fog, _FOG_FOR_BLASTER),
                *walls,
                (self.my_walls, _OWN_WALL_FACTOR * max(self.chart.legend.hardest_wall, 1)),
                (self.settled, _COMRADE_BEFORE_BLASTER),
            ),
        )
