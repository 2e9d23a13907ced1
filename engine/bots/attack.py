"""Who goes to find the enemy's goal, to open a way to it, and to destroy it."""

from itertools import islice
from math import ceil

from engine.bots import aims
from engine.bots.assignments import Assignment, Duty, follow, unassigned
from engine.bots.escort import Breach, next_breach
from engine.bots.gathering import gather
from engine.bots.ground import Ground
from engine.bots.levels import Level
from engine.bots.melee import Daring, Melee
from engine.bots.openings import Opening
from engine.cellsets import beside, cell_set, near
from engine.routes import NEVER
from engine.view import Man

_ALL_BUT_THERE = 3  # rounds from his aim at which a man is no longer called away
_LOOKAHEAD = 3  # steps of a man's way on which an enemy bars it


class Attack:
    def __init__(self, ground: Ground, level: Level, opening: Opening, daring: Daring) -> None:
        self._ground, self._level, self._opening, self._daring = ground, level, opening, daring
        self._walking = aims.Aims(aims.for_fighters(ground, level, opening))

    def send(self, men: list[Man]) -> list[Assignment]:
        """Assignments for those of these men who are to attack."""
        ground, level = self._ground, self._level
        raiders = self._raiders([man for man in men if man.kind.fights])
        fights = []
        if ground.enemies and not ground.is_careful:
            fights = Melee(ground, level, self._daring, self._foes(raiders)).assignments(raiders)

        blasting = aims.Aims(aims.for_blasters(ground, level, self._opening))
        blasters = [man for man in men if man.kind.blasts and not man.kind.fights]
        digs = [_pursue(man, Duty.DIG, blasting) for man in blasters]
        digs = sorted(digs, key=lambda dig: dig.rounds)[: ceil(level.blasters * len(blasters))]
        breach = next_breach(ground, digs)
        if level.is_patient and self._daring < Daring.ANY and ground.chart.enemy_is_moving:
            digs = [dig for dig in digs if not ground.under_fire >> dig.man.cell & 1]
        raids = [self._raid(man, blasting, breach) for man in unassigned(raiders, fights)]
        if self._daring < Daring.ANY:
            raids = [_short_of_fire(ground, raid) for raid in raids]
        if level.is_patient and self._daring < Daring.RACE:
            raids = gather(ground, raids, fights)

        scouting = aims.Aims(aims.for_scouts(ground, level, self._opening))
        scouts = [man for man in men if not (man.kind.blasts or man.kind.fights)]
        return fights + digs + raids + [_pursue(man, Duty.SCOUT, scouting) for man in scouts]

    def _raiders(self, fighters: list[Man]) -> list[Man]:
        """Those who are furthest on. The others wait their turn."""
        wanted = ceil(self._level.raiders * self._ground.fighters.bit_count())
        if wanted >= len(fighters):
            return fighters
        walks = [_pursue(man, Duty.ADVANCE, self._walking) for man in fighters]
        return [walk.man for walk in sorted(walks, key=lambda walk: walk.rounds)[:wanted]]

    def _foes(self, raiders: list[Man]) -> int:
        """The enemies worth a fight. In a race, that is only those who are in the way."""
        ground, ways = self._ground, 0
        for man in raiders:
            if near(1 << man.cell, _LOOKAHEAD) & ground.enemies:
                field = self._walking.best_from(man.cell)
                ways |= cell_set(islice(field.route(man.cell), _LOOKAHEAD)) if field else 0
        at_goal = beside(ground.objective | ground.fighters & beside(ground.objective))
        armed = ground.armed & at_goal if self._daring is Daring.RACE else ground.armed
        if not (self._level.is_patient or ground.chart.enemy_is_moving):
            armed &= beside(ways)  # with no plan of assault, a guard left alone is life saved
        return ground.enemies & (ways | ground.objective | armed)

    def _raid(self, man: Man, blasting: aims.Aims, breach: Breach | None) -> Assignment:
        if man.kind.blasts and not self._ground.objective:
            dig = _pursue(man, Duty.DIG, blasting)
            if dig.field:
                return dig
        walk = _pursue(man, Duty.ADVANCE, self._walking)
        return breach.instead_of(walk) if breach and walk.rounds > _ALL_BUT_THERE else walk


def _short_of_fire(ground: Ground, raid: Assignment) -> Assignment:
    """Whether to step up to an enemy is for the melee to say."""
    if ground.is_careful or raid.steps & ~ground.under_fire or not raid.steps:
        return raid
    return Assignment(raid.man, Duty.RESERVE, rounds=raid.rounds)


def _pursue(man: Man, duty: Duty, choices: aims.Aims) -> Assignment:
    field = choices.best_from(man.cell)
    return follow(man, duty, field) if field else Assignment(man, Duty.REST, rounds=NEVER)
