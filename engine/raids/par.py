"""A fort's par, which is how long the computer takes; and whether anybody could clear it at all."""

from collections import defaultdict
from collections.abc import Callable, Generator
from functools import partial
from math import ceil
from statistics import median_low

from engine.board import HOME_CELLS, NEIGHBOURS
from engine.bots import Bot
from engine.cellsets import cell_set, rows
from engine.errors import NotAllowed
from engine.game import UNBREAKABLE
from engine.objects import Army, Kind
from engine.plans import CarefulPlan
from engine.raids.stage import Stage
from engine.routes import Field, Terrain
from engine.view import View

_GAMES = 5  # by each raider
_ROUND_SECONDS = 2  # that the bot has for typing, as at the classic pace
_LUCKIEST = 0.6  # the share of hundreds of shots that may hit


def par_of(stage: Stage, seed: int = 0) -> Generator[None, None, int | None]:
    """The middling time of the quicker of two raiders; None if neither ever clears it.

    One who fails more often than not sets it only if the other does too, and by his slowest clear.
    """
    usual, lucky = [], []
    for raider in (_careful, _general):
        times = []
        for game in range(seed, seed + _GAMES):
            if turns := (yield from stage.play(raider(stage.fort.army, game), game)):
                times.append(turns)
        if 2 * len(times) > _GAMES:
            usual.append(median_low(times + [stage.turns] * (_GAMES - len(times))))
        lucky += times
    return min(usual) if usual else max(lucky, default=None)


def _careful(army: Army, seed: int) -> Callable[[View], list[str]]:
    return CarefulPlan(army).orders


def _general(army: Army, seed: int) -> Callable[[View], list[str]]:
    return partial(Bot("general", army, seed, is_raiding=True).decide, seconds=_ROUND_SECONDS)


def check_clearable(stage: Stage) -> None:
    """Raise `NotAllowed` if the turns are too few even for a lucky raider whom nobody hinders."""
    men = [kind for _, kind in stage.home.objects() if kind.moves]
    fighters, digs = sum(man.fights for man in men), any(man.blasts for man in men)
    objects, rounds = dict(stage.fort.objects()), stage.turns // 2
    goals = {cell: kind for cell, kind in objects.items() if kind.is_goal}
    within = f"within a raid's {stage.turns:,} turns"

    def is_lasting(kind: Kind | None) -> bool:
        if kind and kind.is_wall:
            return not digs or kind.life >= UNBREAKABLE
        return bool(kind and not kind.moves and not fighters)

    def rounds_to_kill(cell: int) -> int:
        if objects[cell].is_wall:
            return 1
        sides = sum(not is_lasting(objects.get(at)) for at in NEIGHBOURS[cell])
        return ceil(objects[cell].life / _LUCKIEST / max(min(sides, fighters), 1))

    for goal in goals.values():
        if is_lasting(goal) or not (goal.is_wall or fighters):
            raise NotAllowed(f"no raider of this army can destroy the goal {goal.char}")
    lives = sum(goal.life for goal in goals.values() if not goal.is_wall)
    if lives > rounds * fighters * _LUCKIEST or max(map(rounds_to_kill, goals)) > rounds:
        raise NotAllowed(f"the goal's {lives:,} lives cannot be shot away {within}")

    delays: dict[int, int] = defaultdict(int)
    for cell, kind in objects.items():
        if not kind.moves:
            delays[rounds_to_kill(cell)] |= 1 << cell
    floor = rows(0, 10) & ~cell_set(cell for cell, kind in objects.items() if is_lasting(kind))
    terrain = Terrain(floor, tuple((cells, delay) for delay, cells in delays.items()))
    outside = Field(terrain, floor >> HOME_CELLS << HOME_CELLS)
    if any(outside.rounds(cell) + rounds_to_kill(cell) > rounds for cell in goals):
        raise NotAllowed(f"what stands in the way to the goal cannot be got past {within}")
