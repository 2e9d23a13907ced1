"""A raid as a short line of marks, which tells how it went and nothing of the maze."""

from collections.abc import Generator

from engine.raids.trail import RAIDER
from engine.record import Record
from engine.replay import Replay

LEGEND = ". quiet, = fighting, # at the goal, x a man lost"
_MARKS = _QUIET, _FIGHTING, _AT_GOAL, _LOSS = ".=#x"  # a later one hides an earlier
_LENGTH = 12


def sketch_of(record: Record) -> Generator[None, None, str]:
    """Each mark is for an equal share of the turns."""
    replay, marks = Replay(record), [_QUIET] * _LENGTH
    view = replay.game.view(RAIDER)
    while not replay.at_end:
        replay.step()
        before, view, mark = view, replay.game.view(RAIDER), _QUIET
        if len(view.men) < len(before.men):
            mark = _LOSS
        elif view.theirs.goal != before.theirs.goal:
            mark = _AT_GOAL
        elif (view.mine.total, view.theirs.total) != (before.mine.total, before.theirs.total):
            mark = _FIGHTING
        at = before.turn * _LENGTH // record.turns
        marks[at] = max(marks[at], mark, key=_MARKS.index)
        yield
    return "".join(marks)
