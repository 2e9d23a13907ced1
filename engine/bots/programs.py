"""Whether a man's program serves his assignment, and what to give him if it does not."""

from engine.acts import DIRECTION_OF_STEP, next_act
from engine.board import members
from engine.bots.assignments import Assignment, Duty
from engine.bots.ground import Ground
from engine.bots.levels import Level
from engine.bots.marches import march
from engine.cellsets import BESIDE
from engine.orders import FIGHT, FIGHT_ANY, Command, Program
from engine.view import Man

STAND: Program = ()


def program_for(ground: Ground, level: Level, assignment: Assignment) -> Program | None:
    """A new program for the assignment, or None if he is to keep the one that he has."""
    man, chart = assignment.man, ground.chart
    _, act = next_act(man, ground.free, chart.foes, ground.walls)
    steps = assignment.steps & (ground.free | ground.walls if man.kind.blasts else ground.free)
    foes = BESIDE[man.cell] & chart.foes if man.kind.fights else 0
    wary = _stops_to_fight(ground, level, assignment)
    if act & steps:
        return None
    if foes and (not steps or assignment.steps & foes or (wary and act & foes)):
        return _shoot(ground, man, act, foes & assignment.steps or foes)
    if assignment.field is None or not steps or chart.rounds_still(man) < level.reaction:
        return STAND if act else None
    moves = march(ground, man, assignment.field, steps.bit_length() - 1, level.foresight)
    return (FIGHT_ANY, *moves) if wary else moves


def _stops_to_fight(ground: Ground, level: Level, assignment: Assignment) -> bool:
    # An invisible enemy can be found only by a man who fires at whatever he passes.
    wary = not level.runs_past or ground.chart.legend.has_hidden_men
    # One who closes in on men who move must not walk on under their fire.
    is_closing_in = assignment.duty is Duty.CLOSE_IN and assignment.rounds > 1
    return (
        (wary or (is_closing_in and not ground.is_careful))
        and assignment.man.kind.fights
        and assignment.duty not in (Duty.GIVE_WAY, Duty.WITHDRAW)
    )


def _shoot(ground: Ground, man: Man, act: int, victims: int) -> Program | None:
    """Fire on the armed enemy whom most comrades can hit too, as he will fall soonest."""
    victim = max(
        members(victims & ground.armed or victims),
        key=lambda cell: (BESIDE[cell] & ground.fighters).bit_count(),
    )
    if act == 1 << victim:
        return None
    if BESIDE[man.cell] & ground.chart.foes == 1 << victim:
        return STAND
    return (Command(FIGHT, DIRECTION_OF_STEP[victim - man.cell], None),)
