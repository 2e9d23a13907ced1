"""Each fighter's next step near the enemy, chosen by playing the next few rounds out.

In the rounds played out, every man who has nobody to shoot walks to the nearest cell from which
he would have. A step is worth the shots that my men then fire, less those that they draw.
"""

from engine.board import members
from engine.bots.assignments import Assignment, Duty, follow
from engine.bots.ground import Ground
from engine.cellsets import BESIDE, beside, near
from engine.routes import Field, Terrain

_CLOSE = 3  # steps from an armed enemy within which a man's step is weighed
_REACH = 4  # steps from which men are expected to join in
_ROUNDS = 4
_LASTS = 3  # further rounds for which the fight is taken to go on as it then stands
_FAR_FROM_HOME = 12  # rounds, from which a man who is called home stops for nobody
_MAX_TRIALS = 24  # which bounds the time of a decision


def with_close_steps(ground: Ground, assignments: list[Assignment]) -> list[Assignment]:
    """The same assignments, but for fighters who gain by another step, or by none."""
    foes = ground.armed & ground.chart.foes
    # Those who are at either goal have more to do there than to trade shots.
    posted = ground.my_goals | beside(ground.my_goals | ground.objective)
    close = near(foes, _CLOSE, ground.open) & ground.fighters & ~posted if foes else 0
    if not close:
        return assignments
    fight = _Fight(ground, foes)
    planned = _planned_cells(ground, assignments, fight.vacant)
    mine = sum(planned.values())
    best, trials, changed = fight.worth(mine), 0, []
    for assignment in assignments:
        man = assignment.man
        if close >> man.cell & 1 and trials < _MAX_TRIALS and not _hurries(ground, assignment):
            others = mine ^ planned[man.cell]
            for cell in members((BESIDE[man.cell] & fight.vacant | 1 << man.cell) & ~mine):
                trials += 1
                if (worth := fight.worth(others | 1 << cell)) > best:
                    best, mine = worth, others | 1 << cell
                    if cell == man.cell:
                        assignment = Assignment(man, Duty.FIGHT, steps=BESIDE[cell] & foes)
                    else:
                        assignment = follow(man, Duty.WITHDRAW, Field(Terrain(0), 1 << cell))
        changed.append(assignment)
    return changed


def _hurries(ground: Ground, assignment: Assignment) -> bool:
    is_urgent = ground.chart.goal_is_under_fire or assignment.rounds > _FAR_FROM_HOME
    return assignment.duty is Duty.DEFEND and is_urgent


def _planned_cells(ground: Ground, assignments: list[Assignment], vacant: int) -> dict[int, int]:
    """By each fighter's cell, the set of the one cell where his assignment puts him next."""
    planned = {}
    for man, _, _, steps, _ in assignments:
        if ground.fighters >> man.cell & 1:
            planned[man.cell] = 1 << (steps & vacant or 1 << man.cell).bit_length() - 1
            vacant &= ~planned[man.cell]
    return planned


class _Fight:
    """The men in sight, and the floor that they fight on. Every set is of cells."""

    def __init__(self, ground: Ground, foes: int) -> None:
        unarmed = ground.chart.men & ~ground.fighters
        self._fighters, self._foes, self._fire = ground.fighters, foes, beside(foes)
        self._floor = ground.open & ~(ground.enemies & ~foes | ground.bumps | unarmed)
        self._wards = ground.my_goals | unarmed & beside(ground.my_goals)
        self.vacant = self._floor & ~(foes | ground.fighters)
        # An enemy who could have closed in, and has not, is not to be waited for.
        stations = beside(ground.fighters | self._wards)
        idle = foes & ~stations
        self._passive = ground.chart.settled_enemies & idle & ~_step(idle, stations, self.vacant)

    def worth(self, mine: int) -> int:
        """My shots less his, if my fighters stand on these cells after this turn."""
        floor, foes, fire = self._floor, self._foes, self._fire
        lead = (mine & self._fighters & fire).bit_count()
        for _ in range(_ROUNDS):
            stations = beside(mine | self._wards)
            guns = foes & stations
            if coming := foes & ~(guns | self._passive):
                foes = foes ^ coming | _step(coming, stations, floor & ~(mine | foes))
                fire = beside(foes)
            shooters = mine & fire
            mine = shooters | _step(mine ^ shooters, fire, floor & ~(mine | foes))
            lead += shooters.bit_count() - guns.bit_count()
        guns = foes & beside(mine | self._wards)
        return lead + _LASTS * ((mine & fire).bit_count() - guns.bit_count())


def _step(men: int, stations: int, vacant: int) -> int:
    """Where these men stand after each has taken a step towards the nearest station."""
    ring, moved = stations & vacant, 0
    for _ in range(_REACH):
        if not (men and ring):
            break
        vacant ^= ring
        around = beside(ring)
        movers = men & around
        while movers:
            cell = movers.bit_length() - 1
            movers ^= 1 << cell
            if steps := BESIDE[cell] & ring & ~moved:
                moved |= steps & -steps
                men ^= 1 << cell
        ring = around & vacant
    return men | moved
