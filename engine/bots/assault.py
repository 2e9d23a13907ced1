"""Carrying out one strike: blasters open its stations, fighters take them, and the rest wait."""

from engine.board import members
from engine.bots.assignments import Assignment, Duty, follow, unassigned
from engine.bots.escort import next_breach
from engine.bots.ground import Ground
from engine.bots.kill_order import Strike
from engine.bots.manning import man_stations, together
from engine.bots.reserves import Reserves
from engine.cellsets import BESIDE, beside, cell_set, near
from engine.routes import NEVER, Field
from engine.view import Man

_AT_HAND = 12  # steps from a station
_ENOUGH = 0.6  # the share of the fighters that gathers before any draws fire


def assault(ground: Ground, men: list[Man], strike: Strike) -> list[Assignment]:
    walkable = ground.open & ~ground.enemies
    digs = _digs(ground, [man for man in men if man.kind.blasts], strike.stations)
    others = unassigned(men, digs)
    known = walkable & ~ground.fog
    area = near(strike.stations & walkable, _AT_HAND, known)
    fighters = [man for man in others if man.kind.fights]
    at_hand = [man for man in fighters if area >> man.cell & 1]

    stations = strike.stations & near(cell_set(man.cell for man in at_hand), _AT_HAND, walkable)
    fights = []
    if _can_begin(ground, strike, stations, len(at_hand) / max(len(fighters), 1)):
        fights = _fights(ground, at_hand, strike.victim, stations)
    lanes = strike.stations
    for busy in fights + digs:
        lanes |= cell_set(busy.field.route(busy.man.cell)) if busy.field else 0

    reserves = Reserves(ground, area, lanes, 1 << strike.victim, len(men))
    way_in, breach = Field(ground.on_foot, strike.stations & walkable), next_breach(ground, digs)
    waits = []
    for man in unassigned(others, fights):
        if area >> man.cell & 1:
            waits.append(reserves.place(man))
        else:
            walk = follow(man, Duty.ADVANCE, way_in)
            walk = breach.instead_of(walk) if breach else walk
            waits.append(walk if walk.rounds < NEVER else Assignment(man, Duty.REST))
    return fights + digs + waits


def _digs(ground: Ground, blasters: list[Man], stations: int) -> list[Assignment]:
    """A blaster with a wall between him and a station digs, for one of his own if he can."""
    fields = [Field(ground.blasting, 1 << station) for station in members(stations)]
    digs = []
    for man in blasters:
        walled = [field for field in fields if _has_wall(ground, field, man)]
        if walled:
            field = min(walled, key=lambda field: field.rounds(man.cell))
            digs.append(follow(man, Duty.DIG, field))
            if len(walled) > 1:
                fields.remove(field)
    return digs


def _has_wall(ground: Ground, field: Field, man: Man) -> bool:
    return bool(cell_set(field.route(man.cell)) & (ground.walls | ground.fog))


def _can_begin(ground: Ground, strike: Strike, stations: int, gathered: float) -> bool:
    """Whether the stations that can be reached give the odds that the whole strike would."""
    guns = (beside(stations) & ground.armed).bit_count()
    all_guns = (beside(strike.stations) & ground.armed).bit_count()
    if not guns or ground.chart.lulls:
        return bool(stations)
    is_as_good = guns * strike.stations.bit_count() <= all_guns * stations.bit_count()
    return is_as_good and (gathered >= _ENOUGH or bool(stations & ground.engaged))


def _fights(ground: Ground, men: list[Man], victim: int, stations: int) -> list[Assignment]:
    # A further shot at an enemy who will fire anyway costs nothing.
    firing = beside(stations) & ground.armed
    free = beside(firing) & ground.open & ~(ground.enemies | ground.fog | stations)
    free &= ~beside(ground.armed ^ firing)
    manning = man_stations(ground, men, stations)
    fights = [Assignment(man, Duty.FIGHT, steps=1 << victim) for man in manning.holders]
    fights += together(ground, manning)
    if free and manning.holders and not manning.approaches:
        free &= near(cell_set(man.cell for man in men), _AT_HAND, ground.free)
        extra = man_stations(ground, unassigned(men, fights), free)
        fights += extra.approaches
        fights += [
            Assignment(man, Duty.FIGHT, steps=BESIDE[man.cell] & firing) for man in extra.holders
        ]
    return fights
