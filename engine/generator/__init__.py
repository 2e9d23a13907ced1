"""Seeded setups for any army: a style draws a plan, which is built in walls and then manned."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from engine.board import COLS, HOME_CELLS
from engine.errors import NotAllowed
from engine.generator.masonry import build, wall_budget
from engine.generator.placing import SAFE_WALK, furnish
from engine.generator.plan import Plan
from engine.generator.site import Site
from engine.generator.styles import SEEDED_STYLES, STYLES, Style, bedrock, dyke
from engine.objects import Army, Kind
from engine.setups import Setup
from engine.survey import steps_from_row_10
from engine.walls import sealed_off

__all__ = ["STYLES", "generate", "place_missing"]

_DRAFTS = 40
_DEEP_ROWS = 3  # a goal nearer to the front is too easily blasted out


def generate(army: Army, seed: int, style: str | None = None) -> Setup:
    """A legal, complete setup, with at least one of every man that the army allows.

    If no style is named, the seed picks one whose attackers start at the front. An army with too
    few walls for the style, or that must have too many, gets a plainer maze. Raises `NotAllowed`
    if its mins cannot be fitted.
    """
    if style is not None and style not in STYLES:
        raise NotAllowed(f"there is no style {style!a}; the styles are {', '.join(STYLES)}")
    _check_room(army)
    dice = Random(seed)
    draw = STYLES[style] if style else dice.choice(SEEDED_STYLES)
    for plan in _plans(draw, wall_budget(army), dice):
        site = build(army, plan)
        with suppress(NotAllowed):
            furnish(site, _wanted(site.setup(), every_man=True), dice, plan)
            return site.setup()
    return place_missing(Setup(army), seed)


def place_missing(setup: Setup, seed: int) -> Setup:
    """Add whatever is below its min and move nothing, or raise `NotAllowed` for lack of room."""
    _check_room(setup.army)
    site = Site(setup)
    furnish(site, _wanted(setup, every_man=False), Random(seed), Plan(site.walls))
    return site.setup()


def _check_room(army: Army) -> None:
    if (least := sum(kind.min for kind in army.kinds)) > HOME_CELLS:
        raise NotAllowed(f"this army needs {least} cells, and a home has {HOME_CELLS}")


def _wanted(setup: Setup, every_man: bool) -> list[Kind]:
    wanted = []
    for kind in setup.army.kinds:
        one_at_least = every_man and kind.max > 0 and (kind.is_goal or not kind.is_wall)
        wanted += [kind] * (max(kind.min, 1 if one_at_least else 0) - setup.count(kind))
    return wanted


def _plans(draw: Style, budget: int, dice: Random) -> Iterator[Plan]:
    """Plans within the budget, from the best looking to the last resort."""
    for _ in range(_DRAFTS):
        plan = draw(dice)
        if len(plan.walls) > budget:
            break
        if not sealed_off(plan.walls) and _is_long_enough(plan):
            yield plan.mirrored() if dice.random() < 0.5 else plan
            break
    yield dyke(budget)
    yield Plan(set(sorted(bedrock().walls)[:budget]))


def _is_long_enough(plan: Plan) -> bool:
    steps = steps_from_row_10(plan.walls)
    spots = set(range(_DEEP_ROWS * COLS)) - plan.walls if plan.keep is None else {plan.keep}
    return any(steps[cell] >= SAFE_WALK for cell in spots)
