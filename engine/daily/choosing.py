"""Which idea a day has, and which of its candidates is fit to be played."""

from collections.abc import Generator
from random import Random
from statistics import median_high
from typing import NamedTuple

from engine.daily.ideas import EASY, PUZZLES, Idea
from engine.errors import NotAllowed
from engine.plans import CarefulPlan, Recipe
from engine.raids.stage import Stage

_GAMES = 9  # by each plan
_DRAFTS = 200
_MONDAY = 4  # of the days since 1970, which began on a Thursday


class Chosen(NamedTuple):
    stage: Stage
    par: int | None


def idea_of(day: int) -> Idea:
    """Mondays are easy. The puzzles take turns on the other days."""
    weeks, weekday = divmod(day - _MONDAY, 7)
    return PUZZLES[(6 * weeks + weekday) % len(PUZZLES)] if weekday else EASY


def choose(idea: Idea, seed: int) -> Generator[None, None, Chosen]:
    """The first candidate that the careful plan always clears, and the recipe never does.

    Should there be none, it is the one that came nearest.
    """
    dice = Random(seed)
    tried: list[tuple[Stage, list[int]]] = []
    for _ in range(_DRAFTS):
        yield
        try:
            stage = idea.draw(dice)
        except NotAllowed:
            continue
        tried.append((stage, (yield from _times_while_fit(stage, idea, dice))))
        if len(tried[-1][1]) == _GAMES:
            break
    stage, times = max(tried, key=lambda each: len(each[1]))
    return Chosen(stage, median_high(times) if times else None)


def _times_while_fit(stage: Stage, idea: Idea, dice: Random) -> Generator[None, None, list[int]]:
    army = stage.fort.army
    times: list[int] = []
    while len(times) < _GAMES:
        if not idea.is_easy and (yield from stage.play(Recipe(army).orders, dice.getrandbits(32))):
            break
        if not (turns := (yield from stage.play(CarefulPlan(army).orders, dice.getrandbits(32)))):
            break
        times.append(turns)
    return times
