"""What a careful raider keeps clear of: enemies who would beat any one of his men."""

from math import inf

from engine.board import COLS, ROWS, members
from engine.cellsets import BESIDE, ENEMY_HOME, beside, near, reachable, rows
from engine.chart import Chart
from engine.raids.holder import ALARM_REACH, GUARD_REACH
from engine.routes import Field, Terrain
from engine.view import ENEMY, View

# Rounds that a route is charged for a cell.
_TURRET, _DANGER, _NEAR_DANGER = 900, 150, 3
_AROUND = 6  # steps within which a way round a doorway counts
_FIRST_COLUMN = sum(1 << row * COLS for row in range(ROWS))


class Dangers(Chart):
    """Every integer is a set of cells, unless it is called a cell."""

    def __init__(self, view: View) -> None:
        super().__init__(view.army)
        best = max((man.life for man in view.men if man.kind.fights), default=0)
        kinds = [kind for kind in view.army.kinds if kind.fights and kind.life > best]
        self._moving, self._hiding, self._fixed = (
            frozenset(ord(kind.shown) + ENEMY for kind in chosen) & self.legend.foes
            for chosen in (
                [kind for kind in kinds if kind.moves],
                [kind for kind in kinds if kind.moves and not kind.always_visible],
                [kind for kind in kinds if not kind.moves],
            )
        )
        self._sight = max((kind.view for kind in kinds if kind.moves), default=0)
        self._zone_for, self._zone = (0, 0), 0

    def look(self, view: View) -> None:
        super().look(view)
        seen = self.showing(self._hiding)
        self.forget_sentries(self.sentries_gone(inf) | beside(seen))  # those have taken a step
        self.note_sentries(seen)

    @property
    def guards(self) -> int:
        """Where they are, or were last seen."""
        return self.sentries | self.showing(self._moving)

    @property
    def turrets(self) -> int:
        return self.showing(self._fixed)

    @property
    def zone(self) -> int:
        """Where a man would be shot at, or draw a guard."""
        if self._zone_for != (wanted := (self.guards, self.open)):
            self._zone_for, self._zone = wanted, 0
            for cell in members(self.guards):
                walked = near(1 << cell, GUARD_REACH, self.open & ENEMY_HOME)
                self._zone |= walked & _square(cell, self._sight) | BESIDE[cell]
        return self._zone | self.turrets | beside(self.turrets)

    def safest_route(self, start: int, goal: int, digs: bool) -> list[int]:
        walls, zone = self.diggable() if digs else [], self.zone
        delays = (self.turrets, _TURRET), (zone, _DANGER), *walls, (beside(zone), _NEAR_DANGER)
        terrain = Terrain(self.open | sum(cells for cells, _ in walls), delays)
        return [*Field(terrain, 1 << goal).route(start)]

    def is_doorway(self, cell: int, entry: int) -> bool:
        """Whether three can stand round a cell, and be reached from `entry` only through it."""
        sides = BESIDE[cell] & self.open & ~(1 << entry)
        floor = near(1 << cell, _AROUND, self.open) & ~(1 << cell)
        return sides.bit_count() == 3 and not reachable(1 << entry, floor) & sides

    def cell_to_block(self, goal: int, start: int) -> int | None:
        """Where one man keeps from the goal all the guards whom its alarm would call."""
        floor = self.open & ENEMY_HOME
        if not (called := self.guards & near(1 << goal, ALARM_REACH, floor)):
            return None
        for cell in Field(Terrain(floor), 1 << goal).route(called.bit_length() - 1):
            if not self.zone >> cell & 1 and cell != goal:
                inside = reachable(1 << goal, self.open & ~(1 << cell))
                if inside >> start & 1 and not reachable(1 << goal, floor ^ 1 << cell) & called:
                    return cell
        return None


def _square(cell: int, reach: int) -> int:
    row, col = divmod(cell, COLS)
    strip = (1 << min(col + reach + 1, COLS)) - (1 << max(col - reach, 0))
    return strip * _FIRST_COLUMN & rows(max(row - reach, 0), min(row + reach, ROWS - 1))
