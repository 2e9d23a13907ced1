"""A fight with men who move: who shoots whom, who joins in, and who falls back.

Each armed enemy beside any of my men fires once a round, however many he could hit. So it costs
nothing to join in against one who is firing already, and a man who walks under fire wastes shots.
"""

from enum import IntEnum

from engine.board import members
from engine.bots.assignments import Assignment, Duty, follow, unassigned
from engine.bots.ground import Ground
from engine.bots.levels import Level
from engine.cellsets import BESIDE, beside, cell_set, near
from engine.routes import Field, Terrain
from engine.view import Man

_CLOSING_IN = 4  # steps from which men close in on an enemy who is not yet fighting
_ROUNDS_PER_HIT = 2
_MAX_FOES = 8  # that are weighed, which bounds the time of a decision


class Daring(IntEnum):
    """On what terms men begin a fight."""

    TWO_TO_ONE = 0
    MAN_TO_MAN = 1
    ANY = 2
    RACE = 3  # time matters more than life


class Melee:
    def __init__(self, ground: Ground, level: Level, daring: Daring, foes: int) -> None:
        """`foes` are the enemies who may be approached. Any who is armed is fought on contact."""
        self._ground, self._level, self._daring, self._foes = ground, level, daring, foes
        self._goals = ground.objective & ground.enemies & foes
        self._armed = ground.armed & ground.chart.foes
        self._at_my_goal = self._armed & beside(ground.my_goals) if level.is_patient else 0
        self._vacant = ground.open & ~(
            ground.enemies | ground.chart.men | ground.fog | ground.bumps
        )
        # Whom the enemy will go on shooting at. A blaster in the open steps out of fire.
        self._staying = (
            ground.fighters | ground.my_goals | ground.chart.men & beside(ground.my_goals)
        )
        self._cover = ground.open & ~(ground.enemies | ground.under_fire | ground.bumps)
        self._terrain = Terrain(self._cover & ~ground.engaged, ((ground.still, 2),))

    def assignments(self, men: list[Man]) -> list[Assignment]:
        """For those of these fighters who have a part in it."""
        ground = self._ground
        in_contact = beside(self._armed | self._goals)
        if self._daring is Daring.RACE:  # those who can still get by keep running
            in_contact = beside(self._goals) | beside(self._armed & self._foes) & ground.still
        contacts = [self._in_contact(man) for man in men if in_contact >> man.cell & 1]
        leaving = cell_set(part.man.cell for part in contacts if part.duty is Duty.WITHDRAW)
        firing = self._armed & beside(self._staying & ~leaving)
        parts = contacts + self._join(unassigned(men, contacts), firing)
        return parts + self._against_unarmed(unassigned(men, parts))

    def _against_unarmed(self, men: list[Man]) -> list[Assignment]:
        """Left alive, blasters open the walls and take up the cells that a fight will need."""
        ground = self._ground
        stations = beside(self._foes & ~ground.armed & ground.chart.foes)
        parts = [
            Assignment(man, Duty.FIGHT, steps=BESIDE[man.cell] & self._foes)
            for man in men
            if stations >> man.cell & 1
        ]
        if self._level.is_patient:
            stations &= self._vacant & ~ground.under_fire
            parts += self._send(unassigned(men, parts), stations, _CLOSING_IN)
        return parts

    def _in_contact(self, man: Man) -> Assignment:
        ground = self._ground
        busy = self._armed & beside(self._staying ^ 1 << man.cell)
        exits = BESIDE[man.cell] & self._vacant & ~beside(ground.armed & ~busy)
        if exits and self._should_fall_back(man, BESIDE[man.cell] & self._armed & ~busy):
            step = max(members(exits), key=lambda cell: self._support(man, cell))
            return follow(man, Duty.WITHDRAW, Field(self._terrain, 1 << step))
        return Assignment(man, Duty.FIGHT, steps=self._victim(man))

    def _should_fall_back(self, man: Man, guns: int) -> bool:
        """`guns` fire only because he is there. If they follow him, they meet his comrades."""
        ground = self._ground
        is_needed = BESIDE[man.cell] & (ground.my_goals | self._at_my_goal)
        if is_needed or not (guns and self._level.is_patient) or self._daring >= Daring.ANY:
            return False
        if guns.bit_count() > 1:
            return True
        sides = beside(guns) & ground.free & ~beside(self._armed & ~beside(ground.fighters))
        has_help = beside(sides) & self._cover & ground.fighters
        return self._daring is Daring.TWO_TO_ONE and not has_help

    def _support(self, man: Man, cell: int) -> int:
        """How good a cell is to fall back to. The best are those from which he can shoot on."""
        ground = self._ground
        around = near(1 << cell, 3, ground.open)
        comrades = around & ground.fighters & ~near(1 << man.cell, 1)
        can_shoot = ground.under_fire >> cell & 1
        return (4 if can_shoot else 0) + comrades.bit_count() - (around & self._armed).bit_count()

    def _join(self, men: list[Man], firing: int) -> list[Assignment]:
        ground, reach = self._ground, self._level.gang_reach
        vacant, quiet = self._vacant, ground.armed & ~firing
        if not self._level.weighs_odds:
            return self._send(men, beside(self._foes & ground.chart.foes) & vacant, reach)
        urgent = beside(self._goals) & ~beside(quiet) | beside(self._at_my_goal)
        parts = self._send(men, urgent & vacant, reach)
        taken = cell_set(_station(part) for part in parts)
        free = beside(firing & self._foes) & vacant & ~beside(quiet) & ~taken
        parts += self._send(unassigned(men, parts), free, reach)

        within = beside(near(cell_set(man.cell for man in men), reach, self._cover))
        for foe in list(members(quiet & self._foes & beside(within)))[:_MAX_FOES]:
            taken = cell_set(_station(part) for part in parts)
            sides = BESIDE[foe] & vacant & ~taken & ~beside(quiet ^ 1 << foe)
            steps = _CLOSING_IN + 2 if ground.chart.sentries >> foe & 1 else _CLOSING_IN
            gang = self._send(unassigned(men, parts), sides, steps)
            if len(gang) >= (2 if self._daring is Daring.TWO_TO_ONE else 1):
                parts += gang
                quiet ^= 1 << foe
        return parts

    def _send(self, men: list[Man], stations: int, reach: int) -> list[Assignment]:
        """The nearest man to the nearest station, and so on, by ways that are out of fire."""
        parts: list[Assignment] = []
        men = list(men)
        while men and stations:
            field = Field(self._terrain, stations)
            man = min(men, key=lambda man: field.rounds(man.cell, reach))
            if field.rounds(man.cell, reach) > reach:
                break
            parts.append(follow(man, Duty.CLOSE_IN, field))
            men.remove(man)
            stations ^= 1 << _station(parts[-1])
        return parts

    def _victim(self, man: Man) -> int:
        """Whoever is at my goal, or else the armed man who will fall soonest, or his goal."""
        around = BESIDE[man.cell]
        armed, goals = around & self._armed, around & self._goals
        if armed and goals:
            lasts = _ROUNDS_PER_HIT * man.life / armed.bit_count()
            is_heedless = self._daring is Daring.RACE or not self._level.weighs_odds
            if is_heedless or lasts > self._rounds_to_kill(next(members(goals))):
                return goals
        return 1 << min(
            members(armed & self._at_my_goal or armed or goals), key=self._rounds_to_kill
        )

    def _rounds_to_kill(self, enemy: int) -> float:
        ground, goal = self._ground, self._ground.chart.view.theirs.goal
        is_last_goal = goal.number == 1 and self._goals >> enemy & 1
        life = goal.life if is_last_goal else ground.chart.life_at(enemy)
        return _ROUNDS_PER_HIT * life / (BESIDE[enemy] & ground.fighters).bit_count()


def _station(approach: Assignment) -> int:
    assert approach.field
    *_, last = approach.field.route(approach.man.cell)
    return last
