"""What each task asks of a man in this turn: where to head, and what to do on getting there."""

from typing import NamedTuple

from engine.board import HOME_CELLS
from engine.cellsets import BESIDE, BOARD, beside, near
from engine.objects import Kind
from engine.orders import BLAST, FIGHT
from engine.tasks.task import Aim, Task
from engine.tasks.task_chart import AVOIDS, DIGS, FIGHTS, HURRIES, Manner, TaskChart

# In steps.
_PERIMETER = 6  # from my goal, within which defenders go for an enemy
_ESCORT_GAP = 2  # from his ward; he goes for an enemy who is one step farther, or less
_UNARMED_GAP = 3  # from an enemy, which leaves the cells beside him to those who can fight


class Purpose(NamedTuple):
    targets: int  # none, if there is nothing left to do
    area: int = 0  # where he has arrived
    verb: str = ""  # what he does to a target beside him
    wary: int = BOARD  # where he stops to shoot any enemy beside him
    settles: bool = False  # whether he has also arrived when a crowd lets him get no nearer
    keeps_behind: bool = False  # whether he is there only to accompany others
    is_urgent: bool = False  # whether he would fight his way through, to save a long way round


def purpose_of(chart: TaskChart, task: Task, kind: Kind) -> Purpose:
    if task.cell is not None:
        return _go(chart, task.cell, kind)
    if task.ward:
        return _escort(chart, task.ward, kind)
    if task.aim is Aim.DEFEND:
        return _defend(chart, kind)
    return Purpose(0 if chart.their_goals else chart.unexplored)


def manner_of(kind: Kind, purpose: Purpose) -> Manner:
    if kind.blasts:
        return DIGS
    if kind.fights and purpose.wary == BOARD:
        return FIGHTS
    return HURRIES if kind.fights and purpose.is_urgent else AVOIDS


def _go(chart: TaskChart, cell: int, kind: Kind) -> Purpose:
    target, wary = 1 << cell, 0 if cell < HOME_CELLS else BOARD
    if target & chart.foes:
        if kind.fights:
            return Purpose(target, verb=FIGHT, wary=wary)
        return Purpose(target, near(target, _UNARMED_GAP, chart.open), keeps_behind=True)
    if kind.blasts and chart.view.cells[cell] in chart.legend.breakable:
        return Purpose(target, verb=BLAST, wary=wary)
    area = BESIDE[cell] if target & chart.solid else target
    return Purpose(target, area, wary=wary, settles=True)


def _defend(chart: TaskChart, kind: Kind) -> Purpose:
    goals = chart.my_goals
    if kind.is_goal:
        return Purpose(0)
    if not (kind.fights and chart.foes):
        return Purpose(goals, beside(goals), wary=0, settles=True, is_urgent=True)
    perimeter = near(goals, _PERIMETER, chart.open)
    if intruders := perimeter & chart.foes:
        targets = intruders & beside(goals) or intruders
        return Purpose(targets, verb=FIGHT, wary=perimeter, is_urgent=True)
    return Purpose(goals, beside(goals), wary=perimeter, settles=True, is_urgent=True)


def _escort(chart: TaskChart, ward: str, kind: Kind) -> Purpose:
    man = chart.view.man(ward)
    target = 1 << man.cell if man else 0
    area = near(target, _ESCORT_GAP, chart.open)
    if kind.fights and chart.foes and (foes := chart.foes & (area | beside(area))):
        return Purpose(foes, verb=FIGHT)
    return Purpose(target, area, keeps_behind=True)
