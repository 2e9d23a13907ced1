"""The programs that carry out tasks, and what the men on typed programs will do next.

A task's program has one move at most, so that a man who is blocked waits and cannot stray.
"""

from collections.abc import Collection
from typing import NamedTuple

from engine.acts import DIRECTION_OF_STEP, next_act
from engine.cellsets import cell_set
from engine.chart import Chart
from engine.orders import BLAST, FIGHT, FIGHT_ANY, MOVE, Command, Program
from engine.tasks.task_chart import TaskChart
from engine.tasks.walker import (
    DIGGING,
    FIGHTING,
    Walker,
)


class Foresight(NamedTuple):
    standing: int  # the cells of those who stay
    steps: dict[int, int]  # from cell to cell


def program_for(chart: TaskChart, walker: Walker) -> Program:
    man, step = walker.man, walker.step
    if step is None:
        if walker.wants is None or walker.state not in (FIGHTING, DIGGING):
            return ()
        verb = FIGHT if walker.state is FIGHTING else BLAST
        return (Command(verb, DIRECTION_OF_STEP[walker.wants - man.cell], None),)
    direction, program = DIRECTION_OF_STEP[step - man.cell], man.program
    first: Program = ()
    if chart.bumps and man.kind.blasts and chart.bumps & 1 << step:
        first = (Command(BLAST, direction, None),)
    elif chart.legend.has_unseen_men and man.kind.fights:
        first = (FIGHT_ANY,) if walker.purpose.wary & ~walker.breaks_off & 1 << man.cell else ()
    if program and program[-1][:2] == (MOVE, direction) and program[:-1] == first:
        return program
    return (*first, Command(MOVE, direction, _straight_steps(walker, step)))


def _straight_steps(walker: Walker, step: int) -> int:
    """One order serves for a whole straight, which keeps the record short."""
    count, heading = 1, step - walker.cell
    while walker.way and walker.way.known_step(step) == step + heading:
        count, step = count + 1, step + heading
    return count


def foresee(chart: Chart, tasked: Collection[str]) -> Foresight:
    """What the men without a task are about to do. Those with one are taken to make way."""
    others = [man for man in chart.view.men if man.kind.moves and man.kind.char not in tasked]
    standing = cell_set([man.cell for man in others])
    waiting = [man for man in others if man.program]
    steps: dict[int, int] = {}
    while waiting:  # as in a turn, so that a file of men follows its leader
        blocked, before = [], standing
        floor, walls = chart.open & ~chart.foes, chart.showing(chart.legend.breakable)
        for man in waiting:
            command, cells = next_act(man, floor & ~standing, chart.foes, walls)
            if command is None:
                blocked.append(man)
            elif command.verb == MOVE:
                steps[man.cell] = cells.bit_length() - 1
                standing ^= 1 << man.cell
        waiting = blocked if standing != before else []
    return Foresight(standing, steps)
