"""Whom to shoot next, of an army that stands still. What cannot be seen of it is guessed."""

from engine.board import members
from engine.bots.ground import Ground
from engine.bots.kill_order import Defences, Strike, first_strike
from engine.cellsets import beside, cell_set, near, reachable

_SIDES = 4


class Targets:
    """Keeps its choice until something changes near the goal, as the search is costly."""

    def __init__(self) -> None:
        self._known: tuple[Defences | None, int] = (None, 0)
        self._strike: Strike | None = None

    def next_strike(self, ground: Ground) -> Strike | None:
        """None while there is no telling where the goal is."""
        defences = _defences(ground)
        if (known := (defences, ground.enemies)) != self._known:
            self._known = known
            self._strike = defences and first_strike(defences, _lives(ground, defences))
        return self._strike


def _defences(ground: Ground) -> Defences | None:
    chart = ground.chart
    if not ground.enemies:
        return None
    walls = ground.enemy_walls & ground.blasting.passable if ground.blasters else 0
    passable = ground.open & ~ground.bumps | walls
    outside = reachable(ground.fighters, passable & ~ground.enemies)
    theirs = chart.view.theirs
    hidden = _hiding_places(ground, passable, outside)
    # Men stand outermost, fighters before the others, and the goal behind them all.
    goal = next(members(chart.enemy_goals), hidden[-1] if hidden else None)
    if goal is None:
        return None
    guards = [cell for cell in hidden if cell != goal]
    armed = cell_set(guards[: max(theirs.fight.number - ground.armed.bit_count(), 0)])
    men = ground.enemies | cell_set(hidden)
    return Defences(
        goal,
        men,
        ground.armed | armed,
        walls & near(men, 1),
        passable,
        outside,
        min(ground.fighters.bit_count(), _SIDES),
    )


def _hiding_places(ground: Ground, passable: int, outside: int) -> list[int]:
    """For each man not yet seen, a cell that only a fight can lead to. The outermost come first."""
    chart = ground.chart
    wanted = max(chart.view.theirs.total.number - ground.enemies.bit_count(), 0)
    # A cell behind a man whom I could not see counts as explored, and may still hold another.
    unseen = ground.fog or chart.unsearched & ground.open & ~ground.enemies
    inside, ring, cells = passable & ~outside, outside, list[int]()
    while ring and inside & unseen and len(cells) < wanted:
        ring = beside(ring) & inside
        inside ^= ring
        cells += members(ring & unseen)
    return cells[:wanted]


def _lives(ground: Ground, defences: Defences) -> dict[int, float]:
    theirs = ground.chart.view.theirs
    usual = theirs.fight.life / max(theirs.fight.number, 1) or 1
    lives = {
        cell: ground.chart.life_at(cell) if ground.enemies >> cell & 1 else usual
        for cell in members(defences.men)
    }
    return lives | {defences.goal: theirs.goal.life / theirs.goal.number}
