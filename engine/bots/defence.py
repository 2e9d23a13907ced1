"""What the men do who are to hold the home: some shield the goal, and the rest fight near it."""

from engine.board import members
from engine.bots.assignments import Assignment, Duty, follow, unassigned
from engine.bots.ground import Ground
from engine.bots.levels import Level
from engine.bots.manning import man_stations
from engine.bots.melee import Daring, Melee
from engine.bots.reserves import Reserves
from engine.cellsets import BESIDE, beside, cell_set, near, rooms, rows
from engine.routes import NEVER, Field, Terrain
from engine.view import Man

# In steps from the goal.
_PERIMETER = 4  # within which an enemy is sought out
_ROOM = 6  # within which men wait for him
_AT_HAND = 12

_FRONT = rows(11, 11)

# Rounds that the way home is charged for a cell. Fights end and enemies move on, so it is little.
_FIGHT = 8
_IDLE_COMRADE = 2


def defend(ground: Ground, level: Level, men: list[Man]) -> list[Assignment]:
    if not men:
        return []
    chart, at_hand = ground.chart, near(ground.my_goals, _AT_HAND, ground.open)
    present = [man for man in men if at_hand >> man.cell & 1]
    sides = beside(ground.my_goals) & ground.open
    parts = _posts(ground, present) if level.weighs_odds else []
    if not sides & chart.foes:
        parts += _shields(ground, unassigned(present, parts), sides)

    # Those who are on their way home stop for nobody, while the goal needs them.
    is_needed = chart.goal_is_under_fire or (at_hand & ground.fighters).bit_count() < 2
    free = unassigned(present if is_needed else men, parts)
    parts += _fights(ground, level, [man for man in free if man.kind.fights])
    if not chart.goal_is_under_fire:
        parts += _waits(ground, unassigned(present, parts), sides)

    way_home = _way_home(ground, sides)
    for man in unassigned(men, parts):
        is_wanted = man.kind.fights or not at_hand >> man.cell & 1
        if is_wanted and not sides >> man.cell & 1 and way_home.rounds(man.cell) < NEVER:
            is_urgent = chart.is_invaded and man.kind.fights  # so the keys go to the fighters
            parts.append(follow(man, Duty.DEFEND if is_urgent else Duty.GUARD, way_home))
        else:
            parts.append(Assignment(man, Duty.GUARD))
    return parts


def _way_home(ground: Ground, sides: int) -> Field:
    chart = ground.chart
    fights = chart.foes | ground.engaged | ground.bumps
    delays = (fights, _FIGHT), (ground.settled, _IDLE_COMRADE)
    return Field(Terrain(ground.open & ~chart.unseen_walls, delays), sides & ~chart.men or sides)


def _posts(ground: Ground, men: list[Man]) -> list[Assignment]:
    """Fighters stand round the cell inside a door of the goal's hall: three shoot at one there."""
    chart, floor = ground.chart, rooms(ground.open | ground.my_goals)
    fighters = [man for man in men if man.kind.fights]
    hall = near(ground.my_goals, _AT_HAND - 1, floor) & ground.open
    outside = ground.open & ~hall
    mouths = hall & beside(outside & ~floor)
    if chart.goal_is_under_fire or chart.foes & hall & ~mouths:
        return []
    threat = chart.last_intrusion & outside if chart.is_invaded else 0
    way = Field(Terrain(outside), threat or _FRONT)
    doors = sorted(members(beside(hall) & outside), key=way.rounds)
    stations = 0
    for door in doors[: (len(fighters) + 1) // 3]:
        if floor >> door & 1 or way.rounds(door) == NEVER:
            break
        stations |= beside(BESIDE[door] & hall) & hall & ~mouths
    return _posted(*man_stations(ground, fighters, stations & ~ground.enemies))


def _shields(ground: Ground, men: list[Man], sides: int) -> list[Assignment]:
    """A man beside the goal keeps the enemy from it. The unarmed are the first choice."""
    unarmed = [man for man in men if not man.kind.fights]
    if near(ground.my_goals, _ROOM, ground.open) & ground.armed:  # too late to change places
        ready = sides | beside(sides & ~ground.chart.men)
        unarmed = [man for man in unarmed if ready >> man.cell & 1]
    holders, approaches = man_stations(ground, unarmed, sides)
    if len(unarmed) < sides.bit_count():
        left = sides & ~cell_set(man.cell for man in holders)
        for approach in approaches:
            left &= ~approach.field.targets if approach.field else left
        armed = man_stations(ground, [man for man in men if man.kind.fights], left)
        # One who has an enemy beside him belongs to the fight.
        holders += [man for man in armed.holders if not ground.under_fire >> man.cell & 1]
        approaches += [each for each in armed.approaches if not ground.engaged >> each.man.cell & 1]
    return _posted(holders, approaches)


def _posted(holders: list[Man], approaches: list[Assignment]) -> list[Assignment]:
    return [Assignment(man, Duty.GUARD) for man in holders] + [
        approach._replace(duty=Duty.DEFEND) for approach in approaches
    ]


def _fights(ground: Ground, level: Level, men: list[Man]) -> list[Assignment]:
    perimeter = near(ground.my_goals, _PERIMETER, ground.open)
    foes = ground.chart.foes & (perimeter | near(cell_set(man.cell for man in men), 2))
    daring = Daring.TWO_TO_ONE if level.is_patient else Daring.MAN_TO_MAN
    if ground.chart.goal_is_under_fire:
        daring = Daring.ANY
    return Melee(ground, level, daring, foes).assignments(men) if foes else []


def _waits(ground: Ground, men: list[Man], sides: int) -> list[Assignment]:
    """Apart, so that each has room to fall back. With the enemy close, they save their keys."""
    room, close = near(ground.my_goals, _ROOM, ground.open), near(ground.armed, 3) & ~sides
    hall = near(ground.my_goals, _AT_HAND, rooms(ground.open | ground.my_goals)) & ground.open
    lanes = sides
    if hall.bit_count() >= 2 * (len(men) + 2):
        # A man who waits in or by a door would shut his comrades out.
        room, lanes = hall, sides | hall & beside(beside(hall) & ground.open & ~hall)
    reserves = Reserves(ground, room, lanes, ground.my_goals, len(men))
    return [
        Assignment(man, Duty.GUARD) if close >> man.cell & 1 else reserves.place(man) for man in men
    ]
