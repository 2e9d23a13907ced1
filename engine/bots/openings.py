"""What a bot's seed decides, so that no one plan beats him every time."""

from random import Random
from typing import NamedTuple

from engine.board import CELLS, COLS
from engine.bots.levels import Level
from engine.cellsets import BOARD, cell_set
from engine.generator import STYLES
from engine.generator.plan import block

_GARRISON = "garrison"
_LEFT = cell_set(cell for cell in range(CELLS) if cell % COLS < COLS // 2)
_FLANKS = (_LEFT, BOARD ^ _LEFT)
# The ends of my front row, and of the next, which no post in the enemy's rampart can see.
_HIDEOUTS = [cell_set(block(9, left, 10, left + 7)) for left in (0, COLS - 8)]


class Opening(NamedTuple):
    style: str  # of his maze
    wait: int  # rounds for which an army that stands round its goal stays there
    flank: int  # the cells of the half of the board, left or right, that he would rather search
    hideout: int  # the cells where his attackers wait for the enemy to come in, if they do
    is_timid: bool  # whether an enemy in his half halts his attack


def choose_opening(level: Level, seed: int) -> Opening:
    dice = Random(f"opening {seed}")  # not the dice of the maze, which would betray the choice
    is_packed = dice.random() < level.garrisons
    style = _GARRISON if is_packed else dice.choice([name for name in STYLES if name != _GARRISON])
    flank = dice.choice(_FLANKS)
    if dice.random() < level.ambushes:
        return Opening(style, 0, flank, dice.choice(_HIDEOUTS), is_timid=False)
    wait = level.wait + dice.randint(0, level.extra_wait)
    return Opening(style, wait, flank, 0, dice.random() < level.timidity)
