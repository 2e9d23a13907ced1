"""Between a fort as it is stored and as it is played."""

from door.model import shipped
from door.model.forts import RAID_TURNS, FortPlan
from engine.objects import Army, read_army
from engine.raids.line_up import line_up
from engine.raids.stage import Stage
from engine.setups import read_picture


def army_of(plan: FortPlan) -> Army:
    return read_army(plan.objects) if plan.objects else shipped.armies()[plan.army]


def stage_of(plan: FortPlan) -> Stage:
    army = army_of(plan)
    home = read_picture(army, plan.home)[0] if plan.home else line_up(army)
    return Stage(home, read_picture(army, plan.picture)[0], plan.turns or RAID_TURNS)
