"""What each task asks of a man in this turn: where to head, and what to do on getting there."""

from typing import NamedTuple

from engine.board import HOME_CELLS
from engine.cellsets import BESIDE, BOARD, beside, near
from engine.objects import Kind
from engine.orders import BLAST, FIGHT
from engine.tasks.posts import Post
from engine.tasks.task import Aim, Task
from engine.tasks.task_chart import AVOIDS, DIGS, FIGHTS, HURRIES, Manner, TaskChart

# In steps.
_PERIMETER = 6  # from my goal, within which defenders go for an enemy
_ESCORT_GAP = 2  # from his ward; he goes for an enemy who is one step farther, or less
_BEHIND_FIGHTERS = 3  # within which unarmed explorers keep
_UNARMED_GAP = 3  # from an enemy, which leaves the cells beside him to those who can fight


class Purpose(NamedTuple):
    targets: int  # none, if there is nothing left to do
    area: int = 0  # where he has arrived
    verb: str = ""  # what he does to a target beside him
    wary: int = BOARD  # where he stops to shoot any enemy beside him
    settles: bool = False  # whether he has also arrived when a crowd lets him get no nearer
    keeps_behind: bool = False  # whether he is there only to accompany others
    is_urgent: bool = False  # whether he would fight his way through, to save a long way round
    leaders: int = 0  # the men with his own task whom he follows for now


def purpose_of(chart: TaskChart, task: Task, kind: Kind) -> Purpose:
    if task.cell is not None:
        return _go(chart, task.cell, kind)
    if task.ward:
        ward = chart.view.man(task.ward)
        return escorting(chart, 1 << ward.cell if ward else 0, kind)
    if task.aim is Aim.DEFEND:
        return _defend(chart, kind)
    return Purpose(0 if chart.their_goals else chart.unexplored)


def manner_of(kind: Kind, purpose: Purpose) -> Manner:
    if kind.blasts:
        return DIGS
    if kind.fights and purpose.wary == BOARD:
        return FIGHTS
    return HURRIES if kind.fights and purpose.is_urgent else AVOIDS


def behind_fighters(chart: TaskChart, fighters: int) -> Purpose:
    area = near(fighters, _BEHIND_FIGHTERS, chart.open) & ~fighters
    if chart.foes:
        area &= ~near(chart.foes, _UNARMED_GAP - 1, chart.open)
    return Purpose(area, area, keeps_behind=True, leaders=fighters)


def going_out(chart: TaskChart, task: Task, post: Post) -> Purpose | None:
    """What a post's fighters all leave their places for, if there is anything."""
    guarded = post.guarded(chart.open)
    centre, goals = post.stations, chart.my_goals if task.aim is Aim.DEFEND else 0
    perimeter = near(centre | goals, _PERIMETER if goals else _UNARMED_GAP, chart.open)
    if not (foes := chart.foes & perimeter):
        return None
    if goals:
        inside = chart.open & ~(1 << post.crossfire)
        guarded |= near(goals, 2, inside) | near(goals, _PERIMETER, inside & ~post.outside)
    armed = foes & chart.showing(chart.legend.armed_foes)
    targets = foes & beside(goals) or (foes & guarded if armed else foes)
    wary = perimeter if goals else BOARD
    return Purpose(targets, verb=FIGHT, wary=wary, is_urgent=True) if targets else None


def at_place(task: Task, post: Post, place: int) -> Purpose:
    """A defender who is called home stops for nobody until he is there."""
    wary = BOARD if task.aim is Aim.POST else post.stations
    return Purpose(1 << place, 1 << place, wary=wary, is_urgent=True)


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


def escorting(chart: TaskChart, target: int, kind: Kind) -> Purpose:
    area = near(target, _ESCORT_GAP, chart.open)
    if kind.fights and chart.foes and (foes := chart.foes & (area | beside(area))):
        return Purpose(foes, verb=FIGHT)
    return Purpose(target, area, keeps_behind=True)
