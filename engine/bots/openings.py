"""What a bot's seed decides, so that no one plan beats him every time."""

from random import Random
from typing import NamedTuple

from engine.board import CELLS, COLS
from engine.bots.levels import Level
from engine.cellsets import BOARD, cell_set
from engine.generator import STYLES

_GARRISON = "garrison"
_LEFT = cell_set(cell for cell in range(CELLS) if cell % COLS < COLS // 2)
_FLANKS = (_LEFT, BOARD ^ _LEFT)
# Guards pay against an enemy who sets out late, and are missed against one who waits at home.
_REARGUARDS = (0, 70)


class Opening(NamedTuple):
    style: str  # of his maze
    wait: int  # rounds for which an army that stands round its goal stays there
    flank: int  # the cells of the half of the board, left or right, that he would rather search
    rearguard: int  # rounds for which guards stay behind against an enemy who has not yet moved
    is_timid: bool  # whether an enemy in his half halts his attack


def choose_opening(level: Level, seed: int) -> Opening:
    dice = Random(f"opening {seed}")  # not the dice of the maze, which would betray the choice
    is_packed = dice.random() < level.garrisons
    style = _GARRISON if is_packed else dice.choice([name for name in STYLES if name != _GARRISON])
    wait = level.wait + dice.randint(0, level.extra_wait)
    flank, rearguard = dice.choice(_FLANKS), dice.choice(_REARGUARDS)
    return Opening(style, wait, flank, rearguard, dice.random() < level.timidity)
