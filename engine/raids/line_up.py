"""What every raider starts with, and what a fort must be for a raid to make sense."""

from functools import lru_cache

from engine.board import COLS, HOME_CELLS, HOME_ROWS
from engine.errors import NotAllowed
from engine.generator import place_missing
from engine.objects import Army, Kind
from engine.setups import Setup
from engine.view import View


@lru_cache(maxsize=16)
def line_up(army: Army) -> Setup:
    """The men side by side in the middle of the front row, and all else that it must have."""
    setup = Setup(army)
    men = [kind for kind in army.kinds if kind.takes_orders and kind.moves and not kind.is_goal]
    for cell, kind in enumerate(men, HOME_CELLS - (COLS + len(men)) // 2):
        setup = setup.place(kind, cell)
    if goal := next((kind for kind in army.kinds if kind.is_goal and kind.max), None):
        setup = setup.place(goal, COLS // 2)
    return place_missing(setup, seed=0)


def side_by_side(men: str) -> str:
    """The picture of a home with only these, in the middle of its front row."""
    return "\n" * (HOME_ROWS - 1) + men.center(COLS).rstrip()


def check_fort(setup: Setup) -> None:
    if missing := setup.missing():
        raise NotAllowed(f"the setup still lacks {' '.join(kind.char for kind in missing)}")
    if not any(kind.is_goal for _, kind in setup.objects()):
        raise NotAllowed("a fort needs a goal")
    if not any(
        _can_win(kind, setup.army) and kind.moves for _, kind in line_up(setup.army).objects()
    ):
        raise NotAllowed("this army has nobody who could walk to a goal and destroy it")


def can_still_win(view: View) -> bool:
    return bool(view.mine.fight.number) or any(_can_win(man.kind, view.army) for man in view.men)


def _can_win(kind: Kind, army: Army) -> bool:
    return kind.fights or (
        kind.blasts and any(each.is_goal and each.is_wall for each in army.kinds)
    )
